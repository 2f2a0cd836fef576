"""Tells which step of the course a piece of a student's code belongs to, by the words in it."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Iterator, Mapping
from functools import cache

from course_checker.loading.lint import look_alike
from course_checker.loading.names import GAME_FUNCTIONS, STEP_OF_NAME
from course_checker.loading.sources import names_made

LAYER_STEP, COLOUR_STEP = 11, 12
# What students call their own helpers and tables, and what they write in the panel.
STEP_OF_STEM = {
    "(?i)debug|piece=|^(names|log|logger|logging)$": 10,
    "(?i)pause|level|preview|^next:?$|(draw|show)_next": 9,
    "(?i)score|points|lines:|clear_?(row|line)|full": 8, "(?i)rotat|kick": 7,
    "(?i)game.over|draw_text|panel|banner|merge|(?<!b)lock|drop": 6,
    "(?i)fall_|perf_?count|monotonic": 5, "(?i)colli": 4, "^random$": 2,
}  # fmt: skip
# What a key or a state is compared with.
STEP_OF_VALUE = {
    "left": 3, "right": 3, "down": 3, "q": 3, "over": 3, " ": 6, "space": 6, "up": 7, "a": 7,
    "up a": 7, "p": 9, "d": 10, "esc": 11,
}  # fmt: skip
# An old name that a later page puts to a new use: the fit of a new block, and the preview.
NEW_USES = {
    ("spawn_block", "check_collision"): 6, ("spawn_block", "move_block"): 6,
    ("draw_game", "next_piece"): 9,
}  # fmt: skip


def step_of_stem(text: str) -> int:
    return next((step for stem, step in STEP_OF_STEM.items() if re.search(stem, text)), 0)


@cache
def step_of_unknown(name: str) -> int:
    """Place a name that the student's files do not define. It may be misspelt."""
    if hasattr(builtins, name) or name.startswith("__"):
        return 0
    meant = name if name in STEP_OF_NAME else look_alike(name, STEP_OF_NAME)
    return STEP_OF_NAME.get(meant) or step_of_stem(name)


def step_of_line(line: str, function: str = "") -> int:
    """Place a line that Python could not read or run, and that stands in some function."""
    words = re.findall(r"\w+", line.partition("#")[0])
    steps = [STEP_OF_NAME.get(word) or step_of_stem(word) for word in words]
    keys = re.findall(r"""["'](.*?)["']""", line) if re.search("==| in ", line) else []
    steps += [STEP_OF_VALUE.get(key, 0) for key in keys]
    return max([GAME_FUNCTIONS.get(function, 1), *steps])


class Scope:
    """One function of a student's. Its local variables belong to no step, whatever their names."""

    def __init__(self, function: ast.FunctionDef, defined: set[str]) -> None:
        """`defined` are the global names of the student's files."""
        self.name, self.defined = function.name, defined
        self.compared = set(compared_values(function))
        self.local = local_names(function)

    def step_of(self, node: ast.AST) -> int:
        """Place one name or text, or give 0 for anything else."""
        if isinstance(node, ast.Name):
            return 0 if node.id in self.local else self.step_of_name(node.id)
        if isinstance(node, ast.Attribute):
            return self.step_of_name(node.attr) if isinstance(node.value, ast.Name) else 0
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            values: Mapping[str, int] = STEP_OF_VALUE if node in self.compared else {}
            return values.get(node.value) or step_of_stem(node.value)
        return 0

    def step_of_name(self, name: str) -> int:
        if name not in self.defined:
            return NEW_USES.get((self.name, name)) or step_of_unknown(name)
        return NEW_USES.get((self.name, name)) or STEP_OF_NAME.get(name) or step_of_stem(name)

    def last_step_in(self, code: ast.AST) -> int:
        return max(map(self.step_of, ast.walk(code)))


def local_names(function: ast.FunctionDef) -> set[str]:
    nodes = list(ast.walk(function))
    names = {name for name, _ in names_made(function.body)}
    names -= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    if function.name in GAME_FUNCTIONS:  # There, one of the course's names has lost its `global`.
        names -= STEP_OF_NAME.keys() - ({"lines"} if function.name == "draw_game" else set())
    return names | {argument.arg for argument in function.args.args}


def compared_values(function: ast.FunctionDef) -> Iterator[ast.AST]:
    """Give all that stands in a condition. Elsewhere, " " or "a" is no key."""
    for node in ast.walk(function):
        if isinstance(node, (ast.Compare, ast.BoolOp)):
            yield from ast.walk(node)
