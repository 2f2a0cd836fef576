"""The review of a game: one sentence, then its time, its finesse and its mistakes."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Optional

from tetris import (
    PAGE_WIDTH,
    App,
    Cell,
    Frame,
    Game,
    Line,
    ListPage,
    Page,
    Row,
    View,
    counted,
    format_help,
    format_pace,
    layout_for,
    make_score,
)
from tetris_bots.position import Steps

from ..drawing.card import SMALLEST_WINDOW, CoachCard
from ..drawing.charts import Chart
from ..drawing.fault_lines import add_in_brief, add_in_full
from ..drawing.first_sentence import advise
from ..drawing.key_names import KeyNames, holds_arrows
from ..drawing.wells import draw_beside, draw_place
from ..history.kept_files import Rival, find_rival
from ..judging.faults import MOST_FAULTS, Fault
from ..judging.mistakes.search import MOST_MISTAKES
from ..judging.pace import Split, hesitations, list_splits, pace_through, worst_split
from ..judging.placements import find_starts
from ..judging.review import Review
from ..training.links import share
from .common import view_of, work_on
from .drill import Course, Drill
from .retry import Retry
from .viewer import open_viewer

MOST_HESITATIONS = 3
WIDEST = 70
HESITATION_WIDTH = 21  # Beside the chart.


def make_review_page(app: App, review: Review) -> Steps[Page]:
    """Play the best game to compare with, and make the page."""
    game = review.game
    best = None
    if not review.replay.is_match:
        app.read_scores()
        table = app.scores.best(game.rules, game.setup.mode)
        best = yield from find_rival(table, game, app.problems)
    page = ReviewPage(app, review, best)
    yield from page.find_positions()
    return page


class Choice(NamedTuple):
    """Something in a review that can be opened."""

    number: int  # Of the piece that the well shows meanwhile.
    verb: str  # For what Enter does.
    open: Callable[[], object]


class ReviewPage(ListPage):
    """The cursor goes through all three parts, and the well shows the piece that it is on."""

    can_pause = False

    def __init__(self, app: App, review: Review, best: Optional[Rival]) -> None:
        super().__init__(app)
        game = review.game
        self.review = review
        self.rules = game.rules
        self.bind()
        self.title = f"REVIEW  {game.rules.name} {game.setup.mode}  {make_score(game).result()}"
        if review.replay.is_match:
            self.title = f"YOUR PIECES  {game.rules.name} versus"
        self.names = KeyNames(self.play_keys(), holds_arrows(review.pieces))
        self.best = best
        self.splits = list_splits(game, best.game if best else None)
        self.hesitations = hesitations(review.pieces)[:MOST_HESITATIONS]
        self.faults = review.faults.worst()
        self.starts: dict[int, Game] = {}  # The game as each piece came that the well can show.
        self.has_steered = False
        self.commands["link"] = self.give_link
        self.update_advice()

    def bind(self) -> None:
        super().bind()
        self.keys.setdefault("f", "link")

    def find_positions(self) -> Steps[None]:
        """Walk through the game once more, for the few positions that the well will show."""
        numbers = {choice.number for choice in self.choices().values()}
        self.starts = yield from find_starts(self.review.replay, numbers)

    def update_advice(self) -> None:
        """Work out the first sentence. The cursor goes to its line, unless the player has it."""
        self.advice = advise(self.review, self.names)
        lines = list(self.choices())
        if self.advice.line in lines and not self.has_steered:
            self.cursor = lines.index(self.advice.line)

    def obey(self, command: str) -> None:
        self.has_steered = True
        super().obey(command)

    def window_needed(self) -> tuple[int, int]:
        return SMALLEST_WINDOW

    def work(self) -> bool:
        search = self.review.search
        if search.is_done:
            return False
        work_on(search.steps)
        if search.is_done:
            self.update_advice()
            self.starts |= {mistake.number: mistake.scene.game for mistake in search.mistakes}
        return True

    # ---- What can be chosen ----------------------------------------------------------------------

    def choices(self) -> dict[tuple[str, int], Choice]:
        """List what can be opened, from the top down, each by its part and its place there."""
        push, review = self.app.push, self.review
        choices = {}
        for index, piece in enumerate(self.hesitations):
            choices["hesitation", index] = self.watching(piece.number)
        if review.pieces and not self.hesitations:
            choices["watch", 0] = self.watching(1)
        if self.splits:
            choices["splits", 0] = self.watching(worst_split(self.splits).first_piece)
        for index, fault in enumerate(self.faults):
            drill = partial(self.drill, fault)
            choices["fault", index] = Choice(fault.example.number, "drill", drill)
        for index, mistake in enumerate(review.search.mistakes):
            retry = partial(push, Retry, review.search.mistakes, index)
            choices["mistake", index] = Choice(mistake.number, "try again", retry)
        return choices

    def watching(self, number: int) -> Choice:
        """Make the choice that opens the viewer at a piece."""
        watch = partial(self.app.push, open_viewer, self.review.replay, number)
        return Choice(number, "watch", watch)

    def drill(self, fault: Fault) -> None:
        """Open a drill of one placement."""
        game = self.review.game
        half = self.review.replay.has_half_turn
        size = game.width, game.height
        self.app.push(Drill, Course(game.rules, size, {fault.example.target: 1}, half))

    def give_link(self) -> None:
        """Share the position that the well shows."""
        if choice := self.choice():
            self.message = share(self.app, self.starts[choice.number])

    def choice(self) -> Optional[Choice]:
        """Give what the cursor is on, if anything can be chosen."""
        choices = list(self.choices().values())
        return choices[self.cursor] if choices else None

    def rows(self) -> list[Row]:
        return [Row(choose=choice.open) for choice in self.choices().values()] or [Row()]

    def is_chosen(self, part: str, index: int) -> bool:
        """Is the cursor on this?"""
        return list(self.choices())[self.cursor] == (part, index)

    # ---- Drawing ---------------------------------------------------------------------------------

    def draw(self) -> Frame:
        choice = self.choice()
        view = view_of(self)
        if choice:
            link = format_help(self.keys, "link")
            view = view_of(self, "Arrows choose", f"Enter {choice.verb}", *link)
        well = self.draw_well(view, choice)
        room = view.window[0] - (len(well[0]) + 3 if well else 1)
        card = CoachCard(view, min(WIDEST, room))
        card.add_words(self.message or self.advice.text, bold=True, lines=2)
        if self.review.pieces:
            for add_part in self.add_time, self.add_finesse, self.add_mistakes:
                card.add()
                add_part(card)
        return draw_beside(view, well, card.finish(self.title))

    def draw_well(self, view: View, choice: Optional[Choice]) -> list[Line]:
        """Draw where the chosen piece went, if there is room for that beside the card."""
        layout = layout_for(self.review.game, view)
        if not choice or layout.too_small or layout.well_width + PAGE_WIDTH + 3 > view.window[0]:
            return []
        start = self.starts[choice.number]
        lock = self.review.game.locks[choice.number - 1]
        crossed: list[Cell] = []
        for mistake in self.review.search.mistakes:
            if mistake.number == choice.number:
                crossed = mistake.crossed
        return draw_place(start, view, lock.cells, f"PIECE {choice.number}", crossed)

    def add_time(self, card: CoachCard) -> None:
        """Add the chart of the pace, with the hesitations beside it and the splits below."""
        heading = card.heading("TIME", f"{pace_of(self.review.game)} pieces a second")
        if self.best:
            heading += card.text(f"  -- {self.best.title}, {pace_of(self.best.game)}", "yellow")
        card.add(heading)
        height = 4 if card.view.window[1] < 30 else 8
        chart = self.draw_chart(card, card.width - HESITATION_WIDTH - 6, height)
        for index, line in enumerate(chart):
            gap = card.text(" " * (card.width - HESITATION_WIDTH - len(line)))
            card.add(line, gap, self.beside_chart(card, index))
        if self.splits:
            text = self.describe_splits(card.width)
            card.add(card.choice(text, self.is_chosen("splits", 0), card.width))

    def beside_chart(self, card: CoachCard, line: int) -> Line:
        """Write one line of the list of hesitations."""
        if line == 0:
            return card.text("  Hesitations" if self.hesitations else "  No hesitations", "faint")
        if line == 1 and not self.hesitations:
            return card.choice("Watch the game", self.is_chosen("watch", 0), HESITATION_WIDTH)
        if line > len(self.hesitations):
            return ()
        piece = self.hesitations[line - 1]
        is_chosen = self.is_chosen("hesitation", line - 1)
        pause = f"{piece.pause / 1000:.1f} s"
        return card.choice(f"Piece {piece.number}", is_chosen, HESITATION_WIDTH, pause)

    def draw_chart(self, card: CoachCard, columns: int, height: int) -> list[Line]:
        """Draw the pace through the game as bars, and that through the best game as a line."""
        ours = pace_through(self.review.game, columns)
        theirs = pace_through(self.best.game, columns) if self.best else []
        chart = Chart(card, 0, max(ours + theirs), height)
        for pace in ours:
            chart.add_bar(pace)
        for column, pace in enumerate(theirs):
            chart.add_dash(column, pace)
        return chart.lines(lambda pace: f"{pace:.1f}" if pace < 100 else f"{pace:.0f}")

    def describe_splits(self, width: int) -> str:
        """Write the seconds at each split, and how far that was behind the best game."""
        text = "Splits " + ", ".join(write_split(split, 1) for split in self.splits)
        if len(text) > width - 3:  # So far from the best game, tenths no longer matter.
            text = "Splits " + ", ".join(write_split(split, 0) for split in self.splits)
        return text

    def add_finesse(self, card: CoachCard) -> None:
        """Add the count of faults, and the placements that cost most."""
        review = self.review
        if review.game.setup.version == 1:
            card.add(card.heading("FINESSE", "not judged"))
            text = "This replay is of version 1, so its presses are not known."
            card.add_words(text, "faint", lines=MOST_FAULTS + 1)
            return
        faults = counted(review.faults.count, "fault")
        summary = f"{faults} in {counted(review.faults.judged, 'piece')} judged"
        card.add(card.heading("FINESSE", summary))
        chosen = [index for index in range(len(self.faults)) if self.is_chosen("fault", index)]
        for index, fault in enumerate(self.faults):
            if index in (chosen or [0]):
                add_in_full(card, fault, self.names, is_chosen=bool(chosen))
            else:
                add_in_brief(card, fault, self.names)
        card.add_room(MOST_FAULTS - len(self.faults) if self.faults else MOST_FAULTS + 1)

    def add_mistakes(self, card: CoachCard) -> None:
        """Add the mistakes, or a bar that shows how far the search for them has come."""
        search = self.review.search
        if not search.is_done:
            card.add(card.heading("MISTAKES", ""), card.meter(search.progress, card.width - 13))
        elif search.par is not None:
            used = counted(self.review.game.locked, "piece")
            card.add(card.heading("DIGGING", f"{used}; the bot needs {search.par}"))
        elif search.mistakes:
            card.add(card.heading("MISTAKES", "the costliest first"))
        else:
            card.add(card.heading("MISTAKES", "none worth naming"))
        for index, mistake in enumerate(search.mistakes):
            piece = f"Piece {mistake.number}"
            text = f"{piece:10} {mistake.yours.piece} {mistake.verdict.reason.harm}"
            card.add(card.choice(text, self.is_chosen("mistake", index), card.width))
        card.add_room(MOST_MISTAKES - len(search.mistakes))


def write_split(split: Split, decimals: int) -> str:
    """Write a split, such as "20.4 +3.1"."""
    behind = "" if split.behind is None else f" {split.behind / 1000:+.{decimals}f}"
    return f"{split.ended / 1000:.{decimals}f}{behind}"


def pace_of(game: Game) -> str:
    """Write a game's pieces a second."""
    return format_pace(game.locked, game.time)
