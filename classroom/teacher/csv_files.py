"""Reads and writes CSV files, as the platforms and each country's Excel make them."""

from __future__ import annotations

import codecs
import csv
import io
import re
import sys
import unicodedata
from pathlib import Path
from typing import NamedTuple

from common.commands import Refusal

Rows = list[list[str]]

EXCEL_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # Of a real .xlsx, and of a real .xls.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Excel's plain "CSV" is in the code page of the teacher's Windows, and does not say so.
CODE_PAGE = "mbcs" if sys.platform == "win32" else "cp1252"
OTHER_DECIMAL_SIGNS = "[\u066b\u06d4\uff0e]"  # Persian, Urdu, and a full-width point.
FORMULA_STARTS = ("=", "+", "-", "@")


class Table(NamedTuple):
    """A file's cells, without the spaces around them. All rows have the same length."""

    rows: Rows
    separator: str
    encoding: str


class Record(NamedTuple):
    """One row of a table that a person may have typed."""

    place: str  # As a message names it: "week1.csv, row 7".
    cells: dict[str, str]  # By their headings, in lower case.

    def get(self, title: str) -> str:
        return self.cells.get(title, "")


def encoding_of(data: bytes) -> str:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    try:
        data.decode("utf-8")
    except UnicodeError:
        return CODE_PAGE
    return "utf-8"


def read_tables(path: Path) -> list[Table]:
    """Read a file once with each separator. Only its headings can tell which is right."""
    data = path.read_bytes()
    if data.startswith(EXCEL_STARTS):
        raise Refusal(f"{path} is in Excel's own format: give a CSV file")
    encoding = encoding_of(data)
    csv.field_size_limit(2**30)  # Moodle's worksheet holds all the text that a student pasted.
    try:
        text = data.decode(encoding, "surrogateescape")  # Another code page's bytes survive.
        return [Table(split(text, separator), separator, encoding) for separator in ",;\t"]
    except (UnicodeError, csv.Error):
        raise Refusal(f"{path} is damaged, or is not a CSV file") from None


def split(text: str, separator: str) -> Rows:
    lines = io.StringIO(text, newline="")
    rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    width = max(map(len, rows), default=0)
    return [[cell.strip() for cell in row] + [""] * (width - len(row)) for row in rows]


def write_table(table: Table, quote_all: bool) -> bytes:
    text = io.StringIO()
    writer = csv.writer(
        text, delimiter=table.separator, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    )
    writer.writerows(table.rows)
    return text.getvalue().encode(table.encoding, "surrogateescape")


def read_records(path: Path, needed: list[str]) -> list[Record]:
    """Read the rows below the heading, which is the first row that has the needed titles."""
    for table in read_tables(path):
        for top, row in enumerate(table.rows):
            heading = [title.casefold() for title in row]
            if all(heading.count(title) == 1 for title in needed):
                return records_below(path, heading, table.rows, top)
    titles = " and one headed ".join(f"`{title}`" for title in needed)
    raise Refusal(f"{path} must have one column headed {titles}")


def records_below(path: Path, heading: list[str], rows: Rows, top: int) -> list[Record]:
    width = max(place for place, title in enumerate(heading) if title) + 1
    records = []
    for number, row in enumerate(rows[top + 1 :], start=top + 2):
        place = f"{path}, row {number}"
        if any(row[width:]):
            raise Refusal(
                f"{place} has more cells than there are headings. "
                'Give each column a heading, and put "Lee, Kim" or "2,5" in quotes'
            )
        if any(row) and [cell.casefold() for cell in row] != heading:
            records.append(Record(place, dict(zip(heading, map(from_text_cell, row)))))
    return records


def looks_like_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip().startswith(FORMULA_STARTS)  # A wide = too.


def as_text_cell(text: str) -> str:
    """Keep a text from being taken for a formula, with the apostrophe that spreadsheets use."""
    return f"'{text}" if looks_like_formula(text) else text


def from_text_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and looks_like_formula(cell[1:]) else cell


def read_number(text: str) -> float | None:
    """Read "2.5", "2,5", ".5" or "1,000.00". The last point or comma is the decimal sign."""
    text = re.sub(OTHER_DECIMAL_SIGNS, ".", text)
    match = re.fullmatch(r"(\d*|\d{1,3}(?:[.,\s]\d{3})+(?=[.,]))(?:[.,](\d*))?", text)
    if not match or not text.strip(".,"):
        return None
    whole = re.sub(r"\D", "", match[1])
    return float(f"0{whole}.{match[2] or 0}")


def show_number(number: float, decimal: str = ".") -> str:
    """Write a number with at most two decimals, and the given sign before them."""
    return f"{number:.2f}".rstrip("0").rstrip(".").replace(".", decimal)
