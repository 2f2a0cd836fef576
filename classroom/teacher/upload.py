"""Fills one column of the teacher's exported gradebook, for them to import again."""

from __future__ import annotations

import html
import re
import unicodedata
from collections import Counter
from pathlib import Path

from teacher.choosing import Submission
from teacher.gradebooks import Student, choose_column, read_gradebook, read_number
from teacher.marker import Graded
from teacher.sheet import feedback_for
from teacher.table import show_number

EXCUSED = ("ex", "n/a", "exempt")  # What a platform writes where it wants no mark.


def words_of(name: str) -> list[str]:
    """Spell a name so that "Lee, Zoë" and "zoe_lee" are the same."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return sorted(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f'’]", "", letters)))


def called(name: str, id: str) -> str:
    return f"{name} ({id})" if id and id != name else name


def as_html(text: str) -> str:
    """Moodle takes a comment for HTML. In ASCII, it is right whatever the export's encoding."""
    # PHP's CSV reader takes \" for an escape, so no quotation mark may be left.
    escaped = html.escape(text.rstrip(), quote=False).replace('"', "&quot;")
    return f"<pre>{escaped.encode('ascii', 'xmlcharrefreplace').decode()}</pre>"


class Upload:
    """An export, and the column that is to be filled."""

    def __init__(self, path: Path, title: str | None) -> None:
        """Refuse at once if the export or the column is in doubt."""
        self.table, self.book = read_gradebook(path)
        self.column = choose_column(path, self.book, title)
        self.decimal = self.decimal_sign()
        self.filled = 0
        self.remarks: dict[str, list[str]] = {}  # The students that each is about.

    def decimal_sign(self) -> str:
        """Follow the export's own numbers. If all are whole, a ; goes with a decimal comma."""
        rows = [self.table.rows[student.row] for student in self.book.students]
        texts = [self.column.maximum, *(column.maximum for column in self.book.columns)]
        texts += [row[column.place] for row in rows for column in self.book.columns]
        for text in texts:
            if match := re.fullmatch(r"[\d.,\s]*\d([.,])\d+", text):
                return match[1]
        return "," if self.table.separator == ";" else "."

    def rows_for(self, submission: Submission) -> list[Student]:
        """List who this could be: by the id if it is this platform's, and otherwise by name."""
        if submission.platform == self.book.platform:
            return [it for it in self.book.students if it.id.casefold() == submission.id.casefold()]
        name = submission.student.rpartition("/")[2]  # Less the class, if there were several.
        words = words_of(name) or None
        return [it for it in self.book.students if words == words_of(it.name) or name == it.id]

    def with_lateness(self, submission: Submission) -> Submission:
        """Moodle tells of late work only in its worksheet."""
        rows = self.rows_for(submission)
        return submission._replace(late=True) if len(rows) == 1 and rows[0].late else submission

    def fill(self, everyone: list[Graded]) -> bytes:
        """Give the export with the marks in it. Never guess, and never give 0 for no mark."""
        matches = [(graded, self.rows_for(graded.submission)) for graded in everyone]
        claims = Counter(student for _, students in matches for student in students)
        for graded, students in matches:
            name = called(graded.submission.student, graded.submission.id)
            if not students:
                self.remark("Handed in, but not in the gradebook", name)
            elif len(students) > 1:
                either = " or ".join(called(it.name, it.id) for it in students)
                self.remark("Left out, as more than one row fits", f"{name}: {either}")
            elif claims[students[0]] > 1:
                self.remark("Left out, as other work fits the same row", name)
            else:
                self.fill_row(students[0], graded)
        for student in self.book.students:
            if not claims[student]:
                self.remark("In the gradebook, but no work found", called(student.name, student.id))
        return self.table.to_bytes()

    def fill_row(self, student: Student, graded: Graded) -> None:
        cells, name = self.table.rows[student.row], called(student.name, student.id)
        old = cells[self.column.place]
        if not graded.shares:
            return self.remark("Not marked, so left as found", name)
        if old.casefold() in EXCUSED:
            return self.remark("Excused, so left as found", name)
        scaled = round(graded.total / len(graded.shares) * read_number(self.column.maximum), 2)
        new = show_number(scaled, self.decimal)
        if old[:1].isdecimal() and read_number(old) != scaled:
            self.remark("An earlier mark is replaced", f"{name}: {old} by {new}")
        self.table.put(student.row, self.column.place, new)
        self.filled += 1
        if self.book.feedback is not None:
            if cells[self.book.feedback]:
                self.remark("An earlier comment is replaced", name)
            self.table.put(student.row, self.book.feedback, as_html(feedback_for(graded)))

    def remark(self, heading: str, student: str) -> None:
        self.remarks.setdefault(heading, []).append(student)
