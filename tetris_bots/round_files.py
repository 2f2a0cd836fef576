"""The files of a kept round, which versus writes, and which both versus and the coach read.

    NAME-left.txt, NAME-right.txt   replays, with comments such as "# 1500 waiting 4"
    NAME-outcome.json               who played, and who won

docs/versus-reference.md describes them.
"""

import json
import re
from bisect import bisect_right
from typing import Any, NamedTuple, Optional

from tetris import BadInput, read_file, refuse_odd_file

LEFT, RIGHT = 0, 1
SIDE_NAMES = ("left", "right")
HUMAN_SEAT, COMPUTER_SEAT, REMOTE_SEAT = "human", "computer", "remote"

FOLDER = "versus"  # Among the player's stored files.
REPLAYS = "-left.txt", "-right.txt"
OUTCOME = "-outcome.json"
FILE_NAME = r"(?is)(?P<name>.*)-(?P<part>left|right|outcome)(?P<mark>[^a-z/\\][^/\\]*|)\.(txt|json)"
OUTCOME_FORMAT = 1
LONGEST_OUTCOME = 20_000  # Bytes. A real one has about 500.
LARGEST_COUNT = 10**9

MATCH_NOTE = b"# a side of a match\n"
WAITING_NOTE = rb"(?m)^# (\d{1,9}) waiting (\d{1,4})\s*$"


class RoundPaths(NamedTuple):
    """Where the files of one round are."""

    left: str
    right: str
    outcome: str

    def replays(self) -> tuple[str, str]:
        """Give the paths of the two sides."""
        return self.left, self.right


def paths_for(name: str, mark: str = "") -> RoundPaths:
    """Add the endings to a round's name. A mark tells namesakes apart, as in 1-left-2.txt."""
    left, right = (f"{name}-{side}{mark}.txt" for side in SIDE_NAMES)
    return RoundPaths(left, right, f"{name}-outcome{mark}.json")


def paths_beside(path: str) -> tuple[RoundPaths, int]:
    """Given any file of a round, give all three, and its side. An outcome counts as the left."""
    parts = re.fullmatch(FILE_NAME, path)
    if not parts:
        raise BadInput(f"{path}: the names of a round's files must end in {' and '.join(REPLAYS)}")
    side = RIGHT if parts["part"].lower() == "right" else LEFT
    return paths_for(parts["name"], parts["mark"]), side


def format_waiting(time: int, rows: int) -> bytes:
    """A replay has no word for the rows that wait, so a comment tells of each change."""
    return f"# {time} waiting {rows}\n".encode()


class MatchNotes:
    """What the comments in a replay tell of a match. A solo game has none of them."""

    def __init__(self, replay: bytes) -> None:
        notes = [(int(time), int(rows)) for time, rows in re.findall(WAITING_NOTE, replay)]
        self.changes = sorted(notes, key=lambda note: note[0])  # Each a time, and the rows.
        self.is_match = MATCH_NOTE.strip() in replay or bool(notes)

    def rows_waiting(self, time: int) -> int:
        """Count the rows that were waiting to rise at a time."""
        past = bisect_right(self.changes, (time, LARGEST_COUNT))
        return self.changes[past - 1][1] if past else 0


class RoundOutcome(NamedTuple):
    """How a round ended. Each pair is for the left side and the right. A killed round has these."""

    names: tuple[str, str] = ("Left", "Right")  # As in the file, so not yet safe to show.
    seats: tuple[str, str] = ("", "")
    rules: str = ""
    finished: bool = False  # A round that was broken off has no winner, and is no draw either.
    winner: Optional[int] = None
    time: int = 0
    pieces: tuple[int, int] = (0, 0)
    sent: tuple[int, int] = (0, 0)

    def humans(self) -> list[int]:
        """List the sides that were played from this machine's keyboard."""
        return [side for side in (LEFT, RIGHT) if self.seats[side] == HUMAN_SEAT]


def read_outcome(path: str) -> RoundOutcome:
    """Read an outcome's file. Whatever is wrong with it is BadInput that names it."""
    refuse_odd_file(path)
    data = read_file(path)
    try:
        if len(data) > LONGEST_OUTCOME:
            raise ValueError("too long")
        fields = json.loads(data)
        if read_count(fields["format"]) > OUTCOME_FORMAT:
            raise BadInput(f"{path}: this outcome is of a later version: update the game")
        return parse_outcome(fields)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise BadInput(f"{path}: this is not the outcome of a round") from None


def parse_outcome(fields: dict[str, Any]) -> RoundOutcome:
    """Pick out what the pages need of an outcome's JSON."""
    names = read_pair(fields["players"])
    seats = read_pair(fields.get("seats") or [guess_seat(name) for name in names])
    left, right = fields["left"], fields["right"]
    return RoundOutcome(
        names=names,
        seats=seats,
        rules=read_text(fields["rules"]),
        finished=fields["finished"] is True,
        winner=None if fields["winner"] is None else SIDE_NAMES.index(fields["winner"]),
        time=read_count(fields["time_ms"]),
        pieces=(read_count(left["pieces"]), read_count(right["pieces"])),
        sent=(read_count(left["sent"]), read_count(right["sent"])),
    )


def read_count(value: object) -> int:
    """Take a whole number of a size that a round could have."""
    if not isinstance(value, int) or not 0 <= value <= LARGEST_COUNT:
        raise ValueError("no count")
    return value


def read_text(value: object) -> str:
    """Take a text."""
    if not isinstance(value, str):
        raise ValueError("no text")
    return value


def read_pair(values: list[object]) -> tuple[str, str]:
    """Take a text for each side."""
    left, right = values
    return read_text(left), read_text(right)


def guess_seat(name: str) -> str:
    """Tell what sat at a well, in an outcome of 1.2.0, where nobody could choose a name."""
    if name in ("You", "Left", "Right"):
        return HUMAN_SEAT
    return REMOTE_SEAT if name in ("Host", "Guest") else COMPUTER_SEAT
