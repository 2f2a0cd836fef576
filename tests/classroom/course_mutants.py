"""Derives from a right game every slightly changed one that a few mechanical rules can."""

import ast
import random
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from course_checker.loading.syntax_errors import error_in

SWAPS = {
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Add], ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mod], ast.BitOr: [ast.BitAnd], ast.BitAnd: [ast.BitOr],
    ast.And: [ast.Or], ast.Or: [ast.And], ast.Eq: [ast.NotEq], ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE], ast.LtE: [ast.Lt], ast.Gt: [ast.GtE], ast.GtE: [ast.Gt],
    ast.In: [ast.NotIn],
}  # fmt: skip
TWINS = {"i": "j", "row": "column", "block_row": "block_column", "piece": "next_piece"}
TWINS |= {"score": "lines", "shape": "matrix", "ROWS": "COLUMNS", "turned": "shape"}
TWINS |= {second: first for first, second in TWINS.items() if second not in TWINS}
ELIFS = set()  # In a tree, an `elif` is an `if` that holds all the branches after it.


def constants_near(value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, (int, float)):
        return [1 - value] if value in (0, 1) else [value + 1, value - 1]
    return ["?"] if isinstance(value, str) else []


def variants(node):
    """Give what could stand in a node's place."""
    if type(node) in SWAPS:
        yield from (other() for other in SWAPS[type(node)])
    elif isinstance(node, ast.Constant):
        yield from map(ast.Constant, constants_near(node.value))
    elif isinstance(node, ast.Name) and node.id in TWINS:
        yield ast.Name(TWINS[node.id], node.ctx)
    elif isinstance(node, ast.UnaryOp):
        yield node.operand
    elif isinstance(node, ast.BoolOp):
        yield from node.values
    elif isinstance(node, ast.AugAssign):
        yield ast.copy_location(ast.Assign([node.target], node.value), node)
    elif isinstance(node, ast.While):
        yield ast.If(node.test, node.body, [])
    elif isinstance(node, ast.Global) and len(node.names) > 1:
        for lost in node.names:
            yield ast.Global([name for name in node.names if name != lost])
    if isinstance(node, ast.Name) and len(node.id) > 3:
        yield ast.Name(node.id[:2] + node.id[3:], node.ctx)
    if isinstance(node, ast.stmt) and not isinstance(node, (ast.FunctionDef, ast.Pass)):
        yield ast.If(ast.Constant(False), node.body, node.orelse) if node in ELIFS else ast.Pass()


def is_code(node):
    """Leave out docstrings, and main, which is handed over."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return False
    return isinstance(node, ast.AST) and getattr(node, "name", "") != "main"


def places(parent, line=0):
    """Give each node with its line, and the list or dictionary in which it is kept."""
    for field, value in ast.iter_fields(parent):
        holder = value if isinstance(value, list) else vars(parent)
        for key in range(len(value)) if isinstance(value, list) else [field]:
            if is_code(holder[key]) and field not in ("returns", "annotation"):
                own_line = getattr(holder[key], "lineno", line)
                yield own_line, holder, key
                yield from places(holder[key], own_line)


class Edit(NamedTuple):
    """One change to a tree. Each of `puts` is a list or a dictionary, a key, and a new value."""

    line: int
    kind: str
    what: list  # Texts and nodes. Spelling the nodes out is slow, so that waits until it is used.
    puts: list


def changes(tree):
    for line, holder, key in places(tree):
        for new in variants(holder[key]):
            kind = "dropped" if isinstance(new, ast.Pass) else "changed"
            kind = "global" if isinstance(holder[key], ast.Global) else kind
            what = [holder[key], "->", new]
            yield Edit(line, kind, what, [(holder, key, new)])


def blocks_in(function):
    return [
        block
        for node in ast.walk(function)
        for block in (getattr(node, "body", None), getattr(node, "orelse", None))
        if isinstance(block, list) and block
    ]


def with_contents(block, statements):
    return block, slice(None), statements or [ast.Pass()]


def moves_within(function):
    """Put each statement in each other place of its function. That also indents it otherwise."""
    for home in blocks_in(function):
        for statement in filter(is_movable, home):
            rest = [other for other in home if other is not statement]
            inner = blocks_in(statement)
            for block in blocks_in(function):
                if not any(block is own for own in inner):
                    yield from moves_into(block, statement, home, rest)


def moves_into(block, statement, home, rest):
    others = rest if block is home else list(block)
    if ELIFS & set(block):
        return
    for index in range(sum(not is_movable(other) for other in others), len(others) + 1):
        if block is not home or home.index(statement) != index:
            placed = [*others[:index], statement, *others[index:]]
            beside = ["after", others[index - 1]] if index else ["first"]
            what = [*beside, f"in the block of line {block[0].lineno}"]
            puts = [with_contents(home, rest), with_contents(block, placed)]
            yield Edit(statement.lineno, "moved" if block is home else "indented", what, puts)


def is_movable(statement):
    is_fixed = isinstance(statement, (ast.Global, ast.Pass)) or statement in ELIFS
    return is_code(statement) and not is_fixed


@contextmanager
def applied(edit):
    before = [(holder, key, holder[key]) for holder, key, _ in edit.puts]
    for holder, key, new in edit.puts:
        holder[key] = new
    yield
    for holder, key, old in reversed(before):
        holder[key] = old


class Mutant(NamedTuple):
    number: int  # Of the line that is changed.
    line: str
    kind: str
    what: str
    source: str

    def __repr__(self):
        return f"line {self.number} `{self.line}` {self.kind}: {self.what}"


@cache
def edits_of(source):
    tree = ast.parse(source)
    lines, ifs = source.splitlines(), [node for node in ast.walk(tree) if isinstance(node, ast.If)]
    ELIFS.update(node for node in ifs if lines[node.lineno - 1].lstrip().startswith("elif"))
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    moves = [edit for function in filter(is_code, functions) for edit in moves_within(function)]
    return tree, [*changes(tree), *moves]


def mutants(source, most=None, seed=0, lines=None):
    """Give those that Python can read, in an order by chance. `lines` are where they may be."""
    tree, edits = edits_of(source)
    edits = [edit for edit in edits if lines is None or edit.line in lines]
    random.Random(seed).shuffle(edits)
    texts = source.splitlines()
    for edit in edits[:most]:
        with applied(edit):
            text = ast.unparse(tree)
        if not error_in([text]):
            what = " ".join(map(name_of, edit.what))
            yield Mutant(edit.line, texts[edit.line - 1].strip(), edit.kind, what, text)


def name_of(node):
    if isinstance(node, str):
        return node
    return ast.unparse(node).partition("\n")[0] or type(node).__name__
