"""A CSV file in which some cells are changed, while every other byte stays as it was.

The csv module would write the quotes and the line ends afresh, in a manner of its own.
"""

from __future__ import annotations

import codecs
import re

UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
BOM = "\ufeff"


def quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def unquote(cell: str) -> str:
    """Give a cell's text, without the spaces around it."""
    cell = cell.strip()
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"').strip() if is_quoted else cell


def show_number(number: float, decimal: str) -> str:
    """Write a number with at most two decimals, and the given sign before them."""
    return f"{number:.2f}".rstrip("0").rstrip(".").replace(".", decimal)


class Table:
    """Rows of cells. `rows` has their texts, which is all that a reader needs."""

    def __init__(self, data: bytes, separator: str) -> None:
        self.separator, self.encoding = separator, UTF_16.get(data[:2], "utf-8")
        text = data.decode(self.encoding, "surrogateescape")  # Another encoding's bytes survive.
        self.bom = BOM if text.startswith(BOM) else ""
        self.cells: list[list[str]] = [[]]  # As they are written.
        self.line_ends: list[str] = []
        pattern = rf'((?: *"[^"]*(?:""[^"]*)*")?[^{separator}\r\n]*)({separator}|\r\n?|\n|\Z)'
        for cell, end in re.findall(pattern, text.removeprefix(BOM)):
            self.cells[-1].append(cell)
            if end != separator:
                self.line_ends.append(end)
                self.cells.append([])
        width = max(map(len, self.cells))
        self.rows = [[*map(unquote, row), *[""] * (width - len(row))] for row in self.cells]

    def put(self, row: int, column: int, text: str) -> None:
        """Change one cell. It is quoted if it was before, or must be."""
        cells = self.cells[row]
        cells += [""] * (column + 1 - len(cells))
        needs_quotes = cells[column].startswith('"') or re.search(f'["\n{self.separator}]', text)
        cells[column] = quote(text) if needs_quotes else text

    def to_bytes(self) -> bytes:
        lines = [self.separator.join(row) + end for row, end in zip(self.cells, self.line_ends)]
        return (self.bom + "".join(lines)).encode(self.encoding, "surrogateescape")
