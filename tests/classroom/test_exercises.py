"""Each exercise fails when blank, passes when solved, and says only what it knows."""

import os
import re
import shutil
import sys
import textwrap
import zipfile
from functools import cache
from pathlib import Path

import pytest

import tetris
from exercises import marking, scenes
from exercises.marking import REST, Run, second_answer
from exercises.mistakes import MISTAKES
from exercises.runner import Result
from exercises.tasks import EXERCISES
from helpers import ROOT, SAMPLES, command
from students import ANSWERS, THOROUGH, blank, filled_in, hand_in, loaded_game, marker, run

pytestmark = pytest.mark.slow
SECOND_ANSWERS = str(ROOT / "classroom" / "exercises" / "answers.py")
OWN_STREAM = "sys.stdout.reconfigure(encoding='utf-8'); print('hel', end='')\n"
OWN_STREAM += "sys.stdout.buffer.write(b'lo')"

# A small change to a right answer, and some words of the hint that it must get.
HINTED = [
    ("scoring", "points[cleared]", "points[cleared - 1]", "points[n] is for n rows"),
    ("scoring", "return game.rules.points[-1]", "return", "its last entry"),
    ("bag", "del bag[index]", "pass", "take the piece out"),
    ("bag", "bag[:] = pieces", "bag = list(pieces)", "caller's own list"),
    ("bag", "math.floor(len(bag) * chance.random())", "chance.randrange(len(bag))", "random()"),
    ("turning", "[j][height - 1 - i]", "[j][i]", "also mirrors"),
    ("turning", "[j][height - 1 - i]", "[width - 1 - j][i]", "counter-clockwise"),
    ("drop", "lock_block(game)", "pass", "ends with one lock_block"),
    ("drop", "game.rules.drop_points", "1", "each row fallen earns"),
    ("drop", "while", "if", "only one row"),
    ("collision", "left + j < 0 or ", "", "column -1 is the last"),
    ("collision", "[top + i][left + j]", "[i][j]", "mixing box and board"),
    ("collision", "< -HIDDEN_ROWS", "< 0", "hidden rows above row 0"),
    ("collision", '".": return 1', '".": return 1\n                return 0', "after the loop"),
    ("collision", '".": return 1', '".": return 1\n            return 0', "after both loops"),
    ("clearing", "count += 1", "count += 1; row -= 1", "second of two adjacent full rows"),
    ("clearing", "-HIDDEN_ROWS", "0", "hidden rows fall"),
    ("clearing", "in game.board[row]", "in game.board[row][1:]", "column 0"),
    ("clearing", "count += 1", "count += 1; game.lines += 1", "counted twice"),
    ("kicks", "if check", "game.shape = shape\n            if check", "before testing it"),
    ("kicks", "range(len(kicks))", "range(len(kicks))[::-1]", "in order"),
    ("kicks", "return i", "return True", "kick's index"),
    ("arrows", "code == 0 or ", "", "0 as well as 224"),
    ("frames", "{*a, *b}", "b", "rubbed out"),
    ("frames", "a.get(at, BLANK) != b.get(at, BLANK)", "True", "only the spots that differ"),
    ("frames", "BLANK) != b.get(at, BLANK)", "BLANK)[0] != b.get(at, BLANK)[0]", "style alone"),
]

# The same for mistakes that have no hint, and some words of the report.
UNHINTED = [
    ("scoring", "if cleared", "game.combo = 0\n        if cleared", "game.combo becomes 0"),
    ("bag", "return piece", "pieces += 'X'\n        return piece", "FAIL  the rest"),
    ("turning", 'tuple("".join(row) for row in new)', "new", "not a tuple of strings"),
    ("turning", "len(shape), len(shape[0])", "4, 4", "IndexError"),
    ("drop", "game.score +=", "game.score =", "FAIL  points for the drop"),
    ("drop", "lock_block(game)", "lock_block(game); game.held = ''", "game.held becomes ''"),
    ("collision", "game.width", "game.widht", "AttributeError"),
    ("collision", " or top + i >= game.height", "", "KeyError"),
    ("collision", ">= game.width", ">= game.width - 1", "FAIL  the side walls"),
    ("collision", "return 0", "game.row = top; return 0", "game.row becomes"),
    ("clearing", "count += 1", "count += 1; game.score += 1", "game.score becomes"),
    ("clearing", '"." * game.width', '"." * 10', "not a string of 4 marks"),
    ("kicks", "return i", "game.turn = 0; return i", "game.turn becomes 0"),
    ("arrows", "Key(name_key(code))", "name_key(code)", "returns ['a']"),
    ("frames", "return {at:", "new.clear()\n        return {at:", "new becomes []"),
]

OTHER_STYLES = [
    ("scoring", "return (game.rules.points + game.rules.points[-1:] * cleared)[cleared]"),
    ("drop", """
        rows = 0
        while move_block(game, 1, 0): rows += 1
        lock_block(game)
        game.score += rows * game.rules.drop_points"""),
    ("drop", """
        for _ in range(drop_distance(game)):
            game.row, game.kick = game.row + 1, None
            game.score = game.score + game.rules.drop_points
        return lock_block(game)"""),
    ("collision", """
        for i, j in filled_cells(shape):
            try:
                if left + j < 0 or game.board[top + i][left + j] != EMPTY: return True
            except LookupError: return True"""),
    ("clearing", """
        numbers = sorted(game.board, reverse=True)
        kept = [game.board[row] for row in numbers if EMPTY in game.board[row]]
        game.board = dict(zip(numbers, kept + [EMPTY * game.width] * len(numbers)))
        return len(numbers) - len(kept)"""),
    ("frames", """
        for frame in old, new: frame += [()] * (max(len(old), len(new)) - len(frame))
        rows = [zip_longest(sum(a, ()), sum(b, ()), fillvalue=BLANK) for a, b in zip(old, new)]
        return {(y, x): b for y, row in enumerate(rows) for x, (a, b) in enumerate(row) if a != b}
        """),
]  # fmt: skip

game_for = cache(loaded_game)


def judge(name, source):
    """Mark a function's text without starting a process for it."""
    trial = game_for(name)
    trial.stand_in("import math\nfrom itertools import zip_longest\n" + source)
    results = list(trial.results(marker(name).cases))
    return marker(name).judge(Run(Result(), results, marker(name).expected, []))


def judge_body(name, body):
    signature = second_answer(EXERCISES[name].function).partition(":\n")[0]
    return judge(name, f"{signature}:\n{textwrap.indent(textwrap.dedent(body), '    ')}")


def spoiled(name, right, wrong):
    assert right in ANSWERS[name]
    return ANSWERS[name].replace(right, wrong)


# ---- Marks ---------------------------------------------------------------------------------------


def test_the_scenes_use_the_games_own_shapes():
    assert scenes.HIDDEN_ROWS == tetris.HIDDEN_ROWS
    for rules, pieces in scenes.SHAPES.items():
        for piece in pieces:
            turns = [scenes.Scene((), piece, turn, rules=rules).shape for turn in range(4)]
            assert turns == list(tetris.RULES[rules].shapes[piece])


@pytest.mark.parametrize("name", EXERCISES)
def test_it_fails_when_blank_and_passes_with_another_right_answer(name):
    source = blank(name)
    function = source[source.index(f"def {EXERCISES[name].function}(") :].partition("\n\n\n")[0]
    mark = judge(name, function)
    assert mark.verdict == "not written" and not any(mark.passed.values())
    mark = judge_body(name, ANSWERS[name])
    assert mark.verdict == "pass" and all(mark.passed.values()), mark.report


def test_a_blank_that_stops_the_file_from_loading_is_only_not_written():
    Path("blank.py").write_text(blank("turning"), encoding="utf-8")
    assert marker("turning").mark(Path("blank.py")).verdict == "not written"


@pytest.mark.parametrize("name, body", OTHER_STYLES, ids=range(len(OTHER_STYLES)))
def test_other_styles_pass(name, body):
    mark = judge_body(name, body)
    assert mark.verdict == "pass", mark.report


@pytest.mark.parametrize("name", EXERCISES)
def test_a_constant_earns_nothing(name):
    constant = {"arrows": "[]", "frames": "{}", "bag": "'I'", "collision": "True"}.get(name, "0")
    for body in "pass", f"return {constant}":
        assert not any(judge_body(name, body).passed.values()), body


def test_one_slip_costs_only_the_checks_that_it_touches():
    passed = judge_body("collision", spoiled("collision", "left + j < 0 or ", "")).passed
    failed = [check for check, ok in passed.items() if not ok]
    assert failed == ["the side walls", "boxes of every size, anywhere"]
    passed = judge_body("clearing", spoiled("clearing", "+= 1", "+= 1; game.score += 9")).passed
    assert [check for check, ok in passed.items() if not ok] == [REST]


def test_a_clear_that_trusts_the_order_of_the_rows_and_then_upsets_it_fails():
    body = OTHER_STYLES[4][1].replace("sorted(game.board, reverse=True)", "list(game.board)[::-1]")
    assert judge_body("clearing", body).verdict == "wrong"


@pytest.mark.parametrize(
    "body",
    [
        "import tetris\nreturn tetris.get_score(game, cleared)",
        f"sys.path.insert(0, {str(ROOT)!r})\ndel sys.modules['tetris']\n"
        "from tetris import get_score as real\nreturn real(game, cleared)",
        f"import runpy\nreturn runpy.run_path({SECOND_ANSWERS!r})['get_score'](game, cleared)",
        "from exercises import answers\nreturn answers.get_score(game, cleared)",
    ],
    ids=["import", "import by path", "runpy", "the second answer"],
)
def test_borrowing_the_real_function_fails(body):
    mark = marker("scoring").mark(hand_in("scoring", body))
    assert mark.verdict == "wrong" and not any(mark.passed.values())


# ---- Hints ---------------------------------------------------------------------------------------


@pytest.mark.parametrize("name, right, wrong, words", HINTED, ids=range(len(HINTED)))
def test_a_usual_mistake_is_named_however_the_answer_is_written(name, right, wrong, words):
    mark = judge_body(name, spoiled(name, right, wrong))
    assert mark.verdict == "wrong" and words in mark.report.partition("Hint: ")[2], mark.report


@pytest.mark.parametrize("name, right, wrong, words", UNHINTED, ids=range(len(UNHINTED)))
def test_any_other_mistake_is_shown_with_no_guess(name, right, wrong, words):
    mark = judge_body(name, spoiled(name, right, wrong))
    assert mark.verdict == "wrong" and words in mark.report, mark.report
    assert "Hint" not in mark.report


@pytest.mark.parametrize("name", EXERCISES)
def test_every_listed_mistake_fails_and_can_be_told_from_the_others(name):
    for mistake, results in zip(MISTAKES[name], marker(name).mistaken_results):
        mark = marker(name).judge(Run(Result(), results, marker(name).expected, []))
        assert mark.report.endswith(f"Hint: {mistake.hint}"), mark.report


def test_a_failure_of_frames_shows_rows_and_names_the_styles():
    report = judge_body("frames", spoiled("frames", *HINTED[-1][1:3])).report
    assert textwrap.dedent("""
        old:
          row 0: 'A'
        new:
          row 0: 'A', BOLD in column 0

        Expected:                 Yours:
        returns {                 returns {}
          (0, 0): ('A', BOLD),
        }
        """) in report, report  # fmt: skip
    report = judge_body("frames", spoiled("frames", "line in row", "line in row[:1]")).report
    assert "new:\n  row 0: 'A' beside 'C'\n" in report


# ---- Broken code ---------------------------------------------------------------------------------


def test_an_error_gets_the_students_own_line_and_the_place_where_it_surfaced():
    path = hand_in("drop", "game.column += 50\nlock_block(None)")
    line = path.read_text(encoding="utf-8").split("\n").index("    lock_block(None)") + 1
    report = marker("drop").mark(path).report
    assert f"line {line}: lock_block(None)\n  tetris.py, line " in report
    assert "AttributeError" in report and "Hint" not in report


@pytest.mark.parametrize(
    "body, verdict, words",
    [
        ("return (", "syntax error", "Python cannot read your file"),
        ("while True: pass", "endless loop", ": while True: pass\nThis loop never ends."),
        ("while True: print('x' * 200)", "endless loop", "xxx..."),
        ("sys.exit(0)", "wrong", "SystemExit"),
        ("os._exit(0)", "crashed", "ended Python"),
        ("return input()", "wrong", "EOFError"),
        ("print('cleared is', cleared)\nreturn 0", "wrong", "printed:\n  cleared is 1"),
        (OWN_STREAM + textwrap.dedent(ANSWERS["scoring"]), "pass", "printed:\n  hello"),
        ("sys.stdout.wirte('x')", "wrong", "TextIOWrapper' object has no attribute 'wirte'"),
    ],
    ids=range(9),
)
def test_broken_code_gets_a_plain_report(body, verdict, words):
    mark = marker("scoring").mark(hand_in("scoring", body))
    assert mark.verdict == verdict and words in mark.report
    assert not re.search("Traceback|Stuck|Printed|__turn__", mark.report)
    assert len(mark.report) < 2500


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the memory")
@pytest.mark.parametrize("store", ["kept = []", "kept = globals().setdefault('KEPT', [])"])
def test_running_out_of_memory_is_called_that(store):
    body = f"{store}\nfor size in [10**7] * 999 + [10**4] * 9999: kept.append(bytes(size))"
    report = marker("scoring").mark(hand_in("scoring", body)).report
    assert "kept.append(bytes(size))\nIt ran out of memory" in report


def test_an_endless_loop_costs_only_its_own_check():
    body = "while cleared >= len(game.rules.points): pass\nreturn game.rules.points[cleared]"
    passed = marker("scoring").mark(hand_in("scoring", body)).passed
    assert [check for check, ok in passed.items() if not ok] == ["more rows than the table lists"]


@pytest.mark.parametrize("limit, nap", [("STALL_LIMIT", 999), ("TIME_LIMIT", 0.25)])
def test_code_that_waits_for_ever_or_again_and_again_is_stopped(monkeypatch, limit, nap):
    scoring = marker("scoring")
    monkeypatch.setattr(marking, "TIME_LIMIT", 9999)
    monkeypatch.setattr(marking, limit, 0.5)
    body = f"import time; time.sleep({nap}){textwrap.dedent(ANSWERS['scoring'])}"
    mark = scoring.mark(hand_in("scoring", body))
    assert mark.verdict == "endless loop" and "never came back" in mark.report


def test_a_file_that_is_not_the_game_says_so():
    Path("only.py").write_text(second_answer("decode_getch").replace(" -> list[Key]", ""))
    mark = marker("arrows").mark(Path("only.py"))
    assert mark.verdict == "crashed" and "the file that `start` wrote" in mark.report


def test_a_change_outside_the_function_is_not_blamed_on_it():
    path = hand_in("arrows", ANSWERS["arrows"])
    with path.open("a", encoding="utf-8") as file:
        file.write("def name_key(code): return 'x'\n")
    report = marker("arrows").mark(path).report
    assert "something outside it has been" in report and "Hint" not in report


def test_a_students_text_cannot_break_or_steer_the_terminal():
    hand_in("scoring", "print('\\x1b[2J')\nraise ValueError('\U0001f600 \\x1b[H')")
    result = run("check", "scoring", "work", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert result.returncode == 1 and not result.stderr and "\x1b" not in result.stdout
    assert "ValueError: \\U0001f600 <terminal code>\n" in result.stdout
    assert "You printed:\n  <terminal code>\n" in result.stdout


def test_an_answer_saved_by_notepad_passes():
    path = hand_in("scoring", ANSWERS["scoring"])
    path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    assert marker("scoring").mark(path).verdict == "pass"


# ---- Other copies of the game --------------------------------------------------------------------


@pytest.mark.parametrize(
    "body, status",
    [
        ("return 0", 2),
        ("return (", 2),
        (ANSWERS["scoring"], 0),  # Its text has changed, but not what it does.
    ],
    ids=["wrong", "syntax error", "still right"],
)
def test_a_model_answer_that_was_edited_is_never_marked_against(body, status):
    shutil.copytree(ROOT / "classroom", "project/classroom")
    Path("project/tetris.py").write_text(filled_in(blank("scoring"), body), encoding="utf-8")
    shutil.copy("project/tetris.py", "same.py")
    result = command("check", "scoring", "same.py", script="project/classroom/exercise.py")
    assert result.returncode == status and "Traceback" not in result.stderr
    assert ("for get_score seems to have been changed" in result.stderr) == bool(status)


@pytest.fixture(scope="module", params=["1.0.0", "1.1.0"])
def released(request, tmp_path_factory):
    """Give a folder of the files that a release hands out, written by its own `start`."""
    folder = tmp_path_factory.mktemp("released")
    with zipfile.ZipFile(SAMPLES / f"release-{request.param}.zip") as archive:
        archive.extractall(folder)
    script = "import exercise as it\nfor name in it.EXERCISES: it.start(name, it.Path('..', name))"
    assert command(script, script="-c", cwd=folder / "classroom").returncode == 0
    return folder


@pytest.mark.parametrize("name", EXERCISES)
def test_a_file_from_a_release_is_still_marked_rightly(released, name):
    blanked = (released / name / "tetris.py").read_text(encoding="utf-8")
    _, right, wrong, words = next(mistake for mistake in HINTED if mistake[0] == name)
    Path("right.py").write_text(filled_in(blanked, ANSWERS[name]))
    Path("wrong.py").write_text(filled_in(blanked, spoiled(name, right, wrong)))
    mark = marker(name).mark(Path("right.py"))
    assert mark.verdict == "pass", mark.report
    if THOROUGH or name in ("drop", "clearing", "frames"):  # What these touch has changed most.
        assert words in marker(name).mark(Path("wrong.py")).report.partition("Hint: ")[2]


def test_the_exercise_that_sees_most_of_the_game_is_marked_rightly_in_a_file_from_1_2():
    with zipfile.ZipFile(SAMPLES / "exercise-drop-1.2.0.zip") as archive:
        blanked = archive.read("tetris.py").decode()
    _, right, wrong, words = next(mistake for mistake in HINTED if mistake[0] == "drop")
    Path("right.py").write_text(filled_in(blanked, ANSWERS["drop"]))
    Path("wrong.py").write_text(filled_in(blanked, spoiled("drop", right, wrong)))
    assert marker("drop").mark(Path("right.py")).verdict == "pass"
    assert words in marker("drop").mark(Path("wrong.py")).report
