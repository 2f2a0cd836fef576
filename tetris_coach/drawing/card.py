"""The game's card, with what the coach puts on one: headings, advice and meters."""

from textwrap import wrap

from tetris import PAGE_WIDTH, Card, Line, paint

SMALLEST_WINDOW = PAGE_WIDTH, 16  # For a page with a chart. No game fits in less.
CHOICE_MARGINS = 3  # For the cursor, and a space at the end.


class CoachCard(Card):
    """Lines are added from the top down, and `finish` puts a title over them and help under."""

    def text(self, text: str, ink: str = "text", bold: bool = False) -> Line:
        if self.palette != 256 and ink in ("faint", "yellow"):  # The paper may then be white.
            ink = "text"
        return super().text(text, ink, bold)

    def choice(
        self, text: str, is_chosen: bool, width: int, note: str = "", good: str = ""
    ) -> Line:
        """Write something that can be chosen, for the next line.

        After the text may come some good advice, and at the far end a note. Only the text is cut.
        """
        room = width - len(note) - len(good) - CHOICE_MARGINS
        if len(text) > room:
            text = text[: max(1, room - 3)] + "..."
        note = " " * (room - len(text)) + note + " "
        if is_chosen:
            return self.highlight(f"> {text}{good}{note}")
        return self.text(f"  {text}") + self.text(good, "green") + self.text(note, "faint")

    def has_room_for(self, text: str) -> bool:
        """Does a text fit on a line that can be chosen?"""
        return len(text) + CHOICE_MARGINS <= self.width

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

    def words(self, text: str, ink: str = "text", bold: bool = False) -> list[Line]:
        """Write a text on as many lines as it needs. A file's name is not parted at its dashes."""
        lines = wrap(text, self.width - 2, break_on_hyphens=False)
        return [self.text(f" {line}", ink, bold) for line in lines]

    def add_words(self, text: str, ink: str = "text", bold: bool = False, lines: int = 0) -> None:
        """Add a text, on at least so many lines."""
        wrapped = self.words(text, ink, bold)
        for line in wrapped:
            self.add(line)
        self.add_room(lines - len(wrapped))

    def add_room(self, lines: int) -> None:
        """Add some gaps, so that a page keeps its size whatever it says."""
        for _ in range(lines):
            self.add()
