"""Grades a class: finds the work, has it marked, and writes the marks to new files."""

from __future__ import annotations

import os
import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from common.child import scratch_folder
from common.commands import Refusal
from common.printing import one_line, say
from common.records import Scheme
from teacher.choosing import Sought
from teacher.likeness import Comparer
from teacher.marker import Graded, mark_all
from teacher.sheet import make_sheet, write_feedback
from teacher.submissions import FEEDBACK, find_submissions
from teacher.upload import Upload


class Order(NamedTuple):
    """What the teacher wants written."""

    sheet: Path
    semicolon: bool = False
    gradebook: Path | None = None
    column: str | None = None

    def beside(self, ending: str) -> Path:
        return self.sheet.parent / (self.sheet.stem + ending)

    @property
    def feedback(self) -> Path:
        return self.beside(FEEDBACK)

    @property
    def upload(self) -> Path:
        return self.beside("-upload" + (self.gradebook.suffix if self.gradebook else ""))


def grade(scheme: Scheme, paths: list[str], order: Order, comparer: Comparer | None = None) -> int:
    """Mark everyone in some downloads. All that can be refused is refused before the wait."""
    for path in [order.sheet, order.feedback, *([order.upload] if order.gradebook else [])]:
        if os.path.lexists(path):
            raise Refusal(f"{path} already exists: give --csv a new name")
    upload = Upload(order.gradebook, order.column) if order.gradebook else None
    # What is half written would block the next try, so `undo` removes it unless all goes well.
    with scratch_folder() as workplace, ExitStack() as undo:
        submissions = find_submissions(Sought.by(scheme), paths, workplace)
        if upload:
            submissions = list(map(upload.with_lateness, submissions))
        order.feedback.mkdir(parents=True)
        undo.callback(shutil.rmtree, order.feedback, ignore_errors=True)

        everyone = mark_all(scheme, submissions, workplace)
        if comparer:
            everyone = comparer.add_notes(everyone, scheme.wanted)

        places = write_feedback(order.feedback, everyone)
        write_new(order.sheet, make_sheet(scheme, everyone, places, order.semicolon), undo)
        if upload:
            write_new(order.upload, upload.fill(everyone), undo)
        undo.pop_all()
    sum_up(scheme, everyone, order)
    if upload:
        sum_up_upload(upload, order)
    return 0


def write_new(path: Path, data: bytes, undo: ExitStack) -> None:
    with path.open("xb") as file:
        undo.callback(path.unlink)
        file.write(data)


def say_list(heading: str, lines: Sequence[str]) -> None:
    say("\n".join([one_line(heading), *(f"  {one_line(line)}" for line in lines)]))


def sum_up(scheme: Scheme, everyone: list[Graded], order: Order) -> None:
    marked, most = sum(bool(it.shares) for it in everyone), len(scheme.counted or scheme.columns)
    notes = [f"{it.submission.student}: {it.note}" for it in everyone if it.note]
    say_list(f"Marked {marked} of {len(everyone)}, out of {most} point{'s' * (most != 1)}.", notes)
    say(f"The marks are in {order.sheet}, and the feedback in {order.feedback}.")


def sum_up_upload(upload: Upload, order: Order) -> None:
    book, column = upload.book, upload.column
    say(
        f"\n{order.upload} is for {book.platform}. It has marks for {upload.filled} of "
        f'{len(book.students)} students in "{one_line(column.title)}", out of {column.maximum}.'
    )
    for heading, students in sorted(upload.remarks.items()):
        say_list(f"{heading}:", students)
