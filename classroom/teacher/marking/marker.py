"""Has each submission marked, in a folder of its own."""

from __future__ import annotations

import os
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple

from common.printing import one_line, remark
from common.records import NOT_MARKED, Marks, Scheme
from teacher.finding.file_choice import Submission
from teacher.finding.unpacking import unpack


class Graded(NamedTuple):
    """One student, with all that is to be written about them."""

    submission: Submission
    marks: Marks

    @property
    def shares(self) -> dict[str, float]:
        """The points as the spreadsheet shows them."""
        return {column: round(share, 2) for column, share in self.marks.points.items()}

    @property
    def total(self) -> float:
        """The sum of the points as shown, so that a student who adds them up gets the same."""
        return round(sum(self.shares.values()), 2)

    @property
    def note(self) -> str:
        """All that the teacher should look into."""
        work = self.submission
        return "; ".join(filter(None, [self.marks.note, work.note, work.history, work.late]))


def mark_all(scheme: Scheme, submissions: list[Submission], workplace: Path) -> list[Graded]:
    """Mark several students at a time, and report each as it ends."""
    # One more than the cores, so that a student whose code only waits does not idle one.
    pool = ThreadPoolExecutor(min((os.cpu_count() or 1) + 1, 8))
    try:
        jobs = {
            pool.submit(mark_one, scheme, submission, workplace / str(number)): submission
            for number, submission in enumerate(submissions)
        }
        for done, job in enumerate(as_completed(jobs), start=1):
            remark(one_line(f"{done}/{len(jobs)} {jobs[job].student}: {job.result().verdict}"))
        return [Graded(submission, job.result()) for job, submission in jobs.items()]
    finally:
        pool.shutdown(cancel_futures=True)  # After Ctrl-C, start nobody else.


def mark_one(scheme: Scheme, submission: Submission, folder: Path) -> Marks:
    """Mark a copy of a student's files, so that their code cannot spoil what they handed in."""
    if not submission.files:
        return Marks({}, NOT_MARKED, f"Not marked: {submission.note}")
    try:
        unpack(submission, folder)
        return scheme.mark(folder / scheme.wanted)
    except Exception as error:  # Whatever one file does to the marker, the class goes on.
        problem = f"{type(error).__name__}: {error}"
        return Marks({}, NOT_MARKED, f"Not marked: {problem}", problem)
