"""The coach's menu, and its two lists: of games to review, and of mistakes to try again."""

from collections.abc import Iterable
from functools import partial

from tetris import (
    App,
    BadInput,
    Listed,
    ListPage,
    Page,
    Problems,
    Row,
    Rules,
    Score,
    list_rules,
    make_score,
    text_rows,
)
from tetris_bots.position import Steps

from ..history.drill_targets import knows_half_turn, weigh_targets
from ..history.kept_files import kept_games, latest_first, recent_games, replay_of
from ..judging.mistakes.causes import Mistake
from ..judging.mistakes.search import MistakeSearch
from ..judging.replay import Replay
from ..training.pages.menu import TrainMenu
from .common import tell_problems, work_on
from .drill import Course, Drill
from .opening import open_review
from .progress import ProgressPage
from .retry import Retry
from .waiting import open_page

LISTED_GAMES = 30
LONG_GAME = 50_000  # Bytes. To play a longer one at once would keep the keys waiting.


class CoachMenu(ListPage):
    """The way to a review, to the drills and to the charts."""

    title = "COACH"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.subject: Rules = app.settings.rules  # Of the drills.
        if latest := next(latest_first(app.problems), None):
            setup, _ = latest
            self.subject = setup.rules

    def rows(self) -> list[Row]:
        push = self.app.push
        finesse = "Put each piece in its place in the fewest presses. Your own faults come most."
        return [
            Row("Review a game", "", partial(push, GameList),
                "Why you were slow, and what you should have played."),
            Row("Progress", "", partial(push, ProgressPage), "Whether you are improving."),
            Row("Train", "", partial(push, TrainMenu),
                "Puzzles, openers, a strict sprint, and boards that players share."),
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
        self.app.push(open_page, "FINESSE DRILL", self.make_drill())

    def make_drill(self) -> Steps[Page]:
        """Learn from the recent games what to ask for."""
        rules, problems = self.subject, self.app.problems
        chances = yield from weigh_targets(rules, problems)
        return Drill(self.app, Course(rules, rules.size, chances, knows_half_turn(rules, problems)))


class GameList(ListPage):
    """The latest games, of which one can be reviewed."""

    title = "REVIEW A GAME"
    width = 58

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.files = kept_games(app.problems)[:LISTED_GAMES]
        self.scores: dict[Listed, Score] = {}
        self.troubles: dict[Listed, str] = {}  # Why a game cannot be read.
        self.steps = self.read_games()
        self.work()

    def read_games(self) -> Steps[None]:
        """Sum up each game."""
        for file in long_ones_last(self.files):
            try:
                self.scores[file] = yield from score_of(file)
            except BadInput as error:
                self.troubles[file] = tell_problems([str(error)])
                self.app.problems.append(str(error))
            yield

    def work(self) -> bool:
        return work_on(self.steps)

    def rows(self) -> list[Row]:
        rows = [self.game_row(file) for file in self.files]
        return rows or [Row("No games yet. Play one, and come back.")]

    def game_row(self, file: Listed) -> Row:
        """Make a game's row, with as much as is known by now."""
        review = partial(self.review, file)
        if file in self.troubles:
            return Row("This game cannot be read", "", review, self.troubles[file])
        if file not in self.scores:
            return Row("...", "", review, file.name)
        score = self.scores[file]
        label = f"{score.rules} {score.mode}"[:16]
        when = score.when() if self.app.window[0] > self.width else score.date
        result = score.result(with_points=len(score.result()) <= 14)
        return Row(label, f"{result:>14} {when}", review, score.about())

    def review(self, file: Listed) -> None:
        """Open a game's review."""
        self.app.push(open_review, replay_of(file))


def long_ones_last(files: Iterable[Listed]) -> list[Listed]:
    """Sort some games, so that no short one has to wait for a long one."""
    return sorted(files, key=lambda file: file.size > LONG_GAME)


def score_of(file: Listed) -> Steps[Score]:
    """Sum up a kept game. Some have to be played for that, so a long one is done in steps."""
    if file.size <= LONG_GAME:
        return file.score()
    game = yield from replay_of(file).play_through()
    score = make_score(game, file.path, file.changed)
    return score._replace(date=file.name[:10]) if file.name[:4].isdigit() else score


class MistakeList(ListPage):
    """The mistakes of the recent games, which grows as they are found. One leads to the next."""

    def __init__(self, app: App, rules: Rules) -> None:
        super().__init__(app)
        self.title = f"YOUR MISTAKES  {rules.name}"
        self.mistakes: list[Mistake] = []
        self.games = 0  # That have been searched.
        self.problems = Problems()
        self.is_done = False
        self.steps = self.search(rules)

    def search(self, rules: Rules) -> Steps[None]:
        """Look through each recent game. Practice is a copy, and has its mistakes too."""
        for file in long_ones_last(recent_games(rules, self.problems)):
            with self.problems.noting():
                yield from self.add_mistakes(replay_of(file))
            self.games += 1
        self.is_done = True

    def add_mistakes(self, replay: Replay) -> Steps[None]:
        """Add those of one game that are not listed yet."""
        yield from replay.play_through()
        search = MistakeSearch(replay)
        yield from search.steps
        seen = {mistake.scene.position for mistake in self.mistakes}
        for mistake in search.mistakes:
            if mistake.scene.position not in seen:
                self.mistakes.append(mistake)

    def close(self) -> None:
        self.app.problems += self.problems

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
        if self.problems:
            rows += [Row(), *text_rows(tell_problems(self.problems))]
        return rows
