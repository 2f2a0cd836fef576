"""Stops an endless loop by counting its turns, which is fairer than timing it."""

from __future__ import annotations

import ast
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
            if isinstance(node, (ast.While, ast.For)):
                begin = f"__begin__({node.lineno}, {MOST_TURNS[type(node)]})"
                statements.insert(index, statement_at(node.lineno, begin))
                node.body.insert(0, statement_at(node.lineno, f"__turn__({node.lineno})"))


def statement_at(line: int, text: str) -> ast.stmt:
    return ast.increment_lineno(ast.parse(text).body[0], line - 1)


class LoopCounter:
    """Counts the turns of guarded loops, each by its line."""

    def __init__(self) -> None:
        self.turns_left: dict[int, int] = {}
        self.endless = False  # Stays set until it is reset, in case a bare `except` goes on.

    def names(self) -> dict[str, object]:
        """Give the names that guarded code must be able to see."""
        return {"__begin__": self.turns_left.__setitem__, "__turn__": self.turn}

    def turn(self, line: int) -> None:
        self.turns_left[line] -= 1
        if self.endless or self.turns_left[line] < 0:
            self.endless = True
            raise Stuck("This loop never ends.")
