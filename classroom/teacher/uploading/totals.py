"""Reads the marks' spreadsheet again, which the teacher may have edited or made by hand."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from common.commands import Refusal
from common.records import NOT_MARKED
from teacher.csv_files import Record, read_number, read_records, show_number
from teacher.finding.downloads import Item
from teacher.finding.platforms import read_origins
from teacher.finding.submissions import FEEDBACK


class Total(NamedTuple):
    """What one piece of work has earned."""

    student: str
    id: str
    points: float | None  # None for a blank, which is not 0.
    checked: float | None  # The sum of the checker's own columns, if it has filled any.
    feedback: str  # The checker's.
    comment: str  # The teacher's.
    note: str  # The checker's, for the teacher.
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

    def has_checkers_points(self) -> bool:
        """Has the checker marked anybody? If not, every total is the teacher's own."""
        verdicts = {record.get("verdict") for record in self.records}
        return bool(verdicts - {"", NOT_MARKED})

    def begun(self, columns: Sequence[str]) -> list[str]:
        """Keep the columns in which a fifth have points. A keen few are not the class."""
        return [title for title in self.filled(columns) if self.share_with_points(title) >= 1 / 5]

    def share_with_points(self, title: str) -> float:
        marked = [record for record in self.records if record.get(title.casefold())]
        return sum(bool(number_in(record, title)) for record in marked) / len(marked)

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
                note=record.get("note"),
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


def check_out_of(totals: list[Total], scale: Scale) -> None:
    """Refuse the column's maximum as --out-of, by which a perfect week would get 3 of 10."""
    most = len(scale.counted)
    raised = [total for total in totals if (total.points or 0) > (total.checked or most)]
    if 0 < most < (scale.out_of or 0) and not raised:
        raise Refusal(
            f"the totals are out of {most}, so leave out --out-of. "
            "They are scaled to the gradebook's column without it"
        )
