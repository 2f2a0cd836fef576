"""Writes the marks' own spreadsheet, and each student's feedback and files."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

from common.printing import one_line, printable
from common.records import Scheme
from teacher.csv_files import as_text_cell, show_number
from teacher.finding.unpacking import safe_name, unpack
from teacher.marking.marker import Graded


def feedback_for(graded: Graded) -> str:
    """Give the text for one student. The teacher's notes are not in it."""
    heading = [graded.submission.student]
    if graded.submission.label:
        heading.append(f"File: {graded.submission.label}")
    if graded.shares:
        heading.append(f"Points: {graded.total:g} of {len(graded.shares)}")
    return "\n".join([*map(one_line, heading), "", printable(graded.marks.feedback).rstrip(), ""])


def write_folders(feedback: Path, work: Path, everyone: list[Graded]) -> list[str]:
    """Write each student's text and files, under the same name. Give where each text went."""
    uses, places = Counter(graded.submission.student.casefold() for graded in everyone), []
    for graded in everyone:
        student, number = graded.submission.student, 1
        shared = uses[student.casefold()] > 1
        name = safe_name(f"{student} {graded.submission.id}" if shared else student)
        path = feedback / f"{name}.txt"
        while path.exists():  # Two names may differ only in what a file's name cannot hold.
            number += 1
            path = feedback / f"{name}-{number}.txt"
        path.write_text(feedback_for(graded), encoding="utf-8")
        places.append(f"{feedback.name}/{path.name}")
        if graded.submission.files:
            unpack(graded.submission, work / path.stem)
    return places


def quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def text_cell(text: str) -> str:
    """With every text in quotes, a , or ; in a name starts no new cell in any country's Excel."""
    return quote(as_text_cell(one_line(text)))


def make_row(scheme: Scheme, graded: Graded, feedback: str, decimal: str) -> list[str]:
    """Make a student's row. What was not marked gets blanks, which are not zeros."""
    numbers = [*map(graded.shares.get, scheme.columns), graded.total if graded.shares else None]
    points = [quote("") if number is None else show_number(number, decimal) for number in numbers]
    submission = graded.submission
    texts = graded.marks.verdict, graded.note, submission.label, feedback, submission.id
    return [text_cell(submission.student), *points, *map(text_cell, texts)]


def make_sheet(scheme: Scheme, everyone: list[Graded], places: list[str], semicolon: bool) -> bytes:
    """Make the spreadsheet. `places` says where each student's feedback is."""
    separator, decimal = (";", ",") if semicolon else (",", ".")
    titles = ["student", *scheme.columns, "total", "verdict", "note", "file", "feedback", "id"]
    rows = [make_row(scheme, graded, place, decimal) for graded, place in zip(everyone, places)]
    lines = [separator.join(row) + "\r\n" for row in [list(map(quote, titles)), *rows]]
    return "".join(lines).encode("utf-8-sig")  # The BOM tells Excel the encoding.
