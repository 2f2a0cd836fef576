"""Files that hold the same code are noticed, and others are not."""

import ast
import re
from pathlib import Path

import pytest

from course_stages import ORIGINAL, change, stage
from teacher import likeness


@pytest.mark.parametrize(
    "text, verdict",
    [
        (ast.unparse(ast.parse(stage(12))), True),
        ("\ufeff# Mine\r\n" + re.sub(r'(?s)""".*?"""', "", stage(12)).replace("\n", "\r\n"), True),
        (change(stage(12), "cleared", "count"), False),
        (stage(11), False),
        ("def (", False),
        ("\0", False),
    ],
    ids=["layout", "comments", "renamed", "unfinished", "syntax error", "binary"],
)
def test_the_model_answer_is_known_under_other_comments_and_layout(text, verdict):
    Path("game.py").write_bytes(text.encode())
    assert likeness.is_copy(Path("game.py"), ORIGINAL) == verdict
