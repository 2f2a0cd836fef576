"""Every puzzle can be solved with real keys, and none by the greedy way."""

import os

import pytest

import tetris
from tetris_bots.attack import rows_sent
from tetris_bots.position import finish
from tetris_bots.routes import DROPS, find_routes
from tetris_coach.training.puzzles import KINDS, LONGEST, is_good, make_lesson, make_puzzle
from tetris_coach.training.search import QUICK, begin_plan, search
from tetris_coach.training.tasks import Attempt, Goal, Task, count_all_clears, count_combo
from trainee import play_answer

SEEDS = 500 if os.environ.get("THOROUGH") else 50  # For each of the four kinds.
IS_DONE = {
    "t-spin": lambda game, goal: (
        f"Send {sum(rows_sent(lock) for lock in game.locks if lock.rows)} rows" in goal
        and game.locks[-1].spin == tetris.FULL_SPIN
    ),
    "all-clear": lambda game, goal: set("".join(game.board.values())) == {"."},
    "combo": lambda game, goal: all(lock.rows for lock in game.locks),
    "dig": lambda game, goal: game.state == tetris.WON,
}


def assert_no_plain_drop_solves(task):
    attempt = Attempt(task)
    for route in list(find_routes(attempt.game, 0, 0, reach=DROPS)):
        attempt.go_back_to(0)
        for _, action in [*route.keys, (0, "drop")]:
            attempt.play(action)
        assert attempt.game.locked == 1 and not attempt.is_solved


@pytest.mark.parametrize("name", KINDS)
def test_each_puzzle_is_solved_by_its_own_answer_through_the_engine(name):
    for seed in range(SEEDS):
        length = 1 + seed % LONGEST
        task = finish(make_puzzle(KINDS[name], length, seed))
        game = play_answer(task)
        assert game.locked == len(task.pieces) == length
        assert IS_DONE[name](game, task.goal.words), (seed, task)
        # The search foresees all that the engine says of a lock, but for a sprint's rows.
        told = [lock._replace(rows_left=0) for lock in game.locks]
        assert told == [lock._replace(rows_left=0) for lock in task.answer]
        if length == 1:
            assert_no_plain_drop_solves(task)


@pytest.mark.parametrize("name", KINDS)
def test_a_seed_gives_the_same_puzzle_again_and_another_seed_another(name):
    first, again, other = (finish(make_puzzle(KINDS[name], 4, seed)) for seed in (3, 3, 4))
    assert first == again != other


@pytest.mark.parametrize(
    ("rows", "pieces", "goal", "is_kept"),
    [
        (("XXXXXX....", "XXXXXX...."), "OO", Goal(count_all_clears, 1), False),
        (("XXXXXXXX..",) * 4, "OO", Goal(count_combo, 2), False),
        (("XXXX..XXXX", "XXX..XXXXX"), "S", Goal(count_all_clears, 1), True),
    ],
)
def test_only_a_task_that_greed_fails_is_kept(rows, pieces, goal, is_kept):
    plan = finish(search(begin_plan(rows, pieces), goal, QUICK))[0]
    assert finish(is_good(Task(rows, pieces, goal, plan.locks))) == is_kept


def test_the_lesson_is_a_t_spin_double():
    [lock] = play_answer(finish(make_lesson())).locks
    assert (lock.spin, lock.rows) == (tetris.FULL_SPIN, 2)


@pytest.mark.parametrize(
    ("actions", "order"),
    [
        ("drop drop drop", "TIO"),
        ("hold drop drop drop", "IOT"),
        ("hold drop hold drop hold drop", "ITO"),
        ("drop drop hold drop", "TIO"),
        ("drop hold drop drop", "TOI"),
    ],
)
def test_a_task_deals_each_of_its_pieces_once_whatever_is_held(actions, order):
    attempt = Attempt(Task((), "TIO", Goal(count_all_clears, 1)))
    for action in actions.split():
        game = attempt.game
        assert not attempt.is_over
        assert len([game.piece, *game.held, *game.queue]) == attempt.pieces_left
        attempt.play(action)
    assert "".join(lock.piece for lock in attempt.locks) == order and attempt.is_over
