"""Loads a student's rating for the bot, and turns any failure of it into a plain message."""

from __future__ import annotations

import reprlib
import runpy
from collections.abc import Callable
from typing import Any

from common.commands import Refusal
from common.errors import name_error, own_lines


def describe(error: BaseException, path: str) -> str:
    """Name an error, and the last line of the student's file that was running."""
    lines = own_lines(error, path)
    return f"line {lines[-1]}: {name_error(error)}" if lines else name_error(error)


def load_rating(path: str) -> Callable[[Any], float]:
    """Give the `rate` that a file defines."""

    def attempt(function: Callable[..., Any], argument: object) -> Any:
        try:
            return function(argument)
        except (Exception, SystemExit) as error:
            raise Refusal(f"{path}: {describe(error, path)}") from None

    rate = attempt(runpy.run_path, path).get("rate")
    if not callable(rate):
        raise Refusal(f"{path}: it must define a function rate(outcome)")
    place = f"line {rate.__code__.co_firstlineno}: " if hasattr(rate, "__code__") else ""

    def rating(outcome: object) -> float:
        value = attempt(rate, outcome)
        if not isinstance(value, (int, float)) or value != value:  # Only nan differs from itself.
            raise Refusal(f"{path}: {place}rate must return a number, not {reprlib.repr(value)}")
        return value

    return rating
