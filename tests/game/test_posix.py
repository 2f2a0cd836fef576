"""What only Linux or macOS can do to the game: signals, job control, and a terminal that fails."""

import os
import resource
import shlex
import signal
import sys
import termios
import time
from pathlib import Path

import pytest

import tetris
from consoles.evidence import kept_files, kept_game, kept_moves, printed_score, said
from consoles.stand_ins import game_after, let_pass
from helpers import GAME, actions_in, command, replay

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
KITTY = 31  # A terminal that grants every flag of the protocol.


def wait_for_protocol(screen):
    screen.wait_until(lambda text: bool(screen.screen.kitty_flags()) == bool(screen.screen.kitty))


# ---- Endings ----


@pytest.mark.parametrize("kitty", [0, KITTY])
@pytest.mark.parametrize(
    "ending", [b"q", b"\x1b", b"\x03", b"\x1c", signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT]
)
def test_every_ending_gives_back_the_terminal_and_keeps_the_game(launch, home, ending, kitty):
    screen = launch("--debug", kitty=kitty)
    wait_for_protocol(screen)
    screen.press("space", "left")
    screen.wait_for("column: 2")
    screen.send(ending) if isinstance(ending, bytes) else screen.process.send_signal(ending)
    assert screen.wait_for_exit() == 0
    assert screen.modes() == screen.modes_before
    assert screen.text().startswith("old text") and "NEXT" not in screen.text()
    assert kept_moves(home) == ["drop", "left"] and printed_score(screen) == 0
    assert (b"\x1b[>" in screen.output) == bool(kitty)


@pytest.mark.parametrize("signalled", [True, False])
def test_when_the_terminal_vanishes_the_game_is_kept_and_ends(launch, home, signalled):
    def block_the_signal():
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])

    screen = launch(before=None if signalled else block_the_signal)
    screen.press("space", "p")
    screen.wait_for("PAUSED")
    screen.hang_up()
    assert screen.process.wait(30) == 0
    assert kept_moves(home) == ["drop"]


def seconds_to_end_with_stalled_output(console, number, kitty):
    """The game runs under sh: on macOS, the first process on a terminal waits for it to drain."""
    line = '"$@" < /dev/tty & echo $! > pid; wait $!; echo $? > status'
    status = Path("status")
    status.write_text("")
    screen = console("sh", "-c", line, "sh", sys.executable, GAME, "--debug", kitty=kitty)
    wait_for_protocol(screen)
    screen.wait_until(lambda text: "Q quit" in text and Path("pid").exists())
    termios.tcflow(screen.slave, termios.TCOOFF)
    screen.press("z", "space")
    screen.wait_until_read()
    start = time.monotonic()
    os.kill(int(Path("pid").read_text()), number)
    screen.wait_until(lambda text: status.read_text())
    assert status.read_text() == "0\n"
    assert screen.modes()["termios"] == screen.modes_before["termios"]
    return time.monotonic() - start


@pytest.mark.parametrize("number, kitty", [(signal.SIGTERM, 0), (signal.SIGHUP, KITTY)])
def test_a_signal_ends_it_in_two_seconds_though_no_output_is_taken(console, home, number, kitty):
    tries = (seconds_to_end_with_stalled_output(console, number, kitty) for _ in range(5))
    assert any(seconds < 2 for seconds in tries)  # A busy machine may spoil some.
    assert actions_in(kept_files(home)[0]) == ["rotate-back", "drop"]


def test_nor_does_a_complaint_at_the_end_wait_for_such_a_terminal(console, home):
    home.write_text("a file, where the folder should be")
    assert any(seconds_to_end_with_stalled_output(console, signal.SIGTERM, 0) < 2 for _ in range(5))


def test_after_sighup_in_a_burst_of_keys_the_kept_game_has_the_printed_score(launch, home):
    script = game_after("stop_the_clock()", "sabotage('SIGHUP', step=20)")
    screen = launch("--rules modern --seed 1", script)
    screen.press(*["down", "left", "down", "down", "right", "down", "space"] * 6)
    assert screen.wait_for_exit() == 0
    assert kept_game(home).score == printed_score(screen) > 0


# ---- Job control ----


@pytest.fixture
def shell(console, monkeypatch):
    """A real shell with job control, and the game running in it."""

    def start(kitty=0, script=GAME):
        monkeypatch.setenv("PS1", "ready> ")
        monkeypatch.setenv("HISTFILE", os.devnull)
        screen = console("bash", "--norc", "--noediting", "-i", kitty=kitty)
        screen.wait_for("ready>")
        words = [sys.executable, str(script), "--pieces", "O", "--record", "game.txt"]
        screen.press(shlex.join(words), "enter")
        screen.wait_for("Q quit")
        wait_for_protocol(screen)
        return screen

    return start


def wait_for_prompt(screen):
    screen.wait_until(lambda text: "NEXT" not in text and text.rstrip().endswith("ready>"))


def suspend_and_bg(screen):
    """After `bg` the game finds that the terminal is not its own, and stops again."""
    screen.send(b"\x1a")
    wait_for_prompt(screen)
    screen.press('bg; until [ "$(jobs -s)" ]; do sleep 0.02; done; echo $((6 * 111))x', "enter")
    screen.wait_for("666x")
    wait_for_prompt(screen)


@pytest.mark.parametrize("kitty, ctrl_z", [(0, b"\x1a"), (KITTY, b"\x1b[122;197u")])
def test_ctrl_z_gives_a_working_shell_and_fg_repaints_paused(shell, kitty, ctrl_z):
    screen = shell(kitty)
    for number in (6, 7):
        screen.send(ctrl_z)
        wait_for_prompt(screen)
        assert screen.modes() == screen.modes_before
        screen.press(f"echo $(({number} * 111))x", "enter")
        screen.wait_for(f"{number * 111}x")
        screen.press("fg", "enter")
        screen.wait_for("PAUSED", "#" * 24)
        wait_for_protocol(screen)
        screen.press("p")
        screen.wait_without("PAUSED")
    screen.press("q")
    screen.wait_for("Score 0, lines 0")


def test_a_suspended_game_leaves_the_shell_alone_after_bg_and_can_be_killed(shell):
    screen = shell()
    suspend_and_bg(screen)
    assert screen.modes() == screen.modes_before
    screen.press("kill %1", "enter")
    screen.wait_for("Score 0, lines 0")
    assert screen.modes() == screen.modes_before


def test_fg_after_bg_brings_the_game_back_even_as_on_macos(shell):
    screen = shell(script=game_after("never_restart_calls()"))
    suspend_and_bg(screen)
    screen.press("fg", "enter")
    screen.wait_for("PAUSED")
    screen.press("p", "left", "q")
    wait_for_prompt(screen)
    assert actions_in("game.txt") == ["left"] and screen.modes() == screen.modes_before


@pytest.mark.parametrize("reset", [True, False])
def test_after_a_stop_without_warning_it_takes_the_terminal_again(shell, timeless, reset):
    screen = shell(KITTY, timeless)
    screen.catch_up()
    os.killpg(os.tcgetpgrp(screen.master), signal.SIGSTOP)
    screen.wait_for("ready>")
    if reset:
        screen.press(r"printf '\033c'", "enter")  # What `reset` sends.
        wait_for_prompt(screen)
    screen.press("fg", "enter")
    screen.wait_for("PAUSED")
    wait_for_protocol(screen)
    assert screen.screen.first_screen
    screen.press("p", "left")
    screen.send(b"\x1b[1;1:3D")  # Its release, which only a terminal with the flags would send.
    screen.catch_up()
    let_pass(400)
    screen.catch_up()
    screen.press("q")
    wait_for_prompt(screen)
    assert actions_in("game.txt") == ["left"] and screen.modes() == screen.modes_before
    assert ("old text" in screen.text()) != reset


# ---- Output ----


def test_ctrl_s_does_not_freeze_the_game(launch):
    screen = launch("--debug")
    screen.send(b"\x13")
    screen.press("left")
    screen.wait_for("column: 2")


def test_shrinking_pauses_and_a_large_window_doubles_the_cells(launch):
    screen = launch("--pieces I")
    screen.resize(30, 10)
    screen.wait_for("Need")
    screen.resize(160, 48)
    screen.wait_for("PAUSED", "#" * 44, "[ ] " * 3)
    assert "Need" not in screen.text()


def test_frames_are_ascii_start_at_home_and_clear_only_once(launch, timeless):
    screen = launch("--pieces T", timeless)
    screen.process.send_signal(signal.SIGWINCH)  # With the size just as it was.
    screen.catch_up()
    screen.press("left")
    screen.wait_for("## . . .[] . . . . . .##")
    screen.quit()
    assert screen.output.count(b"\x1b[H") == 5  # The first, two for Tab, Left, and a last wipe.
    assert screen.output.count(b"\x1b[2J") == 1 and screen.output.isascii()


# ---- Files ----


def test_on_a_full_disk_play_goes_on_and_replays_stay_valid(launch, timeless, home, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # Or Python could leave half a cache file.

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (101, 101))

    screen = launch("--record game.txt --seed 1 --debug", timeless, before=small_disk)
    screen.press("space", *["z"] * 20, "left")
    screen.wait_for("column: 2", "being kept")
    screen.quit()
    assert "game.txt: cannot finish writing it" in said(screen)
    assert set(actions_in("game.txt")) == set(kept_moves(home)) == {"drop", "rotate-back"}
    assert tetris.run_replay(Path("game.txt").read_bytes()).locked == kept_game(home).locked == 1


def test_stored_files_follow_xdg(launch, monkeypatch, tmp_path):
    monkeypatch.delenv("TETRIS_HOME")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path / "me"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    screen = launch()
    screen.press("space", "g")
    screen.quit()
    assert kept_moves(tmp_path / "me/.local/share/onefile-tetris") == ["drop"]
    assert "ghost classic=yes" in (tmp_path / "config/onefile-tetris/remembered.txt").read_text()


def test_an_endless_file_is_refused():
    result = command("--check", "/dev/zero")
    assert result.returncode == 2 and "64 MiB" in result.stderr


@linux_only
def test_output_to_a_full_disk_is_reported():
    Path("a").write_bytes(replay(""))
    line = shlex.join([sys.executable, str(GAME), "--check", "a"])
    assert os.waitstatus_to_exitcode(os.system(f"{line} >/dev/full 2>errors")) == 2
    assert Path("errors").read_text() == "tetris: [Errno 28] No space left on device\n"
