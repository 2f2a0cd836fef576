"""Whether the player is improving: a chart and a small table for each rule set and mode."""

from collections.abc import Callable
from functools import partial
from statistics import fmean, median
from typing import Optional

from tetris import (
    RACES,
    App,
    Frame,
    Line,
    ListPage,
    Row,
    counted,
    draw_page,
    format_seconds,
    format_time,
)

from ..drawing.card import SMALLEST_WINDOW, CoachCard
from ..drawing.charts import Chart, share_out
from ..history.scan import HistoryScan
from ..history.summaries import VERSUS, counts_lines
from ..history.trends import ALWAYS, EARLIER, LATELY, Figures, Trend, list_trends
from .common import tell_problems, view_of, work_on

WIDEST, TALLEST_CHART = 110, 21
OTHER_LINES = 11  # Of the page, besides the chart and the footnote.
WIDEST_BAR = 6
LABEL_WIDTH = 9  # The room that is kept for the values beside the chart.
WIDE_TABLE = 63  # With less, "3,000 of 3,000" would run into the column before it.
OUTLIER = 2.5  # A race that took so many times the usual is cut off, or it would flatten the rest.


class ProgressPage(ListPage):
    """Left and Right go from one kind of game to the next."""

    can_pause = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.scan = HistoryScan()
        self.trends = list_trends(self.scan.summaries())
        self.shown = ""  # A trend's name. The list may change while the games are being read.
        self.commands |= {"less": partial(self.turn, -1), "more": partial(self.turn, 1)}
        self.commands |= {"previous": partial(self.turn, -1), "next": partial(self.turn, 1)}

    def rows(self) -> list[Row]:
        return [Row()]

    def window_needed(self) -> tuple[int, int]:
        return SMALLEST_WINDOW

    def work(self) -> bool:
        if not self.scan.unread:
            return False
        work_on(self.scan.steps)
        self.trends = list_trends(self.scan.summaries())
        return True

    def close(self) -> None:
        self.scan.remember()
        self.app.problems += self.scan.problems

    def place(self) -> int:
        """Give the index of the trend that is showing."""
        names = [trend.name for trend in self.trends]
        return names.index(self.shown) if self.shown in names else 0

    def turn(self, step: int) -> None:
        """Show the next trend, or the one before."""
        if self.trends:
            self.shown = self.trends[(self.place() + step) % len(self.trends)].name

    def draw(self) -> Frame:
        view = view_of(self, "Arrows other games") if self.trends[1:] else view_of(self)
        width, height = view.window
        card = CoachCard(view, min(WIDEST, width - 2))
        footnote = self.footnote(card)
        if self.trends:
            trend = self.trends[self.place()]
            name = f"Showing < {trend.name} >" if self.trends[1:] else trend.name
            note = f"{self.place() + 1} of {len(self.trends)}" if self.trends[1:] else ""
            card.add(card.choice(name, True, card.width, note))
            room = height - OTHER_LINES - len(footnote)
            add_chart(card, trend, max(3, min(TALLEST_CHART, room)))
            card.add()
            add_table(card, trend)
        elif not self.scan.unread:
            card.add_words("There is nothing to show yet. Play a game, and come back.")
            card.add()
        for line in footnote:
            card.add(line)
        return draw_page(view, card.finish("PROGRESS"))

    def footnote(self, card: CoachCard) -> list[Line]:
        """Say how far the reading has come, or what it has passed over."""
        scan = self.scan
        if scan.unread:
            meter = card.meter(1 - len(scan.unread) / scan.total, card.width - 23)
            return [card.text(" Reading your games  ", "faint") + meter]
        if scan.problems:
            return card.words(tell_problems(scan.problems), "faint")
        if left_out := scan.left_out():
            return card.words(f"{counted(left_out, 'unranked game')} left out.", "faint")
        return [()]


def result_format(trend: Trend) -> tuple[str, Callable[[float], str]]:
    """Give what a trend's results are called, and a function that writes one."""
    if trend.mode == VERSUS:
        return "Rows a minute", "{:.1f}".format
    if trend.mode in RACES:
        return "Time", format_time
    return "Lines" if counts_lines(trend.rules) else "Points", "{:,.0f}".format


def add_chart(card: CoachCard, trend: Trend, height: int) -> None:
    """Add the results from the first to the latest, with a star on each record."""
    results = [summary.result for summary in trend.results]
    if not results:
        card.add()
        card.add_words("Finish a game, and its result will be charted here.", "faint", lines=height)
        card.add()
        return
    _, write = result_format(trend)
    room = card.width - LABEL_WIDTH - 4
    groups = share_out(len(results), room)
    bars = [fmean(results[index] for index in group) for group in groups]
    records = trend.records()
    best = results[records[-1]]
    low, high = chart_limits(trend, [*bars, best], height)
    chart = Chart(card, low, high, height)
    width = min(WIDEST_BAR, room // len(groups))
    for group, bar in zip(groups, bars):
        first = len(chart.papers)
        for _ in range(max(1, width - 1)):
            chart.add_bar(bar)
        if stars := [results[index] for index in records if index in group]:
            for column in range(first, len(chart.papers)):
                chart.add_star(column, stars[-1])
        if width > 1:
            chart.add_gap()
    legend = f" * a record; your best is {write(best)}."
    note = ""
    if len(groups) < len(results):
        note = f" A bar is up to {max(map(len, groups))} games."
    elif max(bars) > high:
        note = " ^ is off the scale."
    if len(legend + note) <= card.width:
        legend += note
    card.add(card.text(legend, "faint"))
    is_coarse = trend.mode in RACES and chart.step >= 1000
    lines = chart.lines(whole_seconds if is_coarse else write)
    for line in lines:
        card.add(line)
    add_dates(card, trend, indent=len(lines[0]) - len(chart.papers), width=len(chart.papers))


def whole_seconds(time: float) -> str:
    """Write a time without its hundredths."""
    return format_seconds(round(time, -3))


def chart_limits(trend: Trend, values: list[float], height: int) -> tuple[float, float]:
    """Choose the ends of the scale, so that the lowest value has one row and the highest all."""
    low, high = min(values), max(values)
    if trend.mode in RACES:
        high = min(high, OUTLIER * median(values))
    if low == high:
        return 0, high
    return max(0, low - (high - low) / (height - 1)), high


def add_dates(card: CoachCard, trend: Trend, indent: int, width: int) -> None:
    """Add the days of the first result and of the latest, under the ends of the chart."""
    first = trend.results[0].name[:10]
    last = trend.results[-1].name[:10]
    text = first if first == last else f"{first}  {last:>{max(0, width - len(first) - 2)}}"
    card.add(card.text(" " * indent + text, "faint"))


def add_table(card: CoachCard, trend: Trend) -> None:
    """Add the averages of the last ten games, of the ten before, and of them all."""
    title, write = result_format(trend)
    spans = {"Last ten": LATELY, "Ten before": EARLIER}
    if card.width >= WIDE_TABLE:
        spans["All"] = ALWAYS
    columns = [trend.figures(span) for span in spans.values()]
    successes = "Wins" if trend.mode == VERSUS else "Finished"
    table = {
        title: [show(column.result, write) for column in columns],
        successes: [show_successes(column) for column in columns],
        "Pieces a second": [show(column.pace, "{:.2f}".format) for column in columns],
    }
    if trend.mode != VERSUS:
        table["Finesse faults"] = [show(column.faults, "{:.0%}".format) for column in columns]
    width = min(16, (card.width - 18) // len(spans))
    headings = (f"{text:>{width}}" for text in spans)
    card.add(card.text(" " * 17 + "".join(headings), "faint"))
    for label, (lately, *others) in table.items():
        card.add(
            card.text(f" {label:16}", "faint"),
            card.text(f"{lately:>{width}}", bold=True),
            card.text("".join(f"{text:>{width}}" for text in others)),
        )


def show_successes(figures: Figures) -> str:
    """Write how many games were finished, or rounds won."""
    return f"{figures.successes:,} of {figures.games:,}" if figures.games else "-"


def show(figure: Optional[float], write: Callable[[float], str]) -> str:
    """Write a figure, or a dash where there is none."""
    return "-" if figure is None else write(figure)
