"""Looking through a fumen's pages, from any of which the player can go on."""

import random
from functools import partial

from tetris import (
    MODERN,
    App,
    BadInput,
    Frame,
    Game,
    Page,
    Phrase,
    Setup,
    Stat,
    draw_game,
    init_game,
    layout_for,
    stamp,
)
from tetris_bots.position import finish

from ...drawing.wells import STILL
from ..courses import opener_course
from ..fumens import Board
from ..openers import read_opener
from ..successes import Successes
from ..tasks import NO_GOAL, Task, deal_bags, stack_of
from .course import CoursePage
from .task import NARROWEST, TaskPage, view_with_help

STEPS = {"left": "previous", "right": "next", "up": "previous", "down": "next"}
OUR_KEYS = {"enter": "play-on", "d": "drill", "esc": "back"}
PIECES_TO_PLAY_ON = 1000  # Where a fumen has no quiz to tell them.
LONGEST_COMMENT = 300  # More would not fit beside the well.


class FumenPage(Page):
    """One page of a fumen at a time, with its piece in its place."""

    can_pause = False

    def __init__(self, app: App, boards: list[Board]) -> None:
        super().__init__(app)
        self.rules = MODERN
        self.boards = boards
        self.index = 0
        self.refusal = ""
        self.commands |= {
            "previous": partial(self.turn_page, -1),
            "next": partial(self.turn_page, 1),
            "far-left": partial(self.go_to, 0),
            "far-right": partial(self.go_to, len(boards) - 1),
            "play-on": self.play_on,
            "drill": self.drill,
        }
        self.bind()

    def bind(self) -> None:
        moves = {name: STEPS.get(meaning, meaning) for name, meaning in self.play_keys().items()}
        self.keys = moves | STEPS | OUR_KEYS

    def window_needed(self) -> tuple[int, int]:
        _, height = layout_for(self.picture(), self.app.view(())).needed
        return NARROWEST, height

    def obey(self, command: str) -> None:
        self.refusal = ""
        try:
            super().obey(command)
        except BadInput as error:
            self.refusal = str(error)

    def turn_page(self, step: int) -> None:
        """Go to the next page, or the one before. The last is followed by the first."""
        self.go_to((self.index + step) % len(self.boards))

    def go_to(self, index: int) -> None:
        """Show a page."""
        self.index = index

    def play_on(self) -> None:
        """Play from this page: with its quiz, or else with the fumen's own pieces and then bags."""
        board = self.boards[self.index]
        pieces = board.held + board.queue
        if not pieces:
            pieces = "".join(later.piece for later in self.boards[self.index :])
            pieces += deal_bags(PIECES_TO_PLAY_ON, random.Random())
        begins_held = bool(board.held and board.queue)
        task = Task(board.rows_to_play(), pieces, NO_GOAL, begins_held=begins_held)
        self.app.push(TaskPage, task, f"from page {self.index + 1}")

    def drill(self) -> None:
        """Drill this page's coloured pieces as an opener."""
        opener = finish(read_opener(stack_of(self.picture().board.values())))
        self.app.push(CoursePage, opener_course("", opener), Successes())

    def picture(self) -> Game:
        """Make a game of this page, only to look at."""
        board = self.boards[self.index]
        game = init_game(Setup(MODERN, rows=board.rows))
        stamp(game.board, board.cells, board.piece)
        game.state = STILL
        game.held = board.held
        game.queue = list(board.queue[: MODERN.previews])
        return game

    def draw(self) -> Frame:
        board = self.boards[self.index]
        view = view_with_help(self, "play-on drill")
        view = view._replace(
            help=("Arrows turn pages", *view.help),
            title="fumen",
            stats=(Stat("Page", f"{self.index + 1} of {len(self.boards)}"),),
            news=(Phrase(self.refusal, "red", bold=True), Phrase(board.comment[:LONGEST_COMMENT])),
        )
        return draw_game(self.picture(), view)
