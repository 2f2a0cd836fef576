"""The list of the rounds that are kept."""

import os
from functools import partial
from time import localtime, strftime

from tetris import App, ListPage, Row

from ..match.past_rounds import list_rounds, read_round, summary_of
from ..match.rules import LEFT, RIGHT
from .drawing.scene import plain_letters
from .viewer import Viewer

VERBS = {LEFT: "beat", RIGHT: "lost to", None: "v"}  # By the winner.
AT_A_TIME = 50


class RoundList(ListPage):
    """The kept rounds, newest first."""

    title = "KEPT ROUNDS"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.rounds = list_rounds()
        self.listed: list[Row] = []
        self.show_more()

    def show_more(self) -> None:
        """Read some more rounds. Only those are read, however many are kept."""
        first = len(self.listed)
        for moment, path in self.rounds[first : first + AT_A_TIME]:
            self.listed.append(self.row(moment, path))

    def row(self, moment: float, path: str) -> Row:
        """Make a round's row."""
        summary = summary_of(path)
        left, right = (plain_letters(name)[:8] for name in summary.names)
        when = strftime("%Y-%m-%d %H:%M", localtime(moment))
        text = f"{left} {VERBS[summary.winner]} {right}"
        return Row(when, text, partial(self.watch, path), os.path.realpath(path))

    def watch(self, path: str) -> None:
        """Open a round."""
        self.app.push(Viewer, read_round(path))

    def rows(self) -> list[Row]:
        if not self.rounds:
            return [Row("No rounds yet. Each one is kept as it is played.")]
        if len(self.listed) < len(self.rounds):
            return [*self.listed, Row("More...", "", self.show_more)]
        return self.listed
