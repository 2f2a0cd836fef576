"""Stops an endless loop by counting its turns, which is fairer than timing it."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

MOST_TURNS = {ast.While: 5000, ast.For: 50_000}  # Of one loop, each time that it is entered.


class Stuck(BaseException):
    """The code would never come back. A student's `except Exception` cannot swallow this."""


def guard_loops(parent: Any) -> None:
    """Change a syntax tree so that every loop reports to a LoopCounter, from its own line."""
    for field in "body", "orelse", "handlers", "finalbody", "cases":
        statements = getattr(parent, field, [])
        for index, node in reversed(list(enumerate(statements))):
            guard_loops(node)
            if isinstance(node, (ast.While, ast.For)) and not is_over_range(node):
                begin = f"__begin__({node.lineno}, {MOST_TURNS[type(node)]})"
                statements.insert(index, statement_at(node.lineno, begin))
                turn = f"__turn__({node.lineno}, {has_no_end(node)})"
                node.body.insert(0, statement_at(node.lineno, turn))


def is_over_range(loop: ast.stmt) -> bool:
    """Such a loop ends, however long it is."""
    function = getattr(getattr(loop, "iter", None), "func", None)
    return getattr(function, "id", "") == "range"


def has_no_end(loop: ast.stmt) -> bool:
    """Is it a `while True` with no way out?"""
    can_leave = any(isinstance(node, (ast.Break, ast.Return)) for node in ast.walk(loop))
    return isinstance(getattr(loop, "test", None), ast.Constant) and not can_leave


def statement_at(line: int, text: str) -> ast.stmt:
    return ast.increment_lineno(ast.parse(text).body[0], line - 1)


class LoopCounter:
    """Counts the turns of guarded loops, each by its line."""

    def __init__(self) -> None:
        self.turns_left: dict[int, int] = {}
        self.endless = False  # Stays set until it is reset, in case a bare `except` goes on.
        self.is_patient = False

    def names(self) -> dict[str, object]:
        """Give the names that guarded code must be able to see."""
        return {"__begin__": self.turns_left.__setitem__, "__turn__": self.turn}

    @contextmanager
    def uncounted(self) -> Iterator[None]:
        """For a while, stop only the loops that have no way out."""
        self.is_patient = True
        try:
            yield
        finally:
            self.is_patient = False

    def turn(self, line: int, has_no_end: bool) -> None:
        self.turns_left[line] -= 1
        if self.endless or (self.turns_left[line] < 0 and (has_no_end or not self.is_patient)):
            self.endless = True
            raise Stuck("This loop never ends.")
