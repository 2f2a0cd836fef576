"""Reads the marks' spreadsheet again, which the teacher may have edited or made by hand."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from common.commands import Refusal, quoted
from teacher.csv_files import Record, read_number, read_records, show_number
from teacher.finding.downloads import Item
from teacher.finding.platforms import read_origins
from teacher.finding.submissions import FEEDBACK

STEPS_A_WEEK = 3


class Total(NamedTuple):
    """What one piece of work has earned."""

    student: str
    id: str
    points: float | None  # None for a blank, which is not 0.
    checked: float | None  # The sum of the checker's own columns, if it has filled any.
    feedback: str  # The checker's.
    comment: str  # The teacher's.
    by_hand: bool  # The teacher has added the row.
    place: str  # As a message names the row.


class Scale(NamedTuple):
    """What a sheet's totals mean."""

    out_of: float | None  # None if they are the gradebook's own points.
    counted: Sequence[str] = ()  # The checker's columns that count.
    uncounted: Sequence[str] = ()  # Those whose points are taken off the total again.


class Sheet:
    """A table with the columns `student` and `total`. All others are optional."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.records = read_records(path, ["student", "total"])
        if not self.records:
            raise Refusal(f"{path} has no row below its heading")

    def filled(self, columns: Sequence[str]) -> list[str]:
        """Keep the columns in which anybody has points, even 0. Other weeks' steps are blank."""
        used = {title for record in self.records for title, cell in record.cells.items() if cell}
        return [title for title in columns if title.casefold() in used]

    def scale(self, columns: Sequence[str], chosen: Sequence[str] = ()) -> Scale:
        """Give a point for each of a task's columns that was marked, or for the chosen ones."""
        filled = self.filled(columns)
        missing = [title for title in chosen if title not in filled]
        if filled and missing:
            raise Refusal(f"{self.path} has no points for `{missing[0]}`, which --steps names")
        counted = chosen or filled
        return Scale(len(counted), counted, [title for title in filled if title not in counted])

    def check_all_begun(self, steps: Sequence[str]) -> None:
        """Refuse to mark week 1 out of twelve steps. A keen few who ran ahead are not the class."""
        if self.filled(steps) != list(steps):
            return
        marked = [record for record in self.records if record.get(steps[0])]
        last = 1
        for number, step in enumerate(steps, start=1):
            if sum(bool(number_in(record, step)) for record in marked) >= len(marked) / 5:
                last = number
        if last < len(steps):
            first = last - (last - 1) % STEPS_A_WEEK
            raise Refusal(
                f"no upload was written: all {len(steps)} steps would count, but the class has "
                f"got only to step {last}. Name the steps that count, as in `upload "
                f"{quoted(self.path)} --steps {first}-{first + STEPS_A_WEEK - 1}` with your "
                f"--gradebook, or give --steps 1-{len(steps)}"
            )

    def totals(self, scale: Scale) -> list[Total]:
        totals = []
        for record, (student, id) in zip(self.records, self.students()):
            points = number_in(record, "total")
            if points is not None:
                points = round(points - (sum_of(record, scale.uncounted) or 0), 6)
            total = Total(
                student,
                id,
                points,
                checked=sum_of(record, scale.counted),
                feedback=self.feedback_for(record),
                comment=comment_in(record),
                by_hand=not record.get("verdict"),
                place=record.place,
            )
            totals.append(total)
        return totals

    def students(self) -> list[tuple[str, str]]:
        """Give each row's name and id. An older sheet has both within a platform's long name."""
        paths = [record.get("file").partition("/") for record in self.records]
        files = [Item(top, inside=[] if rest else None) for top, _, rest in paths]
        students = []
        for record, file, origin in zip(self.records, files, read_origins(files, "game")):
            student, id = record.get("student"), record.get("id")
            if not student and not id:
                raise Refusal(f"{record.place} names no student")
            if not id and origin and origin.id and file.name.startswith(student):
                student, id = origin.student, origin.id
            students.append((student or id, id))
        return students

    def feedback_for(self, record: Record) -> str:
        """Give a row's text, which begins with its student. A copied row may name another's."""
        path = self.path.parent / record.get("feedback")
        try:
            text = path.read_text("utf-8-sig") if path.parent.name.endswith(FEEDBACK) else ""
        except (OSError, ValueError):
            return ""
        return text if text.partition("\n")[0].strip() == record.get("student").strip() else ""


def comment_in(record: Record) -> str:
    """Give the teacher's own words, which may also have been typed in place of a file's name."""
    typed = "" if record.get("feedback").endswith(".txt") else record.get("feedback")
    return record.get("comment") or record.get("comments") or typed


def number_in(record: Record, title: str) -> float | None:
    text = record.get(title.casefold())
    number = read_number(text)
    if text and number is None:
        raise Refusal(
            f"{record.place}: `{title}` is {text!r}. "
            "Write points, such as 2.5 or 2,5, or leave it blank for no mark"
        )
    return number


def sum_of(record: Record, columns: Sequence[str]) -> float | None:
    numbers = [number_in(record, title) for title in columns]
    known = [number for number in numbers if number is not None]
    return round(sum(known), 6) if known else None


def check_range(totals: list[Total], out_of: float) -> None:
    """Refuse a slip such as 25 for 2.5."""
    for total in totals:
        if total.points is not None and not 0 <= total.points <= out_of:
            raise Refusal(
                f"{total.place}: {total.student} has {show_number(total.points)} of "
                f"{show_number(out_of)} points. Mend the total, or give --out-of the full marks"
            )


def check_scale(totals: list[Total], maximum: float) -> None:
    """Refuse to take totals for a column's own points, if nobody in a class would pass by them."""
    points = [total.points for total in totals if total.points is not None]
    if len(points) > 2 and max(points) <= maximum / 2:
        raise Refusal(
            f"the best total is {show_number(max(points))}, and the gradebook's column is out of "
            f"{show_number(maximum)}. Say with --out-of which total is full marks"
        )
