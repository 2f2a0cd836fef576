"""A panel that looks like the game's lists, but can hold charts and words in several styles."""

from textwrap import wrap

from tetris import PAGE_WIDTH, Line, View, draw_bar, draw_help, join, paint

SMALLEST_WINDOW = PAGE_WIDTH, 16  # For a page with a chart. No game fits in less.


class Card:
    """Lines are added from the top down, and `finish` puts a title over them and help under."""

    def __init__(self, view: View, width: int) -> None:
        self.view = view
        self.palette = view.colors()
        self.width = width - 2  # Between its edges.
        self.body: list[Line] = []  # An empty line is a gap, which a low window does without.
        self.cursor_line = 0

    def text(self, text: str, ink: str = "text", bold: bool = False) -> Line:
        """Write on the card's paper."""
        if self.palette != 256 and ink in ("faint", "yellow"):  # The paper may then be white.
            ink = "text"
        return paint(self.palette, text, ink, "page", bold)

    def choice(
        self, text: str, is_chosen: bool, width: int, note: str = "", good: str = ""
    ) -> Line:
        """Write something that can be chosen, for the next line.

        After the text may come some good advice, which is never cut. A note stands at the far end,
        unless the advice needs its room.
        """
        if len(text + good + note) + 3 > width and good:
            note = ""
        room = width - len(note) - len(good) - 3
        if len(text) > room:
            text = text[: max(1, room - 3)] + "..."
        note = " " * (room - len(text)) + note + " "
        if is_chosen:
            self.cursor_line = len(self.body)
            return paint(self.palette, f"> {text}{good}{note}", paper="cyan")
        return self.text(f"  {text}") + self.text(good, "green") + self.text(note, "faint")

    def heading(self, title: str, text: str) -> Line:
        """Write the name of a part, and its main figure."""
        return self.text(f" {title}  ", "yellow", bold=True) + self.text(text)

    def meter(self, share: float, width: int) -> Line:
        """Draw how far a job has come."""
        done = int(share * width)
        if self.palette == 256:
            bar = paint(256, " " * done, paper="cyan")
            return bar + paint(256, " " * (width - done), paper="walls")
        return self.text("#" * done, "cyan") + self.text("-" * (width - done), "faint")

    def add(self, *parts: Line) -> None:
        """Add a line that is made of some parts, or with none, a gap."""
        self.body.append(join(parts))

    def add_words(self, text: str, ink: str = "text", bold: bool = False, lines: int = 0) -> None:
        """Add a text on as many lines as it needs, and at least so many."""
        wrapped = wrap(text, self.width - 2)
        for line in wrapped:
            self.add(self.text(f" {line}", ink, bold))
        self.add_room(lines - len(wrapped))

    def add_room(self, lines: int) -> None:
        """Add some gaps, so that a page keeps its size whatever it says."""
        for _ in range(lines):
            self.add()

    def finish(self, title: str) -> list[Line]:
        """Give all the card's lines, as far as the window has room for them."""
        room = self.view.window[1] - 2
        body = [(), *self.body] if len(self.body) + 2 <= room else self.visible(room)
        edge = self.edge("|")
        paper = self.text(" " * self.width)
        lines = [edge + (line + paper)[: self.width] + edge for line in body]
        if len(lines) < room:
            lines.append(self.edge(f"+{'-' * self.width}+"))
        bar = draw_bar(self.palette, title, self.width + 2)
        return [bar, *lines, draw_help(self.palette, self.view.help, self.width + 2)]

    def visible(self, room: int) -> list[Line]:
        """Give up the lowest gaps first, and then the lines that are far from the cursor."""
        gaps = [index for index, line in enumerate(self.body) if not line]
        lost = gaps[::-1][: max(0, len(self.body) - room)]
        kept = [line for index, line in enumerate(self.body) if index not in lost]
        cursor = self.cursor_line - sum(gap < self.cursor_line for gap in lost)
        first = max(0, min(cursor - room // 2, len(kept) - room))
        return kept[first : first + room]

    def edge(self, text: str) -> Line:
        """Draw a part of the outline. Where the card has paper of its own, it needs none."""
        return self.text(" " * len(text) if self.palette == 256 else text, "faint")
