"""What only a Windows console can do to the game."""

import sys
from pathlib import Path

import pytest

import tetris
from consoles.evidence import check_that_pieces_differ, kept_moves, unreadable, wait_until_played
from consoles.stand_ins import game_after, let_pass
from consoles.windows import KEYS, UNDER_WINE
from helpers import actions_in

wine_only = pytest.mark.skipif(not UNDER_WINE, reason="it would press keys on your own desktop")
NO_COLORAMA = "uninstall('colorama')"
QUICK_EDIT, EXTENDED_FLAGS = 0x40, 0x80


# ---- Today's console ----


def test_it_needs_no_colorama_and_clears_the_screen_only_once(console):
    """Entering the second screen queues a resize, though the size is the same."""
    from consoles.conhost import ImitatedConhost

    screen = console(sys.executable, game_after(NO_COLORAMA), driver=ImitatedConhost)
    screen.wait_for("Q quit")
    screen.press("left", *["space"] * 25)
    screen.wait_for("GAME OVER")
    screen.quit()
    assert screen.output.count(b"\x1b[2J") == 1 and screen.output.isascii()
    assert screen.modes() == screen.modes_before


def test_a_click_cannot_start_a_selection_while_it_plays(launch):
    screen = launch()
    assert screen.modes_before["input"] & QUICK_EDIT
    screen.catch_up()
    # Without the second flag, conhost would leave QuickEdit as it was.
    assert screen.modes()["input"] & (QUICK_EDIT | EXTENDED_FLAGS) == EXTENDED_FLAGS
    screen.quit()
    assert screen.modes() == screen.modes_before


# ---- A legacy console ----


def test_a_legacy_console_without_colorama_asks_for_it(launch):
    screen = launch("--legacy-console", game_after(NO_COLORAMA), first="pip install colorama")
    assert screen.wait_for_exit() == 2
    assert screen.modes() == screen.modes_before


def test_a_legacy_console_plays_keeps_its_scrollback_and_is_left_clean(launch):
    screen = launch("--legacy-console")
    screen.press(*["space"] * 25)
    screen.wait_for("GAME OVER")
    screen.quit()
    old, result = [line for line in screen.ask("text", True) if line.strip()]
    assert old.startswith("old text") and result.startswith("Score 0")
    assert screen.modes() == screen.modes_before and len(screen.backgrounds(" ")) == 1


def test_a_legacy_console_is_followed_through_a_resize(launch):
    screen = launch("--legacy-console", window=(40, 12), first="Need")
    screen.resize_first_screen(80, 24)
    screen.wait_for("PAUSED", "#" * 24, "Q quit")


@pytest.mark.parametrize("rules", tetris.RULES)
def test_on_a_legacy_console_each_piece_and_the_ghost_can_be_told_apart(launch, timeless, rules):
    screen = check_that_pieces_differ(launch, timeless, rules, "--legacy-console")
    assert unreadable(screen) == []


# ---- Endings ----


@pytest.mark.parametrize("cause", [0, 1], ids=["ctrl-c", "ctrl-break"])
def test_an_interrupt_wakes_a_paused_game_which_is_kept_and_ends(launch, home, cause):
    if cause and UNDER_WINE:
        pytest.skip("Wine cannot send Ctrl-Break")
    screen = launch()
    screen.press("space", "p")
    screen.wait_for("PAUSED")
    screen.ask("interrupt", cause)
    assert screen.wait_for_exit() == 0
    assert screen.modes() == screen.modes_before
    assert kept_moves(home) == ["drop"]


def test_the_game_is_put_away_before_the_handler_for_a_closed_window_returns(launch, home):
    """Wine never reports a closed window, so a thread does what Windows documents that it does."""
    screen = launch(script=game_after("close_the_window_when_asked()"))
    screen.press("space", "p")
    screen.wait_for("PAUSED")
    Path("close").touch()
    assert screen.wait_for_exit() == 0
    assert kept_moves(home) == ["drop"]


# ---- Keys ----


def test_keypad_arrows_and_cyrillic_letters_work_but_a_paste_does_not(launch):
    screen = launch("--rules ascii --record game.txt", game_after("note_sleeps()"))
    screen.press(*"a quick brown fox drops")
    wait_until_played(screen)
    screen.press("shift", "keypad left")
    screen.ask("type", [(1, ord("D"), 32, ord("в"), 0)])
    screen.quit()
    assert actions_in("game.txt") == ["left", "right"]


def test_shift_can_be_bound(launch):
    screen = launch("--rules modern --bind shift=hold --record game.txt")
    screen.press("shift")
    screen.wait_until(lambda text: actions_in("game.txt") == ["hold"])


@pytest.fixture
def finger(launch):
    """Start a game with a stopped clock, and give a function that changes a key's real state."""
    script = game_after("stop_the_clock()", "note_sleeps()")
    screen, held = launch("--pieces O --arr 0 --record game.txt", script), set()

    def hold(name, down):
        held.add(name)
        screen.ask("hold", KEYS[name][0], down)

    yield screen, hold
    for name in held:
        hold(name, False)


def wait_for_a_whole_turn(screen):
    """Wait until the loop has woken twice, so that it has looked at the keys' states anew."""
    before = Path("sleeps").read_text().count("awake")
    screen.wait_until(lambda text: Path("sleeps").read_text().count("awake") >= before + 2)


@wine_only
def test_the_real_key_state_outweighs_a_fake_release_and_a_lost_one(finger):
    screen, hold = finger
    hold("left", True)
    screen.press("left")  # Down and at once up, as some terminals fake it.
    screen.catch_up()
    let_pass(400)
    screen.catch_up()
    hold("left", False)  # And now no record tells of the real release.
    screen.catch_up()
    screen.press("right")
    screen.catch_up()
    screen.quit()
    assert actions_in("game.txt") == ["left"] * 4 + ["right"]


@wine_only
def test_a_repeat_that_comes_just_after_the_release_drops_no_second_piece(finger):
    screen, hold = finger
    hold("space", True)
    screen.press("space")
    screen.wait_until(lambda text: actions_in("game.txt"))
    hold("space", False)
    wait_for_a_whole_turn(screen)
    screen.press("space", "left")
    screen.catch_up()
    screen.press("space")  # This one is a real press.
    screen.quit()
    assert actions_in("game.txt") == ["drop", "left", "drop"]


@wine_only
@pytest.mark.parametrize("still_down", [True, False])
def test_where_releases_are_true_each_quick_tap_counts_and_no_repeat_does(finger, still_down):
    screen, hold = finger
    down, up = (1, *KEYS["space"]), (0, *KEYS["space"])
    hold("space", True)
    screen.ask("type", [down])
    screen.wait_until(lambda text: actions_in("game.txt"))
    hold("space", still_down)
    screen.ask("type", [down, down, up, down, up, down, down])  # All during one slow frame.
    screen.catch_up()
    screen.quit()
    assert actions_in("game.txt") == ["drop"] * 3


@wine_only
def test_a_held_key_that_is_at_first_said_to_be_up_is_still_one_press(finger):
    screen, hold = finger
    hold("up", True)
    screen.ask("type", [(1, *KEYS["up"])])
    screen.wait_until(lambda text: actions_in("game.txt"))
    screen.ask("type", [(0, *KEYS["up"]), (1, *KEYS["space"])])
    screen.wait_until(lambda text: "drop" in actions_in("game.txt"))
    wait_for_a_whole_turn(screen)
    hold("space", True)
    screen.ask("type", [(1, *KEYS["space"])])  # Its first repeat.
    screen.catch_up()
    screen.quit()
    assert actions_in("game.txt") == ["rotate", "drop"]


def test_stored_files_are_under_appdata(launch, monkeypatch, tmp_path):
    monkeypatch.delenv("TETRIS_HOME")
    monkeypatch.setenv("APPDATA", str(tmp_path / "me"))
    screen = launch()
    screen.press("space")
    screen.quit()
    assert kept_moves(tmp_path / "me" / "onefile-tetris") == ["drop"]
