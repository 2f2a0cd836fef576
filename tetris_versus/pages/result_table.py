"""The headline and the figures of a round that has ended."""

from tetris import Row, format_pace, format_time

from ..match.outcomes import count_up
from ..match.players import YOU
from ..match.referee import Referee
from ..match.rules import LEFT, RIGHT
from .drawing.scene import format_rate, plain_letters

LABELS_WIDTH = 19  # What the list needs besides its two columns of figures.
WIDEST_COLUMN = 10


def write_headline(referee: Referee, width: int) -> str:
    """Say who has won, and what."""
    match = referee.match
    verdict = referee.round.verdict
    if not verdict or not verdict.finished:
        return "No winner"
    if verdict.winner is None:
        return "The match is a draw" if match.is_over() else "A draw"
    name = plain_letters(referee.names()[verdict.winner])
    prize = "the match" if match.is_over() else f"round {len(match.rounds)}"
    rest = f" win {prize}" if name == YOU else f" wins {prize}"
    return name[: width - 2 - len(rest)] + rest


def list_figures(referee: Referee, index: int) -> dict[str, object]:
    """Give one side's column, by the rows' labels. The round's time stands beside the names."""
    side = referee.round.sides[index]
    counts = count_up(side)
    name = plain_letters(referee.names()[index]).removesuffix(".py")
    figures: dict[str, object] = {
        format_time(referee.round.time): name,
        "Wins": referee.match.wins(index),
        "Pieces/s": format_pace(counts["pieces"], side.game.time),
        "Lines": counts["lines"],
        "Sent": counts["sent"],
        "Sent/min": format_rate(counts["sent"], side.game.time),
        "Received": counts["received"],
        "Cancelled": counts["cancelled"],
    }
    if side.game.rules.bonuses:
        figures["T-spins"] = counts["t_spins"]
        figures["Best combo"] = counts["best_combo"]
    return figures


def make_table(referee: Referee, width: int) -> list[Row]:
    """Make a row of each figure, for a list of some width."""
    columns = list_figures(referee, LEFT), list_figures(referee, RIGHT)
    size = min(WIDEST_COLUMN, (width - LABELS_WIDTH) // 2)
    rows: list[Row] = []
    for label in columns[LEFT]:
        cells = [str(column[label])[:size].rjust(size) for column in columns]
        if not rows and cells[LEFT] == cells[RIGHT]:  # The names are alike as far as they fit.
            cells = ["Left".rjust(size), "Right".rjust(size)]
        rows.append(Row(label, " ".join(cells)))
    return rows
