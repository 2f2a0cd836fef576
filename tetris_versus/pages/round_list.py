"""The list of the rounds that are kept."""

import os
import re
from functools import partial

from tetris import App, BadInput, Listed, ListPage, Problems, Row

from ..match.past_rounds import list_rounds, outcome_beside, read_round
from ..match.rules import LEFT, RIGHT
from .drawing.scene import plain_letters
from .viewer import Viewer
from .wording import shorten_problem

VERBS = {LEFT: "beat", RIGHT: "lost to", None: "v"}  # By the winner.
AT_A_TIME = 50


def tell_when(name: str) -> str:
    """Say when a round was played. Its name tells that, whatever a copy does to its file's time."""
    moment = re.match(r"(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)", name)
    return moment.expand(r"\1 \2:\3") if moment else name[:16]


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
        for left in self.rounds[first : first + AT_A_TIME]:
            self.listed.append(self.row(left))

    def row(self, file: Listed) -> Row:
        """Make the row of a round, given its left side."""
        problems = Problems()
        outcome = outcome_beside(file.path, problems)
        left, right = (plain_letters(name)[:8] for name in outcome.names)
        text = f"{left} {VERBS[outcome.winner]} {right}"
        about = os.path.realpath(file.path)
        if problems:
            text = "outcome unreadable"
            about = shorten_problem(problems[0])
        return Row(tell_when(file.name), text, partial(self.watch, file.path), about)

    def watch(self, path: str) -> None:
        """Open a round."""
        try:
            self.app.push(Viewer, read_round(path, self.app.problems))
        except BadInput as error:
            self.message = shorten_problem(str(error))

    def rows(self) -> list[Row]:
        if not self.rounds:
            return [Row("No rounds yet. Each one is kept as it is played.")]
        if len(self.listed) < len(self.rounds):
            return [*self.listed, Row("More...", "", self.show_more)]
        return self.listed
