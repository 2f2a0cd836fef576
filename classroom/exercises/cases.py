"""The questions that mark each exercise. No expected result is written here.

A case runs on a copy of tetris.py and describes what happened, as text. It belongs to a named
check, in which the smallest cases come first. Every check has cases on both sides of its
question, so that an answer such as `return False` earns nothing.
"""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from exercises.scenes import (
    HIDDEN_ROWS,
    SHAPES,
    Module,
    Scene,
    Shape,
    change,
    changes,
    is_shape,
    scatter,
    snapshot,
    well,
)
from exercises.well_picture import draw

Seen = tuple[str, dict[str, str]]  # What the task asks for, and what became of everything else.


class Case(NamedTuple):
    """One question to put to a function."""

    check: str
    given: str
    run: Callable[[Module], Seen]


# ---- scoring -------------------------------------------------------------------------------------


def score_cases() -> Iterator[Case]:
    """Every count of rows, under several tables."""
    classic = (0, 10, 30, 60, 100)
    others = [(0, 100, 300, 700, 1500), (0,), (5, 40, 20), (0, 1, 2, 4, 8, 16, 32)]
    for points, cleared in itertools.product([classic, *others], range(9)):
        check = "the classic table" if points == classic else "other tables"
        if cleared >= len(points):
            check = "more rows than the table lists"
        scene = Scene(("....",) * 4, top=cleared % 3, left=len(points) % 2)
        given = f"points = {points}, cleared = {cleared}, level {scene.numbers()['level']}"
        yield Case(check, given, partial(run_score, scene, points, cleared))


def run_score(scene: Scene, points: tuple[int, ...], cleared: int, module: Module) -> Seen:
    """Ask for the points."""
    game = scene.game(module, points=points)
    before = snapshot(game)
    return f"returns {module.get_score(game, cleared)!r}", changes(before, game)


# ---- bag -----------------------------------------------------------------------------------------


def bag_cases() -> Iterator[Case]:
    """One draw or many, from a bag that is empty or part used."""
    plans = [
        ("a bag with pieces in it", ["TI", "T", "LOZS", "IOTSZJL"], ["IOTSZJL"], 1),
        ("an empty bag", [""], ["IO", "IOT", "IOTSZJL", "ZJLIOTPU"], 1),
        ("one bag after another", ["", "O"], ["IO", "IOT", "IOTSZJL"], 20),
    ]
    for check, bags, offers, draws in plans:
        for bag, pieces, seed in itertools.product(bags, offers, range(6)):
            given = f"bag = {list(bag)}\npieces = {list(pieces)}\n"
            given += f"chance = random.Random({seed}), draws: {draws}"
            yield Case(check, given, partial(run_bag, bag, pieces, draws, seed))


def run_bag(first: str, pieces: str, draws: int, seed: int, module: Module) -> Seen:
    """Draw from one bag."""
    bag, offered, chance = list(first), list(pieces), random.Random(seed)
    drawn = [module.draw_from_bag(bag, offered, chance) for _ in range(draws)]
    rest = {"pieces": change(list(pieces), offered), "chance": f"next gives {chance.random():.6f}"}
    rows = [" ".join(map(repr, drawn[start : start + 7])) for start in range(0, draws, 7)]
    return "returns " + "\n        ".join(rows) + f"\nleaves {bag}", rest


# ---- turning -------------------------------------------------------------------------------------


def turning_cases() -> Iterator[Case]:
    """The turns of every piece, and a few other shapes."""
    shapes: set[Shape] = {("#.", "##"), ("#..", ".##"), ("#",), ("##...", ".####")}
    for rules, pieces in SHAPES.items():
        for piece, turn in itertools.product(pieces, range(4)):
            shapes.add(Scene((), piece, turn, rules=rules).shape)
    # A shape that looks the same when mirrored hides too much to be a good first example.
    for shape in sorted(shapes, key=lambda rows: (len(set(rows)) == 1, len("".join(rows)), rows)):
        check = "4x4 boxes" if len(shape) == 4 else "smaller square boxes"
        if len(shape) != len(shape[0]):
            check = "boxes that are not square"
        yield Case(check, "\n".join(shape), partial(run_turning, shape))


def run_turning(shape: Shape, module: Module) -> Seen:
    """Turn a shape."""
    turned = module.rotate_clockwise(shape)
    if is_shape(turned) and all(row.isprintable() and row for row in turned):
        return "\n".join(turned), {}
    return f"{turned!r}\nis not a tuple of strings, one for each row", {}


# ---- drop ----------------------------------------------------------------------------------------

T_SLOT = (".....", ".....", "XX...", "X...X", "XX.XX")
LOCK_DELAY = ("kick", "rested", "restarts", "lowest_row")


def drop_cases() -> Iterator[Case]:
    """Blocks in the air and at rest, with and without points for the drop."""
    scenes = [scene for scene in scatter("classic", 150) + scatter("modern", 150) if scene.fits()]
    scenes.append(Scene(("....",) * 40, "I", top=-3))
    scenes.append(Scene(("....", "....", "X..X", "X..X"), "O", top=-1))
    for scene in scenes:
        on_floor = set("".join(scene.rows)) == {"."}
        check = "falling to the floor" if on_floor else "landing on the stack"
        if not scene.moved(1).fits():
            check = "a block that cannot fall"
        yield Case(check, scene.picture(), partial(run_drop, scene, None, False))
    for scene, points in zip(scenes, itertools.cycle([2, 0, 3])):
        given = f"{scene.picture()}\ngame.score = {scene.numbers()['score']}"
        given += f", game.rules.drop_points = {points}"
        yield Case("points for the drop", given, partial(run_drop, scene, points, False))
    for turn, top in (2, 2), (1, 2), (1, 1), (1, 0):
        scene = Scene(T_SLOT, "T", turn, top, 1, "modern")
        given = f"{scene.picture()}\ngame.score = {scene.numbers()['score']}, in modern."
        given += "\nThe block has just been turned: that is a T-spin unless it moves again."
        yield Case("T-spins", given, partial(run_drop, scene, 0, True))


def run_drop(scene: Scene, points: int | None, turned: bool, module: Module) -> Seen:
    """Drop a block. The score is looked at only if the case sets the points."""
    game = scene.game(module, drop_points=points or 0)
    game.kick = 0 if turned else None
    before, locked = snapshot(game), game.locked
    module.hard_drop(game)
    seen = f"{well(game, scene, block=game.locked == locked)}\nblocks locked: "
    seen += str(game.locked - locked) + ("" if points is None else f"\nscore {game.score}")
    ended = () if game.state == "running" else LOCK_DELAY  # These matter no more.
    return seen, changes(before, game, "board", "score", *ended)


# ---- collision -----------------------------------------------------------------------------------


def collision_cases() -> Iterator[Case]:
    """Blocks in the clear, on the stack, and through each wall."""
    empty = Scene(("....",) * 4)
    roof = [empty.moved(-HIDDEN_ROWS), empty.moved(-HIDDEN_ROWS - 1)]
    checks = [(collision_check(scene), scene) for scene in scatter("classic", 500) + roof]
    others = scatter("modern", 60) + scatter("ascii", 60)
    for check, scene in checks + [("boxes of every size, anywhere", scene) for scene in others]:
        if check:
            given = f"{scene.picture()}\nshape = {scene.shape}\n"
            given += f"top = {scene.top}, left = {scene.left}"
            yield Case(check, given, partial(run_collision, scene))


def collision_check(scene: Scene) -> str:
    """Name the one thing that a scene tests, or give "" if it tests several at once."""
    width, height = scene.size
    tests = {
        "the side walls": any(not 0 < column < width - 1 for _, column in scene.cells),
        "the floor": any(row >= height - 1 for row, _ in scene.cells),
        "the hidden rows": any(row < 0 for row, _ in scene.cells),
    }
    if not scene._replace(rows=("." * width,) * len(scene.rows)).fits():
        tests["the stack"] = set("".join(scene.rows)) != {"."}
    elif set("".join(scene.rows)) != {"."} or tests["the hidden rows"]:
        return "the hidden rows" if tests["the hidden rows"] else "the stack"
    found = [name for name, tested in tests.items() if tested]
    return found[0] if len(found) == 1 else ""


def run_collision(scene: Scene, module: Module) -> Seen:
    """Ask about a place, while the game's own block is another shape somewhere else."""
    game = scene.game(module)
    game.shape, game.row, game.column = ("#",), 1, 2
    before = snapshot(game)
    hit = module.check_collision(game, scene.shape, scene.top, scene.left)
    if hit is None or isinstance(hit, int):  # As in C, 0 and 1 will do.
        hit = bool(hit)
    return f"returns {hit!r}", changes(before, game)


# ---- clearing ------------------------------------------------------------------------------------


def clearing_cases() -> Iterator[Case]:
    """Every mix of full rows and others in a small well, then the corners of the task."""
    others, full = ("S...", ".Z..", "JJ.J", "LLL."), "XIIX"
    for mix in sorted(itertools.product((False, True), repeat=4), key=sum):
        rows = [full if is_full else other for is_full, other in zip(mix, others)]
        yield clearing_case("one full row, or none" if sum(mix) < 2 else "several full rows", rows)
    yield clearing_case("one full row, or none", ["....", "T...", "....", "TTTT"])
    yield clearing_case("several full rows", ["T" + "." * 11, *["IOTSZJLXIOTS"] * 5])
    for width in 4, 12:
        for gap in range(width):
            nearly = "O" * gap + "." + "O" * (width - gap - 1)
            air = "." * width
            yield clearing_case("rows with one gap", [air, air, nearly, "I" * width])
    tower = ["T...", "..T."] * (HIDDEN_ROWS // 2)
    for rows in ["T...", *others[:3], full], [full, *others], [*tower, *others[:3], full]:
        yield clearing_case("the hidden rows", rows, hidden=len(rows) - 4)
    yield clearing_case("the hidden rows", [full, *tower[1:], *others], hidden=HIDDEN_ROWS)
    scene = Scene((*others[:3], full))
    given = f"{draw(scene.board)}\nAfter one call, row 3 is filled again for a second."
    yield Case("one full row, or none", given, partial(run_clearing, scene, 2))


def clearing_case(check: str, rows: list[str], hidden: int = 0) -> Case:
    """Make the case for one board. Its block is not in the way, having just been locked."""
    scene = Scene(tuple(rows), hidden=hidden)
    return Case(check, draw(scene.board), partial(run_clearing, scene, 1))


def run_clearing(scene: Scene, calls: int, module: Module) -> Seen:
    """Clear a board, and perhaps then the board that this left."""
    game = scene.game(module)
    before = snapshot(game)
    cleared = module.clear_lines(game)
    if calls == 2:
        game.board[3] = scene.rows[3]
        cleared = module.clear_lines(game)
    return f"{well(game, scene, block=False)}\nreturns {cleared!r}", changes(before, game, "board")


# ---- kicks ---------------------------------------------------------------------------------------

KICKS = [
    [(0, 0), (0, -1), (0, 1), (0, -2), (0, 2)],
    [(0, 0), (0, -1), (-1, -1), (2, 0), (2, -1)],
    [(0, 0), (0, 1), (1, 1), (-2, 0), (-2, 1), (0, -1)],
    [(0, 0)],
    [(-1, 1)],
]
KICK_CHECKS = (
    "a turn that needs no kick", "a kick sideways", "a kick up or down",
    "only the last kick fits, or none",
)  # fmt: skip


def kick_cases() -> Iterator[Case]:
    """Turns that fit at once, after a kick, or not at all."""
    scenes = [scene for scene in scatter("classic", 250) + scatter("modern", 250) if scene.fits()]
    turns = [(scene, scene._replace(turn=(scene.turn + 1) % 4)) for scene in scenes]
    checks: dict[str, list[Case]] = {check: [] for check in KICK_CHECKS}
    for (scene, turned), kicks in itertools.product(turns, KICKS):
        check = kick_check(turned, kicks)
        if len(checks[check]) < 50:
            given = f"{scene.picture()}\ngame.row = {scene.top}, game.column = {scene.left}\n"
            given += f"shape = {turned.shape}\nkicks = {kicks}"
            checks[check].append(Case(check, given, partial(run_kicks, scene, turned.shape, kicks)))
    return itertools.chain(*checks.values())


def kick_check(turned: Scene, kicks: list[tuple[int, int]]) -> str:
    """Name the check that a turn belongs to."""
    at_once, sideways, vertical, last_or_none = KICK_CHECKS
    kick = next((kick for kick in kicks if turned.moved(*kick).fits()), None)
    if kick == (0, 0):
        return at_once
    if kick is None or kick == kicks[-1]:
        return last_or_none
    return vertical if kick[0] else sideways


def run_kicks(scene: Scene, shape: Shape, kicks: list[tuple[int, int]], module: Module) -> Seen:
    """Try a turn."""
    game = scene.game(module)
    before = snapshot(game)
    index = module.rotate_with_kick(game, shape, list(kicks))
    return f"{well(game, scene, block=True)}\nreturns {index!r}", changes(before, game)


# ---- arrows --------------------------------------------------------------------------------------


def arrow_cases() -> Iterator[Case]:
    """Every code, alone and after each prefix, and then keys in a row."""
    prefixes, arrows = (224, 0), b"KMHP"
    codes = [*b"aK ", *range(1, 224), *range(225, 256)]
    keys = [b"a", b"K", b"\xe9", b"\xe0K", b"\xe0M", b"\0H", b"\0;", b"\xe0\xe0", b"\0\0"]
    checks = {
        "ordinary keys": [b"", *(bytes([code]) for code in codes)],
        "arrow keys": [bytes([prefix, code]) for prefix in prefixes for code in arrows],
        "other special keys": [
            bytes([prefix, code, 97]) for prefix in prefixes for code in codes if code not in arrows
        ],
        "a prefix that comes last": [b"\xe0", b"\0", b"a\xe0", b"a\0", b"\xe0K\xe0"],
        "keys in a row": [first + second + b"P" for first in keys for second in keys],
    }
    for check, inputs in checks.items():
        for data in inputs:
            yield Case(check, f"data = bytes({list(data)})", partial(run_arrows, data))


def run_arrows(data: bytes, module: Module) -> Seen:
    """Decode some codes."""
    keys = module.decode_getch(data)
    if not isinstance(keys, Iterable):
        return f"returns {keys!r}", {}
    texts = []
    for key in keys:
        plain = isinstance(key, module.Key) and key == module.Key(key.name)
        texts.append(f"Key({key.name!r})" if plain else repr(key))
    return f"returns [{', '.join(texts)}]", {}


# ---- frames --------------------------------------------------------------------------------------

# A / parts the rows, and a | the lines of a row. A small letter is bold, and _ is a bold space.
FRAMES = {
    "characters that differ": [["A", "B", " "], ["AB/CD", "AB/CE", "EB/CD", "BA/DC", "A / D"]],
    "styles that differ": [["A", "a"], [" ", "_"], ["AB/CD", "AB/Cd", "ab/CD"]],
    "lines side by side": [
        ["A|B", "A|C", "AB", "B|A"],
        ["AB|C|D/|E", "A|BC|E/F|", "AB|D|D/E"],
        ["/|A", "/B|A"],
    ],
    "frames of different sizes": [["A", "", "AB", "A ", "A_", "A/B", "A/ ", "/A", "AB|C//D|E"]],
}
STYLES = {"PLAIN": "", "BOLD": "0;1"}  # Reports show these names, and not the codes.


def frame_cases() -> Iterator[Case]:
    """Pairs of tiny frames."""
    for check, groups in FRAMES.items():
        for group in groups:
            for old, new in itertools.product(group, group):
                given = f"old:{show_frame(old)}\nnew:{show_frame(new)}"
                yield Case(check, given, partial(run_frames, old, new))


def make_frame(text: str) -> list[Any]:
    """Make a frame from its text in FRAMES."""
    rows = [row.split("|") if row else [] for row in text.split("/") if text]
    return [tuple(tuple(map(make_spot, line)) for line in row) for row in rows]


def make_spot(mark: str) -> tuple[str, str]:
    """Make a spot from its mark in FRAMES."""
    is_bold = mark.islower() or mark == "_"
    return mark.upper().replace("_", " "), STYLES["BOLD" if is_bold else "PLAIN"]


def show_frame(text: str) -> str:
    """Describe a frame row by row. In Python it is a thicket of brackets."""
    rows = [f"\n  row {number}: {show_row(row)}" for number, row in enumerate(make_frame(text))]
    return "".join(rows) or " no rows"


def show_row(row: Any) -> str:
    """Give a row's lines as texts, and say where it is bold."""
    texts = ["".join(character for character, _ in line) for line in row]
    bold = [f"column {number}" for number, (_, style) in enumerate(sum(row, ())) if style]
    lines = " beside ".join(map(repr, texts)) or "no lines"
    return f"{lines}, BOLD in {' and '.join(bold)}" if bold else lines


def show_spot(spot: object) -> str:
    """Write a spot with its style's name, or whatever else a student put there as it is."""
    for name, style in STYLES.items():
        if isinstance(spot, tuple) and spot[1:] == (style,):
            return f"({spot[0]!r}, {name})"
    return repr(spot)


def run_frames(old: str, new: str, module: Module) -> Seen:
    """Compare two frames."""
    texts = {"old": old, "new": new}
    frames = {name: make_frame(text) for name, text in texts.items()}
    spots = module.changed_spots(frames["old"], frames["new"])
    rest = {}
    for name, frame in frames.items():
        first = make_frame(texts[name])
        harmless = frame[: len(first)] == first and not any(frame[len(first) :])  # Empty rows.
        rest[name] = change(first, first if harmless else frame)
    if not isinstance(spots, dict) or not spots:
        return f"returns {dict(spots) if isinstance(spots, dict) else spots!r}", rest
    entries = sorted(f"  {place!r}: {show_spot(spot)}," for place, spot in spots.items())
    return "\n".join(["returns {", *entries, "}"]), rest
