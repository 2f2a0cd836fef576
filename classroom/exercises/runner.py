"""Puts an exercise's cases to one file.

marking.py runs this behind the wall, where no model answer is within the student's reach.

It sends a Result for loading the file, and then one for each case. Only then is it sent other
functions, each of which takes its turn in place of the file's own, for every case again.
"""

from __future__ import annotations

import ast
import io
import linecache
import sys
import types
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from common.child_setup import Parent
from common.errors import explain_error, own_lines
from common.guard import Guard
from common.loops import LoopCounter, Stuck, guard_loops
from exercises.cases import Case, Seen
from exercises.tasks import EXERCISES

TEXT_LIMIT = 2000  # Characters kept of anything that a student's code says.
STAND_IN = "<answers.py>"


class Result(NamedTuple):
    """What came of one case, or of loading the file."""

    asked: str = ""
    rest: dict[str, str] = {}
    fault: str = ""  # The kind of error, if there was one: a value of FAULTS, or "error".
    error: str = ""
    printed: str = ""


FAULTS: dict[type[BaseException], str] = {
    Stuck: "endless loop", NotImplementedError: "not written",
    RecursionError: "too big", MemoryError: "too big",
}  # fmt: skip
SLOW_FAULTS = ("endless loop", "too big")  # After one of these, the rest of its check is skipped.


class Printed(io.RawIOBase):
    """Stands in for the screen, and keeps only the start of a flood."""

    def __init__(self) -> None:
        self.kept = b""
        self.name = "<stdout>"

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.kept += bytes(data[: TEXT_LIMIT - len(self.kept)])
        return len(data)

    def stream(self) -> io.TextIOWrapper:
        """Give a sys.stdout of the real one's class, so that `reconfigure` and the like work."""
        return io.TextIOWrapper(self, "utf-8", "backslashreplace", "\n", write_through=True)

    def take(self) -> str:
        """Give what has been printed, and start afresh."""
        text, self.kept = self.kept.decode("utf-8", "replace"), b""
        return text


class Trial:
    """One copy of tetris.py, loaded and questioned."""

    def __init__(self, function: str, path: str) -> None:
        self.function, self.path = function, path
        self.module = types.ModuleType("tetris")
        self.printed, self.loops = Printed(), LoopCounter()
        vars(self.module).update(self.loops.names(), __file__=path)

    def load(self) -> Result:
        """Run the file, as importing it would."""
        try:
            code = compile_counting(Path(self.path).read_bytes(), self.path)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return Result(fault="syntax error", error=self.explain(error))
        return self.attempt(partial(self.run_file, code))

    def run_file(self, code: types.CodeType) -> Seen:
        """Run the file's code, and see that it is the game with the function in it."""
        exec(code, vars(self.module))
        for name in self.function, "Game":
            if not hasattr(self.module, name):
                raise NameError(f"it has no {name}: work in the file that `start` wrote")
        return "", {}

    def stand_in(self, source: str) -> None:
        """Put another function in place of the file's own."""
        source = "from __future__ import annotations\n" + source
        exec(compile_counting(source, STAND_IN), vars(self.module))

    def results(self, cases: list[Case]) -> Iterator[Result]:
        """Try every case."""
        given_up: dict[str, Result] = {}
        for case in cases:
            result = given_up.get(case.check) or self.attempt(partial(case.run, self.module))
            if result.fault in SLOW_FAULTS:
                given_up[case.check] = result
            yield result

    def attempt(self, job: Callable[[], Seen]) -> Result:
        """Run some of the file's code, however that ends."""
        self.loops.endless = False
        try:
            asked, rest = job()
        except BaseException as error:
            fault = FAULTS.get(type(error), "error")
            return Result("", {}, fault, self.explain(error), self.printed.take())
        rest = {name: text[:TEXT_LIMIT] for name, text in rest.items()}
        return Result(asked[:TEXT_LIMIT], rest, printed=self.printed.take())

    def explain(self, error: BaseException) -> str:
        """Name an error, with the student's own line, and the line where it surfaced."""
        lines = own_lines(error, self.path, self.function)[-1:] + own_lines(error, self.path)[-1:]
        return explain_error(error, self.path, linecache.getlines(self.path), lines)


def compile_counting(source: str | bytes, path: str) -> types.CodeType:
    """Compile a file so that its loops are counted."""
    tree = ast.parse(source, path)
    guard_loops(tree)
    return compile(tree, path, "exec", dont_inherit=True)


def main(name: str, path: str, patience: str) -> None:
    """Send the results in the order that the top of this file describes."""
    parent = Parent(float(patience))
    guard = Guard(parent)
    trial = Trial(EXERCISES[name].function, path)
    cases = list(EXERCISES[name].cases())
    sys.stdout = sys.stderr = trial.printed.stream()
    sys.modules["tetris"] = trial.module  # As in a real game, `import tetris` finds this file.
    loading = trial.load()
    guard.look_round()
    parent.send(loading)
    # The tables are made by turning shapes, so a bad turn stops the loading. A case shows why.
    if loading.fault and not (name == "turning" and hasattr(trial.module, trial.function)):
        parent.leave()
    while True:
        for result in trial.results(cases):
            parent.send(result)
        guard.look_round()
        trial.stand_in(parent.receive())
