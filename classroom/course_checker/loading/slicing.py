"""Takes the work of later steps out of a student's code, or a statement that crashes.

If a check passes without step 8's work, the fault lies in step 8. The cut is only a guess, made by
names, so it can clear a step and never condemns one.
"""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from common.loops import statement_at
from course_checker.loading.code_steps import COLOUR_STEP, Scope
from course_checker.loading.names import GAME_FUNCTIONS

CLOCK_STEP, PAUSE_STEP = 5, 9
# What these are as good as, before their steps. Any other name of a later step is __nothing__.
EARLY_VALUES = {"fall_timer": 1000, "level": 1}
ANY_STEPS_NAMES = {"state", "SHAPES"}  # Every later step uses these, so they show no early work.
BOOKKEEPING = {"__begin__", "__turn__", "__ran__"}  # Calls that share a line with the student's.
CONSOLE_CALLS = {"write", "key_waiting", "read_key"}


class Slicer(ast.NodeTransformer):
    """Leaves of one function what the steps up to `last_step` put there."""

    def __init__(self, scope: Scope, last_step: int) -> None:
        self.scope, self.last_step = scope, last_step

    def is_later(self, code: ast.AST) -> bool:
        return self.scope.last_step_in(code) > self.last_step

    def has_early_work(self, code: Sequence[ast.AST], calls: Collection[str] = ()) -> bool:
        """`calls` are other names that count as such."""
        for node in (node for part in code for node in ast.walk(part)):
            name = getattr(node, "id", "")
            is_early = 0 < self.scope.step_of(node) <= self.last_step
            if (is_early and name not in ANY_STEPS_NAMES) or name in calls:
                return True
            if gives_result(node) and not self.is_later(node):
                return True
        return False

    def is_later_call(self, call: ast.expr) -> bool:
        """Is it a helper that is given nothing but a later step's values, such as the score?"""
        if not isinstance(call, ast.Call) or name_of(call) in {*CONSOLE_CALLS, "sleep"}:
            return False
        return any(map(self.is_later, call.args)) and not self.has_early_work(call.args)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        is_setting_up = self.scope.name == "main" and self.is_later(node)  # As of a log.
        if is_setting_up or self.is_later_call(node.value):
            return passed_over(node)
        return self.generic_visit(node)

    def visit_Return(self, node: ast.Return) -> ast.AST:
        is_only_later = not self.has_early_work([node]) and not calls_in(node)
        if self.is_later(node) and (is_only_later or self.scope.name == "spawn_block"):
            return passed_over(node)
        return self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST:
        """A later step's branch is never taken, even if its condition is the wrong way round."""
        if self.is_pause_guard(node.test):
            node.test = ast.copy_location(ast.Constant(self.has_early_work(node.body)), node)
        elif self.is_later(node.test) and not self.has_early_work(node.body, CONSOLE_CALLS):
            asks_later = any(self.is_later(call.func) for call in calls_in(node.test))
            if asks_later or not self.has_early_work([node.test]):
                node.test = ast.copy_location(ast.Constant(False), node)
        return self.generic_visit(node)

    def is_pause_guard(self, test: ast.expr) -> bool:
        """Before the pause, pass_time does not ask for the state."""
        names = {node.id for node in ast.walk(test) if isinstance(node, ast.Name)}
        return self.scope.name == "pass_time" and self.last_step < PAUSE_STEP and names == {"state"}

    def visit_For(self, node: ast.For) -> ast.AST:
        """A loop over a box's four cells, as for the preview, is wholly a later step's."""
        is_inner = not any(isinstance(statement, ast.For) for statement in node.body)
        is_box = is_inner and ast.unparse(node.iter) == "range(4)"
        if is_box and self.is_later(node) and not self.has_early_work([node]):
            return passed_over(node)
        return self.generic_visit(node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        if self.scope.step_of(node.target) > self.last_step:
            return passed_over(node)
        return self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        steps = [self.scope.step_of(target) for target in node.targets]
        is_pause = getattr(node.targets[0], "id", "") == "state" and self.is_later(node.value)
        if min(steps) > self.last_step or is_pause:
            return passed_over(node)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if self.scope.step_of(node.func) > self.last_step:
            return self.early_value(node)
        is_sleep = self.scope.name == "game_loop" and name_of(node) == "sleep"
        if is_sleep and self.last_step < CLOCK_STEP:  # It has taken the place of step 3's wait.
            return expression_at(node.lineno, "key_waiting(1000)")
        if name_of(node) == "write" and self.last_step < COLOUR_STEP:
            node.args, node.keywords = node.args[:1], []
        return self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        return self.early_value(node) if self.is_later(node) else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        is_cut = isinstance(node.ctx, ast.Load) and self.is_later(node)
        return self.early_value(node) if is_cut else self.generic_visit(node)

    def visit_Name(self, node: ast.expr) -> ast.AST:
        is_read = not isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del))
        if is_read and self.scope.step_of(node) > self.last_step:
            return self.early_value(node)
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        return self.visit_Name(node)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return self.visit_Name(node)

    def visit_MatchValue(self, node: ast.AST) -> ast.AST:
        return node  # Python takes no name in the place of a `case`'s value.

    def early_value(self, node: ast.expr) -> ast.AST:
        name = getattr(node, "id", getattr(node, "attr", ""))
        return expression_at(node.lineno, str(EARLY_VALUES.get(name, "__nothing__")))


def expression_at(line: int, code: str) -> ast.expr:
    return ast.increment_lineno(ast.parse(code, mode="eval").body, line - 1)


def name_of(call: ast.Call) -> str:
    """Name the function, without its module."""
    return str(getattr(call.func, "id", getattr(call.func, "attr", "")))


def passed_over(statement: ast.stmt) -> ast.stmt:
    return statement_at(statement.lineno, "pass")


def calls_in(code: ast.AST) -> list[ast.Call]:
    return [node for node in ast.walk(code) if isinstance(node, ast.Call)]


def gives_result(node: ast.AST) -> bool:
    """A bare `return` or a `return False` only keeps other work from being done."""
    value = node.value if isinstance(node, ast.Return) else None
    return value is not None and getattr(value, "value", True) not in (False, None)


def cut_later_work(tree: ast.Module, last_step: int, defined: set[str]) -> None:
    """Change a file's tree. `defined` are the global names of all the student's files."""
    for function in functions_of(tree):
        slicer = Slicer(Scope(function, defined), last_step)
        if GAME_FUNCTIONS.get(function.name, 0) > last_step:  # A table of keys may still call it.
            function.body = [statement_at(function.lineno, "return __nothing__")]
        elif function.name == "fall_time" and slicer.is_later(function):  # Step 9 rewrites it.
            function.body = [statement_at(function.lineno, f"return {EARLY_VALUES['fall_timer']}")]
        else:
            function.body = [slicer.visit(statement) for statement in function.body]


def steps_in(tree: ast.Module, defined: set[str]) -> set[int]:
    """Give the steps of which something could be cut out."""
    steps = {PAUSE_STEP, COLOUR_STEP}  # Their work may have no name of its own.
    for function in functions_of(tree):
        steps.add(GAME_FUNCTIONS.get(function.name, 0))
        steps.update(map(Scope(function, defined).step_of, ast.walk(function)))
    return steps


def functions_of(tree: ast.Module) -> Iterator[ast.FunctionDef]:
    """Give the game's functions and methods. The platform layer's stand in an `if`."""
    for node in tree.body:
        for inner in node.body if isinstance(node, ast.ClassDef) else [node]:
            if isinstance(inner, ast.FunctionDef):
                yield inner


def early_lines(tree: ast.Module, name: str, last_step: int, defined: set[str]) -> Iterator[int]:
    """Give the lines of one function's plain statements that name no later step's work."""
    for function in functions_of(tree):
        if function.name == name:
            scope = Scope(function, defined)
            for node in ast.walk(function):
                is_plain = isinstance(node, (ast.Expr, ast.Assign, ast.AugAssign, ast.Return))
                if is_plain and scope.last_step_in(node) <= last_step:
                    yield getattr(node, "lineno", 0)


def replace_statement(tree: ast.Module, line: int, code: str) -> None:
    """Put an expression in the place of the innermost statement on a line, or of its condition."""
    found: Any = None
    for node in ast.walk(tree):
        covers = isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0)
        if covers and not isinstance(node, ast.FunctionDef) and not is_bookkeeping(node):
            found = node
    if isinstance(found, (ast.If, ast.While)):
        found.test = expression_at(line, code)
    elif isinstance(found, ast.For):
        found.iter = expression_at(line, code)
    elif found:
        Replacer(found, statement_at(line, code)).visit(tree)


def is_bookkeeping(node: Any) -> bool:
    function = getattr(getattr(node, "value", None), "func", None)
    return isinstance(node, ast.Expr) and getattr(function, "id", "") in BOOKKEEPING


class Replacer(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self.old, self.new = old, new

    def visit(self, node: ast.AST) -> ast.AST:
        return self.new if node is self.old else self.generic_visit(node)
