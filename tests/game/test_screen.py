"""What the play screen shows. Whole screens are in test_snapshots.py."""

import re

import pytest

import tetris
from helpers import played
from player import Player


def size(player):
    lines = player.text.split("\n")
    return max(map(len, lines)), len(lines)


def spots(frame):
    return tetris.changed_spots([], frame)


@pytest.mark.parametrize("window", [(50, 23), (80, 23), (80, 24), (160, 48), (250, 75)])
@pytest.mark.parametrize("mode", tetris.MODES)
@pytest.mark.parametrize("rules", tetris.RULES)
def test_every_default_game_fits_with_its_debug_panel(rules, mode, window):
    player = Player(f"--rules {rules} --mode {mode} --debug", window=window)
    width, height = size(player)
    assert width <= window[0] and height <= window[1] and player.text.isascii()
    assert "Debug" in player.text and "state" in player.text
    assert ("TIME" in player.text) == (mode != "marathon")
    assert ("NEXT" in player.text) == (rules in ("classic", "csharp", "modern"))


@pytest.mark.parametrize("window, scale", [((120, 30), 1), ((160, 48), 2), ((250, 75), 3)])
@pytest.mark.parametrize("rules", tetris.RULES)
def test_the_cells_grow_with_the_window_and_the_well_is_centred(rules, window, scale):
    player = Player(f"--rules {rules} --no-color --hint no", window=window)
    floor = player.text.split("\n")[-2]
    margin, floor = len(floor) - len(floor.lstrip()), floor.strip()
    assert len(floor) == 2 * (scale * player.game.width + len(player.game.rules.look.wall))
    assert 2 * margin + len(floor) == window[0]


def test_a_resize_changes_the_layout_and_loses_nothing():
    player = Player("--rules modern").type("space left c")
    before, facts = player.text, tetris.summarize(player.game)
    player.window = 160, 48
    assert size(player.do())[1] > 40 and "PAUSED" not in player.text
    player.window = 30, 10
    assert "too small" in player.do(5000, "space", "p", 5000).text
    player.window = 80, 24
    assert "PAUSED" in player.do().text and player.do("left", "p").text == before
    assert tetris.summarize(player.game) == facts


@pytest.mark.parametrize("rules", tetris.RULES)
def test_the_smallest_well_still_shows_its_banners(rules):
    player = Player(game=f"rules {rules}; size 4x4; pieces T")
    assert "PAUSED" in player.do("p").text
    assert "GAME OVER" in player.do("p", 60_000).text


def seen(spot):
    """Give a spot's character and colours. Not every console shows bold."""
    character, style = spot
    return character, style.replace("0;1;", "0;")


@pytest.mark.parametrize("palette", [256, 16, 8, 0])
@pytest.mark.parametrize("rules", tetris.RULES.values(), ids=tetris.RULES)
@pytest.mark.parametrize("window", [(80, 24), (160, 48), (250, 75)])
def test_every_piece_the_ghost_and_the_rubble_look_different(rules, palette, window):
    layout = tetris.Layout(rules, rules.size, window, palette)
    marks = [*rules.shapes, "X", "t", "."]
    cells = {tuple(map(seen, sum(tetris.draw_cell(layout, mark), ()))) for mark in marks}
    assert len(cells) == len(marks)
    assert palette or {style for cell in cells for _, style in cell} == {""}


@pytest.mark.parametrize("rules", tetris.RULES.values(), ids=tetris.RULES)
def test_a_piece_has_the_colour_that_its_look_gives_it_or_else_none(rules):
    layout = tetris.Layout(rules, rules.size, (80, 24), 256)
    for piece in rules.shapes:
        _, style = tetris.draw_cell(layout, piece)[0][0]
        color = rules.look.colors.get(piece)
        assert re.findall(r"8;5;(\d+)", style) == ([str(tetris.COLORS[color][0])] if color else [])


@pytest.mark.parametrize("palette", [16, 8])
def test_a_console_is_sent_only_the_colours_that_it_has(palette):
    player = Player("--rules modern", palette=palette).type("space c p m")
    codes = {code for text in player.written for code in text.replace("m", ";").split(";")}
    assert not codes & ({"38", "48"} | {str(code) for code in range(90, 108) if palette == 8})
    assert "46" in codes or "106" in codes


def test_an_unchanged_frame_writes_nothing_and_a_move_never_clears():
    first, move = Player("--pieces O").do("f", "left").written[1:]  # F means nothing.
    assert tetris.CLEAR in first
    assert move.startswith(tetris.HOME) and tetris.CLEAR not in move


def test_g_toggles_the_ghost():
    player = Player("--pieces I")
    assert "::" not in player.text
    assert "## . . .:::::::: . . .##" in player.do("g").text.split("\n")[20]
    assert "::" not in player.do("g").text


def test_next_shows_what_comes_and_hold_what_is_held():
    player = Player("--rules modern --pieces ITO --no-color").do("c")
    lefts, rights = zip(*((line[:29], line[51:]) for line in player.text.split("\n")))
    assert "IIIIIIII" in "".join(lefts).replace("[]", "II") and "TT" not in "".join(lefts)
    assert "".join(rights).split()[:4] == ["NEXT", "OOOO", "OOOO", "IIIIIIII"]


@pytest.mark.parametrize("flags", ["", "--no-color"])
def test_a_held_piece_that_cannot_be_swapped_looks_it(flags):
    player = Player(f"--rules modern --pieces IO {flags}")
    box = [(row, column) for row in range(3, 6) for column in range(15, 27)]
    blocked, free = spots(player.do("c").page.draw()), spots(player.do("space").page.draw())
    assert sum(blocked.get(place) != free.get(place) for place in box) == 8


def test_the_flash_shows_the_cleared_rows_under_the_stack_and_holds_nothing_up():
    rows = "row XX........; " * 4 + "row XXXXXXXXX.; " * 4
    player = Player("--no-color", f"pieces I; {rows}").type("up" + " right" * 6 + " space left")
    lines = [line.strip()[2:6] for line in player.text.split("\n")[13:21]]
    assert lines == ["%%%%"] * 4 + ["===="] * 4 and player.game.column == 2
    assert "=" in player.do(119).text and "=" not in player.do(1).text


def test_a_feat_is_named_until_two_more_pieces_have_locked():
    player = Player(game="rules modern; pieces I; row X.........; row XXX....XXX")
    assert ["SINGLE" in player.do("left", "right", "space").text for _ in range(3)] == [1, 1, 0]


def test_the_help_line_follows_the_live_bindings():
    text = Player("--bind h=left --bind l=right --bind a=quit --bind m=none").text
    help = text.split("\n")[-1].strip()
    assert help == "[ ] wall  H L move  Up rotate  Space drop  U undo  ? keys  A quit"


def test_the_hint_about_modern_does_not_show_in_modern():
    assert "today's" in Player(window=(80, 30)).text
    assert "today's" not in Player("--rules modern", window=(80, 30)).text


@pytest.mark.parametrize(
    "mode, before, after", [("ultra", "TIME LEFT", "1:57"), ("sprint", "TIME", "0:03")]
)
def test_the_clock_ticks_by_itself(mode, before, after):
    player = Player(f"--mode {mode}", game=f"rules tiny; mode {mode}; size 10x20")
    assert before in player.text and after in player.do("left", 3500).text


def test_the_clock_wakes_the_game_on_the_second():
    player = Player(game="mode sprint; level 2").do("left", 2900)
    assert player.page.wait() == pytest.approx(100, abs=0.01)


@pytest.mark.parametrize("width", range(48, 80))
def test_a_narrow_window_gives_up_whole_items_of_the_help_line(width):
    whole = Player("--rules modern --hint no", window=(100, 24)).text.split("\n")[-1]
    shown = Player("--rules modern --hint no", window=(width, 24)).text.split("\n")[-1]
    assert len(shown) < width and whole.endswith("  " + shown.strip())


def test_a_long_message_on_a_page_is_cut_after_eight_lines():
    lines = tetris.draw_list(tetris.View(), "TITLE", [tetris.Row()], 0, "long" * 10 * 20)
    assert sum("long" in tetris.frame_text([(line,)]) for line in lines) == 8


def test_a_sprint_shows_the_lines_left_and_the_pace():
    player = Player(game="mode sprint; pieces I; row XXX....XXX").do("up", "z", 800, "space")
    panel = " ".join(line[:27].strip() for line in player.text.split("\n")).split()
    assert " ".join(panel[2:9]) == "LINES LEFT 39 TIME 0:00 PIECES/S 1.25"


@pytest.mark.parametrize("window", [(1, 1), (12, 2), (47, 23), (48, 21)])
def test_the_notice_for_a_small_window_stays_inside_it(window):
    lines = tetris.frame_text(tetris.draw_game(played(""), tetris.View(window))).split("\n")
    assert len(lines) <= window[1] and max(map(len, lines)) < window[0]
    assert lines[0] == "Need 48x22"[: window[0] - 1]


def test_drawing_changes_nothing():
    player = Player("--rules modern").type("space left")
    player.app.window = 20, 5
    assert "too small" in player.text and player.page.state() == "running"


def papers(line):
    return [style.partition("48;5;")[2] for _, style in line]


@pytest.mark.parametrize("window", [(160, 48), (250, 75)])
@pytest.mark.parametrize("rules", tetris.RULES.values(), ids=tetris.RULES)
def test_a_large_cell_has_seams_of_paper_and_its_ghost_is_one_plain_shade(rules, window):
    layout = tetris.Layout(rules, rules.size, window, 256)
    top, *_, foot = tetris.draw_cell(layout, "T")
    face, *_, seam = papers(top)
    assert face != seam
    assert set(papers(foot)) == {seam}
    assert "_" not in tetris.frame_text([(top,), (foot,)])
    ((character, style),) = set(tetris.join(tetris.draw_cell(layout, "t")))
    assert character == " "
    assert papers([(character, style)])[0] not in ("", face, seam)


@pytest.mark.parametrize("window", [(80, 24), (160, 48)])
@pytest.mark.parametrize("rules", ["classic", "csharp", "modern"])
def test_grey_rows_can_be_counted(rules, window):
    game = played(f"rules {rules}" + "; 0 garbage 9" * 4)
    view = tetris.View(window)
    layout = tetris.layout_for(game, view)
    well = tetris.draw_well(game, view, layout)
    shades = [papers(line)[len(layout.look.wall)] for line in well[-1 - 4 * layout.scale : -1]]
    assert all(upper != lower for upper, lower in zip(shades, shades[1:]))


@pytest.mark.parametrize("palette", [256, 16, 8])
@pytest.mark.parametrize("rules", tetris.RULES.values(), ids=tetris.RULES)
def test_no_piece_has_the_banners_paper(rules, palette):
    layout = tetris.Layout(rules, rules.size, (80, 24), palette)
    view = tetris.View(state="ready", palette=palette)
    banner = tetris.draw_well(tetris.init_game(tetris.Setup(rules)), view, layout)[0]
    paper = re.compile(r"48;5;\d+" if palette == 256 else r";(?:4|10)\d")
    pieces = paper.findall(str([tetris.draw_cell(layout, piece) for piece in rules.shapes]))
    assert not set(paper.findall(str(banner))) & set(pieces)


FOUR = "pieces I; row X........." + "; row XXXXXXXXX." * 4
SPIN = "rules modern; pieces T; row XXXX......; row XXX...XXXX; row XXXX.XXXXX"


@pytest.mark.parametrize(
    "game, keys, word",
    [
        (FOUR, "up" + " right" * 6 + " space", "TETRIS"),
        (SPIN, "up" + " down" * 20 + " up space", "T-SPIN DOUBLE"),
        ("pieces I; row XXX....XXX", "space", ""),
    ],
    ids=["four rows", "T-spin", "single"],
)
def test_four_rows_or_a_t_spin_have_a_moment_that_holds_nothing_up(game, keys, word):
    player = Player("--no-color", game).type(keys)
    column = player.game.column
    assert player.do(400, "left").game.column == column - 1
    assert (f"- {word} -" in player.text) == ("*" in player.text) == bool(word)
    assert "*" not in player.do(401).text and player.wakes == 1 + bool(word)


@pytest.mark.parametrize("window", [(80, 23), (80, 24), (102, 46), (160, 48), (250, 75)])
@pytest.mark.parametrize("rules", tetris.RULES.values(), ids=tetris.RULES)
def test_the_results_leave_the_whole_well_in_sight_where_there_is_room(rules, window):
    player = Player(f"--rules {rules.name} --no-color --bind space=drop", window=window)
    view, text = tetris.View(window, color=False), player.do(*["space"] * 30).text
    well = tetris.draw_well(player.game, view, tetris.layout_for(player.game, view))
    assert all(tetris.frame_text([(line,)]).strip() in text for line in well)
    assert "Play again" in text and "Q quit" in text and size(player)[0] < window[0]


def test_the_menu_has_a_title_in_the_pieces_colours_if_it_fits():
    def papers(window):
        return set(re.findall(r"48;5;(\d+)", str(Player(window=window).do("m").page.draw())))

    colors = {str(tetris.COLORS[color][0]) for color in tetris.Look().colors.values()}
    assert len(papers((50, 23)) & colors) == 6 and len(papers((50, 20)) & colors) == 2


@pytest.mark.parametrize("window", [(1, 1), (2, 24), (5, 3), (80, 1), (30, 8)])
@pytest.mark.parametrize("keys", ["m", "?", "space " * 20])
def test_a_page_stays_inside_any_window(window, keys):
    player = Player().type(keys)
    player.window = window
    width, height = size(player.do("down"))
    assert width < window[0] and height <= window[1]


def test_seeking_past_a_feat_does_not_celebrate_it():
    player = Player("--no-color", FOUR + "; 5 rotate" + "; 5 right" * 6 + "; 9 drop" * 20)
    assert "*" not in player.do(500).choose("Watch").do("n").text and "Pieces: 1/" in player.text
