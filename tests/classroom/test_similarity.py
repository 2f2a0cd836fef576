"""Files that hold the same code are noticed, and others are not."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

from common.records import Marks
from course_checker.course import given_files
from course_checker.stages import change, stage
from course_stages import changed, own_game, rewritten
from own_style import EXTRA, with_extra
from teacher.finding.file_choice import Submission
from teacher.marking.marker import Graded
from teacher.marking.similarity import Comparer

OWN = with_extra(stage(6))


@cache
def comparer():
    return Comparer(given_files())


def notes(*texts, teams=("", "", "")):
    everyone = []
    for name, text, team in zip(["ann", "bo", "cy"], texts, teams):
        path = Path(f"{name}.py")
        path.write_bytes(text.encode())
        work = Submission(name, files={"game.py": path}, team=team)
        everyone.append(Graded(work, Marks({}, "pass", "")))
    return [graded.note for graded in comparer().add_notes(everyone, "game.py")]


def renamed(text, *names):
    return re.sub(rf"\b({'|'.join(names)})\b", r"my_\1", text)


def test_copies_name_each_other_under_other_names_comments_and_layout():
    disguised = renamed(OWN, "holes", "grid", "best_scores", "tallest", "most", "board", "cell_at")
    relaid = "\ufeff# Mine\r\n" + ast.unparse(ast.parse(OWN.replace("Keep the best", "Store a")))
    assert notes(OWN, disguised, relaid) == [
        f"look into: same code as {others}" for others in ("bo, cy", "ann, cy", "ann, bo")
    ]


def test_the_order_of_the_functions_hides_nothing():
    moved = with_extra(stage(6), "\n\n\n".join(reversed(EXTRA.split("\n\n\n"))) + "\n")
    assert notes(OWN, moved) == ["look into: same code as bo", "look into: same code as ann"]


@pytest.mark.parametrize(
    "old, new",
    [
        ("most=5", "most=6"), ("holes += ", "holes -= "), ("max(heights", "min(heights"),
        ("heights.pop", "heights.get"), ("return holes", "return covered"),
        ("    return holes", "        return holes"), ("peak >= 0", "peak > 0"),
        ("reverse=True", "key=True"), ("[most:]", "[:most]"), ("len(grid) - y", "len(grid) - x"),
    ],
)  # fmt: skip
def test_files_that_differ_in_one_thing_are_not_the_same(old, new):
    assert notes(OWN, with_extra(stage(6), change(EXTRA, old, new))) == ["", ""]


@pytest.mark.parametrize(
    "text",
    [
        stage(0), with_extra(stage(1), EXTRA.partition("def count_holes")[0]), OWN + "def (", "\0",
        "",
    ],
    ids=["starter", "short", "syntax error", "binary", "empty"],
)  # fmt: skip
def test_what_is_too_short_to_tell_gets_no_note(text):
    assert notes(text, text) == ["", ""]


def test_the_model_answer_is_known_beside_a_game_that_imports_it():
    files = {"game.py": Path("game.py"), "mine.py": Path("mine.py")}
    files["game.py"].write_text("from mine import *\nmain()")
    files["mine.py"].write_text(stage(12))
    graded = Graded(Submission("ada", files=files), Marks({}, "pass", ""))
    (noted,) = comparer().add_notes([graded], "game.py")
    assert noted.note == "mine.py: same as the model answer"


def test_the_model_answer_is_known_in_disguise():
    disguised = ast.unparse(ast.parse(renamed(stage(12), "cleared")))
    assert notes(disguised) == ["same as the model answer"]


def test_teammates_are_not_copiers():
    assert notes(OWN, OWN, OWN, teams=["Owls", "Owls", "Bats"]) == [
        f"look into: same code as {others}" for others in ("cy", "cy", "ann, bo")
    ]


def test_namesakes_are_told_apart():
    Path("game.py").write_text(OWN)
    works = [Submission("kim", id=id, files={"game.py": Path("game.py")}) for id in ("7", "8")]
    noted = comparer().add_notes([Graded(work, Marks({}, "pass", "")) for work in works], "game.py")
    notes = [graded.note for graded in noted]
    assert notes == [f"look into: same code as kim ({id})" for id in "87"]


SMALL_CHANGES = {
    "two statements": ["level = 1 + lines // 5", "level = lines // 5 + 1", "row -= 1", "row += -1"],
    "the last step's": ["(8 + color) * 16", "128 + 16 * color", "if color != 0", "if color"],
    "no types": [" -> None", "", ": int", "", "board: list[list[int]]", "board", "# Or", "# My"],
    "more code": ["def main(", EXTRA + "\n\ndef main("],
    "ten lines": [
        "random.randrange(len(SHAPES))", "random.randint(0, 6)", "in range(4)", "in range(0, 4)",
        '"##" * (COLUMNS + 2)', '"#" * 24',
    ],
}  # fmt: skip


@pytest.mark.parametrize("edits", SMALL_CHANGES.values(), ids=SMALL_CHANGES)
def test_small_changes_do_not_hide_the_model_answer(edits):
    (note,) = notes(renamed(changed(*edits), "cleared", "draw_cell"))
    assert note.endswith("same as the model answer")


@pytest.mark.parametrize("step", range(1, 12))
def test_a_file_from_start_is_known(step):
    assert notes(stage(step)) == [f"same as what `start --after {step}` hands out"]


def test_so_is_one_with_small_changes():
    text = changed('"##" * (COLUMNS + 2)', '"#" * 24', "len(SHAPES)", "7", source=stage(3))
    assert notes(text) == ["look into: nearly the same as what `start --after 3` hands out"]


def test_honest_games_get_no_note_though_they_take_every_hint():
    top, _, rest = stage(0).partition("def init_game")
    first_week = top + own_game("week_1_by_the_hints") + rest[rest.index("def main(") :]
    assert notes(first_week, own_game("by_the_hints"), own_game("own_ways")) == ["", "", ""]


def test_nor_does_a_student_who_was_given_nine_steps_and_wrote_the_rest():
    layer = r"(?ms)^if sys.platform.*?(?=^# ----)"
    honest = own_game("by_the_hints")
    functions = re.findall(r"(?ms)^def debug_\w+\(.*?\n\n\n", honest)
    text = change(stage(12), re.search(layer, stage(12))[0], re.search(layer, honest)[0])
    assert notes(rewritten(*functions, source=text)) == [""]
