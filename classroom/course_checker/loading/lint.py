"""Finds lines that Python accepts, and that cannot mean what their author did.

A suspect never costs a point. It is only shown with a check that failed and that can reach it.
"""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from course_checker.loading.names import COURSE_NAMES, LAYER_NAMES, VARIABLES
from course_checker.loading.sources import Source, names_made, names_used, reached_from

# What the pages let these two variables be, besides single characters.
WORDS = {"key": ["left", "right", "up", "down", "esc", " "], "state": ["running", "paused", "over"]}

Suspect = tuple[int, str]  # A line, and what is odd about it.


def look_alike(name: str, names: Iterable[str]) -> str:
    """Give the one of some names that this may be a misspelling of, or ""."""
    bare = {other.lower().replace("_", ""): other for other in sorted(names) if other != name}
    matches = get_close_matches(name.lower().replace("_", ""), bare, 1, 0.8)
    return bare[matches[0]] if matches else ""


def misspelt_names(function: ast.FunctionDef, sources: Sequence[Source]) -> Iterator[Suspect]:
    """Find a name that nothing reads, and that is nearly the name of a variable."""
    nodes = list(ast.walk(function))
    declarations = [node for node in nodes if isinstance(node, ast.Global)]
    declared = {name: node.lineno for node in declarations for name in node.names}
    assignments = [node for node in nodes if isinstance(node, (ast.Assign, ast.AugAssign))]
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
            for item in [part, *getattr(part, "elts", [])]:
                if isinstance(item, ast.BoolOp) and all(map(is_constant, item.values)):
                    only = f"`{ast.unparse(item)}` is just one of those values"
                    yield item.lineno, f"{only}. Make a comparison with each."


def is_constant(node: ast.AST) -> bool:
    return isinstance(getattr(node, "operand", node), ast.Constant)


def idle_code(function: ast.FunctionDef, functions: set[str]) -> Iterator[Suspect]:
    """Find == for =, =+ for +=, and a function that is named and not called."""
    uncalled = functions - dict(names_made(function.body)).keys()
    uncalled -= {argument.arg for argument in function.args.args}
    node: Any
    for node in ast.walk(function):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare):
            yield node.lineno, "This compares, and sets nothing. To set a variable, write one `=`."
        if isinstance(node, ast.Assign) and isinstance(getattr(node.value, "op", 0), ast.UAdd):
            yield node.lineno, "`=+` sets the variable. To add to it, write `+=`."
        is_asking = isinstance(node, (ast.If, ast.While, ast.BoolOp, ast.UnaryOp, ast.Compare))
        if is_asking or isinstance(node, (ast.Expr, ast.Assign)):
            for child in ast.iter_child_nodes(node):
                if isinstance(child, ast.Name) and child.id in uncalled:
                    yield child.lineno, f"`{child.id}` is not called here. A call needs brackets."


def hidden_names(function: ast.FunctionDef, source: Source) -> Iterator[Suspect]:
    """Find a variable that has the name of a module or a function, where that is still wanted."""
    nodes: list[Any] = list(ast.walk(function))
    imports = [node for node in source.nodes if isinstance(node, ast.Import)]
    modules = {alias.asname or alias.name for node in imports for alias in node.names}
    functions = {node.name for node in source.definitions} | set(vars(builtins))
    dotted = {getattr(node.value, "id", "") for node in nodes if isinstance(node, ast.Attribute)}
    called = {getattr(node.func, "id", "") for node in nodes if isinstance(node, ast.Call)}
    arguments = [argument for argument in function.args.args if argument.arg in modules]
    variables = {argument.arg: argument.lineno for argument in arguments}
    variables |= {**global_variables(source), **variables_set(nodes)}
    for kind, names in [("module", dotted & modules), ("function", called & functions)]:
        for name in sorted(names & variables.keys()):
            yield variables[name], f"This variable hides the {kind} `{name}`. Give it another name."


def variables_set(nodes: Iterable[ast.AST]) -> dict[str, int]:
    names = [node for node in nodes if isinstance(node, ast.Name)]
    return {name.id: name.lineno for name in reversed(names) if isinstance(name.ctx, ast.Store)}


def global_variables(source: Source) -> dict[str, int]:
    lines = {node.lineno for node in source.definitions}
    return {name: line for name, line in source.globals.items() if line not in lines}


def odd_comparisons(function: ast.FunctionDef) -> Iterator[Suspect]:
    """Find `key in "up a"`, `key == ["up", "a"]`, and a key or a state by a name that it lacks."""
    for node in ast.walk(function):
        if isinstance(node, ast.Compare) and getattr(node.left, "id", "") in WORDS:
            name, test, other = ast.unparse(node.left), node.ops[0], node.comparators[0]
            texts = [item.value for item in getattr(other, "elts", [other]) if is_quoted(item)]
            if isinstance(test, (ast.In, ast.NotIn)) and is_quoted(other):
                parts = 'every part of that text, such as one letter, a space or even ""'
                words = ", ".join(f'"{word}"' for word in split_names(texts[0]))
                yield node.lineno, f"`in` finds {parts}. Use a list: `{name} in [{words}]`."
            elif isinstance(test, ast.Eq) and isinstance(other, (ast.List, ast.Tuple)):
                yield node.lineno, f"`{name}` is never a whole list. Ask with `in`, not `==`."
            elif unknown := [text for text in texts if len(text) > 1 and text not in WORDS[name]]:
                known = ", ".join(f'"{word}"' for word in WORDS[name])
                yield node.lineno, f'The pages have no {name} "{unknown[0]}", but {known}.'


def is_quoted(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def split_names(text: str) -> list[str]:
    """Give the names that a text such as "up a" was meant to hold."""
    return re.findall("|".join([*WORDS["key"][:-1], *WORDS["state"], r"\w"]), text)


def calls_of(function: str, code: ast.AST) -> Iterator[int]:
    """Give the lines that call a function, with or without its module's name."""
    for node in ast.walk(code):
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] == function:
            is_to_file = any(keyword.arg == "file" for keyword in node.keywords)
            if not is_to_file:
                yield node.lineno


def blocks_of(source: Source) -> Iterator[list[Any]]:
    for node in source.nodes:
        for field in "body", "orelse":
            if isinstance(block := getattr(node, field, None), list):
                yield block


def defined_twice(source: Source, reached: set[str]) -> Iterator[Suspect]:
    """Find two functions of one name in one block. The layer's two halves are two blocks."""
    for block in blocks_of(source):
        first: dict[str, int] = {}
        for node in block:
            is_plain = isinstance(node, ast.FunctionDef) and not node.decorator_list
            if is_plain and node.name in reached:
                line = first.setdefault(node.name, node.lineno)
                twice = f"`{node.name}` is also defined on line {line}. Only the last one counts"
                if line != node.lineno:
                    yield node.lineno, f"{twice}, so keep just one."


def suspects_for(
    called: Iterable[str], sources: Sequence[Source], blamed: dict[str, str] | None = None
) -> list[str]:
    """Describe the odd lines in the functions that some code can reach.

    `blamed` has what to say of a call, such as `sleep`, that is odd only in this failure.
    """
    reached, told = reached_from(called, sources), []
    functions = {node.name for source in sources for node in source.definitions}
    for source in sources:
        found = list(defined_twice(source, reached))
        for node in source.definitions:
            if isinstance(node, ast.FunctionDef) and node.name in reached:
                found += [*misspelt_names(node, sources), *constants_asked(node)]
                found += [*idle_code(node, functions & COURSE_NAMES), *hidden_names(node, source)]
                if node.name not in LAYER_NAMES:
                    found += odd_comparisons(node)
        for function, words in (blamed or {}).items():
            found += [(line, words) for line in reached_calls(function, source, reached)[:1]]
        told += [f"{source.quote(line)}\n{words}" for line, words in sorted(dict(found).items())]
    return told


def reached_calls(function: str, source: Source, reached: set[str]) -> list[int]:
    """Give the lines of such calls as can run, but for the platform layer's own."""
    passed_over = {node.name for node in source.definitions} - reached | {*LAYER_NAMES, "write"}
    idle = [node for node in source.definitions if node.name in passed_over]
    lines = set(calls_of(function, source.tree))
    return sorted(lines - {line for node in idle for line in calls_of(function, node)})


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
