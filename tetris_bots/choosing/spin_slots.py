"""Slots into which a T can be spun. Seeing them is what makes a bot build T-spins.

In the pictures, `#` is filled or a wall, `o` is empty and has something above it, and `^` is open
to the sky. A space may be anything. The picture on the right is where the T ends up.
"""

from typing import NamedTuple

from .bitboard import Grid, lowest

DOUBLE = (
    ("#  ", "   "),
    ("o ^", "TTT"),
    ("#^#", " T "),
)
TRIPLE = (
    (" #  ", "    "),
    (" o^^", "    "),
    ("#o# ", " T  "),
    (" oo ", " TT "),
    ("#o# ", " T  "),
)
MARKS = "o^#"  # The rarest first, so that looking for a slot can mostly stop early.


class Slot(NamedTuple):
    """A picture, as distances in bits from its bottom left corner."""

    needs: list[tuple[int, int]]  # Each mark's index in MARKS, and its distance.
    cells: int  # The T's.
    rows: int  # The most that the spin can clear.


def make_slots(grid: Grid) -> list[Slot]:
    """Translate the pictures, and their mirror images, for a size of well."""
    slots = []
    for rows, pictures in (2, DOUBLE), (3, TRIPLE):
        picture, filling = zip(*pictures)
        for direction in 1, -1:
            marks = locate(grid, [line[::direction] for line in picture])
            needs = sorted((MARKS.index(mark), distance) for mark, distance in marks)
            cells = locate(grid, [line[::direction] for line in filling])
            slots.append(Slot(needs, sum(1 << distance for _, distance in cells), rows))
    return slots


def locate(grid: Grid, picture: list[str]) -> list[tuple[str, int]]:
    """List a picture's marks, each with its distance from the bottom left corner."""
    return [
        (mark, row * grid.up + column)
        for row, line in enumerate(reversed(picture))
        for column, mark in enumerate(line)
        if mark != " "
    ]


def find_slot(slots: list[Slot], holes: int, sky: int) -> tuple[int, int]:
    """Give the cells of a T in the first slot that a well has, and that slot's rows; or zeros.

    As in Mover.fit, each mark pulls its kind of cell back to the corner, and all must agree.
    A picture may begin in the left wall, so for the search everything stands a bit to the right.
    """
    kinds = holes << 1, sky << 1, ~((holes | sky) << 1)
    for needs, cells, rows in slots:
        corners = -1  # All bits.
        for kind, distance in needs:
            corners &= kinds[kind] >> distance
            if not corners:
                break
        else:
            return cells * lowest(corners) >> 1, rows
    return 0, 0
