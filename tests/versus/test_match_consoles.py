"""Whole matches through real consoles. The network is the loopback address, through the relay."""

import json
import math
import os
import re
import signal
import socket
import sys
import time
from contextlib import ExitStack, closing
from operator import itemgetter
from pathlib import Path

import pytest

from helpers import ROOT
from matches import replayed
from relay import LOOPBACK, Relay


@pytest.fixture
def versus(console):
    """Give a function that runs the command, with a shorter countdown."""

    def start(flags, first="Q quit"):
        script = Path(f"versus-{len(os.listdir())}.py").resolve()
        script.write_text(
            f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
            "from tetris_versus.match import live_match; live_match.COUNTDOWN = 300\n"
            "from tetris_versus.command import main; sys.exit(main())\n"
        )
        words = ["--listen", LOOPBACK, *flags.split()]
        driver = {} if "--legacy-console" in flags else {"driver": console.ansi_driver}
        screen = console(sys.executable, script, *words, **driver)
        screen.wait_for(first)
        return screen

    return start


def wait_for_play(screen):
    screen.wait_until(lambda text: "NEXT" in text and "PIECES/S" in text)


def press_until(screen, key, wanted):
    """Press a key until the results take it: at first they take none."""

    def is_taken(text):
        if wanted in text:
            return True
        screen.press("0", key)  # 0 means nothing, but shows that the key is not being held down.
        screen.wait_until_read()  # Or a slow machine would read keys for ever, and never draw.
        time.sleep(0.1)

    screen.wait_until(is_taken)


def outcomes(home):
    return [json.loads(path.read_text()) for path in sorted(home.glob("versus/*.json"))]


def test_from_the_menu_to_a_match_against_the_computer(versus, console, home):
    screen = versus(" ".join(console.flags), first="VERSUS")
    screen.press("enter")
    wait_for_play(screen)
    screen.press(*["space"] * 30)
    screen.wait_for("bot2 wins the match", "Pieces/s", "Sent/min", "GAME OVER")
    screen.quit()
    screen.wait_for("You 0 - 1 bot2")
    assert screen.modes() == screen.modes_before
    assert outcomes(home)[0]["winner"] == "right"


def test_two_on_one_keyboard_play_a_match_and_quit_the_next(versus, home):
    screen = versus("--right human", first="NEXT")
    wait_for_play(screen)
    screen.press("a", "space", "left", "enter", "up", *["space"] * 30)
    screen.wait_for("Right wins the match", "Esc menu")  # The whole page, or NEXT may still show.
    assert outcomes(home)[0]["right"]["pieces"] == 1
    press_until(screen, "enter", "NEXT")
    screen.press("q")
    screen.wait_for("Leave this round?")
    screen.press("y")
    assert screen.wait_for_exit() == 0


def test_a_rating_file_forfeits_on_the_screen(versus):
    Path("mine.py").write_text("def rate(outcome):\n    return outcome.height\n")
    screen = versus("--right mine.py", first="You win the match")
    screen.wait_for("mine.py forfeits")
    screen.quit()


@pytest.fixture
def pair(versus):
    """Give a function that seats a host and a guest, with the relay between them."""

    def connect(flags="", before=lambda host, port: None):
        host = versus(f"host --port 0 {flags}", first="Stop waiting")
        text = host.wait_until(lambda text: re.search(r"join \S+:\d+ \w{4}", text))
        port, code = re.search(r"join 127.0.0.1:(\d+) (\w+)", text).groups()
        before(host, int(port))
        relay = undo.enter_context(closing(Relay(int(port)).run()))
        guest = versus(f"join {LOOPBACK}:{relay.port} {code.lower()}", first="NEXT")
        wait_for_play(host)
        wait_for_play(guest)
        return host, guest, relay

    with ExitStack() as undo:
        yield connect


def test_two_machines_play_a_match_by_the_hosts_rules_and_agree(pair, home):
    def call_with_nonsense(host, port):
        with socket.create_connection((LOOPBACK, port)) as caller:
            caller.sendall(b"\x1b[2Jhello\n")
            host.wait_for("A caller was refused", r"'\x1b[2Jhello'")

    host, guest, _ = pair("--rules classic --rounds 2", call_with_nonsense)
    guest.press("p", *["space"] * 30)
    host.wait_for("You win round 1")
    guest.wait_for("Host wins round 1", "Esc menu")
    press_until(host, "enter", "Waiting for Guest")
    press_until(guest, "enter", "NEXT")
    wait_for_play(guest)
    guest.press(*["space"] * 30)
    host.wait_for("You win the match")
    guest.wait_for("Host wins the match")
    guest.quit()
    host.wait_for("The match is over")
    host.quit()
    kept = list(map(itemgetter("round", "rules", "winner", "time_ms"), outcomes(home)))
    assert len(kept) == 4
    assert len(set(kept)) == 2
    assert {round[:3] for round in kept} == {(1, "classic", "left"), (2, "classic", "left")}


def test_a_round_outlasts_a_stall_and_a_cut_and_to_quit_it_is_to_lose(pair, home):
    host, guest, relay = pair()
    relay.stall(math.inf)
    for screen in host, guest:
        screen.press("space")
    for screen in host, guest:
        screen.wait_for("WAITING")
    relay.cut()
    relay.stall(0)
    for screen in host, guest:
        wait_for_play(screen)
    guest.press("q")
    guest.wait_for("Leave this round?")
    guest.press("y")
    assert guest.wait_for_exit() == 0
    host.wait_for("You win the match", "Watch it", "Menu")
    host.quit()
    assert [outcome["cause"] for outcome in outcomes(home)] == ["right quit the round"] * 2
    assert [replayed(path)["locked"] for path in home.glob("versus/*.txt")] == [1] * 4


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no Ctrl-Z")
def test_a_game_that_is_suspended_is_waited_for(pair):
    host, guest, _ = pair()
    guest.process.send_signal(signal.SIGSTOP)
    host.wait_for("WAITING")
    guest.process.send_signal(signal.SIGCONT)
    wait_for_play(host)


def test_a_wrong_code_is_refused_before_the_screen_changes(versus):
    host = versus("host --port 0", first="Stop waiting")
    address = re.search(r"127.0.0.1:\d+", host.text())[0]
    guest = versus(f"join {address} OOOO", first="the code is wrong")
    assert guest.wait_for_exit() == 2
