"""Writes rounds down as they are played, and reads them back.

A round is NAME-left.txt and NAME-right.txt, which are ordinary replays, and NAME-outcome.json.
A replay does not tell which rows were waiting, so comments do: "# 1500 waiting 4".
"""

import io
import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Optional

from tetris import (
    BadInput,
    Problems,
    Setup,
    events_of,
    format_event,
    format_setup,
    make_folder,
    naming,
    new_name,
    read_file,
    run_replay,
    stored_path,
    write_whole,
)

from .rules import SIDE_NAMES, Round, Side

FOLDER, FORMAT = "versus", 1
REPLAYS, OUTCOME = ("-left.txt", "-right.txt"), "-outcome.json"


def describe(round: Round, number: int, names: Sequence[str]) -> dict[str, Any]:
    """Give a round's outcome, as --headless prints it and as it is kept."""
    assert round.verdict
    setup, (winner, time, cause, finished) = round.sides[0].game.setup, round.verdict
    outcome = {
        "format": FORMAT, "round": number, "rules": setup.rules.name, "seed": setup.seed,
        "winner": None if winner is None else SIDE_NAMES[winner], "time_ms": time,
        "cause": cause, "finished": finished, "players": list(names),
    }  # fmt: skip
    for name, side in zip(SIDE_NAMES, round.sides):
        outcome[name] = {"pieces": side.game.locked, "lines": side.game.lines, "sent": side.sent}
    return outcome


def write(path: str, mode: str, text: str) -> None:
    """Write all of a text or none of it. Mode "x" makes a new file, and "a" adds to one."""
    with naming(path, "write"):
        file = io.FileIO(path, mode)
        try:
            with file:
                write_whole(file, text.encode())
        except OSError:
            if mode == "x":  # An empty file would pass for a round.
                os.remove(path)
            raise


class Writer:
    """Keeps one side's replay file up to date. After a failure, a later call can catch up."""

    def __init__(self, side: Side, path: str) -> None:
        self.side, self.path = side, path
        self.created = False
        self.events = self.waits = 0  # How many of each are in the file.

    def write(self) -> None:
        """Append what the file lacks."""
        side = self.side
        if not self.created:
            make_folder(self.path)
            write(self.path, "x", format_setup(side.game.setup))
            self.created = True
        lines = [(it[0], format_event(*it)) for it in side.events[self.events :]]
        lines += [(time, f"# {time} waiting {rows}\n") for time, rows in side.waits[self.waits :]]
        if lines:
            write(self.path, "a", "".join(line for _, line in sorted(lines, key=lambda it: it[0])))
        self.events, self.waits = len(side.events), len(side.waits)


class Keeper:
    """Keeps every round of one run in the player's folder, and records it in another if asked."""

    def __init__(self, record: str = "", keep: bool = True) -> None:
        self.record, self.keep, self.recorded = record, keep, 0
        self.sides: list[Side] = []  # Of the latest round, as are the next four.
        self.writers: list[Writer] = []
        self.name = ""  # The path of its kept files, but for their endings.
        self.locked = 0  # How many locks the files have.
        self.trouble = Problems()  # Why they lack something just now.
        self.problems: list[str] = []  # Why those of finished rounds do.
        if record:
            check_record(record)

    def begin(self, round: Round) -> None:
        """Follow another round. Nothing is written until it has a lock or a verdict."""
        self.sides, self.writers, self.name, self.locked = round.sides, [], "", 0
        self.trouble = Problems()

    def is_behind(self) -> bool:
        """Is there a lock to write? So even a match that is killed loses only its last blocks."""
        return sum(side.game.locked for side in self.sides) > self.locked

    def path(self) -> str:
        """Give the path by which the latest round can be watched, if it has been kept."""
        is_kept = self.name and all(os.path.isfile(self.name + ending) for ending in REPLAYS)
        return os.path.realpath(self.name + REPLAYS[0]) if is_kept else ""

    def write(self) -> None:
        """Bring every file up to date that can be."""
        self.locked, self.trouble = sum(side.game.locked for side in self.sides), Problems()
        if self.record and not self.writers:
            self.recorded += 1
            self.add_writers(os.path.join(self.record, str(self.recorded)))
        if self.keep and not self.name:
            with self.trouble.noting():
                self.name = stored_path(os.path.join(FOLDER, new_name().removesuffix(".txt")))
                self.add_writers(self.name)
        for writer in self.writers:
            with self.trouble.noting():
                writer.write()

    def add_writers(self, name: str) -> None:
        """Have both sides written under a name."""
        self.writers += [Writer(side, name + ending) for side, ending in zip(self.sides, REPLAYS)]

    def finish(self, outcome: dict[str, Any]) -> None:
        """Write the end of the replays, and the outcome."""
        if outcome["finished"] or any(side.game.locked for side in self.sides):
            self.write()
        if self.name:
            with self.trouble.noting():
                write(self.name + OUTCOME, "x", json.dumps(outcome) + "\n")
        self.problems += self.trouble


def check_record(folder: str) -> None:
    """Make a folder for --record, and refuse one that could not take a round."""
    if os.path.isfile(folder):
        raise BadInput(f"{folder}: cannot record in it: it is a file, and --record takes a folder")
    with naming(folder, "record in"):
        os.makedirs(folder, exist_ok=True)
        for name in sorted(os.listdir(folder)):
            if re.fullmatch(r"(?i)\d+-(left|right)\.txt", name):
                path = os.path.join(folder, name)
                raise BadInput(f"{path}: the file already exists: record in a new folder")
        trial = Path(folder, f"1{REPLAYS[0]}")  # os.access would miss Windows' permissions.
        trial.touch(exist_ok=False)
        trial.unlink()


# ---- Reading -------------------------------------------------------------------------------------


class Summary(NamedTuple):
    """What a kept round's outcome says. One that was killed, or only recorded, has none."""

    names: tuple[str, str] = ("Left", "Right")
    winner: Optional[int] = None


class Recording(NamedTuple):
    """One side of a round that was kept."""

    setup: Setup
    events: list[tuple[int, str]]
    waits: list[tuple[int, int]]


def list_rounds() -> list[tuple[float, str]]:
    """List the kept rounds, newest first, each as its moment and the path of its left side."""
    found, folder = [], stored_path(FOLDER)
    with naming(folder, "read"), suppress(FileNotFoundError):
        for name in os.listdir(folder):
            if name.endswith(REPLAYS[0]) and os.path.isfile(path := os.path.join(folder, name)):
                found.append((os.path.getmtime(path), path))
    return sorted(found, reverse=True)


def round_name(path: str) -> str:
    """Find a round from any one of its files."""
    for ending in *REPLAYS, OUTCOME:
        if path.lower().endswith(ending):
            return path[: -len(ending)]
    raise BadInput(f"{path}: the names of a round's files must end in {' and '.join(REPLAYS)}")


def find_round(path: str) -> str:
    """Give the name of the round that a file is of, if both of its sides are there."""
    with naming(path, "read"):
        os.stat(path)
    name = round_name(path)
    for ending in REPLAYS:
        if not os.path.exists(name + ending):
            advice = "a round needs both sides, but `tetris --replay FILE` shows one"
            raise BadInput(f"{name}{ending} is missing: {advice}")
    return name


def read_summary(name: str) -> Summary:
    """Read a round's outcome, if it has one that we understand."""
    with suppress(BadInput, ValueError, LookupError, TypeError):
        outcome = json.loads(read_file(name + OUTCOME))
        if outcome["format"] == FORMAT:
            left, right = map(str, outcome["players"])
            winner = SIDE_NAMES.index(outcome["winner"]) if outcome["winner"] else None
            return Summary((left, right), winner)
    return Summary()


def read_recording(path: str) -> Recording:
    """Read one side of a round."""
    replay = read_file(path)
    end = run_replay(replay, path)  # Which names any bad line.
    events = [event for event in events_of(replay, end.setup) if event[0] <= end.time]
    notes = re.findall(rb"(?m)^# (\d{1,9}) waiting (\d{1,9})\s*$", replay)
    waits = [(int(time), int(rows)) for time, rows in notes]
    return Recording(end.setup, [*events, (end.time, "end")], waits)
