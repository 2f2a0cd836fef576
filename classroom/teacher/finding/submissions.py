"""Works out who is in a download. All it has to go by is names."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import NamedTuple

from common.commands import Refusal
from common.printing import one_line, remark
from common.records import Scheme
from teacher.finding.downloads import Item, Reader, tidy
from teacher.finding.file_choice import (
    Chooser,
    Part,
    Sought,
    Submission,
    files_of,
    first_name,
    imported_by,
    is_code,
    listing,
)
from teacher.finding.platforms import Origin, read_origins

FEEDBACK, WORK = "-feedback", "-work"  # How the names of our own folders end.
QUESTION = "(File responses)"  # How that of Google Forms' folder for one question does.
SHEETS = (".csv", ".xls", ".xlsx")  # The teacher's own, whatever numbers their names hold.
DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".ipynb")  # Work of the wrong type.


class Download(NamedTuple):
    """Students' work that the teacher fetched at one time."""

    name: str
    parts: list[Part]


def find_submissions(sought: Sought, paths: list[str], workplace: Path) -> list[Submission]:
    """Read the downloads, and refuse if they hold nothing to mark."""
    for path in paths:
        if not os.path.exists(path):
            raise Refusal(f"there is no file or folder {path}")
    reader, finder = Reader(workplace), Finder(sought)
    places = list(dict.fromkeys(Path(os.path.abspath(path)) for path in paths))
    names = [place.name for place in places]
    places = [place for place in places if not is_ours(place.name, names)]
    given = [finder.read(reader, place) for place in places]
    for place, item in zip(places, given):
        item.name = finder.name_apart(item, place, places)
    if len(given) == 1 and given[0].problem:
        raise Refusal(f"{paths[0]} {given[0].problem}")
    submissions = finder.find(given, places)
    if finder.passed_over:
        remark(one_line(f"Passed over, as nobody's work: {listing(finder.passed_over)}"))
    if not submissions:
        raise Refusal(f"found no student in {listing(paths)}: give folders, zips or .py files")
    return submissions


def find_one(scheme: Scheme, path: Path, workplace: Path) -> Submission:
    """Read a folder or a file that is known to be one student's."""
    finder = Finder(Sought.by(scheme))
    item = finder.read(Reader(workplace), path.absolute())
    return finder.chooser.choose([(Origin(item.name, item.name), item)])


class Finder:
    """Finds the students' work on one task."""

    def __init__(self, sought: Sought) -> None:
        self.chooser = Chooser(sought)
        self.passed_over: list[str] = []  # Loose files that seem to be nobody's work.

    def is_plain(self, item: Item) -> bool:
        return item.inside is None and self.chooser.is_plain(item.name)

    def read(self, reader: Reader, path: Path) -> Item:
        """Read one of the teacher's paths. A lone game.py needs the modules that lie beside it."""
        item = reader.read(path)
        if self.is_plain(item):
            item.neighbours = [reader.read(module) for module in path.parent.glob("*.py")]
        return item

    def name_apart(self, item: Item, path: Path, paths: list[Path]) -> str:
        """Name one of the teacher's paths, with as many of its folders as tell it from the rest."""
        others = [other for other in paths if other != path]
        # A lone game.py says nothing, so its folder is taken for the student's.
        has_own_folder = all(other.parent != path.parent for other in others)
        count = 2 if self.is_plain(item) and has_own_folder else 1
        while any(other.parts[-count:] == path.parts[-count:] for other in others):
            count += 1
        return tidy("/".join(path.parts[-count:]))

    # ---- A class, or one student? ----------------------------------------------------------------

    def find(self, given: list[Item], places: list[Path]) -> list[Submission]:
        """Find everyone in the paths that the teacher gave. A later download of a student wins."""
        found: dict[tuple[str, str], list[Submission]] = {}
        for download in self.downloads(given, places):
            for who, parts in group(download.parts).items():
                earlier, rows = found.get(who, []), self.rows(parts)
                if not rows or self.is_plain(parts[0][1]):
                    rows += earlier  # Nothing says that two of a bare game.py are one student's.
                elif earlier:
                    rows = [later_of(earlier[0], rows[0], parts, download.name)]
                found[who] = rows
        everyone = [row for rows in found.values() for row in rows]
        return sorted(everyone, key=lambda row: (row.student.casefold(), row.id))

    def downloads(self, given: list[Item], places: list[Path]) -> list[Download]:
        """Each path is a class or a student's. Those of class/* are one download together."""
        classes = self.classes(given)
        known = {origin.student for item in classes for origin, _ in self.parts_in(item)}
        alone = len(given) == 1
        singles = [self.single(item, alone, known) for item in given if item not in classes]
        parts, downloads = iter(self.attribute(singles)), []
        for item, place in zip(given, places):
            if item in classes:
                downloads.append(Download(item.name, self.parts_in(item)))
                continue
            origin, own = next(parts)
            name = f"{place.parent.name}/" if own is item else item.name
            if not downloads or downloads[-1].name != name:
                downloads.append(Download(name, []))
            downloads[-1].parts.append((origin, own))
        return downloads

    def classes(self, given: list[Item]) -> list[Item]:
        """Pick the paths that hold a class, or one loose file of a student who is in one."""
        classes = [item for item in given if self.is_class(item, len(given) == 1)]
        if 2 * len(classes) < sum(item.inside is not None for item in given):
            # As with class/*, where one student has kept an old/ and a new/.
            classes = [item for item in classes if self.with_id(self.members(item))]
        known = {origin.student for item in classes for origin, _ in self.parts_in(item)}
        return [item for item in given if item in classes or self.is_late_work(item, known)]

    def is_late_work(self, item: Item, known: set[str]) -> bool:
        parts = [part for part in self.parts_in(item) if self.counts(part[1])]
        is_known = [origin.student in known and not self.is_plain(own) for origin, own in parts]
        return bool(parts) and all(is_known) and not self.with_id(self.unwrap(item))

    def parts_in(self, item: Item) -> list[Part]:
        return self.attribute(self.members(item))

    def is_class(self, item: Item, alone: bool) -> bool:
        """Does this hold many students' work? If it is all that was given, assume so."""
        inside = self.members(item)
        if item.inside is None or self.chooser.task in [member.name.lower() for member in inside]:
            return False  # A file, or one student's folder for each exercise.
        others = self.attribute([member for member in inside if not self.is_plain(member)])
        if sum(map(self.has_work, group(others).values())) > 1:
            return True
        if any(map(self.is_plain, inside)) or self.with_id(self.unwrap(item)):
            return False
        return alone or bool(self.with_id(inside))

    def has_work(self, parts: list[Part]) -> bool:
        return any(self.chooser.is_named(file.name) for part in parts for file in files_of(*part))

    def with_id(self, items: list[Item]) -> list[Item]:
        """Keep those that a platform has named for a student."""
        origins = read_origins(items, self.chooser.word)
        return [item for item, origin in zip(items, origins) if origin and origin.id]

    def single(self, item: Item, alone: bool, known: set[str]) -> Item:
        """Give what bears one student's name. In a class of one, that looks like a wrapper."""
        wrappers = self.unwrap(item)
        named = [wrapper for wrapper in wrappers[1:] if alone or self.owner(wrapper) in known]
        return [*self.with_id(wrappers), *named, item][0]

    def members(self, item: Item) -> list[Item]:
        """List the top of a class."""
        members = []
        for member in without_ours(self.unwrap(item)[-1].inside or []):
            is_question = member.is_folder and member.name.endswith(QUESTION)
            members += self.members(member) if is_question else [member]
        return members

    def unwrap(self, item: Item) -> list[Item]:
        """List a folder, and those inside it that hold nothing of note but one another."""
        work = [inner for inner in without_ours(item.inside or []) if self.counts(inner)]
        if len(work) == 1 and work[0].inside is not None:
            return [item, *self.unwrap(work[0])]
        return [item]

    def counts(self, item: Item) -> bool:
        """Is this someone's work, even of the wrong type? An index.html is not."""
        if item.name.lower().endswith(SHEETS):
            return False
        personal = re.search(self.chooser.word + r"|_\d{3}|_assignsubmission_| - ", item.name)
        return item.inside is not None or is_code(item.name) or bool(item.problem or personal)

    # ---- Who -------------------------------------------------------------------------------------

    def attribute(self, items: list[Item]) -> list[Part]:
        """Say whose each thing at the top of a class is."""
        origins = read_origins(items, self.chooser.word)
        rest = [item for item, origin in zip(items, origins) if not origin]
        is_named = self.chooser.is_named
        named = [item for item in rest if item.inside is not None or is_named(item.name)]
        owners = {self.owner(item): item for item in named}
        return [(origin or self.guess(item, owners), item) for item, origin in zip(items, origins)]

    def owner(self, item: Item) -> str:
        """Read a student's name from one that no platform made: ann, for ann_game.py."""
        if item.is_folder:
            return item.name
        name = re.sub(r"(?i)(\.py|\.tar)*\.\w+$", "", item.name)
        if words := list(re.finditer(self.chooser.word, name)):
            before, after = name[: words[-1].start()], name[words[-1].end() :]
            return (before.rstrip(" _-/") + after).strip(" _-") or item.name
        return name

    def guess(self, item: Item, owners: dict[str, Item]) -> Origin:
        """ann_lee.py need not be ann's. It is if she imports it, or if a number ends her name."""
        student = self.owner(item)
        if (stem := item.name.removesuffix(".txt")) in owners and item.inside is None:
            return Origin(stem, item.name)  # As a receipt is named.
        if item.inside is None and student not in owners:
            for name in sorted(owners, key=len, reverse=True):
                if item.name.startswith(f"{name}_"):
                    file = item.name.removeprefix(f"{name}_")
                    if name[-1:].isdigit() or first_name(file) in imported_by([owners[name]]):
                        return Origin(name, file)
        return Origin(student, item.name.rpartition("/")[2])

    def rows(self, parts: list[Part]) -> list[Submission]:
        """Make the row for what bears one name."""
        origin, items = parts[0][0], [item for _, item in parts]
        is_work = [self.counts(item) or item.name.lower().endswith(DOCUMENTS) for item in items]
        if not origin.platform and not any(is_work):
            self.passed_over += [item.name for item in items]
            return []
        if self.is_plain(items[0]):
            note = "its name does not say whose it is"
            return [self.chooser.choose([part])._replace(note=note) for part in parts]
        return [self.chooser.choose(parts)]


def later_of(earlier: Submission, later: Submission, parts: list[Part], name: str) -> Submission:
    """A later download wins, unless it holds only such things as a screenshot."""
    files = [file for part in parts for file in files_of(*part)]
    could_be_game = later.files or any(is_code(file.name) or file.item.problem for file in files)
    if earlier.files and not could_be_game:
        history = f"in two downloads: marked the earlier, as {name} has {later.note}"
        return earlier._replace(history=history)
    if contents(earlier) == contents(later):
        return later._replace(history=earlier.history)
    return later._replace(history=f"in two downloads: the later one counts, which is {name}")


def contents(submission: Submission) -> list[str]:
    return [Item(name, path=path).text() for name, path in sorted(submission.files.items())]


def is_ours(name: str, neighbours: list[str]) -> bool:
    """Is this one of the folders that an earlier `grade` wrote?"""
    if name.endswith(WORK):  # A student may have called a folder so.
        return name.removesuffix(WORK) + FEEDBACK in neighbours
    return name.endswith(FEEDBACK)


def without_ours(items: list[Item]) -> list[Item]:
    names = [item.name for item in items]
    return [item for item in items if not is_ours(item.name, names)]


def group(parts: list[Part]) -> dict[tuple[str, str], list[Part]]:
    """Gather each student's parts. Two may share a name, or a number that only looks like an id."""
    groups: dict[tuple[str, str], list[Part]] = {}
    for origin, item in parts:
        groups.setdefault((origin.student, origin.id), []).append((origin, item))
    return groups
