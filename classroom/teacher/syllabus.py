"""The course's steps and weeks, and which of the steps count towards an upload."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from common.commands import Refusal, quoted
from teacher.uploading.totals import Scale, Sheet


class Syllabus(NamedTuple):
    """What the teacher's tools know of the course."""

    names: Sequence[str]  # Of the steps, which are also the columns of a sheet.
    weeks: Mapping[int, Sequence[int]]  # The numbers of each week's steps, counted from 1.

    def names_of(self, steps: Sequence[int]) -> list[str]:
        return [self.names[step - 1] for step in steps]

    def week_of(self, names: Sequence[str], asked: int | None = None) -> int | None:
        """Give the week to which some steps have got, or the one asked for if any is its own."""
        steps = {number for number, name in enumerate(self.names, start=1) if name in names}
        weeks = [week for week, own in self.weeks.items() if steps & set(own)]
        return asked if asked in weeks else max(weeks, default=None)

    def steps_for(self, week: int, steps: Sequence[int]) -> Sequence[int]:
        """Give a week's steps. A class at its own pace may name others, if they overlap those."""
        if week not in self.weeks:
            raise Refusal(
                f"only the weeks 1 to {len(self.weeks)} of the course have steps. "
                "If the gradebook counts its weeks otherwise, name its column with --column"
            )
        if steps and not set(steps) & set(self.weeks[week]):
            raise Refusal(f"--steps names no step of week {week}: leave it out, or mend --week")
        return steps or self.weeks[week]

    def scale(self, sheet: Sheet, steps: Sequence[int]) -> Scale:
        """Count the steps that are named, or else all that the sheet has points for."""
        filled, counted = sheet.filled(self.names), self.names_of(steps)
        if missing := [name for name in counted if name not in filled]:
            raise Refusal(
                f"no upload was written: {sheet.path} has no points for `{missing[0]}`, as it "
                f"was marked for week {self.week_of(filled)}. Mend --week, or give another sheet"
            )
        if not steps and filled == list(self.names):
            self.check_all_begun(sheet)
        counted = counted or filled
        return Scale(len(counted), counted, [name for name in filled if name not in counted])

    def check_all_begun(self, sheet: Sheet) -> None:
        """Refuse to mark week 1 out of twelve steps."""
        begun, last = sheet.begun(self.names), len(self.names)
        if self.names[-1] not in begun:
            raise Refusal(
                f"no upload was written: all {last} steps would count, but the class has not got "
                f"to the last. Name the week, as in `upload {quoted(sheet.path)} --week "
                f"{self.week_of(begun) or 1}` with your --gradebook, or give --steps 1-{last}"
            )

    def check_only_week(self, sheet: Sheet, week: int) -> None:
        """Refuse to change what `grade` gave, where a sheet was marked with --steps of its own."""
        filled, own = sheet.filled(self.names), self.names_of(self.weeks[week])
        if set(filled) & set(own) and filled not in (own, list(self.names)):
            steps = ",".join(str(self.names.index(name) + 1) for name in filled)
            raise Refusal(
                f"no upload was written: {sheet.path} has the steps {steps}, which are not just "
                f"week {week}'s. Add those that count, as in --steps {steps}"
            )

    def check_right_download(self, sheet: Sheet) -> None:
        """Refuse to give a class 0 for this week, because the download is last week's."""
        totals = [total.checked for total in sheet.totals(Scale(None, self.names))]
        marked = [points for points in totals if points is not None]
        if len(marked) > 2 and marked.count(0) > len(marked) / 2:
            raise Refusal(
                f"no upload was written: {marked.count(0)} of {len(marked)} have no point in "
                f"{sheet.path}. Is the download an earlier week's? If the marks are right, "
                f"run `upload {quoted(sheet.path)}` with your --week and --gradebook"
            )
