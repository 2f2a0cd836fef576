"""A class with every kind of mess, as each platform would deliver it, and its gradebooks."""

import csv
import io
import re
from itertools import count
from typing import NamedTuple

from course_checker.stages import change, stage
from handing_in import tarred, zipped
from own_style import with_extra

FINISHED = stage(12) + "\nAUTHOR = 'me'\n"
SHAPES = re.search(r"(?ms)^SHAPES = .*?^\]\n", FINISHED)[0]
DRAW_GAME = re.search(r"(?ms)^def draw_game.*?\n\n\n", FINISHED)[0]
WORK = {
    "finished": {"game.py": FINISHED.replace("\n", "\r\n").encode("utf-8-sig")},
    "week 1": {"game.py": stage(3)},
    "behind": {"game.py": stage(2)},
    "helper": {"game.py": change(FINISHED, SHAPES, "from shapes import SHAPES\n"),
               "shapes.py": SHAPES},
    "typo": {"game.py": change(FINISHED, "def main(", "def main((")},
    "twin": {"game.py": with_extra(stage(11))},
    "below the guard": {"game.py": change(FINISHED, DRAW_GAME, "") + DRAW_GAME},
    "random.py": {"game.py": FINISHED, "random.py": "print('my first program')\n"},
    "pygame": {"game.py": "import pygame\n\npygame.init()\n"},
    "loop": {"game.py": change(FINISHED, "def draw_game() -> None:\n",
                               "def draw_game() -> None:\n    while True: print('again')\n")},
    "model": {"game.py": "# All my own work\n" + stage(12)},
}  # fmt: skip

# From a student's files to what they upload. The last three cannot be marked.
WAYS = {
    "plain": lambda files: files,
    "as text": lambda files: {f"{name}.txt": text for name, text in files.items()},
    "handout": lambda files: {"handout.zip": zipped({**files, "check.py": "", "README.md": ""})},
    "gzip": lambda files: {"work.tar.gz": tarred({f"a/{name}": files[name] for name in files})},
    "xz": lambda files: {"work.tar.xz": tarred(files, "xz")},
    "screenshot": lambda files: {**files, "Screenshot 2026-10-05.png": b"\x89PNG"},
    "again": lambda files: files,
    "late": lambda files: files,
    "rar": lambda files: {"game.rar": b"Rar!"},
    "7z": lambda files: {"work.7z": b"7z"},
    "pdf": lambda files: {"game.pdf": b"%PDF"},
}
READABLE, UNREADABLE = list(WAYS)[:-3], list(WAYS)[-3:]
FIRST_TRY = {"game.py": stage(1)}  # Of a student who hands in again.
FIRST_NAMES = ["Kim", "Zoë", "Ольга", "明", "Mary-Jane", "José Luis", "ليلى", "Bo", "Ann", "Cy"]
LAST_NAMES = ["Lee", "O'Hara", "de la Cruz", "Ng", "Wu", "Oz", "Roy", "Sá", "Li", "Kay", "Fox"]
TITLE = "CS_101 Tetris: a game for the console, week_1"


class Pupil(NamedTuple):
    number: int
    work: str
    way: str

    @property
    def names(self):
        return FIRST_NAMES[self.number % 10], LAST_NAMES[self.number // 10 % 11]

    @property
    def name(self):
        return " ".join(self.names)

    def id(self, platform):
        ids = {"Blackboard": f"s_{self.number}", "Brightspace": f"{self.number}-902", "Google": ""}
        return ids.get(platform, str(4700 + self.number))

    def student(self, platform):
        """Give the name that the row must have. Canvas keeps only the letters of one."""
        squeezed = re.sub(r"\W", "", "".join(reversed(self.names))).lower()
        return squeezed if platform == "Canvas" else self.name

    def attempts(self):
        return [FIRST_TRY] * (self.way == "again") + [WAYS[self.way](WORK[self.work])]


def pupils(size=30):
    kinds = list(WORK)
    ways = UNREADABLE + READABLE * size
    return [Pupil(n, kinds[n % len(kinds)], ways[n]) for n in range(size)]


def numbered(name, mark):
    return name.replace(".py", f"{mark}.py") if name == "game.py" else name


def canvas(pupil, file_ids):
    late = "LATE_" * (pupil.way == "late")
    head = f"{pupil.student('Canvas')}_{late}{pupil.id('Canvas')}"
    for attempt, files in enumerate(pupil.attempts()):
        for name, content in files.items():
            yield f"{head}_{next(file_ids)}_{numbered(name, '-1' * attempt)}", content


def moodle(pupil, _):
    joint = ["/", "_/", "_"][pupil.number % 3]
    for name, content in pupil.attempts()[-1].items():  # Moodle gives only the latest.
        yield f"{pupil.name}_{pupil.id('Moodle')}_assignsubmission_file{joint}{name}", content


def blackboard(pupil, _):
    user = pupil.id("Blackboard")
    for attempt, files in enumerate(pupil.attempts()):
        head = f"{TITLE}_{user}_attempt_2026-10-0{5 + attempt}-21-04-33"
        yield f"{head}.txt", f"Name: {pupil.name} ({user})\nAssignment: {TITLE}\n"
        for name, content in files.items():
            yield f"{head}_{name}", content


def brightspace(pupil, _):
    for attempt, files in enumerate(pupil.attempts()):
        head = f"{pupil.id('Brightspace')} - {pupil.name} - Oct {9 + attempt}, 2026 926 PM"
        for name, content in files.items():
            yield head + ["/", " - "][pupil.number % 2] + name, content


def google(pupil, _):
    for attempt, files in enumerate(pupil.attempts()):
        for name, content in files.items():
            stem, _, ending = numbered(name, " (1)" * attempt).rpartition(".")
            yield f"Your game (File responses)/{stem} - {pupil.name}.{ending}", content


PLATFORMS = {
    "Canvas": canvas, "Moodle": moodle, "Blackboard": blackboard, "Brightspace": brightspace,
    "Google": google,
}  # fmt: skip


def download(platform, everyone):
    file_ids = count(998_000)
    return zipped(dict(file for pupil in everyone for file in PLATFORMS[platform](pupil, file_ids)))


class Export(NamedTuple):
    """A gradebook whose last rows are the students', in order."""

    name: str
    rows: list
    naming: int  # How many of its first columns an upload repeats.
    column: int
    maximum: int
    encoding: str = "utf-8"
    separator: str = ","

    def to_bytes(self):
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator).writerows(self.rows)
        return text.getvalue().encode(self.encoding)

    def read(self, path):
        with open(path, encoding=self.encoding, newline="") as file:
            return list(csv.reader(file, delimiter=self.separator))


def export(platform, everyone):
    """Give a gradebook in which everyone has an earlier mark. Google's class has Canvas's."""
    if platform == "Moodle":
        rows = [
            ["Identifier", "Full name", "Status", "Grade", "Maximum Grade", "Feedback comments"]
        ]
        for pupil in everyone:
            status = "Submitted for grading" + " - 2 days late" * (pupil.way == "late")
            identifier = f"Participant {pupil.id(platform)}"
            rows.append([identifier, pupil.name, status, "0,01", "20,00", ""])
        return Export("Grades.csv", rows, 2, 3, 20, "utf-8-sig")
    if platform == "Blackboard":
        rows = [["Last Name", "First Name", "Username", "Tetris [Total Pts: 3 Score] |12345"]]
        rows += [[*reversed(pupil.names), pupil.id(platform), "0.01"] for pupil in everyone]
        return Export("gc_101.xls", rows, 3, 3, 3, "utf-16", "\t")
    if platform == "Brightspace":
        title = "Tetris Points Grade <Numeric MaxPoints:10>"
        rows = [["OrgDefinedId", "Last Name", "First Name", title, "End-of-Line Indicator"]]
        rows += [[f"#{pupil.number}", *reversed(pupil.names), "0.01", "#"] for pupil in everyone]
        return Export("Grades.csv", rows, 1, 3, 10)
    rows = [
        ["Student", "ID", "SIS Login ID", "Quiz (76)", "Tetris (77)", "Current Score"],
        ["    Points Possible", "", "", "5.00", "10.00", "(read only)"],
    ]
    for pupil in everyone:
        name = ", ".join(reversed(pupil.names))
        rows.append([name, pupil.id("Canvas"), "007", "4.50", "0.01", "90"])
    return Export("Grades.csv", rows, 3, 4, 10)
