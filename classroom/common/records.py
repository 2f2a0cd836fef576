"""What a judge hands to the teacher's tools."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

NOT_MARKED = "not marked"


class FailedCheck(NamedTuple):
    """A check that a student tried for, and did not pass."""

    name: str
    page: str  # The page that teaches it, such as "05-falling".


class Marks(NamedTuple):
    """What one student's file earns."""

    # From 0 to 1 for each column that counts. Empty means blank marks, which are not zeros.
    points: dict[str, float]
    verdict: str  # A few words: "pass", "2 of 3 steps", NOT_MARKED.
    feedback: str  # For the student.
    note: str = ""  # For the teacher: one line on what to look into.
    reasons: dict[str, str] = {}  # For a column that lost points, the report on its first failure.
    failed: list[FailedCheck] = []  # Of the marked steps that were begun, in the course's order.


class Scheme(NamedTuple):
    """How one task is marked."""

    name: str
    wanted: str  # The name of the file that students work in.
    columns: list[str]  # All of them, even those that do not count this time.
    mark: Callable[[Path], Marks]  # Is given the file, with the student's others beside it.
    counted: list[str] = []  # The columns that count this time, if not all do.
    starter: str | None = None  # The text of the file that every student begins with.
