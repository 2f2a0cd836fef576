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
    Row,
    View,
    check_rules,
    counted,
    format_pace,
    layout_for,
    make_score,
)

from ..drawing.advice import advise
from ..drawing.card import SMALLEST_WINDOW, CoachCard
from ..drawing.charts import Chart
from ..drawing.key_names import KeyNames, holds_arrows
from ..drawing.wells import draw_beside, draw_place
from ..history.kept_files import find_rival
from ..judging.faults import Fault
from ..judging.mistakes.reasons import foresee
from ..judging.mistakes.search import MOST_MISTAKES
from ..judging.pace import Split, hesitations, list_splits, pace_through, worst_split
from ..judging.placements import walk
from ..judging.review import Review
from .common import view_of, work_on
from .drill import Course, Drill
from .retry import Retry
from .viewer import Viewer

MOST_FAULTS = 3
WIDEST = 70
HESITATION_WIDTH = 21  # Beside the chart.


class Choice(NamedTuple):
    """Something in a review that can be opened."""

    number: int  # Of the piece that the well shows meanwhile.
    verb: str  # For what Enter does.
    open: Callable[[], object]


class ReviewPage(ListPage):
    """The cursor goes through all three parts, and the well shows the piece that it is on."""

    can_pause = False

    def __init__(self, app: App, review: Review) -> None:
        super().__init__(app)
        game = review.game
        check_rules(game.setup)
        self.review = review
        self.rules = game.rules
        self.bind()
        self.title = f"REVIEW  {game.rules.name} {game.setup.mode}  {make_score(game).result()}"
        if review.replay.is_match:
            self.title = f"REVIEW  {game.rules.name} versus"
        self.names = KeyNames(self.play_keys(), holds_arrows(review.pieces))
        app.read_scores()
        table = app.scores.best(game.rules, game.setup.mode)
        self.best = None if review.replay.is_match else find_rival(table, game)
        self.splits = list_splits(game, self.best.game if self.best else None)
        self.hesitations = hesitations(review.pieces)
        self.faults = review.faults[:MOST_FAULTS]
        self.has_steered = False
        self.update_advice()
        self.starts = self.find_starts()

    def update_advice(self) -> None:
        """Work out the first sentence. The cursor goes to its line, unless the player has it."""
        self.advice = advise(self.review, self.names)
        lines = list(self.choices())
        if self.advice.line in lines and not self.has_steered:
            self.cursor = lines.index(self.advice.line)

    def obey(self, command: str) -> None:
        self.has_steered = True
        super().obey(command)

    def find_starts(self) -> dict[int, Game]:
        """Walk through the game once more, for the few positions that the well will show."""
        numbers = {choice.number for choice in self.choices().values()}
        placements = walk(self.review.replay)
        return {it.number: it.start for it in placements if it.number in numbers}

    def window_needed(self) -> tuple[int, int]:
        return SMALLEST_WINDOW

    def work(self) -> bool:
        hunt = self.review.hunt
        if hunt.is_done:
            return False
        work_on(hunt.steps)
        if hunt.is_done:
            self.update_advice()
            self.starts |= {mistake.number: mistake.scene.game for mistake in hunt.mistakes}
        return True

    # ---- What can be chosen ----------------------------------------------------------------------

    def choices(self) -> dict[tuple[str, int], Choice]:
        """List what can be opened, from the top down, each by its part and its place there."""
        push, review = self.app.push, self.review
        choices = {}
        for index, piece in enumerate(self.hesitations):
            choices["time", index] = self.watching(piece.number)
        if self.splits:
            choices["splits", 0] = self.watching(worst_split(self.splits).first_piece)
        for index, fault in enumerate(self.faults):
            drill = partial(self.drill, fault)
            choices["fault", index] = Choice(fault.worst.number, "drill", drill)
        for index, mistake in enumerate(review.hunt.mistakes):
            retry = partial(push, Retry, review.hunt.mistakes, index)
            choices["mistake", index] = Choice(mistake.number, "try again", retry)
        return choices

    def watching(self, number: int) -> Choice:
        """Make the choice that opens the viewer at a piece."""
        return Choice(number, "watch", partial(self.app.push, Viewer, self.review.replay, number))

    def drill(self, fault: Fault) -> None:
        """Open a drill of one placement."""
        game = self.review.game
        half = self.review.replay.has_half_turn
        size = game.width, game.height
        self.app.push(Drill, Course(game.rules, size, {fault.worst.target: 1}, half))

    def rows(self) -> list[Row]:
        return [Row(choose=choice.open) for choice in self.choices().values()] or [Row()]

    def is_chosen(self, part: str, index: int) -> bool:
        """Is the cursor on this?"""
        return list(self.choices())[self.cursor] == (part, index)

    # ---- Drawing ---------------------------------------------------------------------------------

    def draw(self) -> Frame:
        choices = list(self.choices().values())
        choice = choices[self.cursor] if choices else None
        view = view_of(self, "Arrows choose", f"Enter {choice.verb}") if choice else view_of(self)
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
        for mistake in self.review.hunt.mistakes:
            if mistake.number == choice.number:
                crossed = foresee(start, mistake.yours).covered + list(mistake.verdict.reason.holes)
        return draw_place(start, view, lock.cells, f"PIECE {choice.number}", crossed)

    def add_time(self, card: CoachCard) -> None:
        """Add the chart of the pace, with the hesitations beside it and the splits below."""
        heading = card.heading("TIME", f"{pace_of(self.review.game)} pieces a second")
        if self.best:
            heading += card.text(f"  -- {self.best.title}, {pace_of(self.best.game)}", "yellow")
        card.add(heading)
        height = 4 if card.view.window[1] < 30 else 8
        chart = self.draw_chart(card, card.width - HESITATION_WIDTH - 6, height)
        for index, line in enumerate(chart, start=-1):
            line += card.text(" " * (card.width - HESITATION_WIDTH - len(line)))
            if index == -1:
                line += card.text("  Hesitations", "faint")
            elif index < len(self.hesitations):
                piece = self.hesitations[index]
                text = f"Piece {piece.number}"
                note = f"{piece.hesitation / 1000:.1f} s"
                line += card.choice(text, self.is_chosen("time", index), HESITATION_WIDTH, note)
            card.add(line)
        if self.splits:
            text = self.describe_splits(card.width)
            card.add(card.choice(text, self.is_chosen("splits", 0), card.width))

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
            card.add_words(text, "faint", lines=MOST_FAULTS)
            return
        faults = counted(review.fault_count, "fault")
        summary = f"{faults} in {counted(review.judged, 'piece')} judged"
        card.add(card.heading("FINESSE", summary))
        for index, fault in enumerate(self.faults):
            note = f" {fault.wasted} wasted"
            worst = fault.worst
            text = f"{worst.target.piece}  {self.names.pressed(worst.presses or [])}"
            advised = f" -> {self.names.advised(worst.fewest or ())}"
            card.add(card.choice(text, self.is_chosen("fault", index), card.width, note, advised))
        card.add_room(MOST_FAULTS - len(self.faults))

    def add_mistakes(self, card: CoachCard) -> None:
        """Add the mistakes, or a bar that shows how far the search for them has come."""
        hunt = self.review.hunt
        if not hunt.is_done:
            card.add(card.heading("MISTAKES", ""), card.meter(hunt.progress, card.width - 13))
        elif hunt.mistakes:
            card.add(card.heading("MISTAKES", "the costliest first"))
        else:
            card.add(card.heading("MISTAKES", "none worth naming"))
        for index, mistake in enumerate(hunt.mistakes):
            piece = f"Piece {mistake.number}"
            text = f"{piece:10} {mistake.yours.piece} {mistake.verdict.reason.harm}"
            card.add(card.choice(text, self.is_chosen("mistake", index), card.width))
        card.add_room(MOST_MISTAKES - len(hunt.mistakes))


def write_split(split: Split, decimals: int) -> str:
    """Write a split, such as "20.4 +3.1"."""
    behind = "" if split.behind is None else f" {split.behind / 1000:+.{decimals}f}"
    return f"{split.ended / 1000:.{decimals}f}{behind}"


def pace_of(game: Game) -> str:
    """Write a game's pieces a second."""
    return format_pace(game.locked, game.time)
