"""What only a Linux or macOS terminal can do to the game."""

import os
import re
import resource
import shlex
import signal
import sys
import termios
import time
from pathlib import Path

import pytest

import tetris
from helpers import GAME, actions_in, command, replay, with_prelude

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc or /dev/full")


def with_protocol(launch, flags="", kitty=31, **options):
    screen = launch(flags, kitty=kitty, **options)
    screen.wait_until(lambda text: screen.kitty_stack)
    screen.press("tab")  # When this shows, the game has read our answers too.
    screen.wait_for("Debug ")
    return screen


def column(text):
    return int(re.search(r"column: (-?\d+)", text)[1])


@pytest.mark.parametrize("kitty", [0, 31])
@pytest.mark.parametrize(
    "ending", [b"q", b"\x1b", b"\x03", b"\x1c", signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT]
)
def test_every_ending_gives_back_modes_and_scrollback_and_saves(launch, home, ending, kitty):
    screen = with_protocol(launch) if kitty else launch("--debug")
    screen.press("space", "left")
    screen.wait_for("column: 2")
    screen.send(ending) if isinstance(ending, bytes) else screen.process.send_signal(ending)
    assert screen.wait_for_exit() == 0
    assert screen.modes() == screen.modes_before
    old, result = screen.text().strip().splitlines()
    assert old.startswith("old text") and result.startswith("Score 0")
    assert actions_in(home / "saved-game.txt") == ["drop", "left"]
    assert (b"\x1b[>" in screen.output) == bool(kitty)


@pytest.mark.parametrize("signalled", [True, False])
def test_when_the_terminal_vanishes_the_game_saves_and_ends(launch, home, signalled):
    def block_the_signal():
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])

    screen = launch("--debug", before=None if signalled else block_the_signal)
    screen.press("space", "p")
    screen.wait_for("PAUSED")
    screen.hang_up()
    assert screen.process.wait(30) == 0
    assert actions_in(home / "saved-game.txt") == ["drop"]


@pytest.fixture
def shell(console, monkeypatch):
    """A real shell with job control, and the game running in it."""

    def start(kitty=0):
        monkeypatch.setenv("PS1", "ready> ")
        monkeypatch.setenv("HISTFILE", os.devnull)
        screen = console("bash", "--norc", "--noediting", "-i", kitty=kitty)
        screen.wait_for("ready>")
        screen.press(shlex.join([sys.executable, str(GAME), "--debug"]), "enter")
        screen.wait_for("state: running")
        screen.wait_until(lambda text: bool(screen.kitty_stack) == bool(kitty))
        return screen

    return start


@pytest.mark.parametrize("kitty, ctrl_z", [(0, b"\x1a"), (31, b"\x1b[122;197u")])
def test_ctrl_z_gives_a_working_shell_and_fg_repaints_paused(shell, kitty, ctrl_z):
    screen = shell(kitty)
    for number in (6, 7):
        screen.send(ctrl_z)
        screen.wait_without("Next")
        screen.wait_until(lambda text: text.rstrip().endswith("ready>"))
        assert screen.modes() == screen.modes_before
        screen.press(f"echo $(({number} * 111))", "enter")
        screen.wait_for(str(number * 111))
        screen.press("fg", "enter")
        assert "#" * 24 in screen.wait_for("state: paused")
        screen.wait_until(lambda text: len(screen.kitty_stack) == bool(kitty))
        screen.press("p")
        screen.wait_for("state: running")
    screen.press("q")
    screen.wait_for("Score 0, lines 0")


def test_a_suspended_game_leaves_the_shell_alone_after_bg_and_can_be_killed(shell):
    screen = shell()
    screen.send(b"\x1a")
    screen.wait_for("Stopped")
    screen.press("bg; sleep 0.5; echo $((6 * 111))", "enter")
    assert "Next" not in screen.wait_for("666")
    assert screen.modes() == screen.modes_before
    screen.press("kill %1", "enter")
    screen.wait_for("Score 0, lines 0")
    assert screen.modes() == screen.modes_before


def test_fg_after_bg_brings_the_game_back(shell):
    screen = shell()
    screen.send(b"\x1a")
    screen.wait_for("Stopped")
    screen.press("bg; sleep 0.5; fg", "enter")
    screen.wait_for("state: paused")


def test_after_a_stop_that_it_could_not_see_coming_it_takes_the_keyboard_again(launch):
    screen = launch("--debug")
    screen.process.send_signal(signal.SIGSTOP)
    termios.tcsetattr(screen.slave, termios.TCSANOW, screen.modes_before["termios"])  # As a shell.
    screen.process.send_signal(signal.SIGCONT)
    screen.wait_for("state: paused")
    screen.quit()


def test_ctrl_s_does_not_freeze_the_game(launch):
    screen = launch("--debug")
    screen.send(b"\x13")
    screen.press("left")
    screen.wait_for("column: 2")


def test_shrinking_pauses_and_growing_repaints(launch):
    screen = launch()
    screen.resize(30, 10)
    screen.wait_for("Need 68x23")
    screen.resize(120, 40)
    text = screen.wait_for("Quit")
    assert "PAUSED" in text and text.count("#" * 24) == 2 and "Need" not in text


def test_frames_are_ascii_start_at_home_and_never_clear(launch):
    screen = launch("--debug --pieces T")
    for place in (2, 1, 0):
        start = len(screen.output)
        screen.press("left")
        screen.wait_for(f"column: {place}")
        assert screen.output[start:].startswith(b"\x1b[H")
    screen.quit()
    assert screen.output.count(b"\x1b[2J") == 1 and screen.output.isascii()


def test_split_arrows_pastes_reports_and_noise_are_read_rightly(launch):
    screen = launch("--rules ascii --record game.txt")
    pieces = [b"\x1b[", b"D", b"\x1bO", b"C", b"\x1b[200~quit and", b" drop\x1b[201~"]
    pieces += [b"\x1b]11;rgb:dada/dada/dada\x1b\\", b"\x1b[[A", b"\xff\xfe\x80", b"\x1b[1;5B"]
    for piece in pieces:
        screen.send(piece)
        time.sleep(0.03)
    screen.quit()
    assert actions_in("game.txt") == ["left", "right", "down"]


@linux_only
def test_it_sleeps_through_a_pause(launch):
    def wakeups():
        status = Path(f"/proc/{screen.process.pid}/status").read_text()
        return re.findall(r"ctxt_switches:\s*(\d+)", status)

    screen = launch()
    screen.press("p")
    screen.wait_for("PAUSED")
    time.sleep(0.3)
    before = wakeups()
    time.sleep(1.2)
    assert wakeups() == before


def test_a_held_key_repeats_until_its_release_and_is_recorded(launch):
    screen = with_protocol(launch, "--pieces O --record game.txt")
    screen.send(b"\x1b[D")
    screen.wait_for("column: -1")
    screen.send(b"\x1b[1;1:3D\x1b[C\x1b[1;1:3C")
    screen.wait_for("column: 0")
    time.sleep(0.4)
    assert column(screen.text()) == 0
    screen.send(b"\x1b[99;69u")  # Ctrl-C, with Caps Lock on.
    assert screen.wait_for_exit() == 0
    assert set(actions_in("game.txt")[:-1]) == {"left"}


@pytest.mark.parametrize("kitty, sent", [(31, b"\x1b[D\x1b[O"), (1, b"\x1b[D")])
def test_no_key_sticks_when_focus_goes_or_the_terminal_grants_no_releases(launch, kitty, sent):
    screen = with_protocol(launch, "--pieces O", kitty)
    screen.send(sent)
    screen.wait_for("column: 2")
    time.sleep(0.4)
    assert column(screen.text()) == 2


def test_a_release_that_is_still_on_its_way_does_not_reach_the_shell(launch):
    screen = with_protocol(launch, script=with_prelude("tetris.ANSWER_WAIT = 30"))
    screen.send(b"\x1b[113u")
    time.sleep(0.3)  # The link is slow, so the terminal has not yet heard that the game is ending.
    screen.send(b"\x1b[113;1:3u")
    assert screen.wait_for_exit() == 0
    assert "113" not in screen.text() and screen.modes() == screen.modes_before


def test_when_the_disk_fills_the_game_goes_on_and_the_replay_stays_valid(launch):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (101, 101))

    screen = launch("--record game.txt --seed 1 --debug", before=small_disk)
    screen.press(*["z"] * 20, "left")
    screen.wait_for("column: 2")
    screen.quit()
    assert "game.txt: cannot finish writing it" in screen.text()
    assert set(actions_in("game.txt")) == {"rotate-back"}
    assert tetris.run_replay(Path("game.txt").read_bytes()).state == "running"


def test_an_endless_file_is_refused():
    result = command("--check", "/dev/zero")
    assert result.returncode == 2 and "64 MiB" in result.stderr


def test_a_reader_that_leaves_early_causes_no_complaint():
    Path("a").write_bytes(replay(""))
    line = shlex.join([sys.executable, str(GAME), "--check", *["a"] * 2000])
    assert os.system(f"{line} 2>errors | head -c1 >/dev/null") == 0
    assert Path("errors").read_text() == ""


@linux_only
def test_output_to_a_full_disk_is_reported():
    Path("a").write_bytes(replay(""))
    line = shlex.join([sys.executable, str(GAME), "--check", "a"])
    assert os.waitstatus_to_exitcode(os.system(f"{line} >/dev/full 2>errors")) == 2
    assert Path("errors").read_text() == "tetris: [Errno 28] No space left on device\n"


def test_stored_files_follow_xdg(monkeypatch):
    monkeypatch.delenv("TETRIS_HOME")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("HOME", "/home/me")
    monkeypatch.setenv("XDG_CONFIG_HOME", "/etc/me")
    assert tetris.stored_path("a") == "/home/me/.local/share/onefile-tetris/a"
    assert tetris.stored_path("a", "config") == "/etc/me/onefile-tetris/a"
