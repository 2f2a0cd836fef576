"""Finds the one column of a gradebook that is to take the marks. It never guesses between two."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from common.commands import Refusal, quoted
from teacher.uploading.gradebooks import Column, Gradebook
from teacher.uploading.week_titles import simplified, weeks_in

NOT_POINTS = re.compile(r"(?i).*%|[A-F][-+]?|(in)?complete|pass|fail")  # Of a mark in a cell.


class Wanted(NamedTuple):
    """What says which column is meant."""

    title: str | None = None  # From --column: all of the title, or some words of it.
    week: int | None = None  # From --week.
    week_marked: int | None = None  # That of the steps which count, if they are the course's.


def choose_column(path: Path, book: Gradebook, wanted: Wanted) -> Column:
    """Find the column, and make sure that it takes points and is not another week's."""
    if not book.columns:
        raise Refusal(f"{path} has no column with a maximum of points, so marks cannot be scaled")
    found = candidates(book.columns, wanted)
    if len(found) != 1:
        raise Refusal(doubt(path, book, wanted, found))
    (column,) = found
    marks = [book.table.rows[student.row][column.place] for student in book.students]
    if not column.in_points or any(map(NOT_POINTS.fullmatch, marks)):
        raise Refusal(
            f'in {path}, "{column.title}" holds percentages, letters or the like, where points '
            f"would be misread. Set it to points in {book.platform}, and export again"
        )
    check_week(column, wanted)
    return column


def candidates(columns: list[Column], wanted: Wanted) -> list[Column]:
    """--column has the first say. The week chooses among the columns that are left."""
    title, week = wanted.title, wanted.week
    named = columns if title is None else columns_called(title, columns)
    if week is None:
        return named
    of_the_week = [column for column in named if weeks_of(column) == [week]]
    if title is not None:
        return of_the_week or [column for column in named if may_override(title, column)]
    if len(columns) == 1 and not is_numbered(columns[0]):
        return columns
    ours = [column for column in columns if "tetris" in words_of(column)]
    if len(of_the_week) == 1 and ours and is_other_work(of_the_week[0]):
        return []  # As "Week 2 quiz" is, beside "Tetris week 1".
    return of_the_week


def may_override(title: str, column: Column) -> bool:
    """--column "week 7" insists on another week's column, and --column tetris does not."""
    is_exact = any(map(str.isdigit, title)) or weeks_in(title) or title == column.title
    return bool(is_exact) or not weeks_of(column)


def is_numbered(column: Column) -> bool:
    """Is this one of a series, as "Lab 1" is? A worksheet's name has the course's numbers too."""
    title = re.sub(r"\(\d+\)$|\|\d+$", "", own_title(column))
    has_number = not column.assignment and re.search(r"(?<!\d)\d\d?(?!\d)", title)
    return bool(weeks_of(column) or has_number)


def is_other_work(column: Column) -> bool:
    """Does a title say more than its week, and nothing of Tetris?"""
    return len(words_of(column)) > 1 and "tetris" not in words_of(column)


def words_of(column: Column) -> list[str]:
    return re.findall(r"[^\W\d]+", simplified(own_title(column)))


def doubt(path: Path, book: Gradebook, wanted: Wanted, found: list[Column]) -> str:
    """Say why no one column was found, and what to give."""
    titles = "".join(f"\n  {column.title}" for column in found or book.columns)
    if found:
        problem = "several columns could take the marks"
        return f"in {path}, {problem}. Give --column one of these:{titles}"
    if wanted.title is not None and not columns_called(wanted.title, book.columns):
        return f"in {path}, no column is {wanted.title!r}. Give --column one of these:{titles}"
    if book.columns[0].assignment:
        return (
            f"by its name, {path} is not the worksheet of week {wanted.week}. "
            f"If it is the right one, add --column {quoted(book.columns[0].title)}"
        )
    return (
        f"in {path}, no column is plainly for week {wanted.week} of this course. If the assignment "
        f"is new, export the gradebook again. Or give --column one of these:{titles}"
    )


def check_week(column: Column, wanted: Wanted) -> None:
    """Refuse last week's steps for this week's column, unless --week insists on those steps."""
    weeks, marked = weeks_of(column), wanted.week_marked
    if weeks and marked and marked not in weeks and marked != wanted.week:
        raise Refusal(
            f"no upload was written: the steps that count are week {marked}'s, but "
            f'"{column.shown}" is for week {weeks[-1]}.\n'
            "With only --week, and no --steps, --column or sheet, they will agree.\n"
            f"To insist on week {marked}'s marks in this column, give --week {marked} "
            f"--column {quoted(column.title)}"
        )


def columns_called(title: str, columns: list[Column]) -> list[Column]:
    """Find columns by the teacher's whole title, or else by some words of it."""
    words = r"\s+".join(map(re.escape, title.split()))
    added = r"(\s*\(\d+\)|\s*\[.*| \w+ \w+ <.*)?"  # What a platform adds to the title.
    whole, part = f"(?i){words}{added}", rf"(?i)(?<!\w){words}(?!\w)"
    found = [column for column in columns if re.fullmatch(whole, column.title)]
    return found or [column for column in columns if re.search(part, own_title(column))]


def weeks_of(column: Column) -> list[int]:
    return weeks_in(own_title(column))


def own_title(column: Column) -> str:
    """Leave out the maximum and the category, lest "3" or "Labs" find the wrong column."""
    title = re.sub(r" \w+ \w+ <\w+ MaxPoints:.*|\[[^\[\]]*\](?= *(\|\d+)?$)", "", column.title)
    return f"{column.assignment} {title}".strip()
