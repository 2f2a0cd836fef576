"""Puts one question to a student's file, and compares all that it leaves with the right answer."""

from __future__ import annotations

import random
import re
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from course_checker.pretend import Computer
from course_checker.program import Game, Program
from course_checker.sights import LOG, SEPARATE, SHARED, SIGHTS, TIME_PASSED

Facts = dict[str, Any]  # Values of the game's variables, and of the SIGHTS.
RUN_FILE = "python game.py"
OLD_LOG = "an older line"
VARIABLES = (
    "board", "piece", "shape", "block_row", "block_column", "next_piece", "state", "fall_timer",
    "score", "lines", "level", "debug",
)  # fmt: skip


class Wanted(NamedTuple):
    """Stands for a value where more than one is right."""

    words: str
    test: Callable[[Any], object]


ANYTHING = Wanted("anything", lambda value: True)


class Case(NamedTuple):
    """Set the variables, run some code, and see. What is not `expected` must stay as it was."""

    call: str
    given: Facts | None  # With None, the file is as it loaded, and only `expected` is compared.
    expected: Facts
    slips: dict[str, Facts] = {}  # A hint, and how that mistake's result would differ here.
    keys: Sequence[tuple[int, str]] = ()  # Each with its time in milliseconds.
    system: str = ""  # To use the student's own platform layer, on this system.
    marks: dict[tuple[int, int], str] = {}  # Drawn over the board in a report.


class Check(NamedTuple):
    """Some cases, smallest first, under a name that a beginner understands."""

    name: str
    cases: list[Case]


class Trial:
    """One case, tried on a fresh run of the file."""

    def __init__(self, program: Program, case: Case, start: Facts) -> None:
        self.case, self.game = case, Game(Computer(case.system, case.keys))
        self.start: Facts = {} if case.given is None else {**start, **case.given}
        self.before: Facts = {}
        self.seen: Facts = {}
        self.error = ""
        try:
            self.prepare(program)
            self.before = dict(self.game.names)
            self.game.names["the result"] = self.call(program)
            self.seen = {name: plain(self.see(name)) for name in self.wanted()}
        except BaseException as error:
            self.error = f"{program.explain(error)}\n{self.cause_of(error)}".rstrip()

    def cause_of(self, error: BaseException) -> str:
        """Explain a NameError about one of the game's variables, if a `global` is missing."""
        names = re.findall(r"'(\w+)'", str(error)) if isinstance(error, NameError) else []
        if not names or names[0] not in VARIABLES:
            return ""
        if isinstance(error, UnboundLocalError):
            raiser = traceback.extract_tb(error.__traceback__)[-1].name
            return self.game.missing_global(names[0], [raiser])
        return self.game.missing_global(names[0], ["init_game", "spawn_block"])  # They make them.

    def prepare(self, program: Program) -> None:
        random.seed(self.case.call)  # The same file always gets the same report.
        if "debug.log" in self.case.expected:
            LOG.write_text(OLD_LOG + "\n", encoding="utf-8")
        if self.case.call != RUN_FILE:
            program.load(self.game)
        if self.case.given is not None:
            program.warm_up(self.game)
            self.game.names.update({name: plain(it) for name, it in self.start.items()})
            self.start.update({"SHAPES": plain(self.see("SHAPES")), "the board's rows": SEPARATE})
        if TIME_PASSED in self.case.expected:
            self.game.watch_pass_time()

    def call(self, program: Program) -> object:
        if self.case.call == RUN_FILE:
            self.game.names["__name__"] = "__main__"
            with suppress(KeyboardInterrupt, SystemExit):  # Each is a fair way for a run to end.
                program.load(self.game)
            return None
        statements, last = compile_call(self.case.call)
        exec(statements, self.game.names)
        return eval(last, self.game.names)

    def see(self, name: str) -> object:
        if name in SIGHTS:
            return SIGHTS[name](self.game)
        return self.game.names.get(name, MISSING)

    def wanted(self, slip: str = "") -> Facts:
        """Give all that a right answer would leave, or all that one mistake would."""
        unchanged = {name: it for name, it in self.start.items() if name not in self.case.expected}
        return {**self.case.expected, **unchanged, **self.case.slips.get(slip, {})}

    def differences(self, slip: str = "") -> list[str]:
        return [name for name, it in self.wanted(slip).items() if not agrees(it, self.seen[name])]


class Missing:
    def __repr__(self) -> str:
        return "there is no such global variable"


MISSING = Missing()


@cache
def compile_call(call: str) -> tuple[Any, Any]:
    """Compile all but the last line of some code, and the last, which gives the result."""
    statements, _, last = call.rpartition("\n")
    return compile(statements, "check", "exec"), compile(last, "check", "eval")


def plain(value: Any) -> Any:
    """Copy a value, with lists for tuples, since either will do."""
    if isinstance(value, (list, tuple)):
        return [it if type(it) is int else plain(it) for it in value]  # Most are plain cells.
    return round(value, 3) if isinstance(value, float) else value


def agrees(wanted: object, seen: object) -> bool:
    if isinstance(wanted, Wanted):
        return bool(wanted.test(seen))
    if wanted is False and seen is None:  # A function that just ends plays the same.
        return True
    return wanted == seen


def find_hint(program: Program, wrong: Trial, trials: list[Trial]) -> str:
    """Name a mistake only if it would give just what the student's code gave, in every case."""
    for hint in wrong.case.slips:
        if not any(trial.error or trial.differences(hint) for trial in trials):
            return hint
    called = wrong.case.call.rpartition("\n")[2].partition("(")[0]
    for name in wrong.differences():
        untouched = wrong.game.names.get(name) is wrong.before.get(name)
        suspects = [called, *program.idle_setters(name, called)]
        if untouched and (hint := wrong.game.missing_global(name, suspects)):
            return hint
    if wrong.seen.get("the board's rows") == SHARED:
        return "A cell set in one of those rows would show in the others. Make each row afresh."
    if unfinished := wrong.game.computer.screen.unfinished:
        return f"The escape sequence {unfinished!a} has no letter to end it."
    if wrong.game.computer.screen.overflowed:
        return "Some text runs past the screen's 80 columns, and so onto the line below."
    return ""
