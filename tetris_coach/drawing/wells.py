"""A well with one place picked out, and a card beside it."""

from collections.abc import Iterable
from copy import copy

from tetris import (
    BLANK,
    FLASH,
    Cell,
    Frame,
    Game,
    Layout,
    Line,
    Phrase,
    View,
    draw_page,
    draw_well,
    layout_for,
    paint,
    stamp,
)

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
    view = view._replace(ghost=False, plate=Phrase(title, paper="banner"))
    lines = draw_well(picture, view, layout)
    for cell in crossed:
        cross_out(lines, layout, cell)
    return lines


def first_line(layout: Layout, row: int) -> int:
    """Tell on which of a drawn well's lines a row begins."""
    return layout.top + row * layout.scale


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


def draw_beside(view: View, well: list[Line], card: list[Line]) -> Frame:
    """Put a well and a card side by side, so that the two together are in the middle."""
    width, height = view.window
    both = len(well[0]) + len(card[0]) + 3 if well else width
    if both >= width:
        return draw_page(view, card, well)
    margin = (BLANK,) * ((width - both + 1) // 2)
    frame = draw_page(view._replace(window=(both, height)), card, well)
    return [(margin + row[0], *row[1:]) if row else row for row in frame]
