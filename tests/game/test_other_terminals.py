"""Terminals that are not like xterm: the Linux console, GNU screen and tmux."""

import shutil
import sys
import tempfile
from pathlib import Path

import pytest

import tetris
from consoles.evidence import check_that_pieces_differ, kept_moves, unreadable
from helpers import GAME

terminal = pytest.importorskip("consoles.terminal", reason="it needs pyte")
BETWEEN_WORDS = ["sh", "-c", 'echo before; "$0" "$1"; echo after; read line', sys.executable, GAME]


def needs(program):
    """macOS has a GNU screen too, but one from 2006."""
    lacking = sys.platform != "linux" or not shutil.which(program)
    return pytest.mark.skipif(lacking, reason=f"it needs Linux and {program}")


@pytest.mark.parametrize("rules", tetris.RULES)
@pytest.mark.parametrize("kind", [terminal.Terminal, terminal.LinuxConsole], ids=lambda it: it.TERM)
def test_each_piece_and_the_ghost_can_be_told_apart(launch, timeless, kind, rules):
    screen = check_that_pieces_differ(launch, timeless, rules, terminal=kind)
    assert unreadable(screen) == []


@pytest.mark.parametrize(
    "name, in_tmux, has_shades",
    [
        ("xterm", False, True), ("screen-256color", False, True), ("screen", True, True),
        ("screen", False, False), ("xterm-16color", False, False), ("vt100", False, False),
    ],
)  # fmt: skip
def test_the_256_shades_go_to_terminals_that_have_them(
    launch, monkeypatch, name, in_tmux, has_shades
):
    monkeypatch.setattr(terminal.Terminal, "TERM", name)
    monkeypatch.delenv("TMUX", raising=False)
    if in_tmux:
        monkeypatch.setenv("TMUX", "a socket")
    screen = launch("--rules modern")
    assert (b"48;5;" in screen.output) == has_shades


def test_on_the_linux_console_the_menu_can_be_read_and_its_chosen_row_stands_out(launch):
    screen = launch(terminal=terminal.LinuxConsole)
    screen.press("m")
    screen.wait_for("> Continue", "New game", "Games and scores", "Enter go")
    screen.wait_until(lambda text: screen.backgrounds(">").isdisjoint(screen.backgrounds("N")))
    assert unreadable(screen) == []


def test_the_imitated_linux_console_loses_the_shades_that_the_real_one_does():
    screen = terminal.LinuxConsole(4, 1)
    screen.feed(b"\x1b[48;5;30ma\x1b[48;5;127mb\x1b[48;5;196mc\x1b[106md")
    assert [spot.paper for spot in screen.spots()[0]] == ["black", "black", "red", "cyan"]


def test_in_a_jetbrains_terminal_the_mouse_is_taken_and_given_back(launch):
    screen = launch(terminal=terminal.JediTerm)
    assert screen.screen.has_mode(terminal.MOUSE) and screen.screen.has_mode(terminal.FOCUS)
    screen.quit()
    assert screen.modes() == screen.modes_before


def test_with_no_second_screen_it_leaves_a_clean_one(launch):
    screen = launch("--rules modern", terminal=terminal.OneScreen)
    screen.quit()
    (result,) = screen.text().strip().splitlines()
    assert result.startswith("Score 0") and screen.backgrounds(" ") == {"default"}
    assert screen.modes() == screen.modes_before


def play_and_see_a_clean_screen(screen, home):
    screen.wait_for("NEXT", "Q quit")
    screen.press("left", "space", "q")
    screen.wait_until(lambda text: "after" in text and "##" not in text and "NEXT" not in text)
    assert kept_moves(home) == ["left", "drop"]
    screen.wait_for("Score ")


@pytest.fixture
def gnu_screen(console, monkeypatch):
    """Give a function that starts the game in the real GNU screen, inside an xterm."""

    def start(altscreen="off"):
        Path("rc").write_text(f"startup_message off\nautodetach off\naltscreen {altscreen}\n")
        return console("screen", "-m", "-c", "rc", *BETWEEN_WORDS)

    monkeypatch.delenv("TMUX", raising=False)
    with tempfile.TemporaryDirectory() as sockets:  # A socket's path must be short.
        monkeypatch.setenv("SCREENDIR", sockets)
        yield start


@needs("screen")
@pytest.mark.parametrize("altscreen", ["off", "on"])
def test_in_the_real_gnu_screen(gnu_screen, home, altscreen):
    screen = gnu_screen(altscreen)
    play_and_see_a_clean_screen(screen, home)
    screen.wait_until(lambda text: ("before" in text) == (altscreen == "on"))
    screen.press("enter")
    assert screen.wait_for_exit() == 0


@needs("screen")
def test_in_the_real_gnu_screen_seven_pieces_have_seven_colours(gnu_screen, home):
    home.mkdir()
    (home / "settings.txt").write_text("rules modern\npieces IOTSZJL\nghost no")
    screen = gnu_screen()
    screen.wait_for("NEXT")
    screen.press("c", "space")  # The held piece has its colour again once another has locked.
    screen.wait_until(lambda text: len(screen.backgrounds(" ") - {"default"}) == 7)
    assert ". . ." in screen.text()  # The well has no paper of its own that could count as one.


@needs("screen")
def test_in_the_real_gnu_screen_a_lone_esc_arrives(gnu_screen):
    screen = gnu_screen()
    screen.wait_for("Q quit")
    screen.press("esc")
    screen.wait_for("after")


@needs("tmux")
def test_in_the_real_tmux_whose_status_line_leaves_23_rows(console, home, monkeypatch):
    monkeypatch.delenv("TMUX", raising=False)
    home.mkdir()
    (home / "settings.txt").write_text("rules modern")
    Path("tmux.conf").write_text("set -g exit-unattached on\n")
    screen = console("tmux", "-S", "socket", "-f", "tmux.conf", "new-session", *BETWEEN_WORDS)
    play_and_see_a_clean_screen(screen, home)
    screen.wait_for("before")
