"""Two machines in one process, on real sockets with the relay between, and on a made-up clock."""

import select
import socket
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

import tetris
from relay import LOOPBACK, Relay
from tetris_versus.match.kept_rounds import Keeper
from tetris_versus.match.referee import REMOTE, Referee
from tetris_versus.match.rules import LEFT, RIGHT, Terms
from tetris_versus.network.connection import Wire
from tetris_versus.network.remote_round import COUNTDOWN, Peer

FRAME = 40


class Machine:
    """Does with a peer what the page of a match does."""

    def __init__(self, connection, own, player, terms):
        players = (player, REMOTE) if own == LEFT else (REMOTE, player)
        self.referee = Referee(terms, players, Keeper(keep=False))
        self.peer = Peer(Wire(connection, 0), own, terms)
        self.peer.get_ready(terms.setup.seed)
        self.failure, self.is_frozen = "", False

    def turn(self, now):
        peer, referee = self.peer, self.referee
        if self.failure or self.is_frozen:
            return
        if referee.is_open and now >= peer.started:
            referee.play_until(int(now - peer.started))
        try:
            peer.attend(now)
        except tetris.BadInput as error:
            self.failure = str(error)
            referee.close(self.failure)
        if peer.round and peer.round not in referee.match.rounds:
            referee.begin(peer.round)

    @property
    def verdict(self):
        return self.peer.round and self.peer.round.verdict


class Network:
    def __init__(self, undo, left="human", right="human", level=1, handicap=(0, 0)):
        server = undo.enter_context(socket.create_server((LOOPBACK, 0)))
        self.relay = undo.enter_context(closing(Relay(server.getsockname()[1])))
        far = undo.enter_context(socket.create_connection((LOOPBACK, self.relay.port)))
        while not self.relay.ends:
            self.relay.pump(0)
        near = undo.enter_context(server.accept()[0])
        terms = Terms(tetris.Setup(tetris.MODERN, level=level, seed=5), handicap=handicap)
        self.host, self.guest = Machine(near, LEFT, left, terms), Machine(far, RIGHT, right, terms)
        self.machines, self.now = (self.host, self.guest), 0
        for machine in self.machines:
            undo.callback(machine.referee.close)
        self.run_until(lambda: self.guest.peer.round and self.now >= self.guest.peer.started)

    def run_until(self, condition, most=700_000):
        """Give the milliseconds that it took."""
        start = self.now
        while not condition():
            assert self.now - start < most
            self.now += FRAME
            self.relay.pump(self.now)
            for machine in self.machines:
                machine.turn(self.now)
            if self.now % 1000 == 0:  # On some systems, even the loopback takes a moment.
                select.select(self.relay.ends, [], [], 0.002)
        return self.now - start

    def finish(self):
        self.run_until(lambda: self.host.verdict and self.guest.verdict)
        assert self.host.verdict == self.guest.verdict
        return self.host.verdict


@pytest.fixture
def undo():
    with ExitStack() as stack:
        yield stack


def drop(machine, times):
    for _ in range(times):
        machine.peer.round.play(machine.peer.own, machine.peer.round.time, "drop")


def moves(side):
    return [event for event in side.events if event[1] != "end"]


@pytest.mark.system
def test_both_machines_end_with_the_same_games_and_verdict(undo):
    network = Network(undo, "bot4", "bot4", handicap=(12, 11))
    assert network.finish().winner is not None
    for here, there in zip(network.host.peer.round.sides, network.guest.peer.round.sides):
        assert moves(here) == moves(there) and here.waits == there.waits != []
        assert tetris.summarize(here.game) == tetris.summarize(there.game)


def test_rows_begin_to_wait_when_they_arrive(undo):
    network = Network(undo, "bot5", "bot1")
    sender, receiver = network.host.peer.round.sides[LEFT], network.guest.peer.round.sides[RIGHT]
    network.run_until(lambda: sender.sent)
    assert not receiver.waiting
    assert network.run_until(lambda: receiver.waiting) >= 150
    assert receiver.waits == [(receiver.game.time, sender.sent)]


def test_the_earlier_top_out_in_game_time_loses_though_it_is_heard_of_later(undo):
    network = Network(undo)
    assert network.guest.peer.round.time < network.host.peer.round.time  # It started later.
    drop(network.host, 20)
    drop(network.guest, 20)
    assert network.finish().winner == LEFT
    assert not any(side.is_running() for side in network.host.peer.round.sides)


def test_a_rating_file_that_fails_forfeits_on_both_machines(undo):
    Path("mine.py").write_text("rate = None")
    network = Network(undo, right="mine.py")
    network.guest.referee.bots[0].rater.answers.put(
        b'"it failed"\n'
    )  # Sooner than its process.
    network.run_until(lambda: network.host.verdict and network.guest.verdict)
    assert network.host.verdict[:2] == network.guest.verdict[:2]
    assert network.host.verdict.winner == LEFT and "forfeits" in network.host.verdict.cause


def test_a_second_round_begins_when_both_are_ready(undo):
    network = Network(undo)
    drop(network.host, 20)
    network.finish()
    network.host.peer.get_ready(6)
    with pytest.raises(AssertionError):
        network.run_until(lambda: not network.host.verdict, most=2 * COUNTDOWN + 9000)
    network.guest.peer.get_ready(0)
    network.run_until(lambda: not network.guest.verdict, most=2000)
    assert network.guest.peer.round.sides[RIGHT].game.setup.seed == 6


def test_a_cut_line_ends_the_round_on_both_within_ten_seconds_and_nobody_wins(undo):
    network = Network(undo)
    network.relay.is_cut = True
    drop(network.guest, 3)
    assert network.guest.peer.round.sides[RIGHT].game.locked == 3  # Its keys wait for nothing.
    network.run_until(lambda: network.host.verdict and network.guest.verdict, most=10_000)
    for machine in network.machines:
        assert machine.verdict.winner is None and not machine.verdict.finished
        assert "nothing came from the other machine" in machine.verdict.cause


@pytest.mark.parametrize("line, cause", [
    ("900 garbage 3", "nonsense"), ("900 arrive", "nonsense"), ("done", "nonsense"),
    ("start 4", "nonsense"), ("soon left", "must be a whole number"),
    ("900 left\n800 left", "from 900"), ("9000 drop", "ahead"),
    ("900 left\n" * 3000, "a flood"), ("x" * 9000, "longer than"), ("bye for now", "for now"),
], ids=range(10))  # fmt: skip
def test_a_guest_who_breaks_the_protocol_ends_the_round(undo, line, cause):
    network = Network(undo)
    network.guest.is_frozen = True
    network.guest.peer.wire.connection.sendall(line.encode() + b"\n")
    network.run_until(lambda: network.host.verdict, most=3000)
    assert cause in network.host.failure and network.host.verdict.winner is None
    assert not network.host.peer.round.sides[LEFT].waits


def test_a_guest_cannot_win_by_standing_still(undo):
    network = Network(undo)
    network.guest.is_frozen = True
    network.run_until(lambda: network.guest.peer.wire.say("ping") or network.host.verdict, 10_000)
    assert "behind" in network.host.failure
