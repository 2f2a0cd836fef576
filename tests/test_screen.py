import pytest

import tetris
from helpers import let_pass, played, send, session, shown


@pytest.mark.parametrize("mode", tetris.MODES)
@pytest.mark.parametrize("rules", tetris.RULES)
def test_every_default_game_fits_80x24_with_every_panel(rules, mode):
    playing = session(f"rules {rules}; mode {mode}", debug=True)
    text = shown(playing)
    assert text.isascii() and "state: running" in text and "Q Esc" in text
    assert ("Time: " in text) == (mode != "marathon")
    assert ("Next" in text) == (rules in ("classic", "csharp", "modern"))
    assert len(text.split("\n")) <= 24 and max(map(len, text.split("\n"))) < 80


@pytest.mark.parametrize("rules", tetris.RULES)
def test_the_smallest_well_still_shows_its_banners(rules):
    playing = session(f"rules {rules}; size 4x4; pieces T")
    send(playing, "p")
    assert "PAUSED" in shown(playing)
    send(playing, "p")
    let_pass(playing, 60_000)
    assert "GAME OVER" in shown(playing)


@pytest.mark.parametrize("rules", tetris.RULES.values(), ids=tetris.RULES)
@pytest.mark.parametrize("color", [True, False])
def test_every_piece_the_ghost_and_the_preset_rows_look_different(rules, color):
    marks = [*rules.shapes, "X", "t", "."]
    cells = {tetris.draw_cell(rules.look, color, mark) for mark in marks}
    assert len(cells) == len(marks)
    assert color or {style for cell in cells for _, style in cell} == {""}


def test_the_sixteen_old_colours_keep_the_pieces_apart_too():
    for rules in tetris.RULES.values():
        colors = rules.look.colors.values()
        assert len({tetris.COLORS[name][1] for name in colors}) == len(colors)


def test_an_unchanged_frame_writes_nothing():
    game = played("")
    assert tetris.frame_difference(tetris.draw_game(game), tetris.draw_game(game)) == ""


def test_g_toggles_the_ghost():
    playing = session("pieces I")
    assert "::" not in shown(playing)
    send(playing, "g")
    assert "## . . .:::::::: . . .##" in shown(playing).split("\n")[21]


def test_modern_shows_a_new_piece_whole_above_the_well():
    assert shown(session("rules modern; pieces O", **{"no-color": True})).count("OOOO") == 2 + 5 * 2


def test_a_clear_flashes_without_holding_anything_up():
    playing = session("pieces I; row XXX....XXX")
    send(playing, "space", "left")
    assert "=" * 20 in shown(playing)
    assert (playing.game.column, playing.game.next_fall, playing.wait()) == (2, 1000, 120)
    let_pass(playing, 120)
    assert "==" not in shown(playing)


def test_the_legend_follows_the_live_bindings():
    text = shown(session("", bind=[("h", "left"), ("a", "quit")]))
    assert "Move left:   Left H" in text and "Rotate:      Up\n" in text and "Q Esc A" in text


def test_ultra_counts_down_and_sprint_counts_up():
    assert "Time: 1:57" in shown(session("mode ultra; 3500 end"))
    assert "Time: 0:03" in shown(session("mode sprint; 3500 end"))


@pytest.mark.parametrize("window", [(1, 1), (12, 2), (67, 23), (68, 22)])
def test_the_notice_for_a_small_window_stays_inside_it(window):
    lines = tetris.frame_text(tetris.draw_game(played(""), tetris.View(window))).split("\n")
    assert len(lines) <= window[1] and max(map(len, lines)) < window[0]
    assert lines[0] == "Need 68x23"[: window[0] - 1]
