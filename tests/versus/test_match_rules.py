"""What a clear sends, when rows rise, and who wins."""

import ast
import random

import pytest

import tetris
from helpers import ROOT
from matches import FOUR_READY, LITTER, garbage, new_round, press
from tetris_versus.match.kept_rounds import Keeper
from tetris_versus.match.referee import Referee
from tetris_versus.match.rules import (
    LEFT,
    RIGHT,
    TIME_LIMIT,
    Match,
    Round,
    Terms,
    Verdict,
)


@pytest.mark.parametrize("cleared, sent", [(1, 0), (2, 1), (3, 2), (4, 4)])
@pytest.mark.parametrize("rules", ["modern", "classic"])
def test_a_clear_sends_by_its_size(rules, cleared, sent):
    round = new_round(rules, pieces="I", rows=LITTER + FOUR_READY[:cleared])
    press(round, LEFT, 10, "rotate drop")
    assert round.sides[LEFT].game.lines == cleared
    assert round.sides[LEFT].sent == round.sides[RIGHT].rows_waiting() == sent


def test_a_t_spin_double_sends_four():
    round = new_round(pieces="T", rows=("XXXX......", "XXX...XXXX", "XXXX.XXXXX"))
    press(round, LEFT, 10, "rotate " + "down " * 20 + "rotate drop")
    assert round.sides[LEFT].game.awards == ["T-SPIN", "DOUBLE"]
    assert round.sides[LEFT].sent == 4


def test_back_to_back_and_a_run_of_clears_add_to_what_is_sent():
    round = new_round(pieces="I", rows=LITTER + FOUR_READY * 3)
    press(round, LEFT, 10, "rotate drop " * 3)
    assert round.sides[LEFT].sent == 4 + (4 + 1) + (4 + 1 + 1)


@pytest.mark.parametrize("rules", tetris.RULES)
def test_both_wells_keep_the_gravity_of_the_starting_level(rules):
    round = new_round(rules, level=3)
    at_the_start = tetris.fall_time(tetris.init_game(tetris.Setup(tetris.RULES[rules], level=3)))
    round.sides[LEFT].game.level = 7
    assert [tetris.fall_time(side.game) for side in round.sides] == [at_the_start] * 2
    assert f"gravity {at_the_start}\n".encode() in round.sides[LEFT].replay


@pytest.mark.parametrize("rules, sent", [("modern", 4 + 10), ("classic", 4 + 4)])
def test_only_modern_pays_for_an_empty_board(rules, sent):
    round = new_round(rules, pieces="I", rows=FOUR_READY * 2)
    press(round, LEFT, 10, "rotate drop rotate drop")
    assert round.sides[LEFT].sent == sent


def test_sent_rows_first_cancel_the_oldest_that_wait():
    round = new_round(pieces="I", rows=LITTER + FOUR_READY)
    left, right = round.sides
    left.receive(0, 3)
    left.receive(0, 2)
    later = left.waiting[-1]
    press(round, LEFT, 10, "rotate drop")
    assert left.waiting == [later]
    assert right.waiting == []
    assert (left.sent, left.received, left.cancelled) == (4, 5, 4)
    assert garbage(left) == []  # A lock that clears raises nothing.


def test_eight_rows_rise_after_a_lock_and_a_batch_has_one_hole():
    round = new_round(seed=3)
    left = round.sides[LEFT]
    left.receive(0, 6)
    left.receive(0, 4)
    first, second = left.waiting[0].hole, left.waiting[-1].hole
    press(round, LEFT, 10, "left")
    assert garbage(left) == []
    assert first != second
    press(round, LEFT, 500, "drop")
    assert garbage(left) == [(500, first)] * 6 + [(500, second)] * 2
    assert left.rows_waiting() == 2


def test_rows_rise_at_the_time_of_a_lock_that_comes_by_itself():
    round = new_round("csharp", pieces="O")
    round.sides[RIGHT].receive(0, 1)
    round.pass_time(12_000)
    assert [time for time, _ in garbage(round.sides[RIGHT])] == [9000]


@pytest.mark.parametrize("time, risen", [(100, 0), (599, 0), (600, 3), (899, 3), (900, 5)])
def test_only_rows_that_have_travelled_for_500_ms_rise(time, risen):
    round = new_round()
    left = round.sides[LEFT]
    left.receive(100, 3)
    left.receive(400, 2)
    assert left.rows_ready(time) == risen
    press(round, LEFT, time, "drop")
    assert len(garbage(left)) == risen
    assert left.rows_waiting() == 5 - risen


def test_within_a_millisecond_the_left_well_goes_first():
    round = new_round("csharp", pieces="I", rows=FOUR_READY)
    press(round, RIGHT, 100, "rotate drop")
    press(round, LEFT, 100, "rotate drop")
    assert round.sides[RIGHT].events[-1] == (100, "drop")
    assert round.sides[LEFT].events[-1] == (101, "drop")


def test_the_first_to_top_out_loses_and_both_games_stop():
    round = new_round()
    press(round, RIGHT, 500, "drop " * 20)
    round.pass_time(2000)
    assert round.verdict == Verdict(LEFT, 500, "right topped out")
    assert [side.game.time for side in round.sides] == [500, 500]


def test_two_top_outs_in_one_millisecond_are_a_draw_and_three_draws_end_a_match():
    referee = Referee(Terms(tetris.Setup(seed=7)), ("human", "human"), Keeper(keep=False))
    while not referee.match.is_over():
        referee.begin()
        referee.play_until(TIME_LIMIT)
        referee.close()
    assert [round.sides[LEFT].game.setup.seed for round in referee.match.rounds] == [7, 8, 9]
    assert referee.round.verdict.cause == "left topped out; right topped out"
    assert referee.match.winner() is None


def test_ten_minutes_are_a_draw():
    slow = tetris.CLASSIC._replace(fall_time=lambda level: 100_000)
    round = Round(Terms(tetris.Setup(slow)))
    round.pass_time(599_999)
    assert not round.verdict
    round.pass_time(700_000)
    assert round.verdict == Verdict(None, 600_000, "ten minutes have passed")


def test_a_win_between_draws_starts_their_count_again():
    match = Match(Terms(tetris.Setup(), wins=2))
    for winner in None, None, LEFT, None, None, RIGHT, LEFT:
        assert not match.is_over()
        match.rounds.append(new_round())
        match.rounds[-1].finish(Verdict(winner, 0, ""))
    assert match.is_over()
    assert match.winner() == LEFT


def test_a_handicap_is_rows_whose_holes_do_not_line_up():
    left, right = new_round(handicap=(15, 0)).sides
    holes = [hole for _, hole in garbage(left)]
    assert len(holes) == 15
    assert all(a != b for a, b in zip(holes, holes[1:]))
    assert left.is_running()
    assert garbage(right) == []


@pytest.mark.parametrize("rules", tetris.RULES)
def test_any_keys_give_replays_that_end_on_the_same_boards(rules):
    chance = random.Random(rules)
    round = new_round(rules, handicap=(2, 3))
    while not round.verdict:
        time, side = round.time + chance.choice([0, 0, 1, 40, 900]), chance.choice(round.sides)
        if chance.random() < 0.03:
            side.receive(time, 2)
        round.play(round.sides.index(side), time, chance.choice(list(tetris.ACTIONS)))
        round.pass_time(time)
    for side in round.sides:
        again = tetris.run_replay(bytes(side.replay))
        assert tetris.summarize(again) == tetris.summarize(side.game)


def imports(path):
    """List each module that a file imports, or imports from."""
    modules = []
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules.append(node.module)
    return {module.split(".")[0] for module in modules}


@pytest.mark.parametrize("room, barred", [
    ("match", {"socket", "time", "network", "pages"}), ("network", {"pages"}),
])  # fmt: skip
def test_a_room_uses_only_those_below_it(room, barred):
    paths = list((ROOT / "tetris_versus" / room).glob("*.py"))
    assert paths
    for path in paths:
        assert not imports(path) & barred, path.name
