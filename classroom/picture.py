"""Shows a game's well, for the tour."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent))  # The tour imports this from above.

from exercises.well_picture import cells_of, draw  # noqa: E402

__all__ = ["cells_of", "draw", "picture", "show"]


def picture(game: Any, block: bool = True) -> str:
    """Draw the well of a Game, which may come from any copy of tetris.py."""
    return draw(game.board, cells_of(game.shape, game.row, game.column) if block else ())


def show(game: Any) -> None:
    """Print a game's well."""
    print(picture(game, block=game.state == "running"))
