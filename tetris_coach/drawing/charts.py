"""Bar charts in plain ASCII: bars are spaces on coloured paper, or with no colour, # signs."""

from collections.abc import Callable, Sequence

from tetris import Line, paint

from .card import Card

BAR_COLOR, MARK_COLOR = "blue", "yellow"


class Chart:
    """Some rows that share out the values from `low` to `high`. Row 0 is the bottom one."""

    def __init__(self, card: Card, low: float, high: float, height: int) -> None:
        self.card = card
        self.low = low
        self.step = (high - low) / height or 1  # What one row is worth.
        self.height = height
        self.columns: list[list[Line]] = []  # Each from the bottom up.
        self.filled: list[int] = []  # How many rows each column's bar fills.

    def rows_for(self, value: float) -> int:
        """Count the rows that a value reaches. Even the lowest has one, so that it shows."""
        return max(1, min(self.height, round((value - self.low) / self.step)))

    def add_bar(self, value: float) -> None:
        """Add a column with a bar."""
        palette = self.card.palette
        self.add_column(paint(palette, " " if palette else "#", paper=BAR_COLOR), self.rows_for(value))

    def add_gap(self) -> None:
        """Add a column with nothing in it."""
        self.add_column((), 0)

    def add_column(self, spot: Line, rows: int) -> None:
        """Add a column that is filled so high."""
        self.columns.append([spot] * rows + [self.card.text(" ")] * (self.height - rows))
        self.filled.append(rows)

    def mark(self, column: int, value: float, sign: str) -> None:
        """Put a sign in a column at the height of a value, whether or not its bar is there."""
        row = self.rows_for(value) - 1
        paper = BAR_COLOR if row < self.filled[column] else "page"
        self.columns[column][row] = paint(self.card.palette, sign, MARK_COLOR, paper, bold=True)

    def lines(self, name: Callable[[float], str], every: int) -> list[Line]:
        """Give the rows from the top down. Every so many say what a bar that ends there means."""
        rows = range(self.height - 1, -1, -1)
        labels = [name(self.low + (row + 1) * self.step) for row in rows]
        width = max(map(len, labels))
        lines = []
        for index, row in enumerate(rows):
            label = labels[index] if index % every == 0 else ""
            bars = sum((column[row] for column in self.columns), ())
            lines.append(self.card.text(f" {label:>{width}} ", "faint") + bars)
        return lines


def share_out(count: int, columns: int) -> Sequence[range]:
    """Part some things, in order, among at most so many columns."""
    columns = min(count, columns)
    edges = [count * column // columns for column in range(columns + 1)]
    return [range(first, last) for first, last in zip(edges, edges[1:])]
