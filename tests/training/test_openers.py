"""Every opener can be built from every bag that it deals."""

import os
from itertools import permutations

import pytest

import tetris
from tetris_bots.position import finish
from tetris_coach.training.openers import ALL_CLEAR, OPENERS, deal_opener, read_opener
from tetris_coach.training.search import THOROUGH, begin_plan, search
from trainee import play_answer

IS_THOROUGH = bool(os.environ.get("THOROUGH"))
SPINS = {"tki": [2], "mko": [2], "albatross": [2], "hachispin": [1, 3], "dt-cannon": [2, 3]}
TKI = ("L..ZZ.S...", "LTTTZZSSOO", "LLTIIIISOO")


@pytest.mark.parametrize("name", OPENERS)
def test_each_deal_is_of_real_bags_and_builds_the_opener_through_the_engine(name):
    tasks = [finish(deal_opener(OPENERS[name], seed)) for seed in range(200 if IS_THOROUGH else 6)]
    assert len({task.pieces for task in tasks}) > len(tasks) * 0.8
    for task in tasks:
        bags = [task.pieces[first : first + 7] for first in range(0, len(task.pieces), 7)]
        assert all(len(set(bag)) == len(bag) for bag in bags)
        locks = play_answer(task).locks
        if name == "all-clear":
            assert locks[-1].all_clear and len(locks) == 10
        else:
            clears = [(lock.spin, lock.rows) for lock in locks if lock.rows]
            assert clears == [(tetris.FULL_SPIN, rows) for rows in SPINS[name]]


@pytest.mark.parametrize("name", ["tki", "all-clear", "hachispin", "dt-cannon"])
def test_each_of_the_other_shapes_can_be_built_too(name):
    opener = OPENERS[name]
    for shape in opener.shapes[1:]:
        task = finish(deal_opener(opener._replace(shapes=(shape,)), 0))
        assert opener.goal.is_met(play_answer(task).locks)


@pytest.mark.skipif(not IS_THOROUGH, reason="takes THOROUGH=1")
@pytest.mark.parametrize(("shape", "held", "percent"), [(0, "", 61.19), (2, "I", 84.64)])
def test_the_all_clear_openers_chances_are_the_published_ones(shape, held, percent):
    picture = OPENERS["all-clear"].shapes[shape]
    rows = tuple(line.replace("*", ".").replace("3", "X") for line in picture)
    starts = [begin_plan(rows, held + "".join(bag), picture) for bag in permutations("IJLOSTZ", 4)]
    solved = sum(bool(finish(search(start, ALL_CLEAR, THOROUGH))) for start in starts)
    assert round(100 * solved / len(starts), 2) == percent


def test_a_picture_with_a_slot_is_drilled_with_its_spin_from_real_bags():
    task = finish(deal_opener(finish(read_opener(TKI)), 0))
    assert sorted(task.pieces) == sorted("IJLOSTZ")
    assert play_answer(task).locks[-1].spin == tetris.FULL_SPIN


def test_a_picture_may_stand_on_grey_and_have_a_piece_in_two_parts():
    picture = ("XXXXXX.LLL", "XXXXXXIIII", "XXXXXXXLX.")
    game = play_answer(finish(deal_opener(finish(read_opener(picture)), 0)))
    assert [lock.piece for lock in game.locks] == ["I", "L"]


def test_a_picture_that_no_bag_builds_is_dealt_in_an_order_that_does():
    # Both I's must lie under all the rest, and a bag has only one.
    picture = ("....OO....", "....OO....", "..JJJLLL..", "....JL....", "..IIII....", "..IIII....")
    task = finish(deal_opener(finish(read_opener(picture)), 0))
    assert task.pieces.startswith("II") and play_answer(task).locked == 5


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (("XXXX......",), "not 0"),
        (("TTT.......",), "whole pieces"),
        (("IIII......", ".........."), "No order"),
        (("LLLL......",), "No order"),
        (("IIIIIIII..",) * 11, "1 to 21"),
    ],
)
def test_a_picture_that_is_no_opener_is_refused_with_the_cause(picture, cause):
    with pytest.raises(tetris.BadInput, match=cause):
        finish(read_opener(picture))
