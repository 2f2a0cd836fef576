"""All that the coach has to say of one game, and the same as JSON."""

from typing import Any

from tetris_bots.position import finish

from .faults import list_faults
from .mistakes.search import Mistake, MistakeSearch
from .pieces import Piece, list_pieces
from .replay import Replay

FORMAT = 1


class Review:
    """Time and finesse are known at once. The mistakes follow, as the hunt is given time."""

    def __init__(self, data: bytes, name: str) -> None:
        self.replay = Replay(data, name)
        self.game = self.replay.game
        self.pieces = list_pieces(self.replay)
        self.faults = list_faults(self.pieces)
        self.judged = sum(piece.is_judged for piece in self.pieces)
        self.fault_count = sum(fault.times for fault in self.faults)
        self.hunt = MistakeSearch(self.replay)


def report(review: Review, name: str) -> dict[str, Any]:
    """Finish a review, and give what --json prints."""
    finish(review.hunt.steps)
    game = review.game
    return {
        "format": FORMAT,
        "file": name,
        "rules": game.rules.name,
        "mode": game.setup.mode,
        "time_ms": game.time,
        "judged": review.judged,
        "faults": review.fault_count,
        "pieces": [report_piece(piece) for piece in review.pieces],
        "mistakes": [report_mistake(mistake) for mistake in review.hunt.mistakes],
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
