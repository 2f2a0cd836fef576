"""Loads a rating file from the bot lesson, and answers for it inside its process.

It needs no thread and no process, so it also runs behind the classroom's wall.
processes/rating_bot.py asks the questions, a line of JSON each:

    {"type": "seed", "seed": 7}                 {"type": "ready"}
    {"type": "rank", "outcomes": [...]}         {"type": "ranking", "order": [2, 0, 1]}
                                                {"type": "error", "reason": "line 3: ..."}
"""

import json
import os
import pkgutil
import random
import reprlib
import runpy
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, TextIO

from . import lesson_bot

OUT_OF_MEMORY = "it ran out of memory: look for a list or a text that grows without end"
BESIDE = "{0} is beside the rating file, which runs elsewhere: use Path(__file__).parent / {0}"
LONGEST_MESSAGE = 200


class RatingError(Exception):
    """A rating file has failed. The message says how, and at which of its lines."""


def load_rating(path: str) -> Callable[[Any], float]:
    """Give the `rate` that a file defines. Loading it and calling it raise only RatingError."""
    file = Path(path).absolute()
    rate = attempt(file, run_file, file).get("rate")
    if not callable(rate):
        raise RatingError("it must define a function rate(outcome)")

    def rating(outcome: object) -> float:
        value = attempt(file, rate, outcome)
        if not isinstance(value, (int, float)) or value != value:  # Only nan differs from itself.
            where = f"line {rate.__code__.co_firstlineno}: " if hasattr(rate, "__code__") else ""
            raise RatingError(f"{where}rate must return a number, not {reprlib.repr(value)}")
        return value

    return rating


def run_file(file: Path) -> dict[str, Any]:
    """Run a file, and give the names that it defines."""
    if b"\0" in file.read_bytes():
        raise RatingError("this is UTF-16, or not text: save it as UTF-8")
    sys.modules["bot"] = lesson_bot  # A rating may `import bot`, and build on the lesson.
    put_helpers_first(file)
    return runpy.run_path(str(file))


def put_helpers_first(file: Path) -> None:
    """Let a file import its neighbours, even one named like a module that we have imported."""
    sys.path.insert(0, str(file.parent))
    for helper in pkgutil.iter_modules([str(file.parent)]):
        taken_by = getattr(sys.modules.get(helper.name), "__file__", None)
        if taken_by and helper.name not in (file.stem, "__main__"):
            home = Path(taken_by).parent
            if file.parent not in (home, home.parent):  # The second is for a package.
                del sys.modules[helper.name]


def attempt(file: Path, function: Callable[[Any], Any], argument: object) -> Any:
    """Call a function that runs a file's code."""
    try:
        return function(argument)
    except RatingError:
        raise
    except (Exception, SystemExit) as error:
        raise RatingError(locate(error, file) + name_error(error, file)) from None


def locate(error: BaseException, file: Path) -> str:
    """Name the last line of a file that was running, if any."""
    calls = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in calls if frame.f_code.co_filename == str(file)]
    if isinstance(error, SyntaxError) and error.filename == str(file) and error.lineno:
        lines = [error.lineno]
    return f"line {lines[-1]}: " if lines else ""


def name_error(error: BaseException, file: Path) -> str:
    """Say what went wrong, much as the last line of a traceback does."""
    if isinstance(error, MemoryError):
        return OUT_OF_MEMORY
    if isinstance(error, FileNotFoundError) and os.path.isfile(file.parent / str(error.filename)):
        return BESIDE.format(repr(error.filename))
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename == str(file):
        message = error.msg  # The rest only repeats the file and the line.
    kind = type(error).__name__
    return f"{kind}: {message[:LONGEST_MESSAGE]}" if message else kind


def serve_rating(path: str, incoming: TextIO, outgoing: TextIO) -> None:
    """Answer questions until they end, or the file fails."""
    random.seed(json.loads(incoming.readline())["seed"])  # Even dice play the same match again.
    print(json.dumps({"type": "ready"}), file=outgoing, flush=True)  # Now the file's time begins.
    try:
        rating = load_rating(path)
        for line in incoming:
            outcomes = [lesson_bot.Outcome(*fields) for fields in json.loads(line)["outcomes"]]
            values = [rating(outcome) for outcome in outcomes]
            order = sorted(range(len(values)), key=values.__getitem__, reverse=True)
            print(json.dumps({"type": "ranking", "order": order}), file=outgoing, flush=True)
    except RatingError as error:
        print(json.dumps({"type": "error", "reason": str(error)}), file=outgoing, flush=True)
