"""Runs a student's rating file, in a process of its own. student.py is at the other end.

It reads a line of JSON with the outcomes for one block, and writes a line with their indexes from
the best to the worst. In place of that list, it may write a string that says what went wrong.
"""

import faulthandler
import json
import os
import random
import reprlib
import runpy
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

LESSON = Path(__file__).resolve().parents[2] / "classroom"  # Only a clone has it.
NO_LESSON = "`import bot` works only in a clone of the project: run python -m tetris_versus there"
ORPHAN_WAIT = 15  # Seconds. If the match itself was killed, an endless loop must still end.


class Outcome(NamedTuple):
    """What dropping the block in one place would lead to, as in the bot lesson."""

    rows: list[str]  # The well after any clear, top row first. "." is an empty cell.
    landing_height: float  # Of the block's middle, where the bottom row is 1.
    cleared: int  # Rows.
    cells_cleared: int  # How many of the block's own cells went with those rows.


class Fault(Exception):
    """The file raised no error of its own, but cannot be used."""


def load(path: str) -> Callable[[Outcome], object]:
    """Give the `rate` that a file defines. It may import the lesson, and the files beside it."""
    if b"\0" in Path(path).read_bytes():
        raise Fault("this is UTF-16, or not text: save it as UTF-8")
    sys.path += [str(LESSON), os.path.dirname(os.path.abspath(path))]
    rate: object = runpy.run_path(path).get("rate")
    if not callable(rate):
        raise Fault("it must define a function rate(outcome)")
    return rate


def rank(rate: Callable[[Outcome], object], outcomes: list[Outcome]) -> list[int]:
    """Sort the outcomes' indexes from the best down. Of equals, the earlier comes first."""
    values = []
    for outcome in outcomes:
        value = rate(outcome)
        if not isinstance(value, (int, float)) or value != value:  # Only nan differs from itself.
            raise Fault(f"rate must return a number, not {reprlib.repr(value)}")
        values.append(value)
    return sorted(range(len(values)), key=values.__getitem__, reverse=True)


def explain(error: BaseException, path: str) -> str:
    """Say what went wrong, and at which line of the student's file."""
    if isinstance(error, Fault):
        return str(error)
    calls = traceback.extract_tb(error.__traceback__)
    lines = [call.lineno for call in calls if call.filename == path]
    cause = f"{type(error).__name__}: {str(error)[:200]}"
    if isinstance(error, SyntaxError) and error.filename == path:
        lines, cause = [error.lineno], f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, ModuleNotFoundError) and error.name == "bot":
        cause = NO_LESSON
    return f"line {lines[-1]}: {cause}" if lines and lines[-1] else cause


def answers(path: str, questions: Iterable[str]) -> Iterator[object]:
    """Answer each question, until the file fails."""
    rate = None
    try:
        for question in questions:
            faulthandler.dump_traceback_later(ORPHAN_WAIT, exit=True)
            rate = rate or load(path)
            ranking = rank(rate, [Outcome(*fields) for fields in json.loads(question)])
            faulthandler.cancel_dump_traceback_later()
            yield ranking
    except (Exception, SystemExit) as error:
        yield explain(error, path)


def main(path: str, seed: str) -> None:
    """Talk on copies of the two pipes, so that the file's own `print` and `input` miss them."""
    with open(os.dup(0)) as questions, open(os.dup(1), "w") as output:
        for stream in 0, 1:
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        random.seed(seed)  # Even a rating that rolls dice plays the same match again.
        for answer in answers(path, questions):
            print(json.dumps(answer), file=output, flush=True)
