"""What the game and versus ask the coach for.

Each function imports what it needs, so that a game's results do not wait for the coach's pages.
"""

from collections.abc import Iterator
from typing import Optional

from tetris import App, BadInput, Page, Row, counted
from tetris_bots.position import Steps
from tetris_bots.round_files import LEFT, RoundOutcome

from .judging.faults import count_faults
from .judging.pieces import list_pieces
from .judging.replay import Replay
from .pages.common import work_on


def menu_page(app: App) -> Page:
    """Make the page behind the row "Coach"."""
    from .pages.menu import CoachMenu

    return CoachMenu(app)


def review_page(
    app: App,
    replay: bytes,
    other: bytes = b"",
    outcome: Optional[RoundOutcome] = None,
    side: int = LEFT,
) -> Page:
    """Make the page behind the row "Review it". A round adds its other side and its outcome."""
    from .judging.rounds import Opposition
    from .pages.opening import open_review

    opponent = Replay(bytes(other), "the other side") if other else None
    return open_review(app, Replay(bytes(replay), "this game"), Opposition(opponent, outcome, side))


def result_rows(replay: bytes) -> Iterator[list[Row]]:
    """Work for a slice at each `next`, and give the rows for a game's results as they stand."""
    row = FinesseRow(replay)
    while work_on(row.steps):
        yield [Row("Finesse", row.text)]


class FinesseRow:
    """The count of a game's finesse faults, which takes a while in a long game."""

    def __init__(self, data: bytes) -> None:
        self.text = "..."
        self.steps = self.count(data)

    def count(self, data: bytes) -> Steps[None]:
        """Judge every piece."""
        yield
        try:
            pieces = yield from list_pieces(Replay(data, "this game"))
        except BadInput:
            pieces = []
        faults = yield from count_faults(pieces)
        text = f"{counted(faults.count, 'fault')} in {faults.judged:,}"
        self.text = text if faults.judged else "not judged"
        yield
