"""Finds lines that Python accepts, and that cannot mean what their author did.

A suspect never costs a point. It is only shown with a check that failed and that can reach it.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from course_checker.sources import Source, names_made, names_used, reached_from

VARIABLES = (
    "board", "piece", "shape", "block_row", "block_column", "next_piece", "state", "fall_timer",
    "score", "lines", "level", "debug",
)  # fmt: skip
LAYER_NAMES = ("gotoxy", "key_waiting", "read_key", "open_console", "close_console")
COURSE_NAMES = {
    *VARIABLES, *LAYER_NAMES, "write", "SHAPES", "main", "init_game", "draw_game", "game_loop",
    "spawn_block", "move_block", "handle_input", "check_collision", "fall_time", "pass_time",
    "merge_block_to_board", "lock_block", "hard_drop", "rotate_clockwise", "rotate_with_kick",
    "rotate_block", "clear_lines", "get_score", "debug_log",
}  # fmt: skip

Suspect = tuple[int, str]  # A line, and what is odd about it.


def look_alike(name: str, names: Iterable[str]) -> str:
    """Give the one of some names that this may be a misspelling of, or ""."""
    bare = {it.lower().replace("_", ""): it for it in sorted(names) if it != name}
    matches = get_close_matches(name.lower().replace("_", ""), bare, 1, 0.8)
    return bare[matches[0]] if matches else ""


def misspelt_names(function: ast.FunctionDef, sources: Sequence[Source]) -> Iterator[Suspect]:
    """Find a name that nothing reads, and that is nearly the name of a variable."""
    nodes = list(ast.walk(function))
    declared = {name: it.lineno for it in nodes if isinstance(it, ast.Global) for name in it.names}
    assignments = [it for it in nodes if isinstance(it, (ast.Assign, ast.AugAssign))]
    assigned = dict(names_made(assignments))
    read_here = names_used(function)
    read = {name for source in sources for name in names_used(source.tree)}
    known = {*VARIABLES, *(name for source in sources for name in source.globals if name in read)}
    for name, line in {**declared, **assigned}.items():
        unread = name not in (read if name in declared else read_here)
        if unread and name not in known and (meant := look_alike(name, known)):
            yield line, f"Nothing reads `{name}`. Do you mean `{meant}`?"


def constants_asked(function: ast.FunctionDef) -> Iterator[Suspect]:
    """Find `key == "up" or "a"` and `key == ("up" or "a")`, with any values and with `and` too."""
    for node in ast.walk(function):
        if isinstance(node, ast.BoolOp) and isinstance(node.values[0], ast.Compare):
            for value in filter(is_constant, node.values[1:]):
                question = f"`{ast.unparse(value)}` is a question of its own here"
                yield value.lineno, f"{question}, whose answer never changes. Compare on each side."
        for part in [node.left, *node.comparators] if isinstance(node, ast.Compare) else []:
            for it in [part, *getattr(part, "elts", [])]:
                if isinstance(it, ast.BoolOp) and all(map(is_constant, it.values)):
                    only = f"`{ast.unparse(it)}` is just one of those values"
                    yield it.lineno, f"{only}. Make a comparison with each."


def is_constant(node: ast.AST) -> bool:
    return isinstance(getattr(node, "operand", node), ast.Constant)


def idle_code(function: ast.FunctionDef, functions: set[str]) -> Iterator[Suspect]:
    """Find == for =, =+ for +=, and a function that is named and not called."""
    uncalled = functions - dict(names_made(function.body)).keys()
    uncalled -= {it.arg for it in function.args.args}
    node: Any
    for node in ast.walk(function):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare):
            yield node.lineno, "This compares, and sets nothing. To set a variable, write one `=`."
        if isinstance(node, ast.Assign) and isinstance(getattr(node.value, "op", 0), ast.UAdd):
            yield node.lineno, "`=+` sets the variable. To add to it, write `+=`."
        is_asking = isinstance(node, (ast.If, ast.While, ast.BoolOp, ast.UnaryOp, ast.Compare))
        if is_asking or isinstance(node, (ast.Expr, ast.Assign)):
            for it in ast.iter_child_nodes(node):
                if isinstance(it, ast.Name) and it.id in uncalled:
                    yield it.lineno, f"`{it.id}` is not called here. A call needs brackets."


def defined_twice(source: Source, reached: set[str]) -> Iterator[Suspect]:
    """Find two functions of one name in one block. The layer's two halves are two blocks."""
    for block in (getattr(it, field, []) for it in source.nodes for field in ["body", "orelse"]):
        first: dict[str, int] = {}
        for node in block if isinstance(block, list) else []:
            is_plain = isinstance(node, ast.FunctionDef) and not node.decorator_list
            if is_plain and node.name in reached:
                line = first.setdefault(node.name, node.lineno)
                twice = f"`{node.name}` is also defined on line {line}. Only the last one counts"
                if line != node.lineno:
                    yield node.lineno, f"{twice}, so keep just one."


def suspects_for(called: Iterable[str], sources: Sequence[Source]) -> list[str]:
    """Describe the odd lines in the functions that some code can reach."""
    reached, told = reached_from(called, sources), []
    functions = {it.name for one in sources for it in one.nodes if isinstance(it, ast.FunctionDef)}
    for source in sources:
        found = list(defined_twice(source, reached))
        for node in source.nodes:
            if isinstance(node, ast.FunctionDef) and node.name in reached:
                found += [*misspelt_names(node, sources), *constants_asked(node)]
                found += idle_code(node, functions & COURSE_NAMES)
        told += [f"{source.quote(line)}\n{words}" for line, words in sorted(dict(found).items())]
    return told


def in_place_of(missing: str, sources: Sequence[Source]) -> str:
    """A global name is missing. Say what the student may have written or meant instead."""
    for source in sources:
        if missing not in COURSE_NAMES:
            if meant := look_alike(missing, [*source.globals, "write", *LAYER_NAMES]):
                return f"Do you mean `{meant}`?"
        elif other := look_alike(missing, source.globals.keys() - COURSE_NAMES):
            return f"{source.quote(source.globals[other])}\nShould `{other}` be `{missing}`?"
        for node in source.nodes:
            is_it = isinstance(node, ast.FunctionDef) and node.name == missing
            if is_it and missing not in source.globals:
                inside = "It is indented, and so is inside something else. Move it to the margin."
                return f"{source.quote(node.lineno)}\n{inside}"
    return ""
