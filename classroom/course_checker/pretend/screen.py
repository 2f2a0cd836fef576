"""A pretend screen, which obeys the escape sequences that a small game may send."""

from __future__ import annotations

import copy
import re

SCREEN_WIDTH, SCREEN_HEIGHT = 80, 24
WELL_WIDTH, WELL_HEIGHT = 24, 21  # With its walls and its floor.
BLACK = -1  # As a paper.
# A sequence with numbers and a letter; one that sets the window's title; a short one; or text.
SEQUENCE_OR_TEXT = re.compile(
    r"\x1b\[([\d;?]*)([A-Za-z])|\x1b\][^\a\x1b]*(?:\a|\x1b\\)|\x1b([78c])|([^\x1b]+)"
)
UNFINISHED_SEQUENCE = re.compile(r"\x1b\[[\d;?]*(?![\d;?A-Za-z])")
SHORT_SEQUENCES = {"7": "s", "8": "u", "c": "J"}  # The letter of the long one that does the same.
CURSOR_STEPS = {"A": (0, -1), "B": (0, 1), "C": (1, 0), "D": (-1, 0)}


class Screen:
    """Characters, each on a paper colour, where 0 is the console's own."""

    def __init__(self) -> None:
        self.spots: dict[tuple[int, int], tuple[str, int]] = {}
        self.x = self.y = self.paper = self.clears = 0
        self.kept_place = 0, 0
        self.cursor_shown, self.used, self.was_blanked = True, False, False
        self.just_placed = False  # Has nothing been written since the cursor was moved?
        self.spilt: set[int] = set()  # The lines where the panel's text ran off the screen.
        self.unfinished = ""  # An escape sequence that lacked its last letter.

    def snapshot(self) -> Screen:
        twin = copy.copy(self)
        twin.spots = dict(self.spots)
        return twin

    def gotoxy(self, x: int, y: int) -> None:
        if not isinstance(x, int) or not isinstance(y, int):
            raise TypeError("gotoxy needs two whole numbers")
        self.x, self.y = min(max(x, 0), SCREEN_WIDTH - 1), min(max(y, 0), SCREEN_HEIGHT - 1)
        self.just_placed = True

    def take_fresh_sheet(self) -> None:
        self.spots.clear()
        self.x = self.y = 0

    def clear(self) -> None:
        self.spots.clear()
        self.clears += 1
        self.was_blanked = True

    def write(self, text: str) -> None:
        """Show text, and obey the escape sequences in it."""
        x, y, paper = self.x, self.y, self.paper
        if text.isprintable() and 0 < len(text) <= SCREEN_WIDTH - x and y < SCREEN_HEIGHT:
            for character in text:  # Nearly every text is such, so this is worth a way of its own.
                self.spots[y, x] = character, paper
                x += 1
            self.x, self.used, self.just_placed = x, True, False
            return
        if match := UNFINISHED_SEQUENCE.search(text):
            self.unfinished = match[0][:20]
        for numbers, letter, short, plain in SEQUENCE_OR_TEXT.findall(text[:99_999]):
            if letter or short:
                self.obey("2" if short else numbers, letter or SHORT_SEQUENCES[short])
            if plain:
                self.show(plain)

    def show(self, text: str) -> None:
        in_panel = self.x >= WELL_WIDTH and self.y < WELL_HEIGHT
        self.just_placed = False
        for character in text:
            if character < " ":
                self.control(character)
                in_panel = in_panel and self.x >= WELL_WIDTH
            elif self.x == SCREEN_WIDTH and in_panel:  # A fault of its own, and not the well's.
                self.spilt.add(self.y)
            else:
                if self.x == SCREEN_WIDTH:  # As on a real console, the rest goes on the next line.
                    self.x, self.y = 0, self.y + 1
                if self.y < SCREEN_HEIGHT:
                    self.spots[self.y, self.x] = character, self.paper
                    self.x, self.used = self.x + 1, True

    def control(self, character: str) -> None:
        """Obey a character that is not shown. Most, such as the bell, move nothing."""
        if character in "\r\n":
            self.x, self.y = 0, self.y + (character == "\n")
        elif character in "\t\b":
            self.gotoxy(self.x // 8 * 8 + 8 if character == "\t" else self.x - 1, self.y)

    def obey(self, numbers: str, letter: str) -> None:
        values = [int(part) if part.isdigit() else 0 for part in numbers.split(";")]
        first, second, *_ = [*values, 0]
        if numbers == "?25" and letter in "hl":
            self.cursor_shown = letter == "h"
        elif (numbers, letter) == ("?1049", "h"):  # The second screen, which is blank.
            self.clear()
        elif letter in "HfG":
            self.gotoxy(*((first - 1, self.y) if letter == "G" else (second - 1, first - 1)))
        elif letter in CURSOR_STEPS:
            right, down = CURSOR_STEPS[letter]
            self.gotoxy(self.x + right * (first or 1), self.y + down * (first or 1))
        elif letter == "s":
            self.kept_place = self.x, self.y
        elif letter == "u":
            self.gotoxy(*self.kept_place)
        elif letter in "JK":
            self.erase(whole=first > 0, one_line=letter == "K")
        elif letter == "m":
            self.set_paper(numbers)

    def erase(self, whole: bool, one_line: bool) -> None:
        """Blank the screen or the cursor's line: all of it, or from the cursor on."""
        if one_line:
            for x in range(0 if whole else self.x, SCREEN_WIDTH):
                self.spots.pop((self.y, x), None)
        elif whole or self.x == self.y == 0:
            self.clear()
        else:
            self.spots = {at: spot for at, spot in self.spots.items() if at < (self.y, self.x)}

    def set_paper(self, numbers: str) -> None:
        for style in re.findall(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+", numbers or "0"):
            if style in ("0", "00", "49"):
                self.paper = 0
            elif re.fullmatch(r"4[0-7]|48;.*|10[0-7]", style):
                self.paper = BLACK if style == "40" else int(style.replace(";", ""))

    def lines(self) -> list[str]:
        """Give the text, down to the last line that has any."""
        rows = [[" "] * SCREEN_WIDTH for _ in range(SCREEN_HEIGHT)]
        for (y, x), (character, _) in self.spots.items():
            rows[y][x] = character
        return trimmed(["".join(row) for row in rows])


def trimmed(lines: list[str]) -> list[str]:
    """Drop the spaces at the end of each line, and the empty lines at the end."""
    text = "\n".join(line.rstrip() for line in lines).rstrip()
    return text.split("\n") if text else []
