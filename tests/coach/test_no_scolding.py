"""The first sentence finds no fault with play that is good."""

import tetris
from coached import Coached
from made_up_games import typed


def test_a_dig_in_the_fewest_pieces_is_not_called_long():
    replay = typed("rules modern; mode dig; pieces I; row XXX....XXX; 100 drop")
    assert tetris.run_replay(replay).state == "won"
    words = Coached(replay).think().listed
    assert "the bot needs 1" in words and "You used" not in words


def test_a_player_who_clears_most_rows_four_at_once_is_not_told_to():
    at_the_wall = "1 rotate; " + "1 left; " * 3
    upright = [at_the_wall + "1 right; " * column + "1 drop; " for column in range(4)]
    moves = "".join(upright) * 3 + "1 drop; " * 8
    replay = typed(f"mode ultra; rules modern; size 4x20; pieces I; {moves}")
    assert [lock.rows for lock in tetris.run_replay(replay).locks].count(4) == 3
    assert "smaller clears" not in Coached(replay).think().listed
