"""All that the coach has to say of one game, and the same as JSON."""

from typing import Any

from tetris_bots.position import Steps, finish

from .faults import Faults, count_faults
from .mistakes.causes import Mistake
from .mistakes.search import MistakeSearch
from .pieces import Piece, list_pieces
from .replay import Replay

FORMAT = 1


class Review:
    """Time and finesse are known at once. The mistakes follow, as their search is given time."""

    def __init__(self, replay: Replay, pieces: list[Piece], faults: Faults) -> None:
        self.replay = replay
        self.game = replay.game
        self.pieces = pieces
        self.faults = faults
        self.search = MistakeSearch(replay)


def make_review(replay: Replay) -> Steps[Review]:
    """Time and judge a replay's pieces, a step at a time."""
    pieces = yield from list_pieces(replay)
    faults = yield from count_faults(pieces)
    return Review(replay, pieces, faults)


def review_of(data: bytes, name: str) -> Review:
    """Make a review at once, where no page is waiting."""
    return finish(make_review(Replay(data, name)))


def report(review: Review, name: str) -> dict[str, Any]:
    """Finish a review, and give what --json prints."""
    finish(review.search.steps)
    game = review.game
    return {
        "format": FORMAT,
        "file": name,
        "rules": game.rules.name,
        "mode": game.setup.mode,
        "time_ms": game.time,
        "judged": review.faults.judged,
        "faults": review.faults.count,
        "pieces": [report_piece(piece) for piece in review.pieces],
        "mistakes": [report_mistake(mistake) for mistake in review.search.mistakes],
    }


def report_piece(piece: Piece) -> dict[str, Any]:
    """Give one piece's time and finesse."""
    return {
        "number": piece.number,
        "piece": piece.target.piece,
        "time_ms": piece.time,
        "presses": None if piece.presses is None else len(piece.presses),
        "fewest": None if piece.fewest is None else len(piece.fewest),
        "fewest_keys": piece.fewest,
    }


def report_mistake(mistake: Mistake) -> dict[str, Any]:
    """Give one mistake, with the better place."""
    better, reason = mistake.verdict.better, mistake.verdict.reason
    return {
        "number": mistake.number,
        "why": reason.why,
        "better": better.cells,
        "better_piece": better.piece,
        "hold": better.hold,
        "yours": mistake.yours.cells,
        "loss": round(mistake.verdict.loss, 1),
    }
