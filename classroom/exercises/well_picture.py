"""A small picture of a well, for the tour and for the exercises' reports."""

from __future__ import annotations

from collections.abc import Iterable, Sequence


def cells_of(shape: Sequence[str], top: int, left: int) -> list[tuple[int, int]]:
    """List the cells that a shape covers, with its box's corner at (top, left)."""
    rows = enumerate(shape, start=top)
    return [(i, j) for i, row in rows for j, mark in enumerate(row, start=left) if mark == "#"]


def draw(board: dict[int, str], cells: Iterable[tuple[int, int]] = ()) -> str:
    """Draw a board with its row numbers. The cells are @, or ! where they hit something."""
    cells = list(cells)
    width, height = len(board[0]), max(board) + 1
    used = [row for row, line in board.items() if set(line) != {"."}]
    used += [row for row, _ in cells]
    lines = []
    for row in range(min([0, *used]), max([height, *used]) + 1):
        inside = board.get(row, "=" * width if row == height else " " * width)
        marks = dict(enumerate(f"   |{inside}|", start=-4))
        for column in (column for cell_row, column in cells if cell_row == row):
            marks[column] = "@" if marks.get(column) == "." else "!"
        line = "".join(marks.get(column, " ") for column in range(min(marks), max(marks) + 1))
        lines.append(f"{row:2}{line}")
    return "\n".join(lines)
