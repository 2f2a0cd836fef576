"""Whether a player is improving, in one rule set and mode."""

from collections.abc import Iterable, Sequence
from statistics import mean
from typing import NamedTuple, Optional

from tetris import RACES

from .entries import VERSUS, Entry

LATELY = slice(-10, None)
EARLIER = slice(-20, -10)
ALWAYS = slice(None)


class Figures(NamedTuple):
    """The averages of some games. A figure is None where no game tells it."""

    result: Optional[float]
    successes: int
    games: int
    pace: Optional[float]  # Pieces a second.
    faults: Optional[float]  # As a share of the pieces that were judged.


class Trend:
    """All the games of one rule set and mode, oldest first."""

    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self.rules = entries[0].rules
        self.mode = entries[0].mode
        self.name = f"{self.rules} {self.mode}"
        # A round has a result even if it was lost. A game that was given up has none.
        self.results = [entry for entry in entries if entry.success or self.mode == VERSUS]

    def is_better(self, result: float, other: float) -> bool:
        """Does one result beat another?"""
        return result < other if self.mode in RACES else result > other

    def records(self) -> list[int]:
        """List the places in `results` of each one that beat all before it."""
        records: list[int] = []
        for index, entry in enumerate(self.results):
            if not records or self.is_better(entry.result, self.results[records[-1]].result):
                records.append(index)
        return records

    def figures(self, span: slice) -> Figures:
        """Sum up some of the games. Pace and finesse are of those with a result, if any has one."""
        begun = self.entries[span]
        results = self.results[span]
        played = results if self.results else begun
        return Figures(
            result=mean(entry.result for entry in results) if results else None,
            successes=sum(entry.success for entry in begun),
            games=len(begun),
            pace=ratio([1000 * entry.locked for entry in played], [entry.time for entry in played]),
            faults=ratio([entry.faults for entry in played], [entry.judged for entry in played]),
        )


def ratio(parts: Sequence[int], wholes: Sequence[int]) -> Optional[float]:
    """Divide one total by another, if that can be done."""
    return sum(parts) / sum(wholes) if sum(wholes) else None


def list_trends(entries: Iterable[Entry]) -> list[Trend]:
    """Part some entries by rule set and mode, and put the one that was last played first."""
    kinds: dict[tuple[str, str], list[Entry]] = {}
    for entry in entries:
        alike = kinds.pop((entry.rules, entry.mode), [])  # So that its kind goes to the end.
        alike.append(entry)
        kinds[entry.rules, entry.mode] = alike
    return [Trend(alike) for alike in reversed(kinds.values())]
