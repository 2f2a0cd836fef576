"""The chart and the table in the review of a round."""

from collections.abc import Sequence
from typing import Optional

from tetris import Line, format_pace

from ..judging.rounds import Moment, Round, Side
from .card import CoachCard
from .charts import Chart

NAME_WIDTH = 8
LABEL_WIDTH, FIGURE_WIDTH = 18, 9
MARGIN = 12  # Left of the chart, for "Opponent" and the scale.
TWO_CHARTS = 11  # With so many lines, each side has a chart of its own.
GAP = 2  # Between the two halves of the table.


def add_stacks(card: CoachCard, round: Round, height: int) -> None:
    """Add both stacks' heights, with the attacks beneath. With little room, they share a chart."""
    own, other = round.own, round.other
    if other and height >= TWO_CHARTS:
        for side, ink in (own, "cyan"), (other, "yellow"):
            card.add(card.heading("STACK", side.name))
            add_chart(card, round, side, None, (height - 1) // 2)
            add_attacks(card, round, "Rows sent", side.attacks(), ink)
        return
    heading = card.heading("STACK", "yours in bars")
    card.add(heading, card.text(f"  -- {short_name(other)}" if other else "", "yellow"))
    add_chart(card, round, own, other, height)
    add_attacks(card, round, "Rows sent", own.attacks(), "cyan")
    if other:
        add_attacks(card, round, f"by {short_name(other)}", other.attacks(), "yellow")
    else:
        add_attacks(card, round, "received", own.arrivals(), "yellow")


def add_chart(
    card: CoachCard, round: Round, side: Side, rival: Optional[Side], height: int
) -> None:
    """Add one stack as bars, and perhaps another as a line."""
    columns = count_columns(card)
    chart = Chart(card, 0, side.game.height, height)
    for rows in heights_through(side, round.time, columns):
        chart.add_bar(rows)
    for column, rows in enumerate(heights_through(rival, round.time, columns) if rival else []):
        chart.add_dash(column, rows)
    for line in chart.lines(lambda rows: f"{rows:{MARGIN - 2}.0f}"):
        card.add(line)


def count_columns(card: CoachCard) -> int:
    """Give the chart's width, in which each attack has two columns."""
    return (card.width - MARGIN - 2) // 2 * 2


def short_name(side: Side) -> str:
    """Cut a name to fit a column."""
    return side.name if len(side.name) <= NAME_WIDTH else side.name[: NAME_WIDTH - 1] + "."


def column_of(time: int, end: int, columns: int) -> int:
    """Tell in which column of the chart a time is."""
    return min(columns - 1, time * columns // max(1, end))


def heights_through(side: Side, end: int, columns: int) -> list[int]:
    """Cut a round's time into equal parts, and give the stack's greatest height in each."""
    highest: list[int] = []
    standing = 0
    for time, rows in side.heights:
        column = column_of(time, end, columns)
        highest += [standing] * (column + 1 - len(highest))
        standing = min(rows, side.game.height)
        highest[column] = max(highest[column], standing)
    return highest + [standing] * (columns - len(highest))


def add_attacks(
    card: CoachCard, round: Round, label: str, attacks: Sequence[Moment], ink: str
) -> None:
    """Add a line with the rows of each attack as one digit, or as a + if they are more."""
    totals = [0] * (count_columns(card) // 2)
    for time, rows in attacks:
        totals[column_of(time, round.time, len(totals))] += rows
    marks = " ".join("+" if rows > 9 else str(rows or " ") for rows in totals)
    card.add(card.text(f"{label:>{MARGIN - 1}} ", "faint"), card.text(marks, ink, bold=True))


def attack_figures(side: Side, time: int) -> dict[str, str]:
    """Write how much a side sent."""
    sent, pieces = side.sent(), side.game.locked
    return {
        "Rows sent": str(sent),
        "  for each piece": f"{sent / pieces:.2f}" if pieces else "-",
        "  each minute": f"{60_000 * sent / time:.1f}" if time else "-",
        "Pieces a second": format_pace(pieces, time),
    }


def skill_figures(side: Side) -> dict[str, str]:
    """Write how a side used its Ts, if the rules pay for that, and how it dug."""
    figures = {}
    if side.game.rules.bonuses:
        figures["Ts spun/wasted"] = "{}/{}".format(*side.count_ts())
        figures["Back-to-back run"] = str(side.longest_back_to_back())
    dug = len(side.digs)
    figures["Garbage dug/taken"] = f"{dug}/{len(side.rises)}"
    figures["  seconds a row"] = f"{side.digging_time / dug / 1000:.1f}" if dug else "-"
    return figures


def draw_table(card: CoachCard, round: Round) -> list[Line]:
    """Draw both sides' figures, in two halves side by side if there is room for that."""
    sides = [round.own, round.other] if round.other else [round.own]
    names = "".join(f"{short_name(side):>{FIGURE_WIDTH}}" for side in sides)
    heading = card.text(" " * LABEL_WIDTH + names, "faint")
    left = draw_figures(card, [attack_figures(side, round.time) for side in sides])
    right = draw_figures(card, [skill_figures(side) for side in sides])
    if 2 * len(heading) + GAP >= card.width:
        return [heading, *left, *right]
    right += [()] * (len(left) - len(right))
    gap = card.text(" " * GAP)
    return [first + gap + second for first, second in zip([heading, *left], [heading, *right])]


def draw_figures(card: CoachCard, sides: list[dict[str, str]]) -> list[Line]:
    """Draw a line for each figure, with the player's own in bold."""
    lines = []
    for label in sides[0]:
        line = card.text(f" {label}".ljust(LABEL_WIDTH), "faint")
        for figures in sides:
            line += card.text(f"{figures[label]:>{FIGURE_WIDTH}}", bold=figures is sides[0])
        lines.append(line)
    return lines
