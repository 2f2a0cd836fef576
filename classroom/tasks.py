"""The exercises: what each asks for, the cases that mark it, and the pitfalls that it can name.

No answer is written here. Each case runs on the real tetris.py and on the student's, and describes
what happened as text; the two texts must be equal. Cases come smallest first.
"""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import tetris
from picture import picture

Module = Any  # The real tetris.py, or a student's.


class Case(NamedTuple):
    """One question to put to a function."""

    given: str
    run: Callable[[Module], str]
    pitfall: Callable[[str], str]  # From the student's wrong result to its likely cause, or "".


class Exercise(NamedTuple):
    """One function to write."""

    function: str
    summary: str
    task: str
    cases: Callable[[], Iterator[Case]]


def always(hint: str) -> Callable[[str], str]:
    """Make the pitfall of a case that can go wrong in only one way."""
    return lambda result: hint


def by_result(hints: dict[str, str], otherwise: str = "") -> Callable[[str], str]:
    """Make a pitfall that looks for telling words in the student's result."""
    return lambda result: next((hint for text, hint in hints.items() if text in result), otherwise)


# ---- Small games, made without any function that a student may have rewritten --------------------


class Scene(NamedTuple):
    """A board, with a block on it or near it."""

    rows: tuple[str, ...]
    piece: str = "T"
    turn: int = 0
    top: int = 0
    left: int = 0
    rules: str = "classic"

    def game(self, module: Module) -> Any:
        """Build the scene in a module's own Game."""
        width, height = len(self.rows[0]), len(self.rows)
        game = module.Game(module.Setup(module.RULES[self.rules], size=(width, height), pieces="O"))
        tetris.set_board(game, self.rows)
        game.piece, game.turn, game.row, game.column = self.piece, self.turn, self.top, self.left
        game.shape = tetris.RULES[self.rules].shapes[self.piece][self.turn]
        return game

    def collides(self) -> bool:
        """Is the block somewhere that it cannot be?"""
        game = self.game(tetris)
        return tetris.check_collision(game, game.shape, game.row, game.column)


def scenes(rules: str, count: int) -> list[Scene]:
    """Scatter blocks in and around random boards, the smallest and emptiest first."""
    chance, found = random.Random(1), []
    for _ in range(count):
        width, height = chance.choice([(4, 4), (5, 6), (6, 5), (12, 22)])
        marks = chance.choice([".", "." * 18 + "XT", ".....XT"])
        rows = tuple("." + "".join(chance.choices(marks, k=width - 1)) for _ in range(height))
        rows = tuple(row[::-1] if chance.random() < 0.5 else row for row in rows)
        piece = chance.choice("IOTSZJL")
        turn = chance.randrange(len(tetris.RULES[rules].shapes[piece]))
        place = chance.randrange(-2, height), chance.randrange(-2, width)
        found.append(Scene(rows, piece, turn, *place, rules))
    return sorted(found, key=lambda it: (len(it.rows), -"".join(it.rows).count("."), it.top < 0))


# ---- The cases -----------------------------------------------------------------------------------


def score_cases() -> Iterator[Case]:
    """Every count of rows, under several tables."""

    def run(rules: str, cleared: int, module: Module) -> str:
        game = Scene(("....",) * 4, rules=rules).game(module)
        game.level, game.score = 3, 7
        points = module.get_score(game, cleared)
        return f"returns {points!r}" + ("" if game.score == 7 else "\nand changes game.score")

    for rules, cleared in itertools.product(("classic", "ascii", "tiny"), range(6)):
        table = tetris.RULES[rules].points
        hint = "points[n] is for n rows, in this game's own table, at any level"
        if cleared >= len(table):
            hint = "more rows than the table lists earn its last entry"
        pitfall = by_result({"changes": "return the points: lock_block adds them"}, hint)
        yield Case(f"points = {table}, cleared = {cleared}", partial(run, rules, cleared), pitfall)


def bag_cases() -> Iterator[Case]:
    """Several draws from one bag."""

    def run(pieces: str, draws: int, seed: int, module: Module) -> str:
        bag: list[str] = []
        chance, offered = random.Random(seed), list(pieces)
        drawn = [module.draw_from_bag(bag, offered, chance) for _ in range(draws)]
        changed = "" if offered == list(pieces) else "\nand changes pieces"
        return f"draws {' '.join(map(str, drawn))}\nleaves {' '.join(bag) or 'nothing'}{changed}"

    def pitfall(left: int, result: str) -> str:
        if len(result.partition("leaves")[2].replace("nothing", "").split()) != left:
            return "take the piece out of the caller's own list, and refill it only when empty"
        return "only chance.random() deals alike in every Python: use the task's formula"

    for pieces, draws, seed in itertools.product(("IO", "IOT", "IOTSZJL"), (1, 3, 20), range(3)):
        given = f"an empty bag, pieces {pieces}, seed {seed}, {draws} draws"
        yield Case(given, partial(run, pieces, draws, seed), partial(pitfall, -draws % len(pieces)))


def turning_cases() -> Iterator[Case]:
    """Two tiny shapes, then every shape of every rule set."""

    def run(shape: tetris.Shape, module: Module) -> str:
        turned = module.rotate_clockwise(shape)
        if isinstance(turned, tuple) and all(isinstance(row, str) for row in turned):
            return "\n".join(turned)
        return f"{turned!r}\nis not a tuple of strings"

    def pitfall(shape: tetris.Shape, result: str) -> str:
        flipped = ["".join(column) for column in zip(*shape)]
        if result.split() == flipped:
            return "that only swaps rows and columns: a turn also mirrors them"
        if result.split() == flipped[::-1]:
            return "that turns counter-clockwise"
        return "not every box is 4x4, or even square" if "IndexError" in result else ""

    tables = [turns for rules in tetris.RULES.values() for turns in rules.shapes.values()]
    for shape in [("#.", "##"), ("#..", ".##"), *sorted(set(itertools.chain(*tables)))]:
        yield Case("\n".join(shape), partial(run, shape), partial(pitfall, shape))


def collision_cases() -> Iterator[Case]:
    """Blocks in the clear, on the stack, and through each wall."""

    def run(scene: Scene, module: Module) -> str:
        game = scene.game(module)
        shape, board = game.shape, dict(game.board)
        game.shape, game.row, game.column = ("#",), 0, 0  # The block is not what is asked about.
        hit = module.check_collision(game, shape, scene.top, scene.left)
        return f"returns {bool(hit)}" + ("" if game.board == board else "\nand changes the board")

    def pitfall(scene: Scene, result: str) -> str:
        cells = tetris.block_cells(scene.game(tetris))
        if "IndexError" in result and len(scene.game(tetris).shape) != 4:
            return "not every box is 4x4: take its size from the shape"
        if "IndexError" in result or "KeyError" in result:
            return "indexing before the bounds check"
        if any(column < 0 for _, column in cells):
            return "check the left wall before indexing: in Python, column -1 is the last one"
        if not scene.collides() and cells[0][0] < 0:
            return "the hidden rows above row 0 are free"
        return "mixing box and board coordinates? Test each # at (top + its row, left + its column)"

    roof = Scene(("....",) * 4, top=-tetris.HIDDEN_ROWS - 1)
    for scene in [*scenes("classic", 900), *scenes("modern", 300), roof]:
        given = f"{picture(scene.game(tetris))}\ntop = {scene.top}, left = {scene.left}"
        yield Case(given, partial(run, scene), partial(pitfall, scene))


def clearing_cases() -> Iterator[Case]:
    """Every mix of full rows and others in a small well, then the hidden rows and a wide well."""

    def make(rows: Sequence[str], hidden: int, module: Module) -> Any:
        game = Scene(tuple(rows[hidden:])).game(module)
        tetris.set_board(game, rows)
        return game

    def run(rows: Sequence[str], hidden: int, module: Module) -> str:
        game = make(rows, hidden, module)
        numbers = set(game.board)
        cleared = module.clear_lines(game)
        whole = set(game.board) == numbers and all(
            isinstance(line, str) and len(line) == game.width for line in game.board.values()
        )
        board = picture(game, block=False) if whole else "a board of the wrong size or type"
        return f"{board}\nreturns {cleared!r}"

    hints = {"wrong size": "each row that goes needs a new empty one, a string, at the very top"}
    others, full = ("S...", ".Z..", "JJ.J", "LLL."), "XIIX"
    for mix in sorted(itertools.product((False, True), repeat=4), key=sum):
        rows = [full if is_full else other for is_full, other in zip(mix, others)]
        adjacent = any(upper and lower for upper, lower in zip(mix, mix[1:]))
        skipped = {full: "skipping the second of two adjacent full rows"} if adjacent else {}
        given = picture(make(rows, 0, tetris), block=False)
        yield Case(given, partial(run, rows, 0), by_result(hints | skipped))
    for rows in (["T...", *others[:3], full], [full, *others], ["T" + "." * 11, *["X" * 12] * 5]):
        given = picture(make(rows, 1, tetris), block=False)
        yield Case(given, partial(run, rows, 1), always("the hidden rows fall and clear too"))


def drop_cases() -> Iterator[Case]:
    """Blocks in the air and at rest, with and without points for the drop."""

    def run(scene: Scene, module: Module) -> str:
        game = scene.game(module)
        module.hard_drop(game)
        return f"{picture(game, block=not game.locked)}\nscore {game.score}\nlocked {game.locked}"

    def pitfall(scene: Scene, result: str) -> str:
        if "locked 1" not in result:
            return "a drop ends with one lock_block, even if the block could not fall"
        if result.partition("score")[0] == run(scene, tetris).partition("score")[0]:
            return "each row fallen earns game.rules.drop_points"
        return "stop at the first row that is blocked"

    for scene in [*scenes("classic", 200), *scenes("modern", 400)]:
        if not scene.collides():
            given = f"{picture(scene.game(tetris))}\nin the {scene.rules} rules"
            yield Case(given, partial(run, scene), partial(pitfall, scene))


def kick_cases() -> Iterator[Case]:
    """Turns that fit at once, after a kick, or not at all."""

    def run(scene: Scene, shape: tetris.Shape, kicks: list[tetris.Cell], module: Module) -> str:
        game = scene.game(module)
        index = module.rotate_with_kick(game, shape, list(kicks))
        return f"{picture(game)}\nreturns {index!r}"

    def pitfall(case: Callable[[Module], str], result: str) -> str:
        expected = case(tetris)
        if result.partition("returns")[0] == expected.partition("returns")[0]:
            return "return the kick's index, or None if none fits"
        if "None" in expected or "!" in result:
            return "writing a turn back before testing it"
        return "try the kicks in order, each from where the block is now, and keep the first"

    for scene in [*scenes("classic", 500), *scenes("modern", 500)]:
        if not scene.collides():
            rules = tetris.RULES[scene.rules]
            turns = rules.shapes[scene.piece]
            shape = turns[(scene.turn + 1) % len(turns)]
            kicks = list(rules.kicks(scene.piece, scene.turn, 1))
            given = f"{picture(scene.game(tetris))}\nshape = {shape}\nkicks = {kicks}"
            case = partial(run, scene, shape, kicks)
            yield Case(given, case, partial(pitfall, case))


def arrow_cases() -> Iterator[Case]:
    """One key, then two in a row, then a prefix with nothing after it."""

    def run(data: bytes, module: Module) -> str:
        keys = module.decode_getch(data)
        names = [key.name if key == module.Key(key.name) else key for key in keys]
        return f"keys {names}"

    def pitfall(data: bytes, result: str) -> str:
        if "Error" in result or "StopIteration" in result:
            return "a prefix may be the last code, or come before a code that you do not know"
        if "''" in result:
            return "leave out the keys that have no name"
        if b"\0" in data:
            return "the prefix is 0 as well as 224, and it owns the code after it"
        return "taking an arrow key's two codes for two keys" if b"\xe0" in data else ""

    keys = [b"a", b"K", b" ", b"\xe0K", b"\xe0M", b"\xe0H", b"\xe0P", b"\0K", b"\0;", b"\xe0S"]
    keys.append(b"\xe9")  # Not ASCII, so it has no name.
    pairs = [first + second for first in keys for second in keys]
    for data in [b"", *keys, *pairs, b"\xe0", b"a\0", b"\xe0\xe0K", b"\0\0a"]:
        yield Case(f"codes {list(data)}", partial(run, data), partial(pitfall, data))


def frame_cases() -> Iterator[Case]:
    """Pairs of tiny frames. A | parts the lines of a row, and a small letter is painted bold."""

    def make(text: str) -> tetris.Frame:
        rows = [row.split("|") for row in text.split("/") if text]
        styles = {True: tetris.BOLD, False: tetris.PLAIN}
        return [
            tuple(tuple((mark.upper(), styles[mark.islower()]) for mark in line) for line in row)
            for row in rows
        ]

    def run(old: str, new: str, module: Module) -> str:
        changes = sorted(module.changed_spots(make(old), make(new)).items())
        return "\n".join(f"{place}: {spot}" for place, spot in changes) or "no changes"

    def pitfall(old: str, new: str) -> str:
        if old != new and old.upper() == new.upper():
            return "a spot whose style alone differs has changed too"
        if "|" in old + new:
            return "columns count on across the lines of a row"
        if list(map(len, old.split("/"))) != list(map(len, new.split("/"))):
            return "zip stops at the shorter one, but beyond a frame's end every spot is BLANK"
        return "give only the spots that differ, by (row, column), or the screen flickers"

    frames = ["A", "B", "a", "AB", "A ", "", "A/B", "AB/CD", "AB/Cd", "A|B", "A|C/D", "AB|C/|D"]
    for old, new in sorted(itertools.product(frames, frames), key=lambda pair: len("".join(pair))):
        given = f"old = {make(old)}\nnew = {make(new)}"
        yield Case(given, partial(run, old, new), always(pitfall(old, new)))


EXERCISES = {
    "scoring": Exercise(
        "get_score",
        "look up the points for clearing rows",
        """Return the points for clearing this many rows at once.

        game.rules.points is a table such as (0, 10, 30, 60, 100), for 0, 1, 2, 3 and 4 rows.
        More rows than the table lists earn its last entry. Change nothing in the game.""",
        score_cases,
    ),
    "bag": Exercise(
        "draw_from_bag",
        "deal every piece once before any comes again",
        """Take one piece out of the bag, and return it.

        If the bag is empty, first fill that same list with all the pieces, in order. So that
        replays deal alike everywhere, call chance.random() once, and take the piece whose index
        is int(that number * how many are in the bag). The others keep their order.""",
        bag_cases,
    ),
    "turning": Exercise(
        "rotate_clockwise",
        "turn a shape a quarter clockwise",
        """Return the shape turned a quarter clockwise, as a tuple of strings.

        A shape is its rows, and need not be square: ("#..", "###") becomes ("##", "#.", "#.").
        The game makes its tables with this, so it cannot start until this works.""",
        turning_cases,
    ),
    "drop": Exercise(
        "hard_drop",
        "let the block fall to rest, and lock it",
        """Move the block straight down as far as it goes, and lock it.

        Add game.rules.drop_points to game.score for each row that it falls.
        move_block(game, 1, 0) and lock_block(game) will help.""",
        drop_cases,
    ),
    "collision": Exercise(
        "check_collision",
        "tell whether a shape would hit a wall, the floor or the stack",
        """Return True if the shape, with its box's top left corner at (top, left), hits anything.

        Shapes come in several sizes, and only their # cells count: filled_cells(shape) lists
        those, from the box's corner. A cell hits if its row is not a key of game.board (the
        hidden rows above 0 are), if its column is outside 0 to game.width - 1, or if
        game.board[row][column] is not EMPTY. Return False if none does.""",
        collision_cases,
    ),
    "clearing": Exercise(
        "clear_lines",
        "remove the full rows, and let the others fall",
        """Remove each full row, let the rows above it fall, and return how many went.

        game.board maps each row number, from -HIDDEN_ROWS to game.height - 1, to a string such as
        "..TTT.....". A full row has no EMPTY in it. Leave the board with the same row numbers,
        and leave the score and game.lines to lock_block.""",
        clearing_cases,
    ),
    "kicks": Exercise(
        "rotate_with_kick",
        "nudge a turning block until it fits",
        """Try the turned shape at each kick in order, and keep the first that fits.

        A kick is (rows, columns), to add to game.row and game.column. If one fits, set game.shape,
        game.row and game.column, and return its index in kicks. If none does, change nothing and
        return None. check_collision will help.""",
        kick_cases,
    ),
    "arrows": Exercise(
        "decode_getch",
        "decode Windows' key codes, where an arrow is two of them",
        """Return a Key(name) for each key in these codes from getch.

        0 and 224 are prefixes, and the code after one says which special key it was: 72 "up",
        80 "down", 75 "left", 77 "right". Skip any other special key, and a prefix that comes last.
        name_key(code) names an ordinary key; skip those for which it gives an empty name.""",
        arrow_cases,
    ),
    "frames": Exercise(
        "changed_spots",
        "find what differs between two frames",
        """Return {(row, column): the new spot} for each place where the two frames differ.

        A frame is a list of rows. A row is a tuple of lines that stand side by side, and a line is
        a tuple of spots, each a (character, style). Count from 0. The frames may differ in size:
        beyond the end of a row, or of a frame, every spot is BLANK.""",
        frame_cases,
    ),
}
