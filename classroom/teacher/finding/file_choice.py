"""Picks the file that a student means to hand in, and those that go beside it."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

from common.records import Scheme
from teacher.finding.downloads import PYTHON, Item
from teacher.finding.platforms import BRIGHTSPACE, Origin

COPY = r"(?: ?\(\d+\)|[- ]\d\d?|(?: -)? copy(?: \d+)?)*"  # As in "game (1)" and "game - Copy".
HANDOUT = r"(?i)(.*[^a-z])?check\.py"  # The course's checker, which often comes back too.

Part = tuple[Origin, Item]  # One of a student's files or folders at the top of a download.


class Sought(NamedTuple):
    """What is looked for in each student's work."""

    wanted: str  # The name of the file. A Python file of another name will do if there is none.
    task: str = ""  # The name of its folder, where a student hands in several tasks.
    starter: str | None = None  # The text of the file that every student begins with.
    sign: str = ""  # A pattern in the wanted file's text, which counts for more than a name.

    @classmethod
    def by(cls, scheme: Scheme) -> Sought:
        return cls(scheme.wanted, scheme.name, scheme.starter)


class Submission(NamedTuple):
    """One row of the marks."""

    student: str
    label: str = ""  # The chosen file, as the teacher would find it.
    files: dict[str, Path] = {}  # By their paths from the chosen file's folder. Empty if none.
    note: str = ""
    id: str = ""
    late: str = ""  # What is known of that: "late", or "2 days late".
    history: str = ""  # What the teacher should know of other downloads.
    team: str = ""  # The same for those who may rightly hand in the same code.


class File(NamedTuple):
    """One of a student's files, at any depth."""

    label: str  # Its path in the download.
    folder: str  # That of its folder, which is empty for a loose file.
    name: str  # The student's own name for it.
    item: Item
    origin: Origin


def files_of(origin: Origin, item: Item, folder: str = "") -> Iterator[File]:
    """Give every file in one part of a student's work."""
    if item.inside is None:
        yield File(folder + item.name, folder, item.name if folder else origin.file, item, origin)
    for inner in item.inside or []:
        yield from files_of(origin, inner, f"{folder}{item.name}/")


def listing(labels: list[str]) -> str:
    """Name the first few of some files."""
    return ", ".join(labels[:6]) + (f" and {len(labels) - 6} more" if len(labels) > 6 else "")


def lateness(chosen: File, files: list[File]) -> str:
    """Name the late files if the chosen one was on time, as a late screenshot may cost nothing."""
    if chosen.origin.late:
        return "late"
    late = [file.name for file in files if file.origin.late]
    return f"late, but only {listing(late)}" if late else ""


def first_name(name: str) -> str:
    """Undo what editors and uploads add: "shapes (1).py.txt" was written as "shapes.py"."""
    name = re.sub(r"(\.py)+$", ".py", re.sub(PYTHON, ".py", name))
    return re.sub(rf"(?i)(?<=.){COPY}(?=\.\w+$)", "", name)


def is_code(name: str) -> bool:
    """Could a file of this name be a student's work?"""
    return bool(re.search(PYTHON, name)) and not re.fullmatch(HANDOUT, first_name(name))


def imported_by(items: list[Item]) -> set[str]:
    """Give the names of the files that these may import: "shapes.py" for `import shapes`."""
    text = "\n".join(item.text() for item in items)
    lines = re.findall(r"(?m)^[ \t]*(?:from|import) [^#\n]*", text)
    return {f"{word}.py" for word in re.findall(r"\w+", " ".join(lines))}


class Chooser:
    """Chooses for one task. `word` is a pattern for the wanted file's name, less its ending."""

    def __init__(self, sought: Sought) -> None:
        self.wanted, self.task, self.starter, self.sign = sought
        self.word = rf"(?i)(?<![^\W_]){Path(self.wanted).stem}(?![^\W\d_]){COPY}"

    def is_plain(self, name: str) -> bool:
        """Is this the wanted file, or a copy, with no student's name on it?"""
        return first_name(name).lower() == self.wanted

    def is_named(self, name: str) -> bool:
        """Is this a Python file with the wanted word in its name?"""
        is_test = name.lower().startswith("test_")
        return is_code(name) and not is_test and bool(re.search(self.word, name))

    def choose(self, parts: list[Part]) -> Submission:
        """Make one student's submission, or say why there is nothing to mark."""
        first = parts[0][0]
        files = [file for part in parts for file in files_of(*part)]
        late = "late" if any(file.origin.late for file in files) else ""
        row = Submission(first.student, id=first.id, late=late, team=first.team)
        notes = [f"{file.label} {file.item.problem}" for file in files if file.item.problem]
        candidates = self.candidates(files)
        if not candidates:
            others = [file.label for file in files if file.name]  # A receipt has no name.
            nothing = f"no {self.wanted}" + (f", only {listing(others)}" if others else "")
            return row._replace(note="; ".join(notes) or nothing)
        chosen = max(candidates, key=self.rank)
        if any(file.item.problem and is_later(file, chosen) for file in files):
            older = f"not marked, as it is older: {chosen.label}"
            return row._replace(note="; ".join([*notes, older]))
        best = [file for file in candidates if self.rank(file) == self.rank(chosen)]
        if any(file.item.text() != chosen.item.text() for file in best):
            labels = listing([file.label for file in best])
            return row._replace(note=f"cannot tell which file is meant: {labels}")
        notes += self.remarks(chosen, candidates, files)
        laid = self.lay_out(chosen, files)
        late = lateness(chosen, files)
        return row._replace(label=chosen.label, files=laid, note="; ".join(notes), late=late)

    def candidates(self, files: list[File]) -> list[File]:
        """List the files that could be the one. A helper cannot, nor an untouched starting file."""
        readable = [file for file in files if file.item.path]
        code = [file for file in readable if is_code(file.name)]
        other_ending = self.word + r"\.(txt|pyw)"
        code = code or [file for file in readable if re.fullmatch(other_ending, file.name)]
        code = [file for file in code if re.search(self.sign, file.item.text())] or code
        helpers = imported_by([file.item for file in code]) - {self.wanted}
        code = [file for file in code if first_name(file.name) not in helpers] or code
        code = [file for file in code if not file.name.lower().startswith("test_")] or code
        return [file for file in code if file.item.text() != self.starter] or code

    def rank(self, file: File) -> tuple[str, bool, bool, bool, int]:
        """Put the latest attempt first, then the best name, and then the latest upload of that."""
        in_place = self.task in file.label.lower().split("/")[1:]  # As in ada/bag/tetris.py.
        names = self.is_plain(file.name), self.is_named(file.name), in_place
        return (file.origin.attempt, *names, file.origin.upload)

    def remarks(self, chosen: File, candidates: list[File], files: list[File]) -> list[str]:
        """Say what was passed over for the chosen file."""
        notes, when = [], chosen.origin.attempt
        attempts = {file.origin.attempt for file in files}
        rivals = [file for file in candidates if file.origin.attempt == when]
        uploads = [file for file in rivals if self.rank(file)[:-1] == self.rank(chosen)[:-1]]
        if when != max(attempts):
            why = f"as no later one has a {self.wanted}"
            notes.append(f"{len(attempts)} attempts: marked that of {when}, {why}")
        elif len(attempts) > 1:
            notes.append(f"{len(attempts)} attempts: marked the latest, of {when}")
        elif (count := len({file.origin.upload for file in uploads})) > 1:
            notes.append(f"{count} attempts: marked the latest, {chosen.name}")
        text = chosen.item.text()
        others = [file.label for file in rivals if file not in uploads and file.item.text() != text]
        return notes + ([f"not marked: {listing(others)}"] if others else [])

    def lay_out(self, chosen: File, files: list[File]) -> dict[str, Path]:
        """Arrange the files as they were on the student's computer. A later one takes the place."""
        places = [(item.name, item) for item in chosen.item.neighbours]
        for file in sorted(files, key=lambda file: precedence(file, chosen)):
            folder = folder_seen_from(chosen, file)
            if folder is not None:
                places += [(folder + name, file.item) for name in names_for(file, chosen)]
        taken = "", self.wanted, "check.py"
        places = [(name, item) for name, item in places if name.lower() not in taken]
        places.append((self.wanted, chosen.item))
        return {name: item.path for name, item in places if item.path}


def is_later(file: File, chosen: File) -> bool:
    """Is this of a later attempt? Files that go up together also have rising upload numbers."""
    return file.origin.attempt > chosen.origin.attempt


def folder_seen_from(chosen: File, file: File) -> str | None:
    """Give the way from the chosen file's folder down to another file's, if there is one."""
    if not file.folder:
        return ""  # Uploaded by itself, so it belongs beside the chosen one, wherever that is.
    if file.folder.startswith(chosen.folder):
        return file.folder.removeprefix(chosen.folder)
    if file.origin.platform == BRIGHTSPACE and file.folder.count("/") == 1:
        return ""  # Uploaded by itself too: the folder is only that of its attempt.
    return None


def names_for(file: File, chosen: File) -> list[str]:
    """Give the names by which the game may import a file.

    A random.py costs points. One that has been renamed "random 2.py", or was left out of the
    latest attempt, may be the very cure, so it must not come back.
    """
    original = first_name(file.name)
    is_past = file.origin.attempt != chosen.origin.attempt
    if hides_library(original) and (is_past or not file.name.startswith(original)):
        return []
    return [file.name, original]


def precedence(file: File, chosen: File) -> tuple[str, bool, int, bool]:
    """Order the files that may want one name. Of equals, the one that really has it wins."""
    origin, has_it = file.origin, file.name == first_name(file.name)
    return origin.attempt, file.folder == chosen.folder, origin.upload, has_it


def hides_library(name: str) -> bool:
    """Would a file of this name be imported in place of one of Python's own, as random.py is?"""
    library = [folder for folder in sys.path if folder.startswith(sys.base_prefix)]
    module = name.removesuffix(".py")
    return module.isidentifier() and PathFinder.find_spec(module, library) is not None
