"""From two sides to a frame, with the game's own wells and boxes. Drawing changes nothing.

bar | well | panel | centre | panel | well | bar
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tetris import (
    BLANK,
    CLEAR_NAMES,
    FEAT_TIME,
    FLASH_TIME,
    OVER,
    PAUSED,
    RUNNING,
    Frame,
    Layout,
    Line,
    Rules,
    View,
    draw_box,
    draw_help,
    draw_page,
    draw_well,
    format_time,
    name_feat,
    pad,
    paint,
    wrap,
)

from ..match.rules import LEFT, RIGHT, RISE_LIMIT, Side

SIDE_COLORS, ARROWS = ("cyan", "orange"), (">> {} >>", "<< {} <<")
LEAST_LIST = 28  # The width that the results need.
NEWS_TIME = 2500  # For which a clear is told of.
WINNER = "winner"  # A state of a well, beside those that the game has.
DIGITS = {
    3: ("###", "..#", "###", "..#", "###"),
    2: ("###", "..#", "###", "#..", "###"),
    1: (".#.", "##.", ".#.", ".#.", "###"),
}


class Half(NamedTuple):
    """What is shown of one side."""

    side: Side
    name: str
    clock: float  # Its time of play, from which its flash and its news are worked out.
    waiting: int
    state: str  # RUNNING, WINNER, or one for which the game has a banner.
    card: tuple[tuple[str, str], ...] = ()  # Moves and their keys, to lay over the well.


class Scene(NamedTuple):
    """All that a match shows."""

    halves: Sequence[Half]
    time: float
    tally: str = ""
    goal: str = ""  # Under the tally.
    length: str = ""  # Under the time.
    countdown: int = 0  # The seconds that are left.
    warning: str = ""  # In place of the help line.


class MatchLayout(Layout):
    """Where two wells stand. Each has one panel, so that both fit in 80 columns."""

    def __init__(
        self, rules: Rules, size: tuple[int, int], window: tuple[int, int], palette: int
    ) -> None:
        super().__init__(rules, size, window, palette)
        spare = window[0] - self.needed[0]
        self.side = self.least_panel + 2 * min(2, max(0, spare - 2) // 4)
        outer = self.bar_width + self.well_width + self.scale + self.side
        self.centre = min(14 + 4 * self.scale, window[0] - 2 - 2 * outer) // 2 * 2
        self.margin = (window[0] - self.centre) // 2 - outer
        self.spare_rows = window[1] - self.height

    def measure(self, scale: int) -> None:
        super().measure(scale)
        self.bar_width, self.least_panel = scale, (8 if self.rules.previews else 6) * scale
        outer = self.bar_width + self.well_width + scale + self.least_panel
        self.needed = 2 * outer + 10, max(self.height, self.needed[1] * (scale > 1))
        self.too_small = self.needed[0] > self.window[0] or self.needed[1] > self.window[1]


make_layout = lru_cache(maxsize=4)(MatchLayout)


def layout_for(side: Side, view: View) -> MatchLayout:
    """Lay a match out in a view's window."""
    size = side.game.width, side.game.height
    return make_layout(side.game.rules, size, view.window, view.palette * view.color)


def ask_for_room(rules: Rules, window: tuple[int, int]) -> str:
    """Say what size a match needs, if the window is smaller."""
    layout = make_layout(rules, rules.size, window, 0)
    return "Enlarge the window to {}x{}.".format(*layout.needed) if layout.too_small else ""


def draw_match(scene: Scene, view: View) -> Frame:
    """Draw both sides, with the numbers between them."""
    (width, height), layout = view.window, layout_for(scene.halves[LEFT].side, view)
    if layout.too_small:
        paused = "PAUSED" * (scene.halves[LEFT].state == PAUSED)
        notice = ["Need {}x{}".format(*layout.needed), "Window too small", paused, "Ctrl-C quits."]
        return [(paint(0, text[: width - 1]),) for text in notice[:height]]
    left, right = (draw_half(half, it, view, layout) for it, half in enumerate(scene.halves))
    words = list_numbers(scene), *map(list_news, scene.halves, (LEFT, RIGHT))
    help = () if layout.spare_rows else view.help[-2:]  # In place of the help line.
    centre = draw_centre(layout, scene.countdown, *words, help)
    margin = [(BLANK,) * layout.margin] * layout.height
    frame: Frame = [()] * (max(0, layout.spare_rows - 1) // 2)
    frame += zip(margin, *left, centre, *right[::-1])
    if layout.spare_rows:
        frame.append((draw_help(layout.palette, view.help, width),))
    if scene.warning:
        text = scene.warning[: width - 2].center(width).rstrip()
        frame[-1] = (paint(layout.palette, text, "orange", bold=True),)
    return frame


def fadings(side: Side) -> list[float]:
    """List the times at which a side's flash, feat and news go away."""
    locked_at = side.game.locks[-1].time if side.game.locks else 0
    return [locked_at + FLASH_TIME, locked_at + FEAT_TIME, side.cleared_at + NEWS_TIME]


def draw_half(half: Half, index: int, view: View, layout: MatchLayout) -> list[list[Line]]:
    """Draw one side's columns, from the window's edge inward."""
    game, since_lock = half.side.game, half.clock + FLASH_TIME - fadings(half.side)[0]
    feat = (
        name_feat(game.locks[-1])
        if game.locks and half.state == RUNNING and since_lock < FEAT_TIME
        else ""
    )
    view = view._replace(
        state=half.state, flash=half.state == RUNNING and since_lock < FLASH_TIME,
        feat="WINNER" if half.state == WINNER else feat,
    )  # fmt: skip
    well = draw_well(game, view, layout)
    if half.card:
        well = lay_card(layout, well, half.card)
    held = game.held if game.may_hold else game.held.lower()
    panel = draw_panel(layout, half.name, SIDE_COLORS[index], held, tuple(game.queue))
    gap = [(BLANK,) * layout.scale] * layout.height
    return [draw_waiting(layout, half.waiting), well, gap, panel]


@lru_cache(maxsize=8)
def draw_waiting(layout: MatchLayout, rows: int) -> list[Line]:
    """Draw a bar as high as the rows that wait. Those that the next lock would raise are red."""
    floor, lines = (layout.sky * layout.scale or 1) + layout.size[1] * layout.scale, []
    for line in range(layout.height):
        row = (floor - 1 - line) // layout.scale
        if 0 <= row < min(rows, layout.size[1]):
            text = (" " if layout.palette == 256 else "!") * layout.bar_width
            lines.append(paint(layout.palette, text, paper="red" if row < RISE_LIMIT else "yellow"))
        else:
            lines.append((BLANK,) * layout.bar_width)
    return lines


@lru_cache(maxsize=8)
def draw_panel(
    layout: MatchLayout, name: str, color: str, held: str, queue: tuple[str, ...]
) -> list[Line]:
    """Draw a player's name, the coming pieces and the held one."""
    title = name.removesuffix(".py")[: layout.side].center(layout.side)
    lines = pad([paint(layout.palette, title, paper=color)], 2 * layout.scale)
    if queue:
        lines += draw_box(layout, "NEXT", queue)
    if layout.rules.hold:
        box = draw_box(layout, "HOLD", [held])
        if len(lines + box) > layout.height:  # Give up the gap above the piece, and no preview.
            del box[1]
        lines += [()] * (len(lines + box) < layout.height) + box
    return [centred(line, layout.side) for line in pad(lines, layout.height)[: layout.height]]


def lay_card(layout: MatchLayout, well: list[Line], card: Sequence[tuple[str, str]]) -> list[Line]:
    """Lay a list of keys over the middle of a well."""
    lines = []
    for move, key in [("", ""), *card, ("", "")]:
        label = paint(layout.palette, f" {move}"[: 18 - len(key)], "faint", "page")
        value = f"{key} ".rjust(20 - len(label))
        lines.append(label + paint(layout.palette, value, "text", "page", bold=True))
    top, left = (layout.height - len(lines)) // 2, (layout.well_width - 20) // 2
    for row, line in enumerate(lines, start=top):
        well[row] = well[row][:left] + line + well[row][left + len(line) :]
    return well


Words = tuple[tuple[str, str], ...]  # Lines of text, each with its ink. With none, it is bold.


def list_numbers(scene: Scene) -> Words:
    """List what stands at the top of the centre."""
    left, right = (half.side for half in scene.halves)
    return (
        (scene.tally, ""), (scene.goal, "grey"), ("", ""),
        ("TIME", "grey"), (format_time(scene.time)[:-3], ""),
        *[(scene.length, "grey")] * bool(scene.length), ("", ""),
        ("SENT", "grey"), (f"{left.sent} - {right.sent}", ""), ("", ""),
    )  # fmt: skip


def list_news(half: Half, index: int) -> Words:
    """List what a side's latest clear was, and what it sent, while that is new."""
    side, game = half.side, half.side.game
    if half.clock >= side.cleared_at + NEWS_TIME or half.state == OVER:
        return ()
    names = game.awards or [CLEAR_NAMES[min(game.locks[-1].rows, 4)]]
    texts = [name.replace("BACK-TO-BACK", "B2B") for name in names]
    texts = [ARROWS[index].format(side.last_sent)] * bool(side.last_sent) + texts
    return tuple((text, SIDE_COLORS[index]) for text in texts)


@lru_cache(maxsize=4)
def draw_centre(
    layout: MatchLayout, count: int, numbers: Words, left: Words, right: Words, help: Sequence[str]
) -> list[Line]:
    """Draw the numbers; under them the countdown, or each side's news; and any help."""
    lines = draw_words(layout, numbers)
    foot = draw_words(layout, tuple((text, "grey") for text in help))
    room = (layout.height - len(lines) - len(foot)) // 2
    if count:
        lines += [(), *draw_digit(layout, count)]
    for news in left, right:
        lines += pad(draw_words(layout, news), min(room, 6))[:room]
    lines = pad(lines, layout.height)[: layout.height - len(foot)] + foot
    return [centred(line, layout.centre) for line in lines]


def draw_words(layout: MatchLayout, words: Words) -> list[Line]:
    """Draw texts, each on as many lines as it needs."""
    parts = [(part, ink) for text, ink in words for part in wrap(text, layout.centre) or [""]]
    return [paint(layout.palette, part, ink, bold=ink != "grey") for part, ink in parts]


def draw_digit(layout: MatchLayout, number: int) -> list[Line]:
    """Draw a digit out of cells."""
    size = min(layout.scale, layout.centre // 7)
    tile = paint(layout.palette, ("  " if layout.palette else "[]") * size, paper="yellow")
    tiles = {"#": tile, ".": (BLANK,) * len(tile)}
    return [sum(map(tiles.__getitem__, row), ()) for row in DIGITS[number] for _ in range(size)]


def centred(line: Line, width: int) -> Line:
    """Put a line in the middle of a column."""
    return ((BLANK,) * ((width - len(line)) // 2) + line + (BLANK,) * width)[:width]


def list_view(side: Side, view: View) -> View:
    """Give the view in which to draw a list, so that it fits between the wells."""
    layout = layout_for(side, view)
    width = max(2 * layout.side + layout.centre, LEAST_LIST)
    return view if layout.too_small else view._replace(window=(width + 1, view.window[1]))


def lay_list(frame: Frame, lines: list[Line], side: Side, view: View) -> Frame:
    """Put a list in place of all that is between the wells, which move apart if they must."""
    layout, (width, height) = layout_for(side, view), view.window
    between = max(2 * (layout.scale + layout.side) + layout.centre, len(lines[0]))
    margin = (width - between) // 2 - layout.well_width
    if layout.too_small or margin < 0:
        return draw_page(view, lines)
    no_well = (BLANK,) * layout.well_width
    wells = [(row[2], row[-2]) if len(row) > 1 else (no_well, ()) for row in frame]
    wells += [(no_well, ())] * (height - len(wells))
    boxed = [(line + (BLANK,) * width)[: len(lines[0])] for line in lines]  # Even the help line.
    middle = pad(pad([], (height - len(lines)) // 2) + boxed, height)
    return [
        ((BLANK,) * margin, left, centred(line, between), right)
        for (left, right), line in zip(wells, middle)
    ]
