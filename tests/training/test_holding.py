"""Longer puzzles teach the use of hold."""

from tetris_bots.position import finish
from tetris_coach.training.puzzles import KINDS, make_puzzle


def test_the_pieces_of_some_puzzles_come_in_another_order_than_the_answers():
    puzzles = [finish(make_puzzle(KINDS["combo"], 3, seed)) for seed in range(8)]
    in_order = {task.pieces == "".join(lock.piece for lock in task.answer) for task in puzzles}
    assert in_order == {True, False}
