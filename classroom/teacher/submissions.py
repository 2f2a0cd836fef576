"""Works out who is in a download, and which file each of them means to hand in.

All it has to go by is names. `word` is the name of the wanted file, less its .py: "game".
"""

from __future__ import annotations

import filecmp
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from teacher.downloads import Item, has_suffix, tidy

COPY = r"(?: ?\(\d+\)|[- ]\d\d?|(?: -)? copy(?: \d+)?)*"  # As in "game (1)" and "game - Copy".
MOODLE = r"_assignsubmission_[a-z]+_?"
CANVAS = r"(?<=\d{4})_\d+$"  # After the student's number, each of their files has its own.
HANDOUT = r"(?i)(.*[^a-z])?check\.py"  # The course's checker, which often comes back too.
FEEDBACK = "-feedback"  # How the name of a folder of ours ends.


class Submission(NamedTuple):
    """One row of the marks."""

    student: str
    label: str = ""  # The chosen file, as the teacher would find it.
    path: Path | None = None  # None if there is nothing to mark.
    note: str = ""


def files_in(items: list[Item], prefix: str = "") -> Iterator[tuple[str, Item]]:
    """Give every file at any depth, with its path."""
    for item in items:
        if item.inside is None:
            yield prefix + item.name, item
        else:
            yield from files_in(item.inside, f"{prefix}{item.name}/")


def is_code(item: Item) -> bool:
    """Could this file be a student's work?"""
    return item.path is not None and not re.fullmatch(HANDOUT, item.name)


def is_handed_in(item: Item) -> bool:
    """Is this something that should have a row, whatever its name?"""
    return item.inside is not None or is_code(item) or bool(item.problem)


def listing(labels: list[str]) -> str:
    """Name the first few of some files."""
    return ", ".join(labels[:6]) + (f" and {len(labels) - 6} more" if len(labels) > 6 else "")


class Finder:
    """Finds the students' work on one task."""

    def __init__(self, task: str, wanted: str) -> None:
        self.task, self.wanted = task, wanted
        self.word = rf"(?i)(?<![^\W_]){Path(wanted).stem}(?![^\W\d_]){COPY}"
        self.passed_over: list[str] = []  # Loose files that seem to be nobody's work.

    # ---- Who ------------------------------------------------------------------------------------

    def is_plain(self, item: Item) -> bool:
        """Is this the wanted file, or a copy, with no student's name on it?"""
        return is_code(item) and bool(re.fullmatch(self.word + r"(\.py)+", item.name))

    def is_named(self, item: Item) -> bool:
        """Is this a Python file with the wanted word in its name?"""
        is_test = item.name.lower().startswith("test_")
        return is_code(item) and not is_test and bool(re.search(self.word, item.name))

    def name_apart(self, item: Item, path: Path, paths: list[Path]) -> str:
        """Name one of the teacher's paths, with as many of its folders as tell it from the rest."""
        others = [it for it in paths if it != path]
        # A lone game.py says nothing, so its folder is taken for the student's.
        count = 2 if self.is_plain(item) and all(it.parent != path.parent for it in others) else 1
        while any(it.parts[-count:] == path.parts[-count:] for it in others):
            count += 1
        return tidy("/".join(path.parts[-count:]))

    def owner(self, item: Item) -> str:
        """Read a student's name from that of a file or folder at the top of a download."""
        name = item.name
        if item.inside is None or has_suffix(name, ".zip"):
            name = re.sub(r"(?i)(\.py)*\.\w+$", "", name)
            words = list(re.finditer(self.word, name))
            if words:
                before, after = name[: words[-1].start()], name[words[-1].end() :]
                name = (before.rstrip(" _-/") + after).strip(" _-") or item.name
        return re.split(MOODLE, name)[0] or name

    def group(self, items: list[Item]) -> dict[str, list[Item]]:
        """Sort the top of a download by student."""
        items = [item for item in items if not item.name.endswith(FEEDBACK)]
        named = {self.owner(it) for it in items if it.inside is not None or self.is_named(it)}
        # Only a name that ends in a number takes in longer ones: ann_lee need not be ann.
        numbered = {re.sub(CANVAS, "", it): it for it in sorted(named) if it[-1:].isdigit()}
        groups: dict[str, list[Item]] = {}
        for item in items:
            # Blackboard adds a .txt whose whole name is the start of the student's own files'.
            stem = item.name.removesuffix(".txt")
            name = stem if stem in named else self.owner(item)
            if item.inside is None and name not in named:
                owners = (owner for key, owner in numbered.items() if name.startswith(key + "_"))
                name = next(owners, name)
            groups.setdefault(name, []).append(item)
        return groups

    def is_class(self, item: Item, alone: bool) -> bool:
        """Does this hold many students' work? If it is all that was given, assume so."""
        inside = self.unwrap(item)[-1].inside
        if inside is None or any(it.name.lower() == self.task for it in inside):
            return False  # A file, or one student's folder for each exercise.
        others = self.group([it for it in inside if not self.is_plain(it)]).values()
        working = sum(any(self.is_named(file) for _, file in files_in(it)) for it in others)
        return working > 1 or (alone and not any(map(self.is_plain, inside)))

    def find(self, given: list[Item]) -> list[Submission]:
        """Find everyone in the paths that the teacher gave. Each is a class, or a student's."""
        alone = len(given) == 1
        classes = [item for item in given if self.is_class(item, alone)]
        if 2 * len(classes) < sum(item.inside is not None for item in given):
            classes = []  # As with class/*, where one student has kept an old/ and a new/.
        found, singles = [], []
        for item in given:
            wrappers = self.unwrap(item)
            if item in classes:
                prefix = "" if alone else f"{self.owner(item)}/"
                members = self.students(wrappers[-1].inside or [])
                found += [it._replace(student=prefix + it.student) for it in members]
            else:  # In a class of one, the student's folder looks like a wrapper.
                singles.append(wrappers[1] if alone and len(wrappers) > 1 else item)
        return sorted(found + self.students(singles), key=lambda it: it.student.casefold())

    def unwrap(self, item: Item) -> list[Item]:
        """List a folder, and those inside it that hold nothing of note but one another."""
        work = [it for it in item.inside or [] if self.counts(it)]
        if len(work) == 1 and work[0].inside is not None:
            return [item, *self.unwrap(work[0])]
        return [item]

    def counts(self, item: Item) -> bool:
        """Is this someone's work, even of the wrong type? An index.html is not."""
        personal = re.search(self.word, item.name) or re.search(r"_\d{3}", item.name)
        return (is_handed_in(item) or bool(personal)) and not item.name.endswith(FEEDBACK)

    def students(self, items: list[Item]) -> list[Submission]:
        """Make a row for each student at the top of a class."""
        found = []
        for name, own in self.group(items).items():
            if not any(map(self.counts, own)):
                self.passed_over += [item.name for item in own]
            elif self.is_plain(own[0]):
                note = "its name does not say whose it is"
                found += [Submission(name, item.name, item.path, note) for item in own]
            else:
                found.append(self.choose(name, own))
        return found

    # ---- Which file -----------------------------------------------------------------------------

    def choose(self, student: str, items: list[Item]) -> Submission:
        """Pick the file that a student means, or say why that cannot be done."""
        files = list(files_in(items))
        problems = [f"{label} {item.problem}" for label, item in files if item.problem]
        code = [(label, item) for label, item in files if is_code(item)]
        best = [it for it in code if self.is_plain(it[1])]
        best = best or [it for it in code if self.is_named(it[1])] or code
        best = [it for it in best if self.task in it[0].lower().split("/")[1:]] or best
        if not best:
            others = f", only {listing([label for label, _ in files])}" if files else ""
            return Submission(student, note="; ".join(problems) or f"no {self.wanted}{others}")
        label, chosen = best[0]
        if not all(same_file(chosen, item) for _, item in best[1:]):
            labels = listing([label for label, _ in best])
            return Submission(student, note=f"cannot tell which file is meant: {labels}")
        unmarked = [label for label, item in code if not same_file(chosen, item)]
        notes = problems + ([f"not marked: {listing(unmarked)}"] if unmarked else [])
        return Submission(student, label, chosen.path, "; ".join(notes))


def same_file(first: Item, second: Item) -> bool:
    """Do two files hold the same bytes? One that cannot be read is like no other."""
    try:
        return first is second or filecmp.cmp(str(first.path), str(second.path), shallow=False)
    except OSError:
        return False
