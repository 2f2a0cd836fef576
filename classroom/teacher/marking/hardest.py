"""Says what a class found hard, for the teacher to plan the next lesson by."""

from __future__ import annotations

from collections import Counter

from teacher.marking.marker import Graded

HOW_MANY = 3


def hardest_checks(everyone: list[Graded]) -> list[str]:
    """Give a line for each of the checks that most students failed."""
    marked = [graded.marks for graded in everyone if graded.shares]
    counts = Counter(check for marks in marked for check in marks.failed)
    # Of two that as many failed, the earlier page comes first, since later steps build on it.
    checks = sorted(counts, key=lambda check: (-counts[check], check.page))
    return [
        f"{counts[check]} of {len(marked)} failed: {check.name} (page {check.page})"
        for check in checks[:HOW_MANY]
    ]
