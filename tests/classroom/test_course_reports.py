"""A slip in the course gets a report that leads to it, and a hint only when that is sure."""

from pathlib import Path

import pytest

from course_checker.judging.judge import Finding
from course_checker.report import page_beside, step_reached, write_report
from course_checker.runner import Outcome
from course_stages import (
    MODEL,
    change,
    first_failure,
    judged,
    line_of,
    remove,
    rewritten,
    stage,
    step_with,
)

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "old, new, hint",
    [
        ("[[0] * COLUMNS for row in range(ROWS)]", "[[0] * COLUMNS] * ROWS", "repeats one row"),
        ("[0] * COLUMNS for row in range(ROWS)", "[0] * ROWS for row in range(COLUMNS)", "swapped"),
        ("global piece, next_piece, shape,", "global piece, next_piece,", "`global shape`"),
        ('while state != "over" and', 'if state != "over" and', "Only the first key"),
        ("\n    return False", "\n        return False", "first row"),
        ("\n    return False", "\n            return False", "first cell"),
        ("\n    return False", "\n                return False", "first filled"),
        (" or column < 0", "", "left wall"),
        ("if board[row][column] != 0", "if board[i][j] != 0", "Add the corner"),
        ("if board[row][column] != 0", "if board[row][column] == 1", "only a 1"),
        ("block_column + j] = piece + 1", "block_column + j] = piece", "since 0 means empty"),
        ("block_column + j] = piece + 1", "block_column + j] = 1", "The 1 of the matrix"),
        ("turned[j][3 - i]", "turned[3 - j][i]", "the other way"),
        ("turned[j][3 - i]", "turned[j][i]", "not mirrored"),
        ("[0, -1, 1, -2, 2]", "[0, 1, -1, 2, -2]", "Right is tried before left"),
        ("            cleared += 1", "            cleared += 1\n            row -= 1", "skipped"),
        ('"debug.log", "a"', '"debug.log", "w"', "empties the file"),
        ("(now - before) * 1000", "now - before", "Those are seconds"),
        ("(now - before)", "(before - now)", "negative"),
        ("        before = now\n", "", "from the first reading"),
        ("return not check_collision", "return check_collision", "the opposite"),
        ("board[0] = [0] * COLUMNS", "pass", "Make each row afresh"),
        ("[?25l", "[?251", "<Esc>[?251 has no letter"),
        ("global shape, block_column", "global block_column", "`global shape`, rotate_with_kick"),
        (r"{text}\x1b[0m", "{text}", "stays on"),
        ("(8 + color) * 16", "8 + color", "16 times"),
        # These resemble a mistake that has a hint, in their first wrong case, and are not it.
        ("column < 0", "column < -1", None),
        (" or column >= COLUMNS", " or column >= COLUMNS - 1", None),
        ("turned[j][3 - i]", "turned[3 - j][3 - i]", None),
        ("[0, -1, 1, -2, 2]", "[0, 1, 2]", None),
        ("            cleared += 1", "            return 1", None),
    ],
)
def test_a_hint_comes_only_when_the_result_matches_the_mistake(old, new, hint):
    source = change(change(MODEL, old, new), "continue", "pass")  # Which needs no loop.
    given = first_failure(source, step_with(old)).partition("Hint: ")[2]
    assert hint in given if hint else not given


def test_the_first_steps_usual_slip_gets_its_hint():
    assert "Without `global board`" in first_failure(remove(stage(1), "global board"))


def test_a_variable_that_was_never_made_global_is_explained():
    source = change(remove(stage(2), "piece = next_piece = 0"), "board, next_piece", "board")
    assert "Without `global next_piece`, init_game sets" in write_report(judged(source, [2]))


def test_a_helpers_own_variable_is_not_taken_for_a_forgotten_global():
    own = "def rotate_clockwise(matrix):\n    shape = list(zip(*matrix[::-1]))\n    return shape"
    report = first_failure(rewritten(own, source=change(MODEL, "shape = turned", "pass")), 7)
    assert "Then shape:" in report and "Hint" not in report


def test_a_new_line_that_breaks_an_old_check_is_quoted():
    source = change(stage(8), 'f"Score: {score}"', '"Score: " + score')
    assert f"line {line_of(source, 'Score: ')}: draw_text(0," in first_failure(source)


def test_an_exception_gets_the_students_line_and_no_guess():
    source = change(MODEL, "column >= COLUMNS", "column >= COLUMSN")
    report = first_failure(source)
    assert f"line {line_of(source, 'COLUMSN')}: if row >= ROWS or" in report
    assert "NameError" in report and "check_collision(" in report and "Hint" not in report


def test_prints_are_shown_and_cut_to_length():
    wrong = "def get_score(cleared):\n    print('I was given', cleared)\n    return 5"
    assert first_failure(rewritten(wrong), 8).endswith("You printed:\n  I was given 0")
    flood = "def rotate_clockwise(matrix):\n    while True:\n        print('x' * 10_000)"
    report = first_failure(rewritten(flood), 7)
    assert "xxx...\n  ... and more" in report and len(report) < 1200


# Slips that a reader of the pages tried: the step, the change, and what the report must say.
SLIPS = [
    (2, "global board, next_piece", "global board", "Is that in its `global` line?"),
    (2, "piece = next_piece\n", "piece = 7\n", "On that line, piece = 7"),
    (3, "global state\n", "pass\n", "`global state`, handle_input sets"),
    (3, "key = read_key()", "key = read_key", "key_waiting(0):\nThis loop goes on, and the key"),
    (3, "        handle_input()", "        handle_input", '!= "over":\nThis loop goes on'),
    (4, "board[row][column] != 0", "board[row][column] == 1", "the board has 6 under the !"),
    (9, "text.ljust(40)", "text", "on line 10: PAUSED"),
    (11, "milliseconds / 1000)[0]", "milliseconds)[0]", "This waits for 500 seconds."),
    (11, "len(tail) > 1 and ", "", "the codes left unread"),
    (11, "len(tail) > 1 and ", "", "'F1' (sent as Esc O P)"),
    (11, "~termios.IXON", "~0", "IXON is on"),
    (12, "[?25l", "[?251", "the cursor shows"),
    (12, "(next_piece + 1)", "(next_piece + 2)", "Each number is the color"),
    (9, "ljust(40)", "ljust(80)", "runs past the screen's 80 columns"),
    (3, "key_waiting(1000)", "time.sleep(1)", "time.sleep(1)\nNo key is seen while sleep runs"),
    (5, "key_waiting(fall_timer)", "time.sleep(fall_timer / 1000)", "No key is seen while sleep"),
    (5, "now = time.", "time = now = time.", "counter()\nThis variable hides the module `time`"),
    (5, "fall_timer = 0.0", "time = 0.0", "the next fall.\nThis variable hides the module"),
    (5, "def game_loop() -> None:", "def game_loop(time=0):", "hides the module `time`"),
    (5, "fall_timer = fall_time()", "fall_time = fall_time()", "hides the function `fall_time`"),
    (9, "score, lines, level = 0, 0, 1\n\n", "max = level = 1\n\n", "hides the function `max`"),
    (7, 'key in ["up", "a"]', 'key in "up a"', 'Use a list: `key in ["up", "a"]`'),
    (3, 'key == "q"', 'key in "qQ"', 'Use a list: `key in ["q", "Q"]`'),
    (7, 'key in ["up", "a"]', 'key == ["up", "a"]', "Ask with `in`"),
    (6, 'key == " "', 'key == "space"', 'no key "space"'),
    (2, "import random", "import random\nrandom.seed(3)", "random.seed(3)\nAfter the same seed"),
    (2, "    open_console()", "    random.seed(0); open_console()", "After the same seed"),
    (2, "    spawn_block()", "    random.seed(0); spawn_block()", "After the same seed"),
    (2, "import random", "", "Put `import random` at the top"),
    (1, 'write("##")', 'print("##")', 'print("##")\nprint starts a new line'),
    (1, 'write(" ."', 'print(" ."', "print starts a new line"),
    (10, "lines += cleared", "lines += cleared; print(lines)", "print(lines)\nA print lands"),
]  # fmt: skip


@pytest.mark.parametrize("step, old, new, words", SLIPS, ids=range(len(SLIPS)))
def test_a_report_shows_what_is_needed_to_find_the_slip(step, old, new, words):
    assert words in first_failure(change(stage(step), old, new), step)


def test_when_another_variable_changes_the_numbers_behind_it_are_shown():
    slip = "global score; score = lines; return POINTS["
    report = first_failure(change(stage(8), "return POINTS[", slip), 8)
    assert "lines = 2" in report and "score, which should not change" in report


def test_a_variable_of_a_later_step_is_not_shown():
    report = first_failure(change(stage(1), "gotoxy(0, row)", "gotoxy(row, 0)"))
    assert "board =" in report and "shape" not in report
    assert "fall_timer" not in first_failure(change(stage(3), "    handle_input()", "    pass"))


def test_the_step_that_a_file_has_reached_is_known():
    assert [step_reached(stage(number).encode()) for number in range(13)] == list(range(13))
    assert step_reached(f"{stage(3)}debug = True  # check_collision is next".encode()) == 3


def test_a_report_ends_with_its_own_page_by_the_name_that_the_handout_has():
    assert write_report(Outcome([Finding(4, "a check", "wrong")])).endswith("the page 04-walls")
    assert page_beside(Path("game.py"), 4) == "the page 04-walls"
    for name in "04-walls.md", "04-walls.html":
        Path(name).touch()
        assert page_beside(Path("game.py"), 4) == name
