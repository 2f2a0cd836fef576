"""Whether a player is improving, in one rule set and mode."""

from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple, Optional

from tetris import RACES

from .summaries import VERSUS, Summary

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

    def __init__(self, summaries: list[Summary]) -> None:
        self.summaries = summaries
        self.rules = summaries[0].rules
        self.mode = summaries[0].mode
        self.name = f"{self.rules} {self.mode}"
        # A round has a result even if it was lost. A game that was given up has none.
        self.results = [summary for summary in summaries if summary.success or self.mode == VERSUS]

    def is_better(self, result: float, other: float) -> bool:
        """Does one result beat another?"""
        return result < other if self.mode in RACES else result > other

    def records(self) -> list[int]:
        """List the places in `results` of each one that beat all before it."""
        records: list[int] = []
        for index, summary in enumerate(self.results):
            if not records or self.is_better(summary.result, self.results[records[-1]].result):
                records.append(index)
        return records

    def figures(self, span: slice) -> Figures:
        """Sum up some of the games. Pace and finesse are of those with a result, if any has one."""
        begun = self.summaries[span]
        results = self.results[span]
        played = results if self.results else begun
        pieces = sum(summary.locked for summary in played)
        faults = sum(summary.faults for summary in played)
        return Figures(
            result=fmean(summary.result for summary in results) if results else None,
            successes=sum(summary.success for summary in begun),
            games=len(begun),
            pace=ratio(1000 * pieces, sum(summary.time for summary in played)),
            faults=ratio(faults, sum(summary.judged for summary in played)),
        )


def ratio(part: int, whole: int) -> Optional[float]:
    """Divide one total by another, if that can be done."""
    return part / whole if whole else None


def list_trends(summaries: Iterable[Summary]) -> list[Trend]:
    """Part some summaries by rule set and mode, and put the one that was last played first."""
    kinds: dict[tuple[str, str], list[Summary]] = {}
    for summary in summaries:
        alike = kinds.pop((summary.rules, summary.mode), [])  # So that its kind goes to the end.
        alike.append(summary)
        kinds[summary.rules, summary.mode] = alike
    return [Trend(alike) for alike in reversed(kinds.values())]
