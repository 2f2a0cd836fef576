"""Files that hold the same code are noticed, and others are not."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

from common.records import Marks
from course_checker.course import given_files
from course_checker.stages import change, stage
from own_style import EXTRA, with_extra
from teacher.choosing import Submission
from teacher.likeness import Comparer
from teacher.marker import Graded

OWN = with_extra(stage(6))


@cache
def comparer():
    return Comparer(given_files(), stage(12))


def notes(*texts):
    names = ["ann", "bo", "cy"]
    return comparer().notes([(name, text.encode()) for name, text in zip(names, texts)])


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
        stage(0), stage(3), stage(9), renamed(stage(9), "board", "row"),
        with_extra(stage(1), EXTRA.partition("def count_holes")[0]), OWN + "def (", "\0", "",
    ],
    ids=["starter", "week 1", "rescued", "renamed", "short", "syntax error", "binary", "empty"],
)  # fmt: skip
def test_what_was_given_or_is_too_short_to_tell_gets_no_note(text):
    assert notes(text, text) == ["", ""]


def test_the_model_answer_is_known_beside_a_game_that_imports_it():
    files = {"game.py": Path("game.py"), "mine.py": Path("mine.py")}
    files["game.py"].write_text("from mine import *\nmain()")
    files["mine.py"].write_text(stage(12))
    graded = Graded(Submission("ada", files=files), Marks({}, "pass", ""))
    (noted,) = Comparer([], stage(12)).add_notes([graded], "game.py")
    assert noted.note == "mine.py: same as the model answer"


def test_the_model_answer_is_known_in_disguise():
    disguised = ast.unparse(ast.parse(renamed(stage(12), "cleared")))
    assert notes(disguised, stage(11)) == ["same as the model answer", ""]
