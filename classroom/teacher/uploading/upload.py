"""Makes the file that the teacher imports.

The export may be old by now, and a platform takes every cell of an upload for the truth. So an
upload holds only what names a student, the one column, and the rows that change.
"""

from __future__ import annotations

import html
import re

from teacher.csv_files import Rows, as_text_cell, read_number, show_number, write_table
from teacher.finding.platforms import BLACKBOARD
from teacher.uploading.gradebooks import Column, Gradebook, Student
from teacher.uploading.matching import (
    NOT_FOUND,
    OTHER_NAME,
    SEVERAL_ROWS,
    Matcher,
    called,
    shown,
)
from teacher.uploading.totals import Total

EXCUSED = ("ex", "n/a", "exempt")  # What a platform writes where it wants no mark.
DIFFERS = "The total is not the sum of the steps, and only the total counts"


class Upload:
    """An export, and the column that is to be filled."""

    def __init__(self, book: Gradebook, column: Column, matcher: Matcher, replace: bool) -> None:
        self.book, self.column, self.matcher, self.replace = book, column, matcher, replace
        self.maximum = read_number(column.maximum) or 0
        self.decimal = self.decimal_sign()
        self.rows: Rows = []  # Those of the export that change, with the changes made.
        self.has_comments = False
        self.doubted: list[Student] = []  # Those whose work may be among what is left out.
        self.unchanged = 0  # How many students have their mark already.
        self.remarks: dict[str, list[str]] = {}  # By heading, the students that it is about.

    def decimal_sign(self) -> str:
        """Follow the export's own numbers. If all are whole, a ; goes with a decimal comma."""
        rows = [self.book.table.rows[student.row] for student in self.book.students]
        texts = [column.maximum for column in self.book.columns]
        texts += [row[column.place] for row in rows for column in self.book.columns]
        for text in texts:
            if match := re.fullmatch(r"[\d.,\s]*\d([.,])\d+", text):
                return match[1]
        return "," if self.book.table.separator == ";" else "."

    def remark(self, heading: str, student: str) -> None:
        self.remarks.setdefault(heading, []).append(student)

    def advice(self) -> list[str]:
        """Say what the teacher may have to do next."""
        advice = [self.book.advice] if self.book.advice else []
        if self.remarks.keys() & {NOT_FOUND, OTHER_NAME, SEVERAL_ROWS}:
            advice.append("To say whose some work is, such as a team's, give a --roster.")
        return advice

    # ---- Who gets which total --------------------------------------------------------------------

    def fill(self, totals: list[Total], out_of: float) -> None:
        """Work out the rows. Never guess, and never give 0 for no mark."""
        for total in totals:
            if total.points is not None and total.checked not in (None, total.points):
                change = f"{show_number(total.points)}, not {show_number(total.checked or 0)}"
                self.remark(DIFFERS, f"{total.student}: {change}")
        claims = self.claims_on_students(totals)
        for student in self.matcher.students:
            if own := self.settle(student, claims.get(student, [])):
                self.fill_row(student, own, out_of)
        for line in self.matcher.roster:
            if not any(line.is_about(total.student, total.id) for total in totals):
                self.remark("In the roster, but not in the marks", f"{line.work}: {line.student}")

    def claims_on_students(self, totals: list[Total]) -> dict[Student, list[Total]]:
        claims: dict[Student, list[Total]] = {}
        for total in totals:
            match = self.matcher.match(total.student, total.id)
            for doubt in match.doubts:
                self.remark(doubt.heading, doubt.line)
                self.doubted += doubt.students
            for student in match.students:
                claims.setdefault(student, []).append(total)
        return claims

    def settle(self, student: Student, totals: list[Total]) -> Total | None:
        """Give the one total that is a student's."""
        if not totals:
            if student not in self.doubted:
                self.remark("In the gradebook, but no work found", shown(student))
            return None
        if len(totals) == 1:
            return totals[0]
        own = [total for total in totals if not self.matcher.is_team(total.student, total.id)]
        if len(own) == 1 and own[0].by_hand and own[0].points is not None:
            # The teacher has added a row for one member of a team, who still gets its feedback.
            texts = [total.feedback for total in totals if total.feedback]
            return own[0]._replace(feedback=texts[0]) if len(texts) == 1 else own[0]
        # Teammates may each have handed in the team's work.
        team, *other_teams = {self.matcher.team_of(total.student, total.id) for total in totals}
        if team and not other_teams and len({total.points for total in totals}) == 1:
            return totals[0]
        works = " and ".join(called(total.student, total.id) for total in totals)
        self.remark("Left out, as other work fits the same row", f"{shown(student)}: {works}")
        return None

    # ---- One row ---------------------------------------------------------------------------------

    def fill_row(self, student: Student, total: Total, out_of: float) -> None:
        before, name = self.book.table.rows[student.row], shown(student)
        old = before[self.column.place]
        if total.points is None:
            why = f"{name}: {total.note}" if total.note else name
            return self.remark("Not marked, so left as found", why)
        if student.locked:
            return self.remark("Locked, so left as found", name)
        if old.casefold() in EXCUSED:
            return self.remark("Excused, so left as found", name)
        row, new = list(before), show_number(total.points / out_of * self.maximum, self.decimal)
        if read_number(old) != read_number(new):
            if self.is_mark(old) and not self.replace:
                heading = "A different mark is there, and stays unless you give --replace"
                return self.remark(heading, f"{name}: {old}, not {new}")
            if self.is_mark(old):
                self.remark("An earlier mark is replaced", f"{name}: {old} by {new}")
            row[self.column.place] = new
        place = self.book.comments
        if place is None:
            if total.comment:
                self.remark("Gets no comment, as this export has no column for one", name)
        elif row != before or total.comment or not before[place]:
            row[place] = self.comment(name, before[place], total, out_of)
        if row == before:
            self.unchanged += 1
        else:
            self.rows.append(row)

    def is_mark(self, cell: str) -> bool:
        """Blackboard writes "Needs Grading", in the site's language, where there is none."""
        if self.book.platform == BLACKBOARD:
            return any(map(str.isdigit, cell))
        return cell not in ("", "-")

    def comment(self, name: str, old: str, total: Total, out_of: float) -> str:
        """Give the cell for Moodle's feedback."""
        if not total.feedback and not total.comment:
            if not total.by_hand:
                self.remark("Gets no comment, as the feedback's file was not found", name)
            return old
        new = as_html(explained(total, out_of))
        if new == old:
            return old
        if old and not self.replace:
            self.remark("A comment is there, and stays unless you give --replace", name)
            return old
        if old:
            self.remark("An earlier comment is replaced", name)
        self.has_comments = True
        return new

    def to_bytes(self) -> bytes:
        book, rows = self.book, [list(row) for row in self.rows]
        for row in rows:
            for place in book.names:  # The teacher may look at the upload in Excel.
                row[place] = as_text_cell(row[place])
        kept = {*book.needed, *book.names, self.column.place}
        if book.comments is not None and self.has_comments:
            kept.add(book.comments)
        rows = [[row[place] for place in sorted(kept)] for row in book.head + rows]
        return write_table(book.table._replace(rows=rows), quote_all=book.platform == BLACKBOARD)


def explained(total: Total, out_of: float) -> str:
    """Give the teacher's words and the checker's. If its points do not count, say so."""
    parts = [total.comment] if total.comment else []
    points = f"{show_number(total.points or 0)} of {show_number(out_of)}"
    if total.feedback and f"\nPoints: {points}\n" not in total.feedback:
        parts.insert(0, f"Your teacher gives you {points}.")
        parts.append("Before that, the checker wrote this about the file as it was handed in:")
    return "\n\n".join([*parts, total.feedback])


def as_html(text: str) -> str:
    """Moodle takes a comment for HTML. In ASCII, it is right whatever the export's encoding."""
    # PHP's CSV reader takes \" for an escape, so no quotation mark may be left.
    escaped = html.escape(text.rstrip(), quote=False).replace('"', "&quot;")
    return f"<pre>{escaped.encode('ascii', 'xmlcharrefreplace').decode()}</pre>"
