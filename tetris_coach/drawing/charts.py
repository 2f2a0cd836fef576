"""Bar charts in plain ASCII: bars are spaces on coloured paper, or with no colour, # signs."""

from collections.abc import Callable

from tetris import Line, join, paint

from .card import CoachCard


class Chart:
    """Some rows that share out the values from `low` to `high`. Row 0 is the bottom one."""

    def __init__(self, card: CoachCard, low: float, high: float, height: int) -> None:
        self.card = card
        self.low = low
        self.high = high
        self.step = (high - low) / height or 1  # What one row is worth.
        self.height = height
        self.papers: list[list[str]] = []  # Each column's, from the bottom up.
        self.marks: dict[tuple[int, int], Line] = {}  # By column and row.

    def rows_for(self, value: float) -> int:
        """Count the rows that a value reaches. Even the lowest has one, so that it shows."""
        return max(1, min(self.height, round((value - self.low) / self.step)))

    def add_bar(self, value: float) -> None:
        """Add a column with a bar, whose top is its brightest part."""
        rows = self.rows_for(value)
        body = "blue ghost" if self.card.palette == 256 else "blue"
        if value > self.high:  # It is off the scale.
            self.marks[len(self.papers), rows - 1] = paint(self.card.palette, "^", paper="blue")
        self.papers.append([body] * (rows - 1) + ["blue"] + ["page"] * (self.height - rows))

    def add_gap(self) -> None:
        """Add a column with nothing in it."""
        self.papers.append(["page"] * self.height)

    def add_dash(self, column: int, value: float) -> None:
        """Draw a part of a line, across whatever is in a column at the height of a value."""
        row = self.rows_for(value) - 1
        paper = self.papers[column][row]
        self.marks[column, row] = paint(self.card.palette, "-", "yellow", paper, bold=True)

    def add_star(self, column: int, value: float) -> None:
        """Put a star in a column, at the height of a value."""
        place = column, self.rows_for(value) - 1
        self.marks.setdefault(place, paint(self.card.palette, "*", paper="yellow"))

    def spot(self, column: int, row: int) -> Line:
        """Draw one place of the chart."""
        palette, paper = self.card.palette, self.papers[column][row]
        text = " " if palette or paper == "page" else "#"
        return self.marks.get((column, row)) or paint(palette, text, paper=paper)

    def lines(self, write: Callable[[float], str]) -> list[Line]:
        """Give the rows from the top down. Every other one has the value that it means."""
        rows = range(self.height - 1, -1, -1)
        labels = {row: write(self.low + (row + 1) * self.step) for row in rows[::2]}
        width = max(map(len, labels.values()))
        lines = []
        for row in rows:
            label = self.card.text(f" {labels.get(row, ''):>{width}} ", "faint")
            lines.append(label + join(self.spot(column, row) for column in range(len(self.papers))))
        return lines


def share_out(count: int, columns: int) -> list[range]:
    """Part some things, in order, among at most so many columns."""
    columns = min(count, columns)
    edges = [count * column // columns for column in range(columns + 1)]
    return [range(first, last) for first, last in zip(edges, edges[1:])]
