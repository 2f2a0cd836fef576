"""Marks one answer, in a process of its own: python marking.py NAME FILE

exercise.py runs this, so that a student's crash or endless loop cannot take the marker with it.
It prints one line of JSON: the verdict in a few words, and a report. This is no sandbox.
"""

from __future__ import annotations

import json
import os
import sys
import threading
import traceback
import types
from itertools import zip_longest
from pathlib import Path
from typing import NoReturn

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # Where tetris.py is.

import tetris  # noqa: E402
from tasks import EXERCISES, Case, Exercise  # noqa: E402

TIME_LIMIT = 5  # Seconds for all the cases, which need a small part of one.


def side_by_side(expected: str, actual: str) -> str:
    """Put two texts in columns."""
    left, right = ["Expected:", *expected.splitlines()], ["Yours:", *actual.splitlines()[:40]]
    width = max(map(len, left)) + 4
    return "\n".join(f"{a:{width}}{b}".rstrip() for a, b in zip_longest(left, right, fillvalue=""))


class Marker:
    """Runs a student's file, and ends the process with a verdict."""

    def __init__(self, exercise: Exercise, path: str) -> None:
        self.exercise, self.path = exercise, path
        self.doing = "It was loading your file."

    def finish(self, verdict: str, report: str) -> NoReturn:
        """Give the verdict, from whichever thread reaches one first."""
        print("\n" + json.dumps([verdict, report]), file=sys.__stdout__, flush=True)
        os._exit(0)

    def give_up(self) -> None:
        """Report where the time went."""
        message = f"It was still running after {TIME_LIMIT} seconds: look for an endless loop."
        self.finish("endless loop", f"{message}\n{self.doing}")

    def explain(self, error: BaseException) -> str:
        """Name an error, and the student's line that it came from."""
        if isinstance(error, NotImplementedError):
            self.finish("not written", f"Write {self.exercise.function} in place of its `raise`.")
        frames = traceback.extract_tb(error.__traceback__)
        places = [f" (line {frame.lineno})" for frame in frames if frame.filename == self.path]
        return f"{type(error).__name__}: {error}{''.join(places[-1:])}"

    def load(self, module: types.ModuleType) -> str:
        """Run the file, and return the error that stopped it, if any."""
        try:
            code = compile(Path(self.path).read_bytes(), self.path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            self.finish("syntax error", f"Python cannot read your file: {error}")
        try:
            exec(code, vars(module))
        except BaseException as error:
            return self.explain(error)
        return ""

    def try_case(self, case: Case, expected: str, module: types.ModuleType) -> None:
        """Finish if the student's result is not the expected one."""
        self.doing = f"It was given:\n\n{case.given}"
        try:
            actual = case.run(module)
        except BaseException as error:
            actual = self.explain(error)
        if actual != expected:
            report = f"The smallest case that fails:\n\n{case.given}\n\n"
            report += side_by_side(expected, actual)
            pitfall = case.pitfall(actual)
            self.finish("wrong", report + (f"\n\nPitfall: {pitfall}" if pitfall else ""))

    def mark(self) -> NoReturn:
        """Try every case."""
        cases = [(case, case.run(tetris)) for case in self.exercise.cases()]
        module = sys.modules["student"] = types.ModuleType("student")
        module.__file__ = self.path
        threading.Timer(TIME_LIMIT, self.give_up).start()
        failure = self.load(module)
        # The tables are made by turning shapes, so a bad turn stops the loading. A case shows why.
        turning = self.exercise.function == "rotate_clockwise"
        if not failure or (turning and hasattr(module, "rotate_clockwise")):
            for case, expected in cases:
                self.try_case(case, expected, module)
        if failure:
            self.finish("crashed", f"Your file stopped while it was loading: {failure}")
        self.finish("pass", f"All {len(cases)} cases agree. Now play it: python {self.path}")


if __name__ == "__main__":
    with open(os.devnull, "w", encoding="utf-8") as sys.stdout:  # For the student's own prints.
        Marker(EXERCISES[sys.argv[1]], sys.argv[2]).mark()
