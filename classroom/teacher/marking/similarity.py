"""Notices files that are one another's, or the course's own, but for names, comments and layout.

Honest games are much alike, since they follow the same pages. So two students' files must be the
same throughout, and only a copy of the course's own code may have a few lines changed. This finds
lazy copies only: JPlag and MOSS find more.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from teacher.finding.file_choice import Submission, listing
from teacher.marking.fingerprints import (
    Statement,
    fingerprint,
    line_shapes,
    outline,
    read_statements,
)
from teacher.marking.marker import Graded

LEAST_LINES = 12  # Of a student's own. Shorter honest work may well be the same.
# Of the lines that the course's answer adds to the starting file, the share that a copy may lack.
# An honest game that takes every hint, and every name that the pages suggest, lacks twice as many.
MOST_CHANGED = 0.1
FEW_LINES = 3


class Comparer:
    """Compares a class's files with one another, and with what the course hands out."""

    def __init__(self, stages: Sequence[str]) -> None:
        """`stages` are the starting file, and then the file after each step."""
        read = list(map(read_statements, stages))
        self.given = {outline(statement) for stage in read for statement in stage}
        self.starter_lines = line_shapes(read[0])
        self.stage_lines = [line_shapes(stage) - self.starter_lines for stage in read]
        self.stage_prints = list(map(fingerprint, read))

    def own_work(self, statements: list[Statement]) -> str:
        """Give the fingerprint of what the student wrote, or "" if that is too little to tell."""
        own = [statement for statement in statements if outline(statement) not in self.given]
        new_lines = set(line_shapes(own)).difference(self.starter_lines, *self.stage_lines)
        return fingerprint(own) if len(new_lines) >= LEAST_LINES else ""

    def given_note(self, statements: list[Statement]) -> str:
        """Say so, if some code is the model answer or a file from `start --after`, or nearly."""
        lines = line_shapes(statements) - self.starter_lines
        last = len(self.stage_lines) - 1
        near = [step for step in range(last, 0, -1) if self.is_near(lines, step)]
        if not near:
            return ""
        step = min(near, key=lambda near_step: size(self.stage_lines[near_step] - lines))
        name = "the model answer" if step == last else f"what `start --after {step}` hands out"
        is_same = fingerprint(statements) == self.stage_prints[step]
        return f"same as {name}" if is_same else f"look into: nearly the same as {name}"

    def is_near(self, lines: Counter[str], step: int) -> bool:
        *earlier, stage = self.stage_lines[: step + 1]
        lacking, added = size(stage - lines), size(lines - stage)
        # A student who was stuck may have been given an earlier file, and written only the rest.
        given = [other for other in earlier if not (other & stage) - lines]
        most_of_all = MOST_CHANGED * size(stage)
        most_of_the_rest = max(MOST_CHANGED * size(stage - given[-1]), FEW_LINES)
        is_model = step == len(self.stage_lines) - 1
        goes_on = added > lacking + FEW_LINES and not is_model  # To the next step.
        return lacking <= min(most_of_all, most_of_the_rest) and not goes_on

    def add_notes(self, everyone: list[Graded], wanted: str) -> list[Graded]:
        """Add to the notes of a class that has been marked."""
        works = [graded.submission for graded in everyone]
        games = [read_statements(content(work.files.get(wanted))) for work in works]
        prints = list(map(self.own_work, games))
        noted = []
        for (work, marks), game, own in zip(everyone, games, prints):
            alike = [rival for rival, other in zip(works, prints) if own and other == own]
            twins = [name_among(works, twin) for twin in alike if not may_share(twin, work)]
            notes = [marks.note, self.given_note(game), *self.notes_beside(work, wanted)]
            if twins:
                notes.append(f"look into: same code as {listing(twins)}")
            noted.append(Graded(work, marks._replace(note="; ".join(filter(None, notes)))))
        return noted

    def notes_beside(self, work: Submission, wanted: str) -> Iterator[str]:
        """A game.py may import all of its code from another file."""
        for name, path in work.files.items():
            is_own = name.endswith(".py") and name not in (wanted, "check.py")
            if is_own and (note := self.given_note(read_statements(content(path)))):
                yield f"{name}: {note}"


def size(lines: Counter[str]) -> int:
    return sum(lines.values())


def name_among(works: list[Submission], work: Submission) -> str:
    has_namesake = any(other.student == work.student and other is not work for other in works)
    return f"{work.student} ({work.id})" if has_namesake and work.id else work.student


def may_share(one: Submission, other: Submission) -> bool:
    return one is other or (one.team != "" and one.team == other.team)


def content(path: Path | None) -> bytes:
    try:
        return path.read_bytes() if path else b""
    except OSError:  # Its row already says so.
        return b""
