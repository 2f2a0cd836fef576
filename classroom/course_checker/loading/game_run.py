"""One run of a student's files on a pretend computer, with imports and builtins of its own."""

from __future__ import annotations

import builtins
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import resolve_name
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from common.loops import LoopCounter, Stuck
from common.wording import MOST_PRINTED
from course_checker.loading.sources import MAIN, Source
from course_checker.pretend.computer import PLAY, Computer
from course_checker.pretend.fakes import named
from course_checker.pretend.screen import SCREEN_HEIGHT
from course_checker.pretend.system import PRETENDED, System

ESCAPE_SEQUENCE = r"\x1b(\[[\d;?]*[A-Za-z]?)?|[\x00-\x08\x0b-\x1f]"


def tidied(text: str) -> str:
    """Give Esc its name, and leave out the addresses of Python's objects."""
    text = re.sub(r"<function (?:[\w.<>]*\.)?(\w+) at \w+>", r"the function \1 itself", text)
    return re.sub(r"\x1b|\\x1b", "<Esc>", re.sub(r" at 0x\w+", "", text))


class Drawing:
    """Says whether draw_game is running, whose body is put inside a `with` of this."""

    is_on = False

    def __enter__(self) -> None:
        self.is_on = True

    def __exit__(self, *details: object) -> None:
        self.is_on = False


class Nothing(int):
    """Stands where code has been cut out. It is 0, false and empty, whatever is done with it."""

    def __call__(self, *values: object, **options: object) -> Nothing:
        return self

    def __getattr__(self, name: str) -> Nothing:
        return self

    def __getitem__(self, index: object) -> Nothing:
        return self

    __mod__ = __mul__ = __getitem__  # It may stand for a text, such as "Level: %d".

    def __iter__(self) -> Iterator[object]:
        return iter([])

    def __len__(self) -> int:
        return 0

    def __add__(self, other: Any) -> Any:
        return other

    __radd__ = __add__

    def __str__(self) -> str:
        return ""

    def __format__(self, style: str) -> str:
        return ""


def raise_stuck(words: str) -> None:
    raise Stuck(words)


def raise_unreadable() -> None:
    raise SyntaxError("Python cannot read this line")


# The names that slicing.py, syntax_errors.py and program.py put into a student's code.
PLANTED_NAMES = {
    "__nothing__": Nothing(), "__hang__": raise_stuck, "__unreadable__": raise_unreadable,
}  # fmt: skip


class Game:
    """The student's modules and what they printed. game["score"] is a global variable."""

    def __init__(self, sources: dict[str, Source], system: str) -> None:
        self.sources, self.computer = sources, Computer(system)
        self.system, self.loops = System(self.computer), LoopCounter()
        self.printed = ""
        self.drawing = Drawing()
        self.stray_prints: list[str] = []
        self.ran: set[str] = set()  # The course's functions that have been called.
        self.modes_at_start = self.system.modes[:4]
        self.times_passed: list[Any] = []
        self.passed_before_key = 0.0  # Their sum, when the case's first key was read.
        own: Any = {"print": self.print, "input": self.computer.read_line}
        self.builtins = {
            **vars(builtins), **self.loops.names(),
            **{name: named(name, function) for name, function in own.items()},
            "__import__": self.import_module, "exit": sys.exit, "quit": sys.exit,
            "__ran__": self.ran.add, "__drawing__": self.drawing, **PLANTED_NAMES,
        }  # fmt: skip
        self.modules: dict[str, ModuleType] = {}
        self.displaced: dict[str, Any] = {}  # What sys.modules had under the names of ours.
        self.names: dict[str, Any] = {}  # The globals of game.py itself.

    # ---- Loading ----

    @contextmanager
    def running(self) -> Iterator[None]:
        """Afterwards, let no later run find this one's modules."""
        places, arguments = sys.path[:], sys.argv
        sys.argv = self.system.sys.argv  # Where argparse looks.
        try:
            yield
        finally:
            sys.path[:] = places
            sys.argv = arguments
            for name, module in self.displaced.items():
                sys.modules.pop(name, None)
                sys.modules.update({name: module} if module else {})

    def load(self) -> None:
        """Import game.py."""
        self.names = vars(self.new_module(MAIN, "game"))
        with self.loops.uncounted():  # A table may be worked out at length. Time limits that.
            exec(self.sources[MAIN].code, self.names)
        self.replace_layer(self.names, everything=True)

    def start(self) -> None:
        """After `load`, do the rest of what `python game.py` does."""
        self.names["__name__"] = MAIN
        exec(self.sources[MAIN].starting_code, self.names)

    def new_module(self, key: str, name: str) -> ModuleType:
        module = self.modules[key] = ModuleType(name)
        source = self.sources.get(key)  # A folder with no __init__.py has none.
        is_package = not source or source.name.endswith("__init__.py")
        vars(module).update(
            __builtins__=self.builtins, __file__=source and source.path,
            __package__=name if is_package else name.rpartition(".")[0],
        )  # fmt: skip
        vars(module).update(dict.fromkeys(source.unwritten if source else [], Nothing()))
        del module.__spec__  # With None there, Python 3.15 warns as it writes a traceback.
        self.displaced.setdefault(name, sys.modules.get(name))
        sys.modules[name] = module  # Where a dataclass, for one, looks for its module.
        return module

    def replace_layer(self, names: dict[str, Any], everything: bool = False) -> None:
        if not self.computer.system:
            is_layer = everything or "gotoxy" in names or "read_key" in names
            for name, function in self.system.platform_layer().items() if is_layer else []:
                if name in names or everything:
                    names[name] = named(name, function, names.get(name))

    def is_own(self, name: str) -> bool:
        return any(f"{module}.".startswith(f"{name}.") for module in self.sources)

    def own_module(self, name: str) -> ModuleType:
        package, _, last = name.rpartition(".")
        parent = self.own_module(package) if package else None
        if name not in self.modules:
            if not self.is_own(name):
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)
            module = self.new_module(name, name)
            if name in self.sources:
                exec(self.sources[name].code, vars(module))
                self.replace_layer(vars(module))
            if parent:
                setattr(parent, last, module)
        return self.modules[name]

    def import_module(
        self, name: str, names: Any = None, _: Any = None, parts: Sequence[str] = (), level: int = 0
    ) -> Any:
        """Stand in for __import__. `parts` are the names after `from name import`."""
        name = resolve_name("." * level + name, names["__package__"]) if level else name
        top = name.partition(".")[0]
        if self.is_own(top):
            module = self.own_module(name)
            for part in parts or []:
                if self.is_own(f"{name}.{part}"):
                    self.own_module(f"{name}.{part}")
            return module if parts else self.modules[top]
        if top not in PRETENDED:
            return __import__(name, None, None, parts)
        module = self.system.module(top)
        return getattr(module, name.split(".")[1]) if parts and name != top else module

    # ---- Global variables, in whichever of the student's modules they live ----

    def home_of(self, name: str) -> dict[str, Any]:
        if len(self.modules) > 1:
            for key, module in self.modules.items():
                if key in self.sources and name in self.sources[key].globals:
                    return vars(module)
        return self.names

    def __getitem__(self, name: str) -> Any:
        return self.home_of(name)[name]

    def __setitem__(self, name: str, value: Any) -> None:
        if name == "board" and isinstance(self.get(name), list):
            self[name][:] = value  # The student may know that list by a second name.
        else:
            self.home_of(name)[name] = value

    def get(self, name: str, default: Any = None) -> Any:
        return self.home_of(name).get(name, default)

    # ---- Watching ----

    def forget_everything(self) -> None:
        for module in self.modules.values():
            vars(module).clear()

    def forget_the_past(self) -> None:
        """From now on, note only what a case brings about."""
        self.printed = ""
        self.stray_prints.clear()
        self.ran.clear()
        self.drawing.is_on = False
        self.modes_at_start = self.system.modes[:4]

    def print(self, *values: object, sep: Any = " ", end: Any = "\n", **options: Any) -> None:
        """Keep what is printed for the report. It also shows, unless it is only a remark."""
        stdout = self.system.sys.stdout
        file, flush = options.pop("file", None) or stdout, options.pop("flush", False)
        if options:
            raise TypeError(f"print() has no parameter {next(iter(options))!r}")
        text = (" " if sep is None else sep).join(map(str, values)) + ("\n" if end is None else end)
        is_from_write = self.computer.system and end != "\n"
        if file is not stdout or is_from_write:
            print(text, end="", file=file, flush=flush)
            return
        is_drawing = self.is_drawing(text)
        if is_drawing and (self.computer.screen.y < SCREEN_HEIGHT or "\x1b" in text):
            print(text, end="", file=file, flush=flush)
        if len(self.printed) <= MOST_PRINTED:
            words = tidied(re.sub(ESCAPE_SEQUENCE, "", text[:9999]))
            self.printed += words[: MOST_PRINTED + 1]
            if words.strip() and not is_drawing:
                self.stray_prints.append(words.strip())

    def is_drawing(self, text: str) -> bool:
        is_placed = self.computer.screen.just_placed or "\x1b" in text
        return is_placed or self.computer.phase != PLAY or self.drawing.is_on

    def replace(self, name: str, other: object) -> None:
        """Put something of ours in the place of the student's, in every module that has it."""
        own = self.get(name)
        for names in map(vars, self.modules.values()):
            if own is not None and names.get(name) is own:
                names[name] = other
        self.home_of(name)[name] = other

    def watch_pass_time(self) -> None:
        """From now on, note what pass_time is given."""
        real = self.get("pass_time")

        def watched(*values: Any, **options: Any) -> Any:
            self.times_passed += [*values, *options.values()]
            if not self.computer.clears_at_keys:
                self.passed_before_key = sum(self.times_passed)
            return real(*values, **options)

        self.replace("pass_time", watched)

    def missing_global(self, name: str, functions: list[str]) -> str:
        """Say so, if one of these functions has a local variable of this name."""
        for function in map(self.get, functions):
            if isinstance(function, FunctionType):
                code = function.__code__
                if name in code.co_varnames[code.co_argcount :] + code.co_cellvars:
                    place = f"{Path(code.co_filename).name}, line {code.co_firstlineno}"
                    local = f"{code.co_name} sets only a local variable"
                    return f"Without `global {name}`, {local}. It begins in {place}."
        return ""
