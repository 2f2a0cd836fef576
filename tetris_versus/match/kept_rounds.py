"""Writes rounds down as they are played.

A round is NAME-left.txt and NAME-right.txt, which are ordinary replays, and NAME-outcome.json.
Each is a KeptFile, as a solo game's replay is: a file is never seen half written, and one that
could not be written, or was deleted, is made good at the next try.
"""

import itertools
import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, Optional

from tetris import (
    BadInput,
    KeptFile,
    Problems,
    naming,
    new_name,
    note_played,
    remove_drafts,
    stored_path,
)
from tetris_bots.round_files import FOLDER, REPLAYS, RoundPaths, paths_for

from .rules import LEFT, RIGHT, Round


def free_paths(name: str) -> RoundPaths:
    """If another run has taken any of a round's paths, give all three the same mark, such as -2."""
    paths = paths_for(name)
    numbers = itertools.count(2)
    while any(os.path.lexists(path) for path in paths):
        paths = paths_for(name, f"-{next(numbers)}")
    return paths


class RoundFiles:
    """The files of one round, under one name."""

    def __init__(self, round: Round, name: str, is_stored: bool = False) -> None:
        """`name` is their path, but for the endings. Stored rounds are listed in order of play."""
        self.is_stored = is_stored
        self.sides = round.sides
        self.paths = free_paths(name)
        self.replays = [KeptFile(path, b"") for path in self.paths.replays()]
        self.outcome: Optional[KeptFile] = None

    def add_outcome(self, outcome: dict[str, Any]) -> None:
        """Have the outcome written too."""
        self.outcome = KeptFile(self.paths.outcome, f"{json.dumps(outcome)}\n".encode())

    def write(self) -> None:
        """Bring the disk up to date."""
        for side, file in zip(self.sides, self.replays):
            file.add(bytes(side.replay[len(file.replay) :]))
            self.write_file(file)
        if self.outcome:
            self.write_file(self.outcome)

    def write_file(self, file: KeptFile) -> None:
        """Write one file. The first time, give it its place in the order of play."""
        is_new = not file.written
        file.write()
        if is_new and self.is_stored and file is not self.replays[RIGHT]:
            note_played(file.path)

    def release(self) -> None:
        """Close the files."""
        for file in *self.replays, self.outcome:
            if file:
                file.release()


class Keeper:
    """Keeps every round of one run in the player's folder, and records it in another if asked."""

    round: Round  # The latest one.

    def __init__(self, record: str = "", keep: bool = True) -> None:
        self.record = record
        self.keep = keep
        self.recorded = 0  # How many rounds have a number in the record.
        self.latest: list[RoundFiles] = []  # Those of the latest round, once it is worth keeping.
        self.unwritten: list[RoundFiles] = []  # Of any round, until the disk has all of them.
        self.locks_written = 0
        self.has_named = False  # Whether the latest round has been given its files.
        self.lost = Problems()  # Why some rounds have no place to be kept in.
        self.problems = Problems()  # Why the disk lacks something just now.
        if record:
            check_record(record)
        if keep:
            with suppress(BadInput):
                remove_drafts(stored_path(FOLDER), names=r".+\.(txt|json)")

    def begin(self, round: Round) -> None:
        """Follow another round. Nothing is written until it has a lock or a verdict."""
        self.round = round
        self.latest = []
        self.locks_written = 0
        self.has_named = False

    def follow(self) -> None:
        """Write the round after each lock, so that even a match that is killed is kept."""
        locks = sum(side.game.locked for side in self.round.sides)
        if locks > self.locks_written:
            self.locks_written = locks
            self.name_files()
            self.write()

    def finish(self, outcome: dict[str, Any]) -> None:
        """Write the end of the replays, and the outcome."""
        if outcome["finished"] or any(side.game.locked for side in self.round.sides):
            self.name_files()
        for files in self.latest:
            files.add_outcome(outcome)
        self.write()

    def name_files(self) -> None:
        """Choose where the latest round goes, unless that has been done."""
        if self.has_named:
            return
        self.has_named = True
        if self.record:
            self.recorded += 1
            name = os.path.join(self.record, str(self.recorded))
            self.latest.append(RoundFiles(self.round, name))
        if self.keep:
            with self.lost.noting():
                name = stored_path(os.path.join(FOLDER, new_name().removesuffix(".txt")))
                self.latest.append(RoundFiles(self.round, name, is_stored=True))
        self.unwritten += self.latest

    def write(self) -> None:
        """Write all that the disk lacks, of earlier rounds too."""
        self.problems = Problems(self.lost)
        for files in self.unwritten.copy():
            with self.problems.noting():
                files.write()
                if files.outcome:
                    self.unwritten.remove(files)
            if files.outcome:
                files.release()


def check_record(folder: str) -> None:
    """Make a folder for --record, and refuse one that could not take a round."""
    if os.path.isfile(folder):
        raise BadInput(f"{folder}: cannot record in it: it is a file, and --record takes a folder")
    with naming(folder, "record in"):
        os.makedirs(folder, exist_ok=True)
        for name in sorted(os.listdir(folder)):
            if re.fullmatch(r"(?i)\d+-(left\.txt|right\.txt|outcome\.json)", name):
                path = os.path.join(folder, name)
                raise BadInput(f"{path}: the file already exists: record in a new folder")
        trial = Path(folder, f"1{REPLAYS[LEFT]}")  # os.access would miss Windows' permissions.
        trial.touch(exist_ok=False)
        trial.unlink()
