"""Reads game.py and the student's own modules that it imports, without running any of them."""

from __future__ import annotations

import ast
import copy
import pickle
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from importlib.util import decode_source, find_spec
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from common.errors import quote_line
from common.loops import guard_loops, statement_at
from course_checker.loading.names import GAME_FUNCTIONS
from course_checker.pretend.system import PRETENDED

FILE_NAME, MAIN = "game.py", "__main__"
# Python has these loaded before it looks at the game's folder.
NEVER_HIDDEN = {"sys", "os", "time", "msvcrt", "io", "abc", "stat", "site", "codecs", "itertools"}
COURSE_MODULES = {"random", "select", "termios", "tty", "ctypes"}
NEEDED_BY = {"bisect": "random"}  # In every version of Python, importing the one needs the other.


class Trouble(NamedTuple):
    """What is wrong with a file as a whole."""

    note: str  # One line, for the teacher.
    report: str  # For the student.
    unmarked: bool = False  # No check can be tried at all.
    step: int = 1  # The step that answers for it.
    latest: int = 0  # If `step` is only a guess, the last step whose work has a part in it.
    place: tuple[str, int] | None = None  # The file and the line of a crash.
    refusal: str = ""  # The error, if it is the wall's doing.


class Source:
    """One of the student's Python files."""

    def __init__(self, name: str, data: bytes) -> None:
        """Raise SyntaxError, with the file's name and text, if Python cannot read it."""
        self.name, self.path = name, str(Path(name).resolve())
        self.text = text_of(name, data)
        self.lines = self.text.split("\n")
        self.guarded: Any = ast.parse(self.text, name)
        guard_loops(self.guarded)
        announce_calls(self.guarded)
        self.starters: list[ast.stmt] = []  # Statements that only `python game.py` should run.
        self.unwritten: set[str] = set()  # Functions that it names as it loads, and lacks.
        self.compile()

    def compile(self) -> None:
        body = self.guarded.body
        self.code = self.compiled([node for node in body if node not in self.starters])
        starting = [node for node in body if node in self.starters or asks_if_main(node)]
        self.starting_code = self.compiled(starting)

    def edited(self, edit: Callable[[ast.Module], None]) -> Source:
        """Give a copy whose code is changed. Its text stays, for the reports."""
        twin = copy.copy(self)
        # This is ten times as quick as copy.deepcopy.
        twin.guarded, twin.starters = pickle.loads(pickle.dumps((self.guarded, self.starters)))
        edit(twin.guarded)
        twin.compile()
        return twin

    def compiled(self, statements: list[ast.stmt]) -> CodeType:
        return compile(ast.Module(statements, []), self.name, "exec", dont_inherit=True)

    def top_statement(self, line: int) -> ast.stmt:
        """Give the statement at the margin that a line belongs to."""
        statements = [node for node in self.guarded.body if node not in self.starters]
        near: list[ast.stmt] = [node for node in statements if node.end_lineno >= line]
        # A loop comes just after the call that guards it, which has the same line.
        return near[1] if "__begin__" in ast.dump(near[0])[:50] else near[0]

    def leave_out(self, statement: Any, error: BaseException, starts_game: bool) -> None:
        """From now on, load the file without a statement that stopped it."""
        modules = statement.names if isinstance(statement, ast.Import) else []
        found = [alias for alias in modules if alias.name != getattr(error, "name", None)]
        if starts_game:
            self.starters.append(statement)
        elif 0 < len(found) < len(modules):
            statement.names = found
        else:
            self.guarded.body.remove(statement)
        self.compile()

    def quote(self, line: int) -> str:
        return quote_line(self.name, self.lines, line)

    def function_at(self, line: int) -> str:
        """Name the outermost function or class that a line stands in, or give ""."""
        around = [node for node in self.definitions if node.lineno <= line <= node.end_lineno]
        return str(around[0].name) if around else ""

    @cached_property
    def tree(self) -> ast.Module:
        """The file as it was written."""
        return ast.parse(self.text)

    @cached_property
    def nodes(self) -> list[Any]:
        return list(ast.walk(self.tree))

    @cached_property
    def definitions(self) -> list[Any]:
        return [node for node in self.nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef))]

    @cached_property
    def globals(self) -> dict[str, int]:
        """The global names that this file itself makes, each with a line that does."""
        declared = [node for node in self.nodes if isinstance(node, ast.Global)]
        lines = {name: node.lineno for node in reversed(declared) for name in node.names}
        return {**lines, **dict(names_made(self.tree.body))}


def asks_if_main(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in names_used(statement.test)


def announce_calls(tree: ast.Module) -> None:
    """Have each of the course's functions say that it runs, by whatever road it was called."""
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name in GAME_FUNCTIONS:
            node.body.insert(0, statement_at(node.lineno, f"__ran__({node.name!r})"))
            if node.name == "draw_game":
                wrapper: Any = statement_at(node.lineno, "with __drawing__: pass")
                wrapper.body, node.body = node.body, [wrapper]


def text_of(name: str, data: bytes) -> str:
    problem = "it is not saved as plain text in UTF-8"
    try:
        if b"\0" not in data:  # As there are in UTF-16, and in a word processor's file.
            return decode_source(data)
    except UnicodeDecodeError as error:
        raise SyntaxError(problem, (name, data.count(b"\n", 0, error.start) + 1, 0, "")) from None
    except (SyntaxError, LookupError):
        pass
    raise SyntaxError(problem, (name, 1, 0, ""))


def names_made(nodes: Iterable[ast.AST]) -> Iterator[tuple[str, int]]:
    """Give each name that these statements define or assign to in their own scope, and its line."""
    for node in nodes:
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            yield node.name, node.lineno
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id, node.lineno
        elif not isinstance(node, ast.comprehension):
            yield from names_made(ast.iter_child_nodes(node))


def module_name(path: Path) -> str:
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")


def imports_in(source: Source) -> Iterator[str]:
    """Give every module that a file may import. `from a.b import c` may mean a, a.b and a.b.c."""
    for node in source.nodes:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            level, package = getattr(node, "level", 0), Path(source.name).parts
            start = [*package[:-level], *filter(None, [getattr(node, "module", "")])]
            for alias in node.names:
                parts = ".".join([*start, alias.name]).split(".")
                yield from (".".join(parts[:end]) for end in range(1, len(parts) + 1))


def is_library(name: str) -> bool:
    """Does Python come with this module, on some system?"""
    spec = find_spec(name) if name.isidentifier() and not name.startswith("__") else None
    origin = spec.origin if spec else None
    return name in PRETENDED or (origin is not None and Path.cwd() not in Path(origin).parents)


def is_meant(name: str, path: Path, sources: Iterable[Source]) -> bool:
    """A file has the name of one of Python's modules. Does it hold all that is asked of it?"""
    nodes, asked = [node for source in sources for node in source.nodes], set()
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module == name:
            asked |= {alias.name for alias in node.names}
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == name:
            asked.add(node.attr)
    try:
        held = set(Source(path.as_posix(), path.read_bytes()).globals)
    except SyntaxError:
        return False
    return asked <= held | {"*"} if name not in COURSE_MODULES else bool(asked) and asked <= held


def read_sources(data: bytes) -> tuple[dict[str, Source], list[Path]]:
    """Follow game.py's imports through the working folder.

    Give the sources by their modules' names, and the files that hide a module which the game needs.
    """
    files = {module_name(path): path for path in sorted(Path().rglob("*.py"))}
    files = {name: path for name, path in files.items() if name not in {*NEVER_HIDDEN, MAIN}}
    sources = {MAIN: Source(FILE_NAME, data)}
    waiting = [sources[MAIN]] if files.keys() - {"game"} else []
    imported: set[str] = set()
    while waiting:
        for name in sorted(set(imports_in(waiting.pop())) - imported):
            imported.add(name)
            path = files.get(name)
            if path and (not is_library(name) or is_meant(name, path, sources.values())):
                sources[name] = Source(path.as_posix(), path.read_bytes())
                waiting.append(sources[name])
    hidden = {name for name in imported - sources.keys() if name in files}
    hidden |= {name for name in files if NEEDED_BY.get(name) in imported - sources.keys()}
    return sources, [files[name] for name in sorted(hidden)]


def words_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def reached_from(
    start: Iterable[str], sources: Iterable[Source], not_through: Collection[str] = ()
) -> set[str]:
    """Give the names that code can come to use, if it begins by using these."""
    uses: dict[str, set[str]] = {}
    for source in sources:
        for node in source.definitions:
            if node.name not in not_through:
                uses.setdefault(node.name, set()).update(names_used(node))
    reached, waiting = set(), list(start)
    while waiting:
        reached.add(waiting[-1])
        waiting += uses.pop(waiting.pop(), [])
    return reached


@lru_cache(maxsize=5000)
def names_used(code: ast.AST) -> set[str]:
    """Give the names that some code reads, alone or after a dot."""
    nodes = [node for node in ast.walk(code) if isinstance(getattr(node, "ctx", None), ast.Load)]
    return {getattr(node, "id", getattr(node, "attr", "")) for node in nodes}
