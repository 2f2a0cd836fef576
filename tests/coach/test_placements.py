"""The positions that the coach works from are those that the player had."""

import pytest

from helpers import stack
from made_up_games import typed
from tetris_coach.judging.placements import walk
from tetris_coach.judging.replay import Replay


@pytest.mark.parametrize("first_key", ["left", "hold"])
def test_a_row_that_rises_under_a_piece_rises_once_in_its_position(first_key):
    replay = typed(f"rules modern; pieces OI; 100 {first_key}; 200 garbage 2; 300 drop")
    (placement,) = walk(Replay(replay, "game.txt"))
    assert stack(placement.start) == stack(placement.spawn) == ["XX.XXXXXXX"]
