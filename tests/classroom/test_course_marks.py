"""Right games lose nothing, and a fault is charged once, in the step that teaches it.

Each game takes a second, so only every few are tried unless THOROUGH is set.
"""

from pathlib import Path

import pytest

from course_checker import course
from course_samples import FAULTS, LOOKS, RIGHT, UNPLAYABLE
from course_stages import changed, judged, losses, own_game, points_lost, stage
from students import THOROUGH

pytestmark = pytest.mark.slow


def some_of(samples, stride=12):
    return list(samples)[:: 1 if THOROUGH else stride]


@pytest.mark.parametrize("name", ["by_the_hints", "own_ways"])
def test_a_game_of_a_students_own_passes_behind_the_wall(name):
    Path("game.py").write_text(own_game(name), encoding="utf-8")
    marks = course.mark(Path("game.py"))
    assert (marks.verdict, marks.note) == ("pass", ""), marks.feedback


@pytest.mark.parametrize("name", some_of(RIGHT))
def test_a_right_game_loses_nothing(name):
    assert points_lost(changed(*RIGHT[name])) == {}


@pytest.mark.parametrize("name", some_of(LOOKS))
def test_a_slip_of_looks_costs_one_step_a_fifth_of_a_week_at_most(name):
    step, *edits = LOOKS[name]
    lost = points_lost(changed(*edits))
    assert list(lost) == [step] and lost[step] <= 3 / 5


@pytest.mark.parametrize("name", some_of(FAULTS))
def test_a_fault_costs_only_the_step_that_teaches_it(name):
    step, *edits = FAULTS[name]
    assert list(points_lost(changed(*edits))) == [step]


@pytest.mark.parametrize("name", ["a short floor", "a start in column 4", "no Down"])
def test_a_fault_of_the_first_week_costs_the_second_nothing(name):
    _, *edits = {**LOOKS, **FAULTS}[name]
    assert points_lost(changed(*edits, source=stage(6)), [4, 5, 6]) == {}


@pytest.mark.parametrize(
    "first, second",
    some_of([
        ("a short floor", "no Down"), ("no left wall", "no kicks"),
        ("a start in column 4", "a Down that locks"), ("one key a frame", "no kicks"),
        ("a mistyped T", "the preview over its word"), ("no Down", "keys that work in a pause"),
        ("a key that restarts the timer", "every key turns"),
    ], stride=5),
)  # fmt: skip
def test_one_fault_hides_no_other(first, second):
    (early, *edits), (late, *more) = map({**LOOKS, **FAULTS}.get, [first, second])
    assert list(points_lost(changed(*edits, *more), [early, late])) == [early, late]


def test_an_up_that_lifts_the_block_is_found_in_the_first_week():
    lifts = 'key == "up":\n            move_block(-1, 0)\n        elif key == "down"'
    assert list(points_lost(changed('key == "down"', lifts, source=stage(3)), [1, 2, 3])) == [3]


def test_a_title_that_takes_the_first_key_hides_no_fault():
    edits = [*RIGHT["a title flag at the top"], 'elif state == "paused":', "elif False:"]
    assert list(points_lost(changed(*edits), [9])) == [9]


@pytest.mark.parametrize("name", some_of(UNPLAYABLE))
def test_a_game_that_cannot_be_played_costs_one_whole_step(name):
    step, *edits = UNPLAYABLE[name]
    outcome = judged(changed(*edits))
    assert outcome.trouble.note.startswith("cannot be played") and losses(outcome) == {step: 1}
