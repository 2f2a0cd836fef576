"""The review of a round: why it was won or lost, both stacks, and both sides' figures."""

from bisect import bisect_right
from functools import partial

from tetris import App, Frame, ListPage, Row, counted, draw_page, format_seconds

from ..drawing.card import SMALLEST_WINDOW, CoachCard
from ..drawing.round_figures import add_stacks, draw_table
from ..drawing.round_sentence import BURST_SECONDS, explain_round
from ..judging.review import Review
from ..judging.rounds import Round
from .common import tell_problems, view_of, work_on
from .retry import Retry
from .review import make_review_page
from .viewer import open_viewer
from .waiting import open_page

WIDEST = 110
OTHER_LINES = 8  # Besides the sentence, the table, the gaps and the chart's own rows.
GAPS = 3  # Between the parts.
LOWEST_CHART, USUAL_CHART, TALLEST_CHART = 2, 4, 21


class RoundPage(ListPage):
    """The player's own pieces are reviewed on the next page, as those of any game are."""

    can_pause = False

    def __init__(self, app: App, review: Review, round: Round) -> None:
        super().__init__(app)
        self.review = review
        self.round = round
        self.rules = review.game.rules
        self.bind()
        self.title = f"REVIEW  {self.rules.name} versus  {format_seconds(round.time)}"

    def window_needed(self) -> tuple[int, int]:
        return SMALLEST_WINDOW

    def work(self) -> bool:
        search = self.review.search
        if search.is_done:
            return False
        work_on(search.steps)
        return True

    def close(self) -> None:
        self.app.problems += self.round.problems

    def rows(self) -> list[Row]:
        search, faults = self.review.search, self.review.faults
        mistakes = counted(len(search.mistakes), "mistake") if search.is_done else "looking..."
        found = f"{counted(faults.count, 'finesse fault')}, {mistakes}"
        rows = [Row("Your pieces", found, self.show_pieces), Row("Watch the end", "", self.watch)]
        if search.mistakes:
            mistake = search.first_cause or search.mistakes[0]
            retry = partial(self.app.push, Retry, search.mistakes, search.mistakes.index(mistake))
            harm = f"{mistake.yours.piece} {mistake.verdict.reason.harm}"
            rows.append(Row(f"Try piece {mistake.number}", harm, retry))
        return rows

    def show_pieces(self) -> None:
        """Open the time, the finesse and the mistakes."""
        self.app.push(open_page, "REVIEW", make_review_page(self.app, self.review))

    def watch(self) -> None:
        """Open the viewer a little before the end."""
        game = self.review.game
        times = [lock.time for lock in game.locks]
        number = 1 + bisect_right(times, game.time - 1000 * BURST_SECONDS)
        self.app.push(open_viewer, self.review.replay, number)

    def draw(self) -> Frame:
        view = view_of(self, "Arrows choose", "Enter go")
        width, height = view.window
        card = CoachCard(view, min(WIDEST, width - 2))
        sentence = explain_round(self.round, self.review.search.first_cause)
        card.add_words(sentence, bold=True, lines=2)
        if self.round.problems:
            card.add_words(tell_problems(self.round.problems), "faint")
        elif not self.round.other:
            card.add_words("The other side's replay is not here.", "faint")
        table = draw_table(card, self.round)
        room = height - OTHER_LINES - len(card.body) - len(table)
        if room >= LOWEST_CHART:  # The sentence and the figures matter more.
            card.add()
            add_stacks(card, self.round, chart_height(room))
        card.add()
        for line in table:
            card.add(line)
        card.add()
        rows = self.rows()
        card.add_rows(rows, self.chosen(rows))
        card.add_room(3 - len(rows))
        return draw_page(view, card.finish(self.title))


def chart_height(room: int) -> int:
    """Share some lines between the chart and the gaps, which go before the chart gets too low."""
    return min(room, TALLEST_CHART, max(USUAL_CHART, room - GAPS))
