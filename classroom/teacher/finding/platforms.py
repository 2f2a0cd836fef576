"""Reads whose a file is from the name that a learning platform gave it.

    Canvas        leekim_LATE_4711_998878_game.py     the user's id, and then the file's
    Moodle        Kim Lee_4711_assignsubmission_file/game.py, or the same with _ for the /
    Blackboard    Week 1_klee3_attempt_2026-10-05-21-04-33_game.py, and a receipt that ends -33.txt
    Brightspace   5123-90210 - Kim Lee - Oct 5, 2026 926 PM/game.py, or with " - " for the /
    Google        game (1) - Kim Lee.py from Forms, and Kim Lee - game.py from Classroom
"""

from __future__ import annotations

import itertools
import os
import re
from collections.abc import Callable
from typing import NamedTuple

from teacher.finding.downloads import PYTHON, Item

CANVAS, MOODLE, GOOGLE = "Canvas", "Moodle", "Google"
BLACKBOARD, BRIGHTSPACE = "Blackboard", "Brightspace"

# While marking is anonymous, Canvas gives no name. Typed text and links get no file's id.
CANVAS_NAME = re.compile(
    r"(?:(?P<student>\S+?)_)??(?P<late>LATE_|late_)?(?P<id>\d+|anon_\w{5})"
    r"_(?:(?P<upload>\d{3,})_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
# A team's folder has the group's name and id. The "Default group" has no id.
MOODLE_NAME = re.compile(
    r"(?P<student>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)"
)
# The word before the time is "attempt", in the site's language.
BLACKBOARD_NAME = re.compile(
    r"(?P<head>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
RECEIPT_HEADING = re.compile(r"[^:\n]+: *(?P<student>.+) \((?P<id>.+)\) *$", re.MULTILINE)
BRIGHTSPACE_ID = r"\d+-\d+"  # It tells namesakes apart, but is not in the gradebook.
BRIGHTSPACE_NAME = re.compile(
    rf"(?P<id>{BRIGHTSPACE_ID}) ?- (?P<student>.+?) - "
    r"(?P<time>(?:(?! - ).)*\b20\d\d\b.+?)(?: - (?P<file>.+))?"
)
# As in "Oct 5, 2026 926 PM" and "5 oktober 2026 2126". The colon is left out.
BRIGHTSPACE_TIME = re.compile(
    r"(?P<date>.+) (?P<year>20\d\d)\D+(?P<hour>\d\d?)\D?(?P<minute>\d\d) ?(?P<half>[AaPp]?)\D*"
)
# How they begin in English, Dutch, German, French, Spanish and Portuguese.
MONTHS = [
    "jan|ene", "f[eé][bv]", "m[aä]r|maa|mrt", "a[pvb]r", "ma[yi]|mei", "jun|juin",
    "jul|juil", "aug|aoû|ago", "se[pt]", "o[cku]t", "nov", "d[eéi][cz]",
]  # fmt: skip
NUMBER = r" ?\((\d+)\)"  # Of a second upload, or of a second file of one name in Drive.


class Origin(NamedTuple):
    """What is known of a file or a folder at the top of a download."""

    student: str
    file: str  # The student's own name for it.
    platform: str = ""
    id: str = ""
    late: bool = False
    attempt: str = ""  # When it was handed in, where the platform keeps attempts apart.
    upload: int = 0  # Elsewhere, higher for a later file of the same name.
    team: str = ""


def read_origins(items: list[Item], word: str) -> list[Origin | None]:
    """Read each name at the top of a download. `word` is a pattern for the wanted file's name."""
    readers: list[Callable[[Item], Origin | None]]
    readers = [Moodle(items).read, Blackboard(items).read, Brightspace(items).read]
    readers += [canvas, Google(items, word).read]
    # A phone's name for a screenshot can pass for a platform's. So the platform that explains
    # most of the work has the first say.
    work = [item for item in items if item.inside is not None or re.search(PYTHON, item.name)]
    readers.sort(key=lambda read: sum(read(item) is None for item in work))
    return [next(filter(None, (read(item) for read in readers)), None) for item in items]


def name_of(item: Item) -> str:
    """Leave out the folders by which the teacher's own paths are told apart."""
    return item.name.rpartition("/")[2]


def common_start(names: list[str]) -> str:
    """Give the letters that all the names begin with."""
    shared = itertools.takewhile(lambda letters: len(set(letters)) == 1, zip(*names))
    return "".join(letters[0] for letters in shared)


class Moodle:
    """Its older versions give each member of a team a copy, named as "Owls-Kim Lee_4711"."""

    def __init__(self, items: list[Item]) -> None:
        matches = [MOODLE_NAME.fullmatch(name_of(item)) for item in items]
        names = {match["student"] for match in matches if match}
        self.members = names if all("-" in name for name in names) else set()

    def team(self, name: str) -> str:
        """A team and a student may both have a hyphen. The team is what another name shares."""
        starts = [common_start([name, other]) for other in self.members - {name}]
        return max(starts, key=len, default="").rpartition("-")[0]

    def read(self, item: Item) -> Origin | None:
        match = MOODLE_NAME.fullmatch(name_of(item))
        if not match:
            return None
        student = match["student"]
        return Origin(student, match["file"], MOODLE, match["id"] or "", team=self.team(student))


def canvas(item: Item) -> Origin | None:
    match = CANVAS_NAME.fullmatch(name_of(item))
    if not match or item.is_folder or not (match["student"] or "anon" in match["id"]):
        return None
    student, upload = match["student"] or match["id"], int(match["upload"] or 0)
    return Origin(student, match["file"], CANVAS, match["id"], bool(match["late"]), upload=upload)


class Blackboard:
    """A name's head is the title and the user's name. Both may hold _, so one name is too few."""

    def __init__(self, items: list[Item]) -> None:
        self.heads: set[str] = set()
        self.users: dict[str, tuple[str, str]] = {}  # By head: the student, and the user's name.
        for item in items:
            if match := BLACKBOARD_NAME.fullmatch(name_of(item)):
                self.heads.add(match["head"])
                if not match["file"]:
                    self.read_receipt(match["head"], item.text())

    def read_receipt(self, head: str, text: str) -> None:
        """A receipt begins "Name: Kim Lee (klee3)"."""
        match = RECEIPT_HEADING.match(text)
        if match and head.endswith("_" + match["id"]):
            self.users[head] = match["student"], match["id"]

    def user(self, head: str) -> tuple[str, str]:
        """With no receipt, take for the title what every head begins with."""
        if head in self.users:
            return self.users[head]
        titles = [other.removesuffix(user) for other, (_, user) in self.users.items()]
        title = common_start([*self.heads, *titles]).rpartition("_")[0]
        user = head[len(title) + 1 :] if title else head.rpartition("_")[2]
        return user, user

    def read(self, item: Item) -> Origin | None:
        match = BLACKBOARD_NAME.fullmatch(name_of(item))
        if not match:
            return None
        student, user = self.user(match["head"])
        time = "{}-{}-{} {}:{}:{}".format(*match["time"].split("-"))
        return Origin(student, match["file"] or "", BLACKBOARD, user, attempt=time)


class Brightspace:
    """A name holds the time of its attempt, in the teacher's language."""

    def __init__(self, items: list[Item]) -> None:
        matches = [BRIGHTSPACE_NAME.fullmatch(name_of(item)) for item in items]
        # If only some times could be read, an older attempt might pass for the latest.
        self.has_times = all(read_time(match["time"]) for match in matches if match)

    def read(self, item: Item) -> Origin | None:
        match = BRIGHTSPACE_NAME.fullmatch(name_of(item))
        if not match:
            return None
        time = read_time(match["time"]) if self.has_times else ""
        return Origin(match["student"], match["file"] or "", BRIGHTSPACE, match["id"], attempt=time)


def read_time(text: str) -> str:
    """Turn "Oct 5, 2026 926 PM" into "2026-10-05 21:26", which can be sorted. Or give ""."""
    time = BRIGHTSPACE_TIME.fullmatch(text)
    if not time:
        return ""
    date = time["date"].lower()
    days = re.findall(r"\d+", date)
    months = [n for n, start in enumerate(MONTHS, start=1) if re.search(rf"\b({start})", date)]
    if len(days) != 1 or len(months) != 1:
        return ""
    hour = int(time["hour"])
    if time["half"]:
        hour = hour % 12 + (12 if time["half"] in "Pp" else 0)
    return f"{time['year']}-{months[0]:02}-{int(days[0]):02} {hour:02}:{time['minute']}"


class Google:
    """The student stands at one end of a name. The files with the wanted word show which."""

    def __init__(self, items: list[Item], word: str) -> None:
        self.word = word
        names = [parts for item in items if (parts := self.split(item))]
        self.behind = {self.student(parts[-1]) for parts in names if self.is_wanted(parts[0])}
        self.in_front = {parts[0] for parts in names if self.is_wanted(parts[-1])}
        # One "Week 1 - sheet.pdf" among other names is no reason to think of Google.
        self.in_use = bool(self.behind or self.in_front) or len(names) > max(1, len(items) / 2)

    def is_wanted(self, part: str) -> bool:
        return bool(re.search(self.word, part))

    @staticmethod
    def student(part: str) -> str:
        return re.sub(NUMBER + r"|\.py$|\.tar$", "", part).strip()

    def split(self, item: Item) -> list[str]:
        """Give the parts of a name, less its ending, if it has several and one is a student."""
        parts = os.path.splitext(name_of(item))[0].split(" - ")
        is_copy = len(parts) == 2 and self.student(parts[-1]).lower() == "copy"
        return [] if item.is_folder or len(parts) < 2 or is_copy else parts

    def is_in_front(self, parts: list[str]) -> bool:
        if self.is_wanted(parts[0]) or self.student(parts[-1]) in self.behind:
            return False
        return parts[0] in self.in_front or len(self.in_front) > len(self.behind)

    def read(self, item: Item) -> Origin | None:
        parts = self.split(item)
        if not parts or not self.in_use:
            return None
        upload = sum(map(int, re.findall(NUMBER, name_of(item))))
        ending = os.path.splitext(name_of(item))[1]
        if self.is_in_front(parts):
            return Origin(parts[0], " - ".join(parts[1:]) + ending, GOOGLE, upload=upload)
        ending = "".join(re.findall(r"\.py$|\.tar$", parts[-1])) + ending  # As in "Lee.py.txt".
        file = " - ".join(parts[:-1]) + ending
        return Origin(self.student(parts[-1]), file, GOOGLE, upload=upload)
