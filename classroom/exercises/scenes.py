"""Small games to put to a student's function, and a way to see all that it changes in them.

Nothing here comes from tetris.py, so no edit of that file can change the questions.
"""

from __future__ import annotations

import random
from typing import Any, NamedTuple

from exercises.well_picture import cells_of, draw

Module = Any  # A copy of tetris.py: the project's or a student's, of this release or an older one.
Shape = tuple[str, ...]

HIDDEN_ROWS = 8
SHAPES = {
    "classic": {
        "I": "..../####/..../....", "O": "..../.##./.##./....", "T": ".#../###./..../....",
        "S": ".##./##../..../....", "Z": "##../.##./..../....", "J": ".#../.###/..../....",
        "L": "..#./###./..../....",
    },
    "modern": {
        "I": "..../####/..../....", "T": ".#./###/...", "S": ".##/##./...", "Z": "##./.##/...",
        "J": "#../###/...", "L": "..#/###/...",
    },
    "ascii": {"O": "##/##", "T": ".#./###", "I": "####", "J": "##/#./#.", "Z": "##./.##"},
}  # fmt: skip

# What a game in progress might hold. From a new game's zeros, `=` would pass for `+=`.
MID_GAME: dict[str, list[object]] = {
    "score": [70, 120, 3450], "lines": [1, 4, 9, 23], "level": [1, 2, 5], "locked": [3, 11],
    "time": [900, 64_000], "next_fall": [64_100, 64_250], "held": ["", "Z"],
    "may_hold": [False, True], "rested": [0, 150], "restarts": [0, 7], "lowest_row": [0, 3],
    "kick": [None, 0, 4], "combo": [0, 2], "back_to_back": [False, True],
}  # fmt: skip


class Scene(NamedTuple):
    """A board, with a block on it or near it."""

    rows: tuple[str, ...]
    piece: str = "T"
    turn: int = 0
    top: int = 0
    left: int = 0
    rules: str = "classic"
    hidden: int = 0  # How many of the rows are above row 0.

    @property
    def size(self) -> tuple[int, int]:
        """The well's width and height."""
        return len(self.rows[0]), len(self.rows) - self.hidden

    @property
    def shape(self) -> Shape:
        """The block's shape."""
        shape = tuple(SHAPES[self.rules][self.piece].split("/"))
        for _ in range(self.turn):
            shape = tuple(map("".join, zip(*shape[::-1])))
        return shape

    @property
    def board(self) -> dict[int, str]:
        """The rows by their numbers, as a Game keeps them."""
        air = ["." * self.size[0]] * (HIDDEN_ROWS - self.hidden)
        return dict(enumerate([*air, *self.rows], start=-HIDDEN_ROWS))

    @property
    def cells(self) -> list[tuple[int, int]]:
        """The cells that the block covers."""
        return cells_of(self.shape, self.top, self.left)

    def numbers(self) -> dict[str, object]:
        """Choose the rest of the game's state, always alike for the same scene."""
        chance = random.Random(repr(self))
        return {name: chance.choice(values) for name, values in MID_GAME.items()}

    def moved(self, rows: int, columns: int = 0) -> Scene:
        """Give the same scene with the block somewhere else."""
        return self._replace(top=self.top + rows, left=self.left + columns)

    def fits(self) -> bool:
        """Is the block somewhere that it can be?"""
        board = self.board
        return all(j >= 0 and board.get(i, "")[j : j + 1] == "." for i, j in self.cells)

    def picture(self) -> str:
        """Draw the board and the block."""
        return draw(self.board, self.cells)

    def game(self, module: Module, **changed_rules: object) -> Any:
        """Build the scene in a module's own Game, without any function that a student writes."""
        rules = module.RULES[self.rules]._replace(**changed_rules)
        game = module.Game(module.Setup(rules, size=self.size, pieces="OT"))
        vars(game).update(self.numbers(), board=self.board, queue=["I"], bag=["L", "J"])
        game.piece, game.turn, game.shape = self.piece, self.turn, self.shape
        game.row, game.column = self.top, self.left
        return game


def scatter(rules: str, count: int) -> list[Scene]:
    """Scatter blocks in and around random boards, the smallest and emptiest first."""
    chance, found = random.Random(rules), []
    for _ in range(count):
        width, height = chance.choice([(4, 4), (5, 6), (5, 6), (6, 5), (6, 5), (12, 22)])
        marks = chance.choice([".", "." * 18 + "XT", ".....XT"])
        hidden = chance.choice([0, 0, 0, 2])
        rows = ["." + "".join(chance.choices(marks, k=width - 1)) for _ in range(height + hidden)]
        rows = [row[::-1] if chance.random() < 0.5 else row for row in rows]
        piece, turn = chance.choice(list(SHAPES[rules])), chance.randrange(4)
        place = chance.randrange(-2, height), chance.randrange(-2, width)
        found.append(Scene(tuple(rows), piece, turn, *place, rules, hidden))
    return sorted(found, key=clutter)


def clutter(scene: Scene) -> tuple[int, int, bool]:
    """Order scenes so that a report shows the one that is easiest to read."""
    return len(scene.rows), -"".join(scene.rows).count("."), scene.top < 0


def snapshot(game: Any) -> dict[str, object]:
    """Copy every field of a game, whichever fields this release has."""
    fields = {}
    for name, value in vars(game).items():
        if isinstance(value, random.Random):
            value = f"state {hash(value.getstate()[1])}"
        fields[name] = value.copy() if isinstance(value, (list, dict, set)) else value
    return fields


def changes(before: dict[str, object], game: Any, *ignored: str) -> dict[str, str]:
    """Say what has become of each field since a snapshot."""
    after = snapshot(game)
    return {
        f"game.{name}": change(value, after.get(name, "deleted"))
        for name, value in before.items()
        if name not in ignored
    }


def change(before: object, after: object) -> str:
    """Say what has become of one value."""
    if after == before:
        return "is unchanged"
    if isinstance(after, (dict, set)):  # Their order means nothing, so it must not show.
        after = sorted(after.items() if isinstance(after, dict) else after, key=repr)
    return f"becomes {after!r}"


def well(game: Any, scene: Scene, block: bool) -> str:
    """Draw a game's well, unless a student's code has left something that is no longer one."""
    board = game.board
    if not isinstance(board, dict) or set(board) != set(scene.board):
        return "game.board has lost or gained row numbers"
    for row, line in board.items():
        if not isinstance(line, str) or len(line) != scene.size[0]:
            return f"game.board[{row}] is {line!r},\nnot a string of {scene.size[0]} marks"
    if not block:
        return draw(board)
    place = game.row, game.column
    near = all(isinstance(number, int) and abs(number) < 40 for number in place)
    if not near or not is_shape(game.shape):
        return f"the block is {game.shape!r} at {place!r}"
    return draw(board, cells_of(game.shape, *place))


def is_shape(value: object) -> bool:
    """Is this a tuple of strings?"""
    return isinstance(value, tuple) and all(isinstance(row, str) for row in value)
