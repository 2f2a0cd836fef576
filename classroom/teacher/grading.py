"""Marks a class: a spreadsheet with a row for each student, and a folder of feedback beside it."""

from __future__ import annotations

import csv
import os
import re
import shutil
import unicodedata
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from common.child import scratch_folder
from common.commands import Refusal
from common.printing import one_line, printable, remark, say
from common.records import NOT_MARKED, Marks, Scheme
from teacher.downloads import Reader
from teacher.submissions import FEEDBACK, Finder, Submission, listing

FILE_LIMIT = 5 * 2**20  # Many times the whole game. Reading a larger file could exhaust us.


def grade(scheme: Scheme, paths: list[str], sheet: Path) -> int:
    """Mark everyone in some downloads, and write the results to new files."""
    folder = sheet.parent / (sheet.stem + FEEDBACK)
    for path in sheet, folder:
        if os.path.lexists(path):
            raise Refusal(f"{path} already exists: give --csv a new name")
    with scratch_folder() as workplace:
        submissions = find_submissions(scheme, paths, workplace)
        folder.mkdir(parents=True)  # Before the wait, to learn early if we may not write there.
        try:
            marks = mark_all(scheme, submissions, workplace)
            names = write_feedback(folder, submissions, marks)
            rows = [make_row(scheme, *parts) for parts in zip(submissions, marks, names)]
            write_sheet(sheet, scheme, rows)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)  # Ours, and it would block the next try.
            raise
    unmarked = sum(not mark.points for mark in marks)
    most = max(len(mark.points) for mark in marks)
    say(f"Marked {len(marks) - unmarked} of {len(marks)}, out of {most} points.")
    for submission, mark in zip(submissions, marks):
        if note := note_on(submission, mark):
            say(one_line(f"  {submission.student}: {note}"))
    say(f"The marks are in {sheet}, and the feedback in {folder}.")
    return 0


def find_submissions(scheme: Scheme, paths: list[str], workplace: Path) -> list[Submission]:
    """Read the downloads, and refuse if they hold nothing to mark."""
    for path in paths:
        if not os.path.exists(path):
            raise Refusal(f"there is no file or folder {path}")
    reader, finder = Reader(workplace), Finder(scheme.name, scheme.wanted)
    places = list(dict.fromkeys(Path(os.path.abspath(path)) for path in paths))
    given = [reader.read(place) for place in places]
    for place, item in zip(places, given):
        item.name = finder.name_apart(item, place, places)
    if len(given) == 1 and given[0].problem:
        raise Refusal(f"{paths[0]} {given[0].problem}")
    submissions = finder.find(given)
    if finder.passed_over:
        remark(one_line(f"Passed over, as nobody's work: {listing(finder.passed_over)}"))
    if not submissions:
        raise Refusal(f"found no student in {listing(paths)}: give folders, zips or .py files")
    return submissions


# ---- Marking -------------------------------------------------------------------------------------


def mark_all(scheme: Scheme, submissions: list[Submission], workplace: Path) -> list[Marks]:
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
        return [job.result() for job in jobs]
    finally:
        pool.shutdown(cancel_futures=True)  # After Ctrl-C, start nobody else.


def mark_one(scheme: Scheme, submission: Submission, folder: Path) -> Marks:
    """Mark a copy of a student's file, so that their code cannot spoil what they handed in."""
    if not submission.path:
        return Marks({}, NOT_MARKED, f"Not marked: {submission.note}")
    try:
        if submission.path.stat().st_size > FILE_LIMIT:
            raise ValueError("the file is over 5 MiB")
        folder.mkdir()
        marks = scheme.mark(shutil.copyfile(submission.path, folder / scheme.wanted))
    except Exception as error:  # Whatever one file does to the marker, the class goes on.
        problem = f"{type(error).__name__}: {error}"
        return Marks({}, NOT_MARKED, f"Not marked: {problem}", problem)
    return marks._replace(feedback=marks.feedback.replace(f"{folder}{os.sep}", ""))


# ---- Writing -------------------------------------------------------------------------------------


def note_on(submission: Submission, marks: Marks) -> str:
    """Give all that the teacher should look into."""
    return "; ".join(note for note in (marks.note, submission.note) if note)


def total(marks: Marks) -> float:
    """Add up the points as the spreadsheet shows them."""
    return round(sum(round(share, 2) for share in marks.points.values()), 2)


def safe_name(student: str) -> str:
    """Make a file's name that every system takes, in whatever script the student's is."""
    name = re.sub(r'[<>:"/\\|?*]', "_", one_line(student))[:50].strip(" .") or "_"
    device = re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", name)  # On Windows.
    return f"_{name}" if device or name.startswith("-") else name


def write_feedback(folder: Path, submissions: list[Submission], marks: list[Marks]) -> list[str]:
    """Write a text for each student, and give where each went."""
    names = []
    for submission, mark in zip(submissions, marks):
        path, number = folder / f"{safe_name(submission.student)}.txt", 1
        while path.exists():  # Two names may differ only in what a file's name cannot hold.
            number += 1
            path = folder / f"{safe_name(submission.student)}-{number}.txt"
        heading = [submission.student]
        if mark.points:
            heading.append(f"File: {submission.label}")
            heading.append(f"Points: {total(mark):g} of {len(mark.points)}")
        text = "\n".join([*map(one_line, heading), "", printable(mark.feedback).rstrip(), ""])
        path.write_text(text, encoding="utf-8")
        names.append(f"{folder.name}/{path.name}")
    return names


def cell(text: str) -> str:
    """Keep a text from being taken for a formula, with the apostrophe that spreadsheets use."""
    text = one_line(text)
    first = unicodedata.normalize("NFKC", text).lstrip()[:1]  # A wide = counts too.
    return f"'{text}" if first in ("=", "+", "-", "@") else text


def make_row(scheme: Scheme, submission: Submission, marks: Marks, feedback: str) -> list[object]:
    """Make a student's row. Work that could not be marked gets blanks, which are not zeros."""
    points: list[object] = [""] * (len(scheme.columns) + 1)
    if marks.points:
        shares = {name: round(it, 2) for name, it in marks.points.items()} | {"total": total(marks)}
        shown = {name: int(it) if it == int(it) else it for name, it in shares.items()}
        points = [shown.get(name, "") for name in [*scheme.columns, "total"]]
    texts = marks.verdict, note_on(submission, marks), submission.label, feedback
    return [cell(submission.student), *points, *map(cell, texts)]


def write_sheet(sheet: Path, scheme: Scheme, rows: list[list[object]]) -> None:
    """Write the whole spreadsheet, or none of it."""
    heading = ["student", *scheme.columns, "total", "verdict", "note", "file", "feedback"]
    file = sheet.open("x", encoding="utf-8-sig", newline="")  # The BOM tells Excel the encoding.
    try:
        with file:
            # With every text in quotes, a ; in a name starts no new cell in any country's Excel.
            csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows([heading, *rows])
    except BaseException:
        sheet.unlink()
        raise
