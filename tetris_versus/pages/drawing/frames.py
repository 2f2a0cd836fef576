"""From a scene to a frame, with the game's own wells and panels. Drawing changes nothing."""


from tetris import (
    BLANK,
    PAGE_WIDTH,
    RUNNING,
    Card,
    Frame,
    Line,
    Phrase,
    View,
    draw_help,
    draw_panels,
    draw_too_small,
    draw_well,
    draw_words,
    format_seconds,
    join,
    pad,
    paint,
)

from ...match.rules import LEFT, RIGHT
from .layout import MatchLayout, layout_for
from .scene import WINNER, Half, Scene, effects_of, list_news, list_rates, plain_letters

Column = list[Line]  # As high as the layout, and all of one width.

SIDE_COLORS = "cyan", "orange"
CARD_WIDTH = 22  # That of the narrowest well.
DIGITS = {
    3: ("###", "..#", "###", "..#", "###"),
    2: ("###", "..#", "###", "#..", "###"),
    1: (".#.", "##.", ".#.", ".#.", "###"),
}


def layout_of(scene: Scene, view: View) -> MatchLayout:
    """Lay a scene out in a view's window."""
    game = scene.halves[LEFT].game
    return layout_for(game.rules, (game.width, game.height), view)


def draw_match(scene: Scene, view: View) -> Frame:
    """Draw both sides, with the numbers between them."""
    layout = layout_of(scene, view)
    columns = [
        blank_column(layout, layout.margin),
        *draw_side(scene.halves[LEFT], LEFT, view, layout),
        draw_centre(scene, view, layout),
        *draw_side(scene.halves[RIGHT], RIGHT, view, layout),
    ]
    frame: Frame = [()] * rows_above(layout)
    frame += zip(*columns)
    if layout.spare_rows:
        frame.append((draw_help(layout.palette, view.help, view.window[0]),))
    if scene.warning:
        width = view.window[0] - 1
        text = scene.warning[:width].center(width).rstrip()
        frame[-1] = (paint(layout.palette, text, "orange", bold=True),)
    return frame


def draw_running_unseen(needed: tuple[int, int], window: tuple[int, int]) -> Frame:
    """Ask for room, and warn that the blocks are falling meanwhile."""
    width, height = window
    warning = (paint(0, "THE ROUND GOES ON"[: width - 1]),)
    return [warning, *draw_too_small(needed, window, False)][:height]


def rows_above(layout: MatchLayout) -> int:
    """Count the empty rows that put a match in the middle of the window."""
    return max(0, layout.spare_rows - 1) // 2


def blank_column(layout: MatchLayout, width: int) -> Column:
    """Draw nothing, of some width."""
    return [(BLANK,) * width] * layout.height


def make_column(layout: MatchLayout, lines: list[Line], width: int) -> Column:
    """Make a column of some lines, with each in the middle of it."""
    column = [centred(line, width) for line in lines[: layout.height]]
    return column + blank_column(layout, width)[len(column) :]


def centred(line: Line, width: int) -> Line:
    """Put a line in the middle of a column."""
    before = (BLANK,) * ((width - len(line)) // 2)
    return (before + line + (BLANK,) * width)[:width]


def lay_over(line: Line, patch: Line) -> Line:
    """Replace the middle of a line."""
    start = (len(line) - len(patch)) // 2
    return line[:start] + patch + line[start + len(patch) :]


def draw_text(layout: MatchLayout, width: int, text: str, ink: str = "") -> list[Line]:
    """Draw a text, or for none, an empty line. Labels are grey, and all else is bold."""
    return draw_words(layout.palette, width, Phrase(text, ink, bold=ink != "grey")) or [()]


# ---- One side ------------------------------------------------------------------------------------


def draw_side(half: Half, index: int, view: View, layout: MatchLayout) -> list[Column]:
    """Draw one side's columns, from the left."""
    view = view_of(half, index, view)
    left, right = draw_panels(half.game, view, layout.well)
    well = draw_own_well(half, view, layout)
    return [left, well, draw_garbage(half, layout), make_column(layout, right, layout.panel)]


def view_of(half: Half, index: int, view: View) -> View:
    """Say how a side is drawn: with its own figures and news, and its player's name."""
    color = SIDE_COLORS[index]
    view = view._replace(
        state=half.state,
        plate=Phrase(plain_letters(half.name), paper=color),
        title="",
        stats=list_rates(half),
        news=tuple(Phrase(text, color, bold=True) for text in list_news(half, index)),
        help=(),
        debug=False,
        notes=(),
    )
    if half.state == WINNER:
        return view._replace(feat="WINNER")
    return effects_of(half.game).add_to(view, half.clock) if half.state == RUNNING else view


def draw_own_well(half: Half, view: View, layout: MatchLayout) -> Column:
    """Draw a side's well, and over its middle any card of the player's moves and keys."""
    well = draw_well(half.game, view, layout.well)
    if not half.card:
        return well
    card = Card(View(layout.window, palette=layout.palette), CARD_WIDTH)
    for move, key in half.card:
        label = f" {move}"[: card.width - 2 - len(key)]
        value = f"{key} ".rjust(card.width - len(label))
        card.add(card.text(label, "faint"), card.text(value, bold=True))
    *lines, _ = card.finish("KEYS")  # It has no help line of its own.
    for row, line in enumerate(lines, start=max(0, layout.floor + 1 - len(lines)) // 2):
        well[row] = lay_over(well[row], line)
    return well


def draw_garbage(half: Half, layout: MatchLayout) -> Column:
    """Draw a bar as high as the rows that wait: red where they are ready, and yellow above.

    Its marks tell it from a piece of the same colour.
    """
    column = blank_column(layout, layout.bar)
    scale = layout.well.scale
    for line in range(min(half.waiting, half.game.height) * scale):
        mark, color = ("!", "red") if line < half.ready * scale else (":", "yellow")
        column[layout.floor - 1 - line] = paint(layout.palette, mark * layout.bar, paper=color)
    return column


# ---- Between the sides ---------------------------------------------------------------------------


def draw_centre(scene: Scene, view: View, layout: MatchLayout) -> Column:
    """Draw the tally and the time; then the countdown, or what the sides have no room for."""
    texts = [
        (scene.tally, ""),
        (scene.goal, "grey"),
        ("", ""),
        ("TIME", "grey"),
        (format_seconds(scene.time), ""),
        (scene.length, "grey"),
    ]
    lines = pad([], layout.sky if layout.is_wide else 0)
    for text, ink in texts:
        lines += draw_text(layout, layout.centre, text, ink)
    if scene.countdown:
        lines += [(), *draw_digit(layout, scene.countdown)]
    elif not layout.is_wide:
        lines += draw_both_numbers(scene, layout)
    help = []
    if not layout.spare_rows:  # In place of the help line.
        for text in view.help[-2:]:
            help += draw_text(layout, layout.centre, text, "grey")
    room = layout.height - len(help)
    return make_column(layout, pad(lines, room)[:room] + help, layout.centre)


def draw_both_numbers(scene: Scene, layout: MatchLayout) -> list[Line]:
    """Draw the two sides' figures next to each other, and under them each side's news."""
    left, right = (list_rates(half) for half in scene.halves)
    space = (BLANK,) * (2 if layout.centre > 11 else 1)
    lines = []
    for (label, left_value), (_, right_value) in zip(left, right):
        ours = paint(layout.palette, left_value.rjust(4), SIDE_COLORS[LEFT], bold=True)
        theirs = paint(layout.palette, right_value.ljust(4), SIDE_COLORS[RIGHT], bold=True)
        lines += [*draw_text(layout, layout.centre, label, "grey"), ours + space + theirs, ()]
    for index, half in enumerate(scene.halves):
        news = []
        for text in list_news(half, index):
            news += draw_text(layout, layout.centre, text, SIDE_COLORS[index])
        lines += pad(news, 5)[:5]
    return lines


def draw_digit(layout: MatchLayout, number: int) -> list[Line]:
    """Draw a digit out of cells."""
    size = min(layout.well.scale, layout.centre // 7)
    tile = paint(layout.palette, ("  " if layout.palette else "[]") * size, paper="yellow")
    gap = (BLANK,) * len(tile)
    lines = []
    for row in DIGITS[number]:
        lines += [join(tile if mark == "#" else gap for mark in row)] * size
    return lines


# ---- A list between the wells --------------------------------------------------------------------


def list_view(scene: Scene, view: View, wanted: int) -> View:
    """Give the view in which to draw a list: as wide as is wanted, if the wells can make room."""
    layout = layout_of(scene, view)
    most = view.window[0] - 1 - 2 * layout.well.well_width
    width = min(max(wanted, layout.between_wells() - 2), most, PAGE_WIDTH)
    return view._replace(window=(width + 1, view.window[1]))


def draw_between(scene: Scene, view: View, lines: list[Line]) -> Frame:
    """Draw a list in place of all but the wells, which move apart only if they must."""
    layout = layout_of(scene, view)
    width, height = view.window
    margin = layout.margin + layout.before_well()
    between = layout.between_wells()
    if len(lines[0]) > between:
        between = min(len(lines[0]) + 2, width - 1 - 2 * layout.well.well_width)
        margin = (width - between) // 2 - layout.well.well_width
    columns = [[(BLANK,) * margin] * height]
    for index, half in enumerate(scene.halves):
        well = draw_own_well(half, view_of(half, index, view), layout)
        well = pad([], rows_above(layout)) + well
        columns.append([centred(line, layout.well.well_width) for line in pad(well, height)])
    boxed = [line + (BLANK,) * (len(lines[0]) - len(line)) for line in lines]  # The help line too.
    middle = pad(pad([], (height - len(lines)) // 2) + boxed, height)
    columns.insert(2, [centred(line, between) for line in middle])
    return list(zip(*columns))
