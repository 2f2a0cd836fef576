"""The coach's menu, and its two lists: of games to review, and of mistakes to try again."""

from contextlib import suppress
from functools import partial

from tetris import App, BadInput, Listed, ListPage, Row, Rules, Score, list_games, list_rules
from tetris_bots.position import Steps

from ..history.kept_files import latest_first, recent_games
from ..history.targets import knows_half_turn, weigh_targets
from ..judging.mistakes.search import Mistake, MistakeSearch
from ..judging.review import Review
from .common import work_on
from .drill import Course, Drill
from .progress import ProgressPage
from .retry import Retry
from .review import ReviewPage

LISTED_GAMES = 30


class CoachMenu(ListPage):
    """The way to a review, to the drills and to the charts."""

    title = "COACH"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.subject: Rules = app.settings.rules  # Of the drills.
        if latest := next(latest_first(), None):
            setup, _ = latest
            self.subject = setup.rules

    def rows(self) -> list[Row]:
        push = self.app.push
        finesse = "Put each piece in its place in the fewest presses. Your own faults come most."
        return [
            Row("Review a game", "", partial(push, GameList),
                "Why you were slow, and what you should have played."),
            Row("Progress", "", partial(push, ProgressPage), "Whether you are improving."),
            Row(),
            Row("Drill finesse", "", self.drill_finesse, finesse),
            Row("Drill mistakes", "", partial(push, MistakeList, self.subject),
                "Try the worst placements of your recent games again."),
            Row("Rules", self.subject.name, partial(self.change_rules, 1),
                "The rule set for both drills.", self.change_rules),
        ]  # fmt: skip

    def change_rules(self, step: int) -> None:
        """Go to the next rule set, or the one before."""
        every_rules = list_rules()
        names = [rules.name for rules in every_rules]
        self.subject = every_rules[(names.index(self.subject.name) + step) % len(names)]

    def drill_finesse(self) -> None:
        """Open the drill."""
        rules = self.subject
        course = Course(rules, rules.size, weigh_targets(rules), knows_half_turn(rules))
        self.app.push(Drill, course)


class GameList(ListPage):
    """The latest games, of which one can be reviewed."""

    title = "REVIEW A GAME"
    width = 58

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.scores: dict[Listed, Score] = {}
        for file in list_games()[:LISTED_GAMES]:
            with suppress(BadInput):
                self.scores[file] = file.score()

    def rows(self) -> list[Row]:
        rows = []
        for file, score in self.scores.items():
            label = f"{score.rules} {score.mode}"[:16]
            when = score.when() if self.app.window[0] > self.width else score.date
            value = f"{score.result():>14} {when}"
            rows.append(Row(label, value, partial(self.review, file), score.about()))
        return rows or [Row("No games yet. Play one, and come back.")]

    def review(self, file: Listed) -> None:
        """Open a game's review."""
        self.app.push(ReviewPage, Review(file.read(), file.path))


class MistakeList(ListPage):
    """The mistakes of the recent games, which grows as they are found. One leads to the next."""

    def __init__(self, app: App, rules: Rules) -> None:
        super().__init__(app)
        self.title = f"YOUR MISTAKES  {rules.name}"
        self.mistakes: list[Mistake] = []
        self.games = 0  # That have been searched.
        self.is_done = False
        self.steps = self.search(rules)

    def search(self, rules: Rules) -> Steps[None]:
        """Look through each recent game. Practice is a copy, and has its mistakes too."""
        for replay in recent_games(rules):
            hunt = MistakeSearch(replay)
            yield from hunt.steps
            seen = {mistake.scene.position for mistake in self.mistakes}
            self.mistakes += [it for it in hunt.mistakes if it.scene.position not in seen]
            self.games += 1
        self.is_done = True

    def work(self) -> bool:
        if self.is_done:
            return False
        work_on(self.steps)
        return True

    def rows(self) -> list[Row]:
        rows = []
        for index, mistake in enumerate(self.mistakes):
            label = f"{mistake.scene.game.setup.mode}, piece {mistake.number}"
            value = f"{mistake.yours.piece} {mistake.verdict.reason.harm}"
            retry = partial(self.app.push, Retry, self.mistakes, index)
            rows.append(Row(label, value, retry, "Try this one again, and then those after it."))
        if not self.is_done:
            rows.append(Row(f"Looking through game {self.games + 1}..."))
        elif not rows:
            rows.append(Row("Your recent games have none." if self.games else "No games yet."))
        return rows
