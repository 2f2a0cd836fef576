"""What two machines show, with the relay between them and on a made-up clock."""

import math
import socket
import time
from concurrent.futures import wait

import pytest

from matches import Versus
from relay import FROM_GUEST, LOOPBACK, Relay
from tetris_versus.match.rules import LEFT, RIGHT
from tetris_versus.network import link

FRAME = 100  # Milliseconds.


class Pair:
    """A host, and a guest who joins from the menu."""

    def __init__(self, monkeypatch):
        self.host = self.guest = self.relay = None
        self.acting = []  # The machines that are in the middle of something.
        self.now = 0
        monkeypatch.setattr(link, "sleep", lambda seconds: self.step())
        monkeypatch.setattr("tetris_versus.network.remote_match.LOOK_GAP", FRAME)

    def open(self, flags="", name="Bo", windows=((80, 24), (80, 24))):
        self.host = Versus(f"host --port 0 --name Ada {flags}", window=windows[LEFT])
        self.door = self.host.page.end
        self.relay = Relay(self.door.port, delay=FRAME)
        self.guest = Versus(f"--name {name}", window=windows[RIGHT]).choose("Join a match")
        self.guest.do(*f"{LOOPBACK}:{self.relay.port}", "enter", 900)
        return self

    def join(self, *details, **options):
        self.open(*details, **options)
        self.do(self.guest, *self.door.code.lower(), "enter")
        return self

    def do(self, machine, *script):
        self.acting.append(machine)
        machine.do(*script)
        self.acting.pop()

    def step(self):
        self.now += FRAME
        self.relay.pump(self.now)
        for machine in self.host, self.guest:
            if machine not in self.acting and not machine.app.done:
                self.do(machine, FRAME)
        for page in self.guest.app.pages:
            if call := getattr(getattr(page, "end", None), "call", None):
                wait([call.dialled])
        time.sleep(0.0001)  # On some systems, even the loopback takes a moment.

    def run_until(self, condition, most=80_000):
        start = self.now
        while not condition():
            assert self.now - start < most, f"{self.host.text}\n{self.guest.text}"
            self.step()
        return self

    def until_shown(self, wanted, *machines):
        machines = machines or (self.host, self.guest)
        return self.run_until(lambda: all(wanted in machine.words for machine in machines))

    def run_for(self, length):
        end = self.now + length
        return self.run_until(lambda: self.now >= end)

    def until_play(self):
        def is_playing(machine):
            return machine.match and machine.match.is_running()

        return self.run_until(lambda: is_playing(self.host) and is_playing(self.guest))

    def to_the_results(self):
        self.until_play().do(self.guest, ["space"] * 30)
        return self.until_shown("Watch it").run_for(600)

    def close(self):
        self.relay.stall(0)
        for machine in self.host, self.guest:
            self.acting.append(machine)
            machine.quit()
        self.relay.close()


@pytest.fixture
def pair(monkeypatch):
    pair = Pair(monkeypatch)
    yield pair
    pair.close()


@pytest.mark.system
def test_a_guest_joins_from_the_menu_which_remembers_the_address(pair):
    pair.join("--rules classic").until_shown("READY")
    for machine in pair.host, pair.guest:
        assert machine.text.index(" Ada ") < machine.text.index(" Bo ")
    assert pair.guest.round.sides[RIGHT].game.rules.name == "classic"
    later = Versus().choose("Join a match")
    assert f"Address {LOOPBACK}:{pair.relay.port} > Code" in later.words


def test_a_wrong_code_is_told_on_both_and_can_be_typed_again(pair):
    pair.open().do(pair.guest, *"oooo", "enter")
    pair.until_shown("the code is wrong")
    pair.do(pair.guest, "enter", 900, *["backspace"] * 4, *pair.door.code.lower(), "enter")
    pair.until_shown("READY")


@pytest.mark.parametrize("name, shown", [
    ("\x1b]0;x\x07", r"\x1b]0;x\x07"), ("You", "Guest You"), ("ada", "Guest ada"),
])  # fmt: skip
def test_a_name_stays_text_on_the_other_machine_and_passes_for_nobody_else(pair, name, shown):
    pair.join().until_shown("READY")
    pair.guest.match.link.say(f"name {name}")
    pair.until_shown(shown, pair.host)
    assert "\x07" not in "".join(pair.host.written)


@pytest.mark.parametrize("small", [LEFT, RIGHT])
def test_the_first_round_waits_for_both_windows(pair, small):
    windows = [(60, 20) if side == small else (80, 24) for side in (LEFT, RIGHT)]
    pair.join(windows=windows)
    machines = pair.host, pair.guest
    pair.until_shown("to enlarge the window", machines[1 - small]).run_for(1000)
    assert "74x23" in machines[small].text
    assert not pair.host.match.referee.is_open
    machines[small].window = 80, 24
    pair.until_shown("READY")


def test_each_side_sees_the_other_is_ready_and_a_shrunk_window_holds_the_round_up(pair):
    pair.join("--rounds 2").to_the_results().do(pair.guest, "enter")
    pair.until_shown("Bo is ready", pair.host)
    assert "Waiting for Ada" in pair.guest.words
    pair.guest.window = 60, 20
    pair.run_for(500).do(pair.host, "enter")
    pair.run_for(4000)
    assert "Waiting for Bo to enlarge the window" in pair.host.words
    pair.guest.window = 80, 24
    pair.until_shown("READY")


def test_a_window_that_shrinks_in_play_says_that_the_round_goes_on(pair):
    pair.join().until_play()
    pair.guest.window = 60, 20
    pair.until_shown("THE ROUND GOES ON", pair.guest)
    assert "74x23" in pair.guest.text
    assert "PAUSED" not in pair.guest.text
    assert pair.run_for(500).host.match.is_running()


def test_a_stall_shows_on_both_and_ends_in_a_countdown(pair):
    pair.join().until_play().relay.stall(4000)
    pair.until_shown("WAITING")
    assert "nothing is lost" in pair.host.words
    assert "to leave is no loss" in pair.host.do("q").words
    pair.until_shown("READY").do(pair.host, "y")  # The question has gone, since it was untrue.
    pair.until_play()


def test_who_tops_out_on_a_dead_line_is_told_so_and_may_leave_with_no_winner(pair):
    pair.join().until_play().relay.stall(math.inf)
    pair.run_for(500).do(pair.guest, ["space"] * 30)
    pair.until_shown("WAITING")
    assert "You are out. If Ada is not heard from, this machine keeps no" in pair.guest.words
    assert "nothing is lost" not in pair.guest.words
    assert "The line is down, so to leave is no loss." in pair.host.do("q").words
    pair.do(pair.host, "m")
    assert "no winner: the line was down" in pair.host.screen.menu.failure()


def test_who_is_known_to_have_topped_out_first_is_told_that_the_round_is_lost(pair):
    pair.join().until_play().relay.stall(math.inf, [FROM_GUEST])
    pair.do(pair.guest, ["space"] * 30)
    pair.until_shown("You were out first, so this round is lost.", pair.guest)


def test_a_line_that_stays_down_leaves_results_with_no_winner(pair):
    pair.join().until_play().relay.stall(math.inf)
    pair.until_shown("WAITING")
    for machine in pair.host, pair.guest:
        machine.now += 60_000
    pair.until_shown("No winner")
    assert "the line was down" in pair.host.words
    assert "no winner" in pair.host.screen.menu.failure()


def test_to_leave_a_round_loses_it_and_the_others_results_stay(pair):
    pair.join("--rounds 3").until_play().do(pair.guest, "q")
    assert "to leave is to lose" in pair.guest.words
    pair.do(pair.guest, "m")
    assert "Join a match" in pair.guest.text
    pair.until_shown("Bo has left", pair.host).run_for(600)
    assert "Ada wins round 1" in pair.host.text
    assert "Next round" not in pair.host.text
    assert "WINNER" in pair.host.choose("Watch it").do(5000).text
    assert "VERSUS" in pair.host.do("esc", 900).choose("Menu").text
    assert "Bo has left" not in pair.host.text
    assert pair.door.server.fileno() == -1


def test_one_player_can_watch_the_round_while_the_other_waits(pair):
    pair.join("--rounds 2").to_the_results().host.choose("Watch it")
    pair.do(pair.guest, "enter")
    pair.run_for(3000)
    assert "Ada is looking at the round" in pair.guest.words
    pair.do(pair.host, "esc", 900, "up", "up", "enter")
    pair.until_play()


def test_a_host_waits_on_after_a_guest_who_gave_the_code_and_then_nonsense(pair):
    pair.open()
    with socket.create_connection((LOOPBACK, pair.door.port)) as stranger:
        stranger.sendall(f"tetris-versus 2 {pair.door.code} abc\n\x1b[2J\n".encode())
        stranger.shutdown(socket.SHUT_WR)
        pair.until_shown("A caller was refused: '\\x1b[2J' is", pair.host)
    pair.do(pair.guest, *pair.door.code.lower(), "enter")
    pair.until_shown("READY")


@pytest.mark.system
def test_the_menu_hosts_and_stops():
    versus = Versus("--port 0").choose("Host")
    host = versus.page.end
    assert f"tetris-versus join 127.0.0.1:{host.port} {host.code}" in versus.text
    assert "VERSUS" in versus.do("esc").text
    assert host.server.fileno() == -1
