"""Each exercise fails when blank, passes when solved, and catches its classic mistakes."""

import shutil
import textwrap
from pathlib import Path

import pytest

import exercise
from helpers import GAME, ROOT, command
from tasks import EXERCISES

# Right answers, written unlike the real ones, and mostly in the manner of the C original.
ANSWERS = {
    "scoring": """
        if cleared >= len(game.rules.points): return game.rules.points[-1]
        return game.rules.points[cleared]""",
    "bag": """
        if len(bag) == 0: bag[:] = pieces
        index = math.floor(len(bag) * chance.random())
        piece = bag[index]
        del bag[index]
        return piece""",
    "turning": """
        height, width = len(shape), len(shape[0])
        new = [[""] * height for _ in range(width)]
        for i in range(height):
            for j in range(width):
                new[j][height - 1 - i] = shape[i][j]
        return tuple("".join(row) for row in new)""",
    "drop": """
        while move_block(game, 1, 0):
            game.score += game.rules.drop_points
        lock_block(game)""",
    "collision": """
        for i, line in enumerate(shape):
            for j, mark in enumerate(line):
                if mark != "#": continue
                if left + j < 0 or left + j >= game.width: return 1
                if top + i < -HIDDEN_ROWS or top + i >= game.height: return 1
                if game.board[top + i][left + j] != ".": return 1
        print("a student's own debugging")
        return 0""",
    "clearing": """
        row, count = game.height - 1, 0
        while row >= -HIDDEN_ROWS:
            if "." in game.board[row]:
                row -= 1
                continue
            for above in range(row, -HIDDEN_ROWS, -1):
                game.board[above] = game.board[above - 1]
            game.board[-HIDDEN_ROWS] = "." * game.width
            count += 1
        return count""",
    "kicks": """
        for i in range(len(kicks)):
            row, column = game.row + kicks[i][0], game.column + kicks[i][1]
            if check_collision(game, shape, row, column): continue
            game.row, game.column, game.shape = row, column, shape
            return i""",
    "arrows": """
        keys, special = [], False
        for code in data:
            if special:
                special = False
                name = {72: "up", 80: "down", 75: "left", 77: "right"}.get(code)
                if name: keys.append(Key(name))
            elif code == 0 or code == 224: special = True
            elif name_key(code): keys.append(Key(name_key(code)))
        return keys""",
    "frames": """
        def spots(frame):
            return {(y, x): spot for y, row in enumerate(frame)
                    for x, spot in enumerate(s for line in row for s in line)}
        a, b = spots(old), spots(new)
        return {at: b.get(at, BLANK) for at in {*a, *b} if a.get(at, BLANK) != b.get(at, BLANK)}""",
}

# A mistake is a small change to the right answer, and some words that the report must have.
MISTAKES = [
    ("scoring", "points[cleared]", "points[cleared - 1]", "points[n] is for n rows"),
    ("scoring", "return game.rules.points[-1]", "pass", "its last entry"),
    ("bag", "del bag[index]", "pass", "take the piece out"),
    ("bag", "bag[:] = pieces", "bag = list(pieces)", "caller's own list"),
    ("bag", "math.floor(len(bag) * chance.random())", "chance.randrange(len(bag))", "random()"),
    ("turning", "[j][height - 1 - i]", "[j][i]", "also mirrors"),
    ("turning", "[j][height - 1 - i]", "[width - 1 - j][i]", "counter-clockwise"),
    ("turning", "len(shape), len(shape[0])", "4, 4", "not every box is 4x4"),
    ("turning", 'tuple("".join(row) for row in new)', "new", "not a tuple of strings"),
    ("drop", "lock_block(game)", "pass", "ends with one lock_block"),
    ("drop", "game.rules.drop_points", "1", "each row fallen earns"),
    ("drop", "while", "if", "stop at the first row"),
    ("collision", "left + j < 0 or ", "", "column -1 is the last"),
    ("collision", " or top + i >= game.height", "", "indexing before the bounds check"),
    ("collision", "[top + i][left + j]", "[i][j]", "mixing box and board"),
    ("collision", "enumerate(shape)", "[(n, shape[n]) for n in range(4)]", "not every box is 4x4"),
    ("collision", "< -HIDDEN_ROWS", "< 0", "hidden rows above row 0 are free"),
    ("clearing", "count += 1", "count += 1; row -= 1", "second of two adjacent full rows"),
    ("clearing", "-HIDDEN_ROWS", "0", "hidden rows fall"),
    ("clearing", '"." * game.width', '"." * 10', "wrong size"),
    ("kicks", "if check", "game.shape = shape\n            if check", "before testing it"),
    ("kicks", "range(len(kicks))", "range(len(kicks))[::-1]", "in order"),
    ("kicks", "return i", "return True", "kick's index"),
    ("arrows", "if name:", "keys += [Key(name_key(code))]\n                if name:", "two codes"),
    ("arrows", "code == 0 or ", "", "0 as well as 224"),
    ("frames", "{*a, *b}", "b", "every spot is BLANK"),
    ("frames", "a.get(at, BLANK) != b.get(at, BLANK)", "True", "only the spots that differ"),
    ("frames", "BLANK) != b.get(at, BLANK)", "BLANK)[0] != b.get(at, BLANK)[0]", "style alone"),
]


def run(*arguments):
    return command(*arguments, script=ROOT / "classroom" / "exercise.py")


def hand_in(name, body, folder="work"):
    body = textwrap.indent(textwrap.dedent(body), "    ")
    source = exercise.blank(name).replace('"""\n    raise NotImplementedError', '"""\n' + body)
    Path(folder).mkdir()
    Path(folder, "tetris.py").write_text(source)
    return folder


def test_the_list_has_a_line_for_each_exercise_name_first():
    assert [line.split()[0] for line in run("list").stdout.splitlines()] == list(ANSWERS)


@pytest.mark.parametrize("name", EXERCISES)
def test_it_fails_when_blank_and_passes_with_the_real_answer(name):
    assert run("start", name, "work").returncode == 0
    result = run("check", name, "work")
    assert result.returncode == 1 and "not written" in result.stdout
    shutil.copy(GAME, "work")
    assert run("check", name, "work").returncode == 0


@pytest.mark.parametrize("name", EXERCISES)
def test_another_right_answer_passes(name):
    result = run("check", name, hand_in(name, ANSWERS[name]))
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("name, right, wrong, words", MISTAKES, ids=range(len(MISTAKES)))
def test_a_classic_mistake_is_caught_and_named(name, right, wrong, words):
    assert right in ANSWERS[name]
    result = run("check", name, hand_in(name, ANSWERS[name].replace(right, wrong)))
    assert result.returncode == 1
    assert words in result.stdout and "Expected:" in result.stdout, result.stdout


@pytest.mark.parametrize(
    "body, words",
    [
        ("return (", "Python cannot read your file"),
        ("while True: pass", "look for an endless loop"),
        ("sys.exit(0)", "SystemExit"),
        ("os._exit(0)", "ended Python"),
        ("return input()", "EOFError"),
        ("pass\nreturn '\\x1b[2J'", "returns '\\x1b[2J'"),
    ],
)
def test_broken_code_gets_a_plain_message(body, words):
    result = run("check", "scoring", hand_in("scoring", body))
    assert result.returncode == 1 and words in result.stdout
    assert "Traceback" not in result.stdout + result.stderr


def test_an_answer_saved_by_notepad_passes():
    path = Path(hand_in("drop", ANSWERS["drop"]), "tetris.py")
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    assert run("check", "drop", "work").returncode == 0


def test_start_never_overwrites():
    before = Path(hand_in("drop", "pass"), "tetris.py").read_text()
    result = run("start", "bag", "work")
    assert result.returncode == 2 and "already exists" in result.stderr
    assert Path("work", "tetris.py").read_text() == before


def test_a_class_gets_a_table():
    hand_in("drop", ANSWERS["drop"], "s1")
    hand_in("drop", "pass", "s2")
    Path("s3").mkdir()
    result = run("check", "drop", "s?")
    rows = [line.split(maxsplit=1) for line in result.stdout.splitlines()[1:]]
    assert rows == [["s1", "pass"], ["s2", "wrong"], ["s3", "no tetris.py"], ["1", "of 3 pass"]]
    assert result.returncode == 1
