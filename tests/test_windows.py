"""What only a Windows console can do to the game."""

import re
import sys
import time
from pathlib import Path

import pytest

import tetris
from consoles.windows import KEYS, UNDER_WINE
from helpers import GAME, actions_in, with_prelude

wine_only = pytest.mark.skipif(not UNDER_WINE, reason="it would press keys on your own desktop")
NO_COLORAMA = "sys.modules['colorama'] = None"


def test_the_ansi_path_needs_no_colorama_and_draws_the_game(console):
    """Wine cannot draw escape sequences, so pyte draws what the game writes."""
    pyte = pytest.importorskip("pyte")
    copy = "write = sys.stdout.write\nfile = open('written', 'wb', 0)\n"
    copy += "sys.stdout.write = lambda text: file.write(text.encode()) and write(text)"
    Path("written").touch()
    screen = console(sys.executable, with_prelude(f"{NO_COLORAMA}\n{copy}"), "--debug")

    def drawn():
        terminal = pyte.Screen(80, 24)
        pyte.ByteStream(terminal).feed(Path("written").read_bytes())
        return "\n".join(terminal.display)

    screen.wait_until(lambda text: "column: 3" in drawn())
    assert screen.modes()[1] & 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING
    screen.press("left", *["space"] * 25)
    screen.wait_until(lambda text: "GAME OVER" in drawn() and drawn().count("#" * 24) == 2)
    screen.quit()
    assert screen.modes() == screen.modes_before
    written = Path("written").read_bytes()
    assert written.count(b"\x1b[2J") == 1 and b"\x1b[?25h\x1b[?1049lScore" in written


def test_a_legacy_console_without_colorama_asks_for_it(launch):
    screen = launch("--legacy-console", with_prelude(NO_COLORAMA), first="pip install colorama")
    assert screen.wait_for_exit() == 2
    assert screen.modes() == screen.modes_before


def test_a_legacy_console_keeps_its_scrollback(launch):
    screen = launch("--legacy-console")
    screen.quit()
    assert "".join(chr(code) for code, _ in screen.ask("read", True)[0]).startswith("old text")


@pytest.mark.parametrize("cause", [0, 1], ids=["ctrl-c", "ctrl-break"])
def test_an_interrupt_wakes_a_paused_game_which_saves_and_ends(launch, home, cause):
    if cause and UNDER_WINE:
        pytest.skip("Wine cannot send Ctrl-Break")
    screen = launch()
    screen.press("space", "p")
    screen.wait_for("PAUSED")
    screen.ask("interrupt", cause)
    assert screen.wait_for_exit() == 0
    assert screen.modes() == screen.modes_before
    assert actions_in(home / "saved-game.txt") == ["drop"]


def test_the_game_is_saved_before_the_handler_for_a_closed_window_returns(launch, home):
    """Wine never reports a closed window, so a thread does what Windows documents that it does."""
    closer = """
import os, threading, time
console = tetris.open_console(True)
tetris.open_console = lambda legacy: console
def close():
    while not os.path.exists("close"): time.sleep(0.01)
    console.interrupt(2)
    os._exit(9)
threading.Thread(target=close, daemon=True).start()"""
    screen = launch(script=with_prelude(closer))
    screen.press("space", "p")
    screen.wait_for("PAUSED")
    Path("close").touch()
    screen.wait_for_exit()
    assert actions_in(home / "saved-game.txt") == ["drop"]


def test_keypad_arrows_and_cyrillic_letters_work_but_a_paste_does_not(launch):
    screen = launch("--rules ascii --record game.txt")
    screen.press(*"a quick brown fox drops")
    screen.wait_until(lambda text: screen.ask("unread") == 0)
    time.sleep(0.2)
    screen.press("shift", "keypad left")
    screen.ask("type", [(1, ord("D"), 32, ord("в"), 0)])
    screen.quit()
    assert actions_in("game.txt") == ["left", "right"]


def test_it_sleeps_through_a_pause_even_after_records_that_getch_ignores(launch):
    count = "draw = tetris.draw_game\nfile = open('frames', 'wb', 0)\n"
    count += "tetris.draw_game = lambda *both: file.write(b'.') and draw(*both)"
    screen = launch(script=with_prelude(count))
    screen.press("p", "shift")
    screen.wait_for("PAUSED")
    time.sleep(0.5)
    before = Path("frames").read_text()
    time.sleep(1.2)
    assert Path("frames").read_text() == before
    assert screen.ask("unread") == 0


@wine_only
def test_the_real_key_state_outweighs_a_fake_release_and_a_lost_one(launch):
    screen = launch("--debug --pieces O")
    screen.ask("hold", KEYS["left"][0], True)
    try:
        screen.press("left")  # Down and at once up, as some terminals fake it.
        screen.wait_for("column: -1")
    finally:
        screen.ask("hold", KEYS["left"][0], False)  # And now no record tells of the real release.
    time.sleep(0.3)
    screen.press("right")
    screen.wait_for("column: 0")
    time.sleep(0.4)
    assert re.search(r"column: (\S+)", screen.text())[1] == "0"


def test_the_null_device_is_not_taken_for_a_console(console):
    screen = console("cmd", "/c", sys.executable, GAME, "<", "NUL")
    screen.wait_for("needs a terminal")
    assert screen.wait_for_exit() == 2


def test_stored_files_are_under_appdata(monkeypatch):
    monkeypatch.delenv("TETRIS_HOME")
    monkeypatch.setenv("APPDATA", r"C:\Me")
    assert tetris.stored_path("a") == r"C:\Me\onefile-tetris\a"
