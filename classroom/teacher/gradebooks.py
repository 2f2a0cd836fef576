"""Understands a gradebook that Canvas, Moodle or Blackboard has exported.

Moodle and Blackboard translate their headings, so a column is also known by its place or content.
"""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from common.commands import Refusal
from teacher.platforms import BLACKBOARD, CANVAS, MOODLE
from teacher.table import Table

Rows = list[list[str]]

EXCEL_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # Of a real .xlsx, and of a real .xls.
# As in "Week 1 [Total Pts: 3 Score] |12345". A column that is a sum has "up to 3" instead.
BLACKBOARD_TITLE = re.compile(r"\[[^\[\]]*: *(\d[\d.,]*)[^\[\]]*\] *(\|\d+)?$")
PARTICIPANT = re.compile(r"(\D+?) ?(\d+)")
FEEDBACK_TITLE = re.compile(r"(?i)feedback|[ck]omm?ent")


class Student(NamedTuple):
    """One row that is a student's."""

    row: int
    id: str
    name: str
    late: bool = False


class Column(NamedTuple):
    """One that could take marks."""

    place: int
    title: str
    maximum: str  # As it is written.


class Gradebook(NamedTuple):
    """What an export holds."""

    platform: str
    students: list[Student]
    columns: list[Column]
    feedback: int | None = None  # The place of the column for comments.


def read_number(text: str) -> float:
    """Read "2.5", "2,5" or "1,000.00". Anything else gives 0."""
    match = re.fullmatch(r"(\d[\d.,\s]*?)(?:[.,](\d+))?", text)
    return float(re.sub(r"\D", "", match[1]) + "." + (match[2] or "0")) if match else 0


def place_of(heading: list[str], title: str, otherwise: int = -1) -> int:
    titles = [it.casefold() for it in heading]
    return titles.index(title.casefold()) if title.casefold() in titles else otherwise


def name_in(heading: list[str], row: list[str], titles: list[str], otherwise: range) -> str:
    """Join the cells that hold a student's name."""
    places = [place for title in titles if (place := place_of(heading, title)) >= 0]
    return " ".join(row[place] for place in places or otherwise).strip()


def canvas(rows: Rows) -> Gradebook | None:
    """Below the heading, one row has the maxima, and another may say how marks are posted."""
    top = next((n for n, row in enumerate(rows) if place_of(row, "SIS Login ID") >= 0), 0)
    heading, key = rows[top], place_of(rows[top], "ID")
    maxima = next((row for row in rows if place_of(row, "Points Possible") >= 0), None)
    if key < 0 or not (maxima or place_of(heading, "SIS Login ID") >= 0):
        return None
    titles = ["Student", "LastName", "FirstName"]
    students = [
        Student(number, id, name_in(heading, row, titles, range(key)))
        for number, row in enumerate(rows)
        # A script that took the ids for numbers writes 4711.0.
        if number > top and (id := row[key].removesuffix(".0")).isdecimal()
    ]
    columns = [Column(place, heading[place], most) for place, most in enumerate(maxima or [])]
    return Gradebook(CANVAS, students, columns)


def blackboard(rows: Rows) -> Gradebook | None:
    """A heading holds its column's maximum. The user's name is the third column."""
    top = next((n for n, row in enumerate(rows) if any(map(BLACKBOARD_TITLE.search, row))), None)
    if top is None or len(rows[top]) < 2:
        return None
    heading, key = rows[top], place_of(rows[top], "Username", min(2, len(rows[top]) - 1))
    students = [
        Student(number, row[key], name_in(heading, row, ["First Name", "Last Name"], range(key)))
        for number, row in enumerate(rows)
        if number > top and row[key]
    ]
    columns = [
        Column(place, title, re.sub(r"[.,](?=\d{3}\b)", "", match[1]))  # 1,000 is a thousand.
        for place, title in enumerate(heading)
        if (match := BLACKBOARD_TITLE.search(title))
    ]
    return Gradebook(BLACKBOARD, students, columns)


def moodle(rows: Rows) -> Gradebook | None:
    """Every row begins as "Participant 4711" does. The grade stands before the maximum."""
    full = [number for number, row in enumerate(rows) if sum(map(bool, row)) >= 3]
    if len(full) < 2:
        return None
    heading = rows[full[0]]
    key, status = place_of(heading, "Identifier", 0), place_of(heading, "Status", 0)
    matches = {n: match for n in full[1:] if (match := PARTICIPANT.fullmatch(rows[n][key]))}
    if len({match[1].casefold() for match in matches.values()}) != 1:
        return None
    students = [
        Student(
            number,
            match[2],
            name_in(heading, rows[number], ["Full name"], range(1, 2)),
            late=bool(re.search(r"\blate\b", rows[number][status])),
        )
        for number, match in matches.items()
    ]
    columns = moodle_columns(heading, [rows[number] for number in matches])
    return Gradebook(MOODLE, students, columns, moodle_feedback(heading))


def moodle_columns(heading: list[str], rows: Rows) -> list[Column]:
    """Find the grade. In any language, it is a blank or a number before one that all rows share."""
    grade, most = place_of(heading, "Grade"), place_of(heading, "Maximum Grade")
    if grade >= 0:
        return [Column(grade, heading[grade], rows[0][most])] if most >= 0 else []
    return [
        Column(place, heading[place], rows[0][place + 1])
        for place in range(1, len(heading) - 1)
        if len({row[place + 1] for row in rows}) == 1
        and all(re.fullmatch(r"[\d.,]*", row[place]) for row in rows)
    ]


def moodle_feedback(heading: list[str]) -> int | None:
    """Comments, if they are switched on, come last: after "Last modified (grade)"."""
    named = [place for place, title in enumerate(heading) if FEEDBACK_TITLE.search(title)]
    last = max(place for place, title in enumerate(heading) if title)
    before, own = (heading[place].endswith((")", "）")) for place in (last - 1, last))
    otherwise = named[-1] if named else last if before and not own else -1
    place = place_of(heading, "Feedback comments", otherwise)
    return place if place >= 0 else None


def read_gradebook(path: Path) -> tuple[Table, Gradebook]:
    """Read an export, whichever platform made it and whatever parts its cells."""
    data = path.read_bytes()
    if data.startswith(EXCEL_STARTS):
        raise Refusal(f"{path} is in Excel's own format: give the export as it was downloaded")
    try:
        tables = [Table(data, separator) for separator in ",;\t"]
    except UnicodeError:
        raise Refusal(f"{path} is damaged: export it again") from None
    for platform in canvas, blackboard, moodle:
        for table in sorted(tables, key=count_full_columns, reverse=True):
            if book := platform(table.rows):
                columns = [it for it in book.columns if read_number(it.maximum)]
                return table, book._replace(columns=columns)
    raise Refusal(
        f"{path} is not a gradebook from Canvas or Blackboard, nor Moodle's grading worksheet"
    )


def count_full_columns(table: Table) -> int:
    """Measure how well a separator fits, by the width that most of the lines have."""
    widths = [len(row) for row in table.cells if any(row)] or [0]
    return max(set(widths), key=lambda width: (width > 1) * widths.count(width) * width)


def choose_column(path: Path, book: Gradebook, title: str | None) -> Column:
    """Find the one column that is meant, by its whole title or by some words of it."""
    if not book.columns:
        raise Refusal(f"{path} has no column with a maximum of points, so marks cannot be scaled")
    found = book.columns
    if title is not None:
        words = r"\s+".join(map(re.escape, title.split()))
        own_part = r"(\s*\(\d+\)|\s*\[.*)?"  # What the platform adds to the teacher's title.
        whole = [it for it in found if re.fullmatch(words + own_part, it.title, re.I)]
        found = whole or [it for it in found if re.search(rf"(?<!\w){words}(?!\w)", it.title, re.I)]
    if len(found) != 1:
        problem = "several columns could take the marks" if found else f"no column is {title!r}"
        titles = "".join(f"\n  {it.title}" for it in found or book.columns)
        raise Refusal(f"in {path}, {problem}. Give --column one of these:{titles}")
    return found[0]
