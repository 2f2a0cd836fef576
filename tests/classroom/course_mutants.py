"""Makes every small wrong version of original.py that a few mechanical rules can."""

import ast
from contextlib import contextmanager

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
    if isinstance(node, ast.stmt) and not isinstance(node, (ast.FunctionDef, ast.Pass)):
        yield ast.Pass()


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


@contextmanager
def replaced(holder, key, new):
    old, holder[key] = holder[key], new
    yield
    holder[key] = old


def mutants(source, stride=1):
    """Give the changed line, what was done to it, and the whole new source."""
    tree, lines = ast.parse(source), source.splitlines()
    edits = [
        (line, holder, key, new)
        for line, holder, key in places(tree)
        for new in variants(holder[key])
    ]
    for line, holder, key, new in edits[::stride]:
        change = f"{name_of(holder[key])} -> {name_of(new)}"
        with replaced(holder, key, new):
            yield lines[line - 1], change, ast.unparse(tree)


def name_of(node):
    return ast.unparse(node).partition("\n")[0] or type(node).__name__
