"""Grades a class, and makes the upload from its marks. Everything is written to new files."""

from __future__ import annotations

import itertools
import os
import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from common.commands import Refusal
from common.folders import scratch_folder
from common.printing import one_line, say
from common.records import Scheme
from teacher.csv_files import show_number
from teacher.finding.file_choice import Sought, Submission
from teacher.finding.submissions import FEEDBACK, WORK, find_submissions
from teacher.marking.marker import Graded, mark_all
from teacher.marking.sheet import make_sheet, write_folders
from teacher.marking.similarity import Comparer
from teacher.uploading.columns import Wanted, choose_column, weeks_of
from teacher.uploading.gradebooks import Student, read_gradebook
from teacher.uploading.matching import Matcher, read_roster
from teacher.uploading.totals import Scale, Sheet, check_out_of, check_range, check_scale
from teacher.uploading.upload import Upload


class Order(NamedTuple):
    """What the teacher wants written."""

    sheet: Path
    semicolon: bool = False
    gradebook: Path | None = None
    column: Wanted = Wanted()
    roster: Path | None = None
    replace: bool = False

    def beside(self, ending: str) -> Path:
        return self.sheet.parent / (self.sheet.stem + ending)

    def upload_path(self) -> Path:
        """Number the uploads, since a sheet is often edited and uploaded again."""
        suffix = self.gradebook.suffix if self.gradebook else ""
        endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
        paths = (self.beside(f"-upload{ending}{suffix}") for ending in endings)
        return next(path for path in paths if not os.path.lexists(path))


# ---- grade ---------------------------------------------------------------------------------------


def grade(
    scheme: Scheme, paths: list[str], order: Order, comparer: Comparer | None = None
) -> list[Graded]:
    """Mark everyone in some downloads. All that can be refused is refused before the wait."""
    for path in order.sheet, order.beside(FEEDBACK), order.beside(WORK):
        if os.path.lexists(path):
            advice = "give --csv a new name"
            if order.column.week:
                advice = f"is week {order.column.week} the one that you mean? If so, {advice}"
            raise Refusal(f"{path} already exists: {advice}")
    with scratch_folder() as workplace:
        found = find_submissions(Sought.by(scheme), paths, workplace)
        works = [submission.student for submission in found]
        matcher = matcher_for([], order, works)
        if order.gradebook:
            matcher = prepare(order, works).matcher
        submissions = [with_details(submission, matcher) for submission in found]
        everyone = mark_and_write(scheme, submissions, workplace, order, comparer)
    sum_up(scheme, everyone, order)
    return everyone


def with_details(submission: Submission, matcher: Matcher) -> Submission:
    """Add what only the gradebook and the roster know."""
    name, id = submission.student, submission.id
    late = max((student.late for student in matcher.match(name, id).students), default="")
    team = matcher.team_of(name, id) or submission.team
    return submission._replace(late=late or submission.late, team=team)


def mark_and_write(
    scheme: Scheme,
    submissions: list[Submission],
    workplace: Path,
    order: Order,
    comparer: Comparer | None,
) -> list[Graded]:
    """What is half written would block the next try, so it is removed unless all goes well."""
    feedback, work = order.beside(FEEDBACK), order.beside(WORK)
    with ExitStack() as undo:
        for folder in feedback, work:
            folder.mkdir(parents=True)
            undo.callback(shutil.rmtree, folder, ignore_errors=True)
        everyone = mark_all(scheme, submissions, workplace)
        if comparer:
            everyone = comparer.add_notes(everyone, scheme.wanted)
        places = write_folders(feedback, work, everyone)
        write_new(order.sheet, make_sheet(scheme, everyone, places, order.semicolon))
        undo.pop_all()
    return everyone


def write_new(path: Path, data: bytes) -> None:
    file = path.open("xb")
    try:
        with file:
            file.write(data)
    except BaseException:  # Half a table would pass for a smaller class.
        path.unlink()
        raise


def say_list(heading: str, lines: Sequence[str]) -> None:
    say("\n".join([one_line(heading), *(f"  {one_line(line)}" for line in lines)]))


def sum_up(scheme: Scheme, everyone: list[Graded], order: Order) -> None:
    totals = [graded.total for graded in everyone if graded.shares]
    most = len(scheme.counted or scheme.columns)
    notes = [f"{graded.submission.student}: {graded.note}" for graded in everyone if graded.note]
    heading = f"Marked {len(totals)} of {len(everyone)}, out of {most} point{'s' * (most != 1)}."
    if len(totals) > 1:
        zeros = totals.count(0) or "nobody"
        heading += f" The average is {show_number(fmean(totals))}, and {zeros} got 0."
    say_list(heading, notes)
    say(
        f"The marks are in {order.sheet}, the feedback in {order.beside(FEEDBACK)}, "
        f"and each student's files in {order.beside(WORK)}."
    )


# ---- upload --------------------------------------------------------------------------------------


def other_sheets(sheet: Path) -> list[Path]:
    """Find what `grade` has written under names like this one's: week2b.csv, for week2.csv."""
    others = sorted(sheet.parent.glob(f"{sheet.stem}[!0-9]*csv"))
    return [path for path in others if path != sheet and Order(path).beside(FEEDBACK).is_dir()]


def prepare(order: Order, works: list[str]) -> Upload:
    """Read the export, and refuse if it or the column is in doubt."""
    assert order.gradebook, "an upload is made from an export"
    book = read_gradebook(order.gradebook)
    column = choose_column(order.gradebook, book, order.column)
    return Upload(book, column, matcher_for(book.students, order, works), order.replace)


def matcher_for(students: list[Student], order: Order, works: list[str]) -> Matcher:
    return Matcher(students, read_roster(order.roster), works)


def write_upload(sheet: Sheet, scale: Scale, order: Order, path: Path | None = None) -> None:
    """Write the upload, and list everyone who does not simply get their mark."""
    totals = sheet.totals(scale)
    upload, path = prepare(order, [total.student for total in totals]), path or order.upload_path()
    out_of = scale.out_of or upload.maximum
    check_range(totals, out_of)
    if not scale.out_of:
        check_scale(totals, out_of)
    check_out_of(totals, scale)
    upload.fill(totals, out_of)
    book, column = upload.book, upload.column
    if upload.rows:
        write_new(path, upload.to_bytes())
        say(
            f"Import {path} in {book.platform}. It has marks from {sheet.path} for "
            f'{len(upload.rows)} of {len(book.students)} students in "{one_line(column.shown)}". '
            + scaling(scale, upload.maximum)
        )
    else:
        say(f'No upload was written, as nothing would change in "{one_line(column.shown)}".')
    week, weeks = order.column.week, weeks_of(column)
    if week and weeks and week not in weeks:
        say(f"Take care: these are week {week}'s marks, and that column is for week {weeks[-1]}.")
    if upload.unchanged:
        say(f"{upload.unchanged} of {len(book.students)} students have their mark already.")
    for heading, students in sorted(upload.remarks.items()):
        say_list(f"{heading}:", students)
    for advice in upload.advice():
        say(advice)


def scaling(scale: Scale, maximum: float) -> str:
    if scale.out_of:
        return f"A total of {show_number(scale.out_of)} becomes {show_number(maximum)}."
    return f"The totals are taken to be out of {show_number(maximum)}. If not, give --out-of."
