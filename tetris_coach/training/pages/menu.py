"""The menu behind the coach's row "Train"."""

import math
from functools import partial

from tetris import App, BadInput, ListPage, Row

from ..courses import OPENER_COURSES, PUZZLE_COURSES, SUCCESSES_FOR_A_LEVEL, Course
from ..fumens import read_fumen
from ..successes import Successes
from .course import CoursePage
from .fumen import FumenPage
from .strict_sprint import StrictSprint

PASTE_WAIT = 100  # Milliseconds. On Windows, a long paste comes in several parts.
ABOUT_FUMENS = "A fumen is a board that players share. Paste one, or its link, and it opens."


class TrainMenu(ListPage):
    """The puzzles, the openers and the strict sprint. A fumen may be pasted on any row."""

    title = "TRAIN"
    width = 58

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.successes = Successes()
        self.pasted = ""
        self.paste_ends = math.inf

    def rows(self) -> list[Row]:
        strict = "Forty lines. After a press too many you see the better keys, and try again."
        return [
            Row("Puzzles"),
            *map(self.course_row, PUZZLE_COURSES),
            Row("Openers"),
            *map(self.course_row, OPENER_COURSES),
            Row(),
            Row("Strict sprint", "", partial(self.app.push, StrictSprint), strict),
            self.field("Paste a fumen", "", self.refuse_typing, ABOUT_FUMENS, self.ask_for_paste),
        ]

    def course_row(self, course: Course) -> Row:
        """Make the row that begins a course. Left and Right choose its level."""
        level = course.level(self.successes.count(course.name))
        begin = partial(self.app.push, CoursePage, course, self.successes)
        change = partial(self.change_level, course, level)
        return Row(f" {course.title}", course.levels[level], begin, course.about, change)

    def change_level(self, course: Course, level: int, step: int) -> None:
        """Go to the start of a course's next level, or of the one before."""
        if 0 <= level + step < len(course.levels):
            self.successes.change(course.name, (level + step) * SUCCESSES_FOR_A_LEVEL)

    def list_help(self, row: Row) -> tuple[str, ...]:
        return tuple(item for item in super().list_help(row) if item != "Type it")

    def ask_for_paste(self) -> None:
        """Say what the row is for."""
        self.message = "Paste it now, with your terminal's key: often Ctrl-Shift-V, or Cmd-V."

    def refuse_typing(self, text: str) -> None:
        """Some terminals send a paste as keys, and keys do not tell a capital letter."""
        self.stop_typing()
        raise BadInput("That came as keys, and not as a paste. Run: tetris-coach 'FUMEN'")

    def paste(self, text: str) -> None:
        self.pasted += text
        self.paste_ends = self.app.now + PASTE_WAIT

    def wait(self) -> float:
        return self.paste_ends - self.app.now

    def fall(self, elapsed: float) -> None:
        """Open what was pasted, once it has all come."""
        if self.app.now < self.paste_ends:
            return
        text = self.pasted
        self.pasted = self.message = ""
        self.paste_ends = math.inf
        self.stop_typing()
        try:
            self.app.push(FumenPage, read_fumen(text))
        except BadInput as error:
            self.message = f"Not opened: {error}"
