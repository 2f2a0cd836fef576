"""Works out which students of a gradebook a piece of work belongs to. It never guesses."""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

from common.commands import Refusal
from teacher.csv_files import read_records
from teacher.finding.platforms import BRIGHTSPACE_ID
from teacher.uploading.gradebooks import Student

NOT_FOUND = "Handed in, but not in the gradebook"
SEVERAL_ROWS = "Left out, as more than one row fits"
OTHER_NAME = "Left out, as the id fits and the name does not"


class Doubt(NamedTuple):
    """What the teacher is told about work that is left out."""

    heading: str
    line: str
    students: list[Student] = []  # Whose it may be.


class Match(NamedTuple):
    """Whose some work is."""

    students: list[Student]
    doubts: list[Doubt] = []


class Line(NamedTuple):
    """One of a roster's."""

    work: str  # A name from the marks.
    student: str  # An id or a name in the gradebook.

    def is_about(self, name: str, id: str) -> bool:
        """Two who share a name are told apart as the lists show them: "Kim Lee (4711)"."""
        return plain(self.work) in (plain(name), plain(called(name, id)))


def read_roster(path: Path | None) -> list[Line]:
    lines = []
    for record in read_records(path, ["work", "student"]) if path else []:
        if not record.get("work") or not record.get("student"):
            raise Refusal(f"{record.place} needs both a work and a student")
        lines.append(Line(record.get("work"), record.get("student")))
    return list(dict.fromkeys(lines))


# ---- Names and ids -------------------------------------------------------------------------------


def called(name: str, id: str) -> str:
    return f"{name} ({id})" if name and id and id != name else name or id


def shown(student: Student) -> str:
    return called(student.name, student.ids[0])


@cache  # Each name is compared with every other.
def plain(text: str) -> str:
    """Leave out differences that a reader would not notice."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


@cache
def plain_id(id: str) -> str:
    """Leave out Brightspace's #, and what a spreadsheet does to a number: 007 is 7, and 7.0."""
    id = plain(id).removeprefix("#")
    number = re.fullmatch(r"0*(\d+)(?:[.,]0+)?", id)
    return number[1] if number else id


@cache
def words_of(name: str) -> tuple[str, ...]:
    """Spell a name so that "Zoë O'Hara" and "zoe_ohara" are the same."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return tuple(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f'’]", "", letters)))


def squeezed(name: str) -> str:
    return "".join(words_of(name))


def is_same_name(name: str, other: str) -> bool:
    return bool(words_of(name)) and sorted(words_of(name)) == sorted(words_of(other))


def has_id(student: Student, id: str) -> bool:
    return plain_id(id) in map(plain_id, student.ids)


def name_fits(name: str, student: Student) -> bool:
    """Could this be the name of the student whose id it came with?

    A middle name may be missing, and Canvas writes "leekim". A shared first name is not enough.
    """
    if not student.group and (has_id(student, name) or not student.name):
        return True  # There are no names to compare, and no team that could be meant.
    # Moodle may write "Participant" for the name, and its older versions put the group in front.
    own = squeezed(name).removeprefix(squeezed(student.group)) or squeezed(name)
    if own == squeezed(student.name) or own + student.ids[0] in map(squeezed, student.ids[1:]):
        return True
    words = words_of(student.name)
    if len(words) < 2:
        return False
    is_made_of_them = re.fullmatch(f"({'|'.join(words)}){{2,}}", squeezed(name))
    return bool(is_made_of_them) or set(words) <= set(words_of(name))


def lost_letters_fit(name: str, other: str) -> bool:
    """Excel's plain CSV has a ? for each letter that its code page lacks. Is that all?"""
    return "?" in name + other and masked(name) == masked(other)


def masked(name: str) -> list[str]:
    letters = [letter if letter.isascii() else "?" for letter in name]
    return sorted(letter.lower() for letter in letters if letter.isalnum() or letter == "?")


# ---- Rows ----------------------------------------------------------------------------------------


class Matcher:
    """The roster has the first say, then Moodle's groups, then the id, and last the name."""

    def __init__(self, students: list[Student], roster: list[Line], works: list[str]) -> None:
        """`works` are the names of all that was handed in."""
        self.students, self.roster = students, roster
        self.students = self.with_groups(works)

    def with_groups(self, works: list[str]) -> list[Student]:
        """Find Moodle's groups under a heading in any language: they are what names the work.

        Where there are no groups, a status or a marker stands in their place.
        """
        columns = list(zip(*(student.maybe_groups for student in self.students)))
        teams = [work for work in works if columns and not self.known_as(work)]
        for cells in reversed(columns):
            if any(is_groups_work(team, cell) for cell in set(cells) for team in teams):
                return [student._replace(group=cell) for student, cell in zip(self.students, cells)]
        return self.students

    def match(self, name: str, id: str) -> Match:
        """Find the students of the work that has this name and id in the marks."""
        work = called(name, id)
        if lines := [line for line in self.roster if line.is_about(name, id)]:
            return self.by_roster(lines)
        if members := self.members_of(name):
            return Match(members)
        if id and not re.fullmatch(BRIGHTSPACE_ID, id):
            return self.by_id(name, id)
        return only(self.known_as(name.rpartition("/")[2]), work)  # Less the teacher's folders.

    def by_roster(self, lines: list[Line]) -> Match:
        matches = [only(self.known_as(student), f"{student} ({work})") for work, student in lines]
        students = [student for match in matches for student in match.students]
        doubts = [doubt for match in matches for doubt in match.doubts]
        return Match(list(dict.fromkeys(students)), doubts)

    def members_of(self, name: str) -> list[Student]:
        """Find a group of Moodle's by the name of its folder, unless two would have that name."""
        groups = {student.group for student in self.students if student.group}
        fitting = [group for group in groups if folder_name(group) == folder_name(name)]
        return [student for student in self.students if [student.group] == fitting]

    def by_id(self, name: str, id: str) -> Match:
        """A number may be a group's, or from another assignment. So the name must agree."""
        work = called(name, id)
        rows = [student for student in self.students if plain_id(student.ids[0]) == plain_id(id)]
        match = only(rows or [student for student in self.students if has_id(student, id)], work)
        for student in match.students:
            if not name_fits(name, student) and not lost_letters_fit(name, student.name):
                line = f"{work}: the gradebook has {shown(student)}"
                return Match([], [Doubt(OTHER_NAME, line, [student])])
        return match

    def known_as(self, text: str) -> list[Student]:
        """Find students by an id, by a whole name in any order, or as the lists show them."""
        return [
            student
            for student in self.students
            if has_id(student, text)
            or is_same_name(text, student.name)
            or plain(text) == plain(shown(student))
        ]

    def is_team(self, name: str, id: str) -> bool:
        """Is this a name that stands for others, by the roster or as a group of Moodle's?"""
        return any(line.is_about(name, id) for line in self.roster) or bool(self.members_of(name))

    def team_of(self, name: str, id: str) -> str:
        """Give a text that teammates share, or "" for one who is not known to have any."""
        members = [plain(line.student) for line in self.roster if line.is_about(name, id)]
        if len(members) > 1:
            return ", ".join(sorted(members))
        students = self.match(name, id).students
        return students[0].group if students else ""


@cache
def folder_name(group: str) -> str:
    """Moodle spells & as in HTML, and then drops the signs that a file's name cannot hold."""
    name = re.sub(r"""amp;|[&<>"`|':\\/]""", "", group)
    return plain(re.sub(r"[_*?]", " ", name))


def is_groups_work(name: str, group: str) -> bool:
    """Older versions of Moodle put the group in front of a member: "Owls-Kim Lee"."""
    return bool(group) and f"{folder_name(name)}-".startswith(f"{folder_name(group)}-")


def only(students: list[Student], work: str) -> Match:
    """Accept one student, and doubt any other number of them."""
    if len(students) == 1:
        return Match(students)
    if not students:
        return Match([], [Doubt(NOT_FOUND, work)])
    line = f"{work}: {' or '.join(map(shown, students))}"
    return Match([], [Doubt(SEVERAL_ROWS, line, students)])
