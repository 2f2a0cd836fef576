"""The laws of a mark, in docs/marks.md, tried on games that a program derives from right ones.

A few are tried, unless THOROUGH is set. Law 5 is in test_walled_marks.py.
"""

import ast
from difflib import SequenceMatcher
from pathlib import Path

import pytest

from course_checker import course
from course_checker.judging.file_faults import read_program
from course_checker.judging.verdict import judge_game
from course_checker.runner import outcome_of
from course_checker.steps import WEEKS
from course_mutants import mutants
from course_players import plays_differently
from course_stages import changed, judged, losses, own_game, points_lost, remove, stage
from students import THOROUGH

pytestmark = pytest.mark.slow
MOST = 60 if THOROUGH else 1  # Games that are derived from each right one.
MOST_BREACHES = MOST // 20  # docs/marks.md lists what can be taken for another step's fault.
RIGHT_GAMES = {
    **{f"week {week}": (stage(steps[-1]), steps[-1]) for week, steps in WEEKS.items()},
    **{name: (own_game(name), 12) for name in ["own_ways", "by_the_hints"]},
}


def assert_few(breaches):
    assert len(breaches) <= MOST_BREACHES, breaches


def added_lines(before, after):
    """Give the lines of the statements that are wholly new."""
    old, new = ([line.strip() for line in text.splitlines()] for text in (before, after))
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    spans = [range(start + 1, end + 1) for tag, *_, start, end in changes if tag == "insert"]
    added = set().union(*spans)
    statements = [node for node in ast.walk(ast.parse(after)) if isinstance(node, ast.stmt)]
    return {
        node.lineno for node in statements if added >= set(range(node.lineno, node.end_lineno + 1))
    }


# ---- 1 and 3. A fault that shows costs something, and only in one step ----


@pytest.mark.parametrize("name", RIGHT_GAMES)
def test_a_fault_costs_one_step_and_costs_something_if_a_player_could_notice(name):
    right, last_step = RIGHT_GAMES[name]
    steps = range(1, last_step + 1)
    losses_of = {mutant: points_lost(mutant.source, steps) for mutant in mutants(right, MOST)}
    assert_few([mutant for mutant, lost in losses_of.items() if len(lost) > 1])
    for mutant, lost in losses_of.items():
        is_more_text = mutant.what == "'' -> '?'"  # The panel may hold more than the pages ask for.
        assert lost or is_more_text or not plays_differently(mutant.source, right, last_step)


PAUSED_CLOCK = """        if state == "running":
            now = time.perf_counter()
            pass_time((now - before) * 1000)
            before = now
"""
CLOCK = PAUSED_CLOCK.replace("            ", "        ").partition("\n")[2]
DRAWS, KEYS = "        draw_game()\n", "        handle_input()\n"
SUBTLE = {
    "no clock in a pause": (9, CLOCK, PAUSED_CLOCK),
    "keys before time": (5, KEYS, "", CLOCK, KEYS + CLOCK),
    "no frame until a key": (3, DRAWS, "", KEYS, KEYS + DRAWS),
    "a frame behind the keys": (3, KEYS, "", DRAWS, DRAWS + KEYS),
    "P revives a lost game": (
        9, 'state != "over" and key', "key", 'elif state == "paused"', 'elif state != "running"',
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", SUBTLE)
def test_a_fault_in_the_order_of_things_is_noticed_and_costs_its_step(name):
    step, *edits = SUBTLE[name]
    source = changed(*edits, source=stage(9))
    assert plays_differently(source, stage(9), 9)
    assert list(points_lost(source, range(1, 10))) == [step]


def test_a_game_that_stops_costs_the_whole_of_one_step():
    source = changed("global state, score, lines, level", "global state, lines, level")
    verdict = judge_game(read_program(source.encode()), 12)
    assert losses(outcome_of(verdict, range(1, 13))) == {8: 1}
    assert losses(outcome_of(verdict, WEEKS[4])) == {10: 1}
    assert points_lost(source, WEEKS[2]) == {}


# ---- 2. Trying never costs ----


@pytest.mark.parametrize("week, reached", [(1, 4), (1, 6), (2, 9), (3, 12)])
def test_a_fault_in_work_that_is_not_due_changes_no_mark(week, reached):
    ahead = stage(reached)
    games = mutants(ahead, MOST, lines=added_lines(stage(WEEKS[week][-1]), ahead))
    assert_few([game for game in games if points_lost(game.source, WEEKS[week])])


@pytest.mark.parametrize("step", [3, 6, 9])
def test_no_attempt_earns_less_than_leaving_the_step_out(step):
    week = WEEKS[step // 3]
    assert points_lost(stage(step - 1), week) == {step: 1}
    games = mutants(stage(step), MOST, lines=added_lines(stage(step - 1), stage(step)))
    assert_few([game for game in games if points_lost(game.source, week).keys() - {step}])


def test_what_is_left_of_a_deleted_step_earns_nothing():
    only_state = '    global state\n    state = "running"\n    spawn_block()\n'
    source = changed("    spawn_block()\n", only_state, source=stage(2))
    assert points_lost(source, WEEKS[1]) == {3: 1}
    assert points_lost(remove(stage(3), "global block_row"), WEEKS[1]) == {3: 1}


@pytest.mark.parametrize(
    "week, reached, old, new",
    [
        (1, 4, "if check_collision(", "if check_colision("),
        (1, 4, "if matrix[i][j] == 1:", "if matrix[i][j] == 1"),
        (1, 5, "before = now", "before = now("),
        (2, 6, "    if not spawn_block", "    clear_lines()\n    if not spawn_block"),
        (2, 6, "    draw_text(10", '    draw_text(0, "Score: " + score)\n    draw_text(10'),
        (2, 6, "def main(", 'KEYS = {\n    "up": rotate_block,\n}\n\n\ndef main('),
        (1, 3, "def main(", "def check_collision(top, left, matrix):\n    # TODO\n\n\ndef main("),
        (2, 6, "hard_drop()\n", 'hard_drop()\n        elif key == "up":\n'),
        (1, 4, "in range(4):", "in range(4)"),
        (1, 5, "key_waiting(fall_timer)", "time.sleep(fall_timer)"),
    ],
    ids=range(10),
)
def test_half_written_work_that_is_not_due_is_named_and_costs_nothing(week, reached, old, new):
    outcome = judged(changed(old, new, source=stage(reached)), WEEKS[week])
    assert losses(outcome) == {} and outcome.passed
    assert outcome.trouble.step > WEEKS[week][-1]


@pytest.mark.parametrize(
    "week, reached, old, new",
    [(1, 5, "key_waiting(fall_timer)", "time.sleep(1)"), (2, 9, '== "running":', '!= "running":')],
)
def test_a_later_slip_with_none_of_its_steps_names_changes_no_mark(week, reached, old, new):
    assert points_lost(changed(old, new, source=stage(reached)), WEEKS[week]) == {}


# ---- 4. Nothing is hidden ----


@pytest.mark.parametrize("week", [2, 3, 4])
def test_an_earlier_weeks_fault_is_named_and_costs_only_if_it_stops_the_game(week):
    steps = WEEKS[week]
    right, earlier = stage(steps[-1]), stage(steps[0] - 1)
    new = added_lines(stage(0), right) - added_lines(earlier, right)
    lines = {line for line in new if right.splitlines()[line - 1] in earlier.splitlines()}
    breaches = []
    for mutant in mutants(right, MOST, lines=lines):
        outcome = judged(mutant.source, steps)
        if losses(outcome) != ({steps[0]: 1} if outcome.trouble else {}):
            breaches.append(mutant)
        is_named = outcome.earlier or outcome.trouble or losses(outcome)
        assert is_named or not plays_differently(mutant.source, right, steps[-1]), mutant
    assert_few(breaches)


def test_the_note_and_the_feedback_name_each_earlier_fault():
    edits = ["move_block(0, -1)", "move_block(0, 1)", '== "q"', '== "x"', '"##" * (', '"" * (']
    Path("game.py").write_text(changed(*edits, source=stage(6)), encoding="utf-8")
    marks = course.mark(Path("game.py"), WEEKS[2])
    assert marks.points == {"walls": 1, "falling": 1, "landing": 1} and not marks.failed
    assert marks.note == (
        "earlier faults: step 1 (draw_game shows the board between walls), "
        "step 3 (handle_input obeys the arrows and Q)"
    )
    assert "Step 1, at no cost now" in marks.feedback and "Step 3, at no cost" in marks.feedback
