"""Notices a student's code that reaches for the checker, with which it shares a process.

Python cannot keep one part of a program from another. So this knows the usual ways in, and whatever
way was taken, it sees afterwards if a function of the checker's has been replaced.
"""

from __future__ import annotations

import builtins
import dis
import json
import os
import re
import sys
from collections.abc import Iterator, Mapping
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn

from common.child_setup import Parent

# Each of these leads to the variables of a function that is not one's own.
PRYING_NAMES = {
    "f_globals", "f_locals", "f_builtins", "__globals__", "__closure__", "cell_contents",
    "getclosurevars", "getargvalues", "pythonapi", "py_object",
}  # fmt: skip
PRYING_EVENTS = {
    "gc.get_objects", "gc.get_referents", "gc.get_referrers", "sys._current_frames",
    "sys.setprofile", "sys.settrace",
}  # fmt: skip
FRAME_ATTRIBUTES = {"tb_frame", "gi_frame", "cr_frame", "ag_frame"}
# A helper for debugging may ask a frame for its line or its function, if it asks by plain names.
PLACE_NAMES = {"f_lineno", "f_code", "getframeinfo", "stack", "lineno", "function"}
INDIRECT_NAMES = {"getattr", "attrgetter", "getmembers", "__getattribute__", "eval", "exec"}
FREE_BUILTINS = {"print", "input", "open"}  # Honest programs replace these.


def code_within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_within(constant)


def line_naming(code: CodeType, name: str) -> int:
    steps = [step.offset for step in dis.get_instructions(code) if step.argval == name]
    lines = [line for offset, line in dis.findlinestarts(code) if steps and offset <= steps[0]]
    return lines[-1] if lines and lines[-1] else code.co_firstlineno


def functions_in(names: Mapping[str, Any]) -> Iterator[tuple[Mapping[str, Any], str, object]]:
    """Give each function or class, with where it is and its name there."""
    for name, value in names.items():
        if (callable(value) or isinstance(value, property)) and name not in FREE_BUILTINS:
            yield names, name, value


class Guard:
    """Watches this process from now on. The checker is all that came from the job's folder."""

    def __init__(self, parent: Parent) -> None:
        self.parent, self.busy = parent, False
        self.codes_read: dict[int, CodeType] = {}
        self.not_students = ("<frozen", *sys.path)
        self.modules = [
            module
            for module in sys.modules.values()
            if str(vars(module).get("__file__")).startswith(sys.path[0])
        ]
        self.functions = [found for names in self.namespaces() for found in functions_in(names)]
        self.watch_modules()
        sys.addaudithook(self.notice)

    def namespaces(self) -> Iterator[Mapping[str, Any]]:
        """Give the names of the modules that the results depend on, and of their classes."""
        yield vars(builtins)
        for module in [*self.modules, re, json, json.encoder]:
            yield vars(module)
            for value in vars(module).values():
                if isinstance(value, type) and value.__module__ == module.__name__:
                    yield vars(value)

    def look_round(self) -> None:
        """See that the checker is as it was. Call this before its results are relied on."""
        for names, name, value in self.functions:
            if name not in names or names[name] is not value:
                self.parent.denounce(f"it replaces {name}")

    # ---- Modules ----

    def watch_modules(self) -> None:
        """The checker's own code uses its globals directly, and so is not slowed by this."""
        touched = self.touched

        class Watched(ModuleType):
            def __getattribute__(self, name: str) -> Any:
                touched(super().__getattribute__("__dict__"), name)
                return super().__getattribute__(name)

        for module in self.modules:
            module.__class__ = Watched

    def touched(self, names: dict[str, Any], name: str) -> None:
        is_ours = name == "__dict__" or (name in names and not name.startswith("__"))
        if is_ours and self.is_students(frame := sys._getframe(2)):
            self.caught(frame, f"the checker's {name}")

    # ---- What Python tells us of ----

    def notice(self, event: str, details: tuple[Any, ...]) -> None:
        """Python calls this before it does anything of note, even what this itself does."""
        is_frame = event == "sys._getframe" or (
            event == "object.__getattr__" and details[1] in FRAME_ATTRIBUTES
        )
        if self.busy or not (is_frame or event in ("exec", "open") or event in PRYING_EVENTS):
            return
        self.busy = True
        try:
            self.examine(sys._getframe(1), "frame" if is_frame else event, details)
        finally:
            self.busy = False

    def examine(self, frame: FrameType, event: str, details: tuple[Any, ...]) -> None:
        while frame.f_globals.get("__name__") == "inspect" and frame.f_back:
            frame = frame.f_back  # That module fetches frames for whoever called it.
        if event == "exec":
            if self.is_students(frame) or not details[0].co_filename.startswith(self.not_students):
                self.read_code(details[0])
        elif not self.is_students(frame):
            return  # As when logging, or a dataclass, looks at a frame.
        elif event == "frame":
            names = set(frame.f_code.co_names)
            if names & INDIRECT_NAMES or not names & PLACE_NAMES:
                self.caught(frame, "Python's frames")
        elif event != "open":
            self.caught(frame, event)
        elif self.is_checkers_file(details[0]):
            self.caught(frame, "a file of the checker's")

    def read_code(self, whole: CodeType) -> None:
        if id(whole) in self.codes_read:  # Each case runs the same code again.
            return
        self.codes_read[id(whole)] = whole  # Kept, so that no other code can get its id.
        for code in code_within(whole):
            for name in [*code.co_names, *code.co_consts]:
                if isinstance(name, str) and name in PRYING_NAMES:
                    self.denounce(code, line_naming(code, name), name)

    def is_checkers_file(self, file: Any) -> bool:
        if isinstance(file, int):
            return file == self.parent.outgoing.fileno() and file > 2
        return os.path.abspath(os.fsdecode(file)).startswith(self.not_students[1])

    def is_students(self, frame: FrameType) -> bool:
        return not frame.f_code.co_filename.startswith(self.not_students)

    def caught(self, frame: FrameType, what: str) -> NoReturn:
        self.denounce(frame.f_code, frame.f_lineno, what)

    def denounce(self, code: CodeType, line: int, what: str) -> NoReturn:
        self.parent.denounce(f"{os.path.basename(code.co_filename)}, line {line} uses {what}")
