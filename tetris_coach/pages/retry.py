"""Trying a mistake again, and the page that then compares two places."""

from functools import partial
from typing import Optional

from tetris import (
    BLANK,
    PAGE_WIDTH,
    App,
    Cell,
    Frame,
    Line,
    ListPage,
    Lock,
    Phrase,
    Row,
    Stat,
    View,
    copy_game,
    draw_game,
    format_help,
)
from tetris_bots.position import Place, finish

from ..drawing.card import CoachCard
from ..drawing.wells import draw_beside, draw_place
from ..judging.mistakes.causes import Mistake
from ..judging.mistakes.outcomes import foresee
from ..judging.mistakes.weighing import Verdict, judge_retry
from .common import view_of
from .exercise import Exercise

NARROWEST_CARD = 22


def name_columns(place: Place) -> str:
    """Write "column 7" or "columns 4 to 6", counting from 1 at the left."""
    columns = [column + 1 for _, column in place.cells]
    first, last = min(columns), max(columns)
    return f"column {first}" if first == last else f"columns {first} to {last}"


class Retry(Exercise):
    """The position of a mistake, with no answer in sight. The others of its list follow it."""

    def __init__(self, app: App, mistakes: list[Mistake], index: int) -> None:
        super().__init__(app)
        self.mistakes = mistakes
        self.index = index
        self.advised: list[Place] = []  # For this mistake. To follow the advice is never a miss.
        self.commands |= {"restart": self.restart, "answer": self.give_up}
        self.restart()

    @property
    def mistake(self) -> Mistake:
        """Give the mistake that is being tried."""
        return self.mistakes[self.index]

    def restart(self) -> None:
        self.begin(copy_game(self.mistake.scene.game))

    def go_onward(self) -> None:
        """Take up the next mistake."""
        self.index += 1
        self.advised = []
        self.restart()

    def give_up(self) -> None:
        """Show the better place, beside the one from the game."""
        self.answer(self.mistake.yours, self.mistake.verdict)

    def landed(self, lock: Lock) -> None:
        scene, named = self.mistake.scene, self.mistake.verdict
        has_held = scene.game.rules.hold and any(action == "hold" for _, action in self.events)
        yours = Place(lock.piece, lock.cells, lock.spin, has_held)
        verdict = None if yours in self.advised else finish(judge_retry(scene, yours, named))
        self.answer(yours, verdict)

    def answer(self, yours: Place, verdict: Optional[Verdict]) -> None:
        """Show what was found of a place, and have the piece ready for another try."""
        if verdict:
            self.advised.append(verdict.better)
        self.restart()
        self.app.push(Answer, self, yours, verdict)

    def draw(self) -> Frame:
        stats = [Stat("Mistake", f"{self.index + 1} of {len(self.mistakes)}")]
        if waiting := self.mistake.scene.position.waiting:
            stats.append(Stat("Rows waiting", str(waiting)))
        task = Phrase("Find a better place.", "orange", bold=True), Phrase("There is no hurry.")
        moves = "move rotate drop hold" if self.rules.hold else "move rotate drop"
        view = view_of(self, *format_help(self.keys, f"{moves} answer"))
        view = view._replace(ghost=self.app.settings.has_ghost(self.rules))
        title = f"piece {self.mistake.number}"
        return draw_game(self.game, view._replace(title=title, stats=tuple(stats), news=task))


class Answer(ListPage):
    """Two wells: a place and a better one, or the game's place and the good one just found."""

    can_pause = False

    def __init__(self, app: App, retry: Retry, yours: Place, verdict: Optional[Verdict]) -> None:
        super().__init__(app)
        self.retry = retry
        self.game = retry.mistake.scene.game
        self.yours = yours
        self.verdict = verdict

    def window_needed(self) -> tuple[int, int]:
        return self.retry.window_needed()

    def rows(self) -> list[Row]:
        again = Row("Try it again", "", self.app.back)
        is_last = self.retry.index + 1 == len(self.retry.mistakes)
        onward = Row("Done", "", self.leave) if is_last else Row("Next mistake", "", self.go_onward)
        return [again, onward] if self.verdict else [onward, again]

    def go_onward(self) -> None:
        """Try the next mistake."""
        self.retry.go_onward()
        self.app.back()

    def leave(self) -> None:
        """Go back to the page that listed the mistakes."""
        self.app.back()
        self.app.back()

    def explanation(self) -> list[str]:
        """Say how the two places differ, a paragraph at a time."""
        if not self.verdict:
            harm = self.retry.mistake.verdict.reason.harm
            return ["That is as good as the best place, or nearly.", f"The game's place {harm}."]
        better = self.verdict.better
        paragraphs = [self.verdict.reason.why]
        if better.hold:
            paragraphs.append(f"Hold first, which brings the {better.piece}.")
        elif self.yours.hold:
            paragraphs.append(f"Do not hold: play the {better.piece}.")
        for place in self.verdict.then:
            paragraphs.append(f"Then the {place.piece} goes in {name_columns(place)}.")
        return paragraphs

    def wells(self, view: View) -> list[list[Line]]:
        """Draw the worse place and the better one."""
        draw = partial(self.draw_well, view)
        if not self.verdict:
            mistake = self.retry.mistake
            return [draw(mistake.yours, "IN THE GAME", mistake.verdict), draw(self.yours, "NOW")]
        return [draw(self.yours, "YOURS", self.verdict), draw(self.verdict.better, "BETTER")]

    def draw_well(
        self, view: View, place: Place, title: str, against: Optional[Verdict] = None
    ) -> list[Line]:
        """Draw a place, with crosses in the cells that it covers or is blamed for burying."""
        crossed: list[Cell] = foresee(self.game, place).covered
        if against:
            crossed += against.reason.holes
        return draw_place(self.game, view, place.cells, title, crossed)

    def draw(self) -> Frame:
        view = view_of(self, "Enter go")
        worse, better = self.wells(view)
        wells = [left + (BLANK,) + right for left, right in zip(worse, better)]
        if view.window[0] - len(wells[0]) - 3 < NARROWEST_CARD:
            wells = better
        card = CoachCard(view, min(PAGE_WIDTH, view.window[0] - len(wells[0]) - 3))
        for paragraph in self.explanation():
            card.add_words(paragraph)
            card.add()
        card.add_words("The piece is lit up, and >< marks a hole.", "faint")
        card.add()
        rows = self.rows()
        for index, row in enumerate(rows):
            card.add(card.choice(row.label, index == self.chosen(rows), card.width))
        title = "THE ANSWER" if self.verdict else "WELL PLAYED"
        return draw_beside(view, wells, card.finish(title))
