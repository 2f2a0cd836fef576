"""A well with one place picked out, and a well with a piece to play."""

from collections.abc import Iterable, Sequence
from copy import copy

from tetris import (
    BLANK,
    FLASH,
    Cell,
    Frame,
    Game,
    Layout,
    Line,
    View,
    draw_bar,
    draw_box,
    draw_help,
    draw_right,
    draw_well,
    draw_words,
    layout_for,
    pad,
    paint,
    squeeze,
    stamp,
)

WORDS_WIDTH = 22
STILL = "still"  # A state in which a game shows neither its block nor a banner.


def stamped(game: Game, cells: Iterable[Cell], mark: str) -> Game:
    """Make a copy of a game, for drawing only, with a mark in some cells."""
    picture = copy(game)
    picture.board = game.board.copy()
    stamp(picture.board, cells, mark)
    return picture


def draw_place(
    game: Game, view: View, cells: Iterable[Cell], title: str, crossed: Iterable[Cell] = ()
) -> list[Line]:
    """Draw a stack with a piece lit up on it, and crosses in the holes that are spoken of."""
    picture = stamped(game, cells, FLASH)
    picture.state = STILL
    layout = layout_for(game, view)
    lines = draw_well(picture, view._replace(ghost=False), layout)
    for cell in crossed:
        cross_out(lines, layout, cell)
    floor = first_line(layout, game.height)
    lines[floor] = draw_bar(layout.palette, title, layout.well_width, "banner")
    return lines


def first_line(layout: Layout, row: int) -> int:
    """Tell on which of a drawn well's lines a row begins. A well with no sky has a roof."""
    return (layout.sky * layout.scale or 1) + row * layout.scale


def cross_out(lines: list[Line], layout: Layout, cell: Cell) -> None:
    """Draw a cross in one cell of a well."""
    row, column = cell
    if row < 0:
        return
    width = 2 * layout.scale
    left = len(layout.look.wall) + column * width
    cross = paint(layout.palette, "><" * layout.scale, "red", "well" if layout.dark else "", True)
    for index in range(first_line(layout, row), first_line(layout, row + 1)):
        lines[index] = lines[index][:left] + cross + lines[index][left + width :]


def draw_exercise(game: Game, view: View, words: Sequence[tuple[str, str]]) -> Frame:
    """Draw a game as in play, but with the coach's words, each in a colour, where its numbers go."""
    layout = layout_for(game, view)
    lines = pad([], layout.sky * layout.scale)
    if game.rules.hold and game.queue:
        lines += [*draw_box(layout, "HOLD", [game.held if game.may_hold else game.held.lower()]), ()]
    for text, color in words:
        lines += draw_words(layout, min(WORDS_WIDTH, layout.side), text, color, bold=color != "grey") or [()]
    left = []
    for line in squeeze(lines, layout.height):
        left.append((BLANK,) * (layout.side - len(line)) + line + (BLANK,) * layout.gap)
    has_help_line = view.window[1] > layout.height
    right = draw_right(layout, tuple(game.queue), () if has_help_line else view.help[-3:])
    frame: Frame = [()] * (max(0, view.window[1] - layout.height - 1) // 2)
    frame += zip(left, draw_well(game, view, layout), right)
    if has_help_line:
        frame.append((draw_help(layout.palette, view.help, view.window[0]),))
    return frame
