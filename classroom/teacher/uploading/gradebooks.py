"""Understands a gradebook that Canvas, Moodle, Blackboard or Brightspace has exported.

Moodle and Blackboard translate their headings, so a column is also known by its place or content.
"""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from common.commands import Refusal
from teacher.csv_files import Rows, Table, read_number, read_tables
from teacher.finding.platforms import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE


class Student(NamedTuple):
    """One row that is a student's."""

    row: int
    name: str
    ids: tuple[str, ...]  # The first is the one that the platform puts into the names of files.
    group: str = ""
    maybe_groups: tuple[str, ...] = ()  # Cells that stand where Moodle would put the group.
    late: str = ""  # As Moodle words it: "2 days late".
    locked: bool = False


class Column(NamedTuple):
    """One that holds marks."""

    place: int
    title: str
    maximum: str  # As it is written.
    in_points: bool = True
    assignment: str = ""  # Where the title does not name it: Moodle's is always "Grade".

    @property
    def shown(self) -> str:
        return f"{self.assignment}: {self.title}" if self.assignment else self.title


class Gradebook(NamedTuple):
    """What an export holds. A column's place is counted from 0."""

    platform: str
    table: Table
    head: Rows  # The rows that an upload must begin with.
    students: list[Student]
    columns: list[Column]
    needed: list[int]  # The places that the platform needs, to know whose a mark is.
    names: list[int]  # Those that tell a person whose it is.
    comments: int | None = None
    advice: str = ""  # What the teacher must know to import the upload.


def places_of(heading: list[str], *titles: str) -> list[int]:
    """Find those of the titles that are there, in the order given."""
    lower = [title.casefold() for title in heading]
    return [lower.index(title.casefold()) for title in titles if title.casefold() in lower]


def first_row_with(rows: Rows, pattern: str) -> int | None:
    """Find a row by one of its cells. A person may have typed a title above the heading."""
    for number, row in enumerate(rows):
        if any(re.fullmatch(pattern, cell, re.IGNORECASE) for cell in row):
            return number
    return None


def students_in(rows: Rows, top: int, names: list[int], ids: list[int]) -> list[Student]:
    """Read the rows below the heading that have an id."""
    students = []
    for number, row in enumerate(rows[top + 1 :], start=top + 1):
        own_ids = tuple(row[place] for place in ids if row[place].strip("#"))
        if own_ids:
            name = " ".join(row[place] for place in names).strip()
            students.append(Student(number, name, own_ids))
    return students


# ---- Canvas --------------------------------------------------------------------------------------

# Canvas drops a column with such words anywhere in its title, as one of its own sums.
CANVAS_SUM = r"(Current|Final|Override) (Score|Points|Grade|Status)"


def canvas(table: Table) -> Gradebook | None:
    """Below the heading, one row has the maxima. An upload must have the column Section."""
    rows = table.rows
    top, points = first_row_with(rows, "ID"), first_row_with(rows, "Points Possible")
    if top is None or points is None:
        return None
    heading, maxima = rows[top], rows[points]
    names = places_of(heading, "Student", "LastName", "FirstName")
    ids = places_of(heading, "ID", "SIS User ID", "SIS Login ID", "Integration ID")
    needed = ids + places_of(heading, "Root Account", "Section")
    columns = [Column(place, heading[place], most) for place, most in enumerate(maxima)]
    # It finds an assignment by the number in brackets, so the words are ours to change.
    titles = [re.sub(CANVAS_SUM, r"\1-\2", title) for title in heading]
    head = [titles, [f"    {maxima[0]}", *maxima[1:]]]
    students = students_in(rows, top, names, ids)
    return Gradebook(CANVAS, table, head, students, columns, needed, names)


# ---- Blackboard ----------------------------------------------------------------------------------

# As in "Week 1 [Total Pts: 3 Score] |12345". A column that is a sum has "up to 3" instead.
BLACKBOARD_TITLE = r".*\[(?P<label>[^\[\]]*): *(?P<most>\d[\d.,]*) *(?P<kind>[^\[\]]*)\] *(\|\d+)?"
PERCENT_OR_LETTER = r"(?i)%|p(er|ro|our|or)[cz]ent|let+(er|r[ea])|buchstabe"


def blackboard(table: Table) -> Gradebook | None:
    """A heading holds its column's maximum. The user's name is the third column."""
    top = first_row_with(table.rows, BLACKBOARD_TITLE)
    if top is None:
        return None
    heading = table.rows[top]
    matches = [re.fullmatch(BLACKBOARD_TITLE, title) for title in heading]
    columns = [blackboard_column(place, match) for place, match in enumerate(matches) if match]
    if places_of(heading, "Username"):
        names = places_of(heading, "First Name", "Last Name")
        ids = places_of(heading, "Username", "Student ID")
    elif columns[0].place > 2 and "|" in columns[0].title:
        names, ids = [1, 0], [2]
    else:
        return None
    students = students_in(table.rows, top, names, ids)
    return Gradebook(BLACKBOARD, table, [heading], students, columns, ids, names)


def blackboard_column(place: int, title: re.Match[str]) -> Column:
    """In English any kind but Score is refused, since a school can add kinds of its own."""
    most = re.sub(r"[.,](?=\d{3}\b)", "", title["most"])  # 1,000 is a thousand.
    if title["label"] == "Total Pts":
        return Column(place, title.string, most, title["kind"] in ("Score", ""))
    return Column(place, title.string, most, not re.search(PERCENT_OR_LETTER, title["kind"]))


# ---- Brightspace ---------------------------------------------------------------------------------

# As in "Week 1 Points Grade <Numeric MaxPoints:10 Weight:5>".
BRIGHTSPACE_TITLE = re.compile(
    r"(?P<item>.*) (?P<value>\w+ \w+) <(?P<kind>\w+) MaxPoints:(?P<most>[\d.,]+).*>"
)


def brightspace(table: Table) -> Gradebook | None:
    """Its manual says to leave the names out of an upload, and to end each line with a #."""
    top = first_row_with(table.rows, "End-of-Line Indicator")
    if top is None:
        return None
    heading = table.rows[top]
    ids = places_of(heading, "OrgDefinedId", "Org Defined ID", "Username")
    if not ids:
        return None
    names = places_of(heading, "First Name", "Last Name")
    students = students_in(table.rows, top, names, ids + places_of(heading, "Email"))
    needed = ids + places_of(heading, "End-of-Line Indicator")
    advice = "" if names else "The export has no names: tick Last Name and First Name to get them."
    columns = brightspace_columns(heading)
    return Gradebook(BRIGHTSPACE, table, [heading], students, columns, needed, [], advice=advice)


def brightspace_columns(heading: list[str]) -> list[Column]:
    """An item may be exported as points, weighted and as a symbol. Take its points, if any."""
    columns: dict[str, Column] = {}
    for place, title in enumerate(heading):
        if match := BRIGHTSPACE_TITLE.fullmatch(title):
            in_points = match["value"] == "Points Grade" and match["kind"] == "Numeric"
            if in_points or match["item"] not in columns:
                columns[match["item"]] = Column(place, title, match["most"], in_points)
    return list(columns.values())


# ---- Moodle --------------------------------------------------------------------------------------

PARTICIPANT = re.compile(r"(?P<word>\D{2,}?) ?(?P<id>\d+)")
NO = re.compile(
    r"(?i)no|non|nein|ne|nee|nej|nei|nie|não|nem|nu|ei|ez|hayır|không|tidak"
    r"|нет|не|ні|όχι|לא|لا|نہیں|否|いいえ|아니오|아니요"
)
TICK_THE_BOX = (
    'When you upload it, tick the box that in English reads "Allow updating records that have '
    'been modified more recently in Moodle than in the spreadsheet". Moodle cannot read its own '
    "dates in other languages, and would pass over students. The box lets an upload replace newer "
    "marks, so make it from a fresh worksheet."
)


def moodle(table: Table) -> Gradebook | None:
    """An upload must have the columns Identifier, Grade and "Last modified (grade)"."""
    full = [number for number, row in enumerate(table.rows) if sum(map(bool, row)) >= 3]
    if len(full) < 2:
        return None
    heading = table.rows[full[0]]
    (key,) = places_of(heading, "Identifier") or [0]
    numbers = [number for number in full[1:] if PARTICIPANT.fullmatch(table.rows[number][key])]
    rows = [table.rows[number] for number in numbers]
    column = moodle_column(heading, rows) if rows else None
    if not column:
        return None
    names = places_of(heading, "Full name")
    if not names and column.place > key + 1 and heading[key + 1] != "Status":
        names = [key + 1]  # While marking is anonymous, there is no such column.
    students = [
        participant(student, heading, table.rows[student.row], column)
        for student in students_in(table.rows, full[0], names, [key])
        if student.row in numbers
    ]
    modified, comments = moodle_last_columns(heading)
    advice = "" if heading[key].casefold() == "identifier" else TICK_THE_BOX
    needed = [key, *modified]
    return Gradebook(MOODLE, table, [heading], students, [column], needed, names, comments, advice)


def moodle_column(heading: list[str], rows: Rows) -> Column | None:
    """Find the grade, if this is a worksheet at all.

    In any language it is a blank or a number. Then come the maximum, a yes or no for whether
    the grade can be changed, and a heading like "Last modified (grade)".
    """
    english = places_of(heading, "Identifier", "Grade", "Maximum Grade", "Scale")
    if len(english) == 3:
        _, grade, most = english
        if heading[most] == "Scale":
            return Column(grade, heading[grade], "1", in_points=False)
        return Column(grade, heading[grade], rows[0][most])
    values = [{row[place] for row in rows} for place in range(len(heading))]
    for place in range(2, last_in_brackets(heading) - 2):
        grades, maxima = values[place] - {""}, values[place + 1]
        is_grade = all(read_number(grade) is not None for grade in grades)
        is_maximum = len(maxima) == 1 and read_number(min(maxima))
        if is_grade and is_maximum and any(map(is_yes_or_no, values[place + 2 : place + 4])):
            return Column(place, heading[place], min(maxima))
    return None


def is_yes_or_no(values: set[str]) -> bool:
    return len(values) <= 2 and all(re.fullmatch(r"[^\d\s-]+", value) for value in values)


def last_in_brackets(heading: list[str]) -> int:
    """The Lithuanian headings end in a tag of HTML."""
    endings = ")", "）", ")</p>"
    places = [place for place, title in enumerate(heading) if title.endswith(endings)]
    return max(places, default=0)


def moodle_last_columns(heading: list[str]) -> tuple[list[int], int | None]:
    """Find "Last modified (grade)", and the comments, which follow it if they are switched on."""
    if places_of(heading, "Identifier"):
        comments = places_of(heading, "Feedback comments")
        return places_of(heading, "Last modified (grade)"), comments[0] if comments else None
    modified = last_in_brackets(heading)
    return [modified], modified + 1 if any(heading[modified + 1 :]) else None


def participant(student: Student, heading: list[str], row: list[str], grade: Column) -> Student:
    """Add what only Moodle tells of a student."""
    number = re.sub(r"\D", "", student.ids[0])
    emails = [cell for cell in row[: grade.place] if "@" in cell]
    groups = [row[place] for place in places_of(heading, "Group")]
    statuses = [part for place in places_of(heading, "Status") for part in row[place].split(" - ")]
    # Where marking has stages, the stage stands between the maximum and the yes or no.
    changeable = places_of(heading, "Grade can be changed") or [grade.place + 2, grade.place + 3]
    return student._replace(
        ids=(number, *student.ids, *emails),
        group=groups[0] if groups else "",
        maybe_groups=() if groups else tuple(row[place] for place in group_places(heading, grade)),
        late=", ".join(part for part in statuses if re.search(r"\blate\b", part)),
        locked=any(NO.fullmatch(cell) for at, cell in enumerate(row) if at in changeable),
    )


def group_places(heading: list[str], grade: Column) -> range:
    """In any language, a group follows the status. Then comes the grade, or first the marker."""
    (status,) = places_of(heading, "Status") or [1]  # No status stands further left than that.
    return range(max(status + 1, grade.place - 2), grade.place)


def moodle_assignment(path: Path) -> str:
    """Moodle names a worksheet "Grades-CS101-Tetris week 2-55.csv". Leave out that last number."""
    return re.sub(r"(-.*?)-+\d+( ?\(\d+\))?$", r"\1", path.stem)


# ---- Any of them ---------------------------------------------------------------------------------


def read_gradebook(path: Path) -> Gradebook:
    """Read an export, whichever platform made it and whatever parts its cells."""
    tables = read_tables(path)
    for platform in canvas, brightspace, blackboard, moodle:
        for table in tables:
            book = platform(table)
            if book and book.students:
                return book._replace(columns=columns_to_fill(path, book))
    raise Refusal(
        f"{path} is not a gradebook with students from Canvas, Blackboard or Brightspace, "
        "nor Moodle's grading worksheet"
    )


def columns_to_fill(path: Path, book: Gradebook) -> list[Column]:
    """Keep the columns that have a maximum."""
    assignment = moodle_assignment(path) if book.platform == MOODLE else ""
    columns = [column for column in book.columns if read_number(column.maximum)]
    return [column._replace(assignment=assignment) for column in columns]
