"""Spells out Python code without its comments, its layout, and the names that its author chose.

A file is read as a list of its top-level statements, and each of those as a list of words.
"""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
MODULE, FIXED = 0, -1  # Scopes. That of a function's own names is higher.


class Word(NamedTuple):
    """A piece of code. One that is a name of the student's has that name's scope."""

    text: str
    scope: int = FIXED


NEW_LINE = Word("\n")
Statement = list[Word]


def names_set_in(nodes: Iterable[ast.AST]) -> set[str]:
    """Give the names that some code binds, but not those inside its functions."""
    names = set()
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.alias):
            names.add(node.asname or "")
        else:
            names.add(getattr(node, "name", ""))  # Of a function, a class or a caught error.
        if not isinstance(node, FUNCTIONS):
            names |= names_set_in(ast.iter_child_nodes(node))
    return names


def declared_global(tree: ast.AST) -> set[str]:
    return {name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names}


def is_remark(node: object) -> bool:
    """A docstring counts as a comment."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


class Speller:
    """Spells out one file."""

    def __init__(self, tree: ast.Module) -> None:
        nodes = list(ast.walk(tree))
        classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
        dotted = [node for node in nodes if isinstance(node, ast.Attribute)]
        self.attributes = {node.attr for node in dotted if isinstance(node.ctx, ast.Store)}
        self.attributes |= names_set_in(part for kind in classes for part in kind.body)
        self.parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
        self.scopes = dict.fromkeys(names_set_in(tree.body) | declared_global(tree), MODULE)

    def spell(self, node: ast.AST, scopes: dict[str, int]) -> list[Word]:
        """Give a node's words. `scopes` has the scope of each name that can be seen from it."""
        if isinstance(node, ast.AnnAssign) and node.value:
            node = ast.Assign([node.target], node.value)
        edge = [NEW_LINE] if isinstance(node, ast.stmt) else []
        words = [*edge, Word(type(node).__name__)]
        inner = scopes
        if isinstance(node, FUNCTIONS):
            own = names_set_in(ast.iter_child_nodes(node)) - declared_global(node)
            inner = {**scopes, **dict.fromkeys(own, id(node))}
        for field, value in ast.iter_fields(node):
            if field in ("annotation", "returns"):  # They count as comments.
                continue
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, ast.AST) and not is_remark(part):
                    words += [Word(field), *self.spell(part, inner)]
                elif isinstance(part, str) and not isinstance(node, ast.Constant):
                    words.append(self.name(node, part, scopes))
                elif field == "value" and not isinstance(part, ast.AST):
                    words.append(Word(repr(part)))
        return [*words, Word("end"), *edge]

    def name(self, node: ast.AST, text: str, scopes: dict[str, int]) -> Word:
        if isinstance(node, ast.Attribute):
            return Word(text, MODULE if text in self.attributes else FIXED)
        if isinstance(node, ast.keyword):
            return Word("a parameter" if text in self.parameters else text)
        return Word(text, scopes.get(text, FIXED))


def read_statements(source: str | bytes) -> list[Statement]:
    """Spell out a file. One that Python cannot read gives nothing."""
    try:
        tree = ast.parse(source)
        speller = Speller(tree)
        return [speller.spell(node, speller.scopes) for node in tree.body if not is_remark(node)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def outline(words: Iterable[Word]) -> str:
    """Write some code with a number for each of the student's names."""
    numbers: dict[Word, int] = {}
    return " ".join(
        word.text if word.scope == FIXED else f"#{numbers.setdefault(word, len(numbers))}"
        for word in words
    )


def fingerprint(statements: list[Statement]) -> str:
    """Give a text that only a copy shares, even one with its functions in another order."""
    return outline(word for statement in sorted(statements, key=outline) for word in statement)


def line_shapes(statements: list[Statement]) -> Counter[str]:
    """Count the lines of some code, with no regard to names. All games have the same `global`s."""
    words = [word.text if word.scope == FIXED else "#" for part in statements for word in part]
    lines = [line.strip() for line in " ".join(words).split("\n")]
    return Counter(line for line in lines if line[:1].isupper() and not line.startswith("Global"))
