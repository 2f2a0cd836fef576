"""Two machines in one process, on real sockets with the relay between, and on a made-up clock."""

import time
from concurrent.futures import wait

import tetris
from matches import FOUR_READY, LITTER
from relay import LOOPBACK, Relay
from tetris_versus.match import rules
from tetris_versus.match.kept_rounds import Keeper
from tetris_versus.match.players import HUMAN, REMOTE
from tetris_versus.match.referee import Referee
from tetris_versus.network import link
from tetris_versus.network.hosting import Host
from tetris_versus.network.joining import Guest
from tetris_versus.network.remote_match import RemoteMatch

FRAME = 100  # Milliseconds.
TOP_OUT = "drop " * 30


def kind_of(line):
    """Give a line's word: the first, or the one after its time."""
    first, _, rest = line.partition(" ")
    return rest if first.isdigit() else first


def deal_ready_fours(monkeypatch):
    """Begin each round so that "rotate drop" sends four rows, and doing that again five."""
    fix_gravity = rules.fix_gravity
    start = {"pieces": "I", "rows": LITTER + FOUR_READY * 2}
    monkeypatch.setattr(rules, "fix_gravity", lambda setup: fix_gravity(setup)._replace(**start))


class Machine:
    """Does with a match what the pages do."""

    def __init__(self, end, players, name):
        self.end = end
        self.players = players
        self.name = name
        self.match = None
        self.is_frozen = False

    def turn(self, now):
        if not self.match:
            self.end.attend(now)
            if self.end.admitted:
                referee = Referee(self.end.terms, self.players, Keeper(keep=False), wait=True)
                referee.given_names[1 - self.players.index(REMOTE)] = self.name
                self.match = RemoteMatch(referee, link.Link(self.end, now), now)
                self.match.get_ready()
        if self.match:
            self.match.attend(now, FRAME)

    def press(self, actions):
        assert self.match.is_running()
        for action in actions.split():
            self.round.play(self.match.own, self.round.time, action)

    def is_running(self):
        return self.match and self.match.is_running()

    @property
    def rounds(self):
        return self.match.referee.match.rounds if self.match else []

    @property
    def round(self):
        return self.match.round

    @property
    def side(self):
        return self.round.sides[self.match.own]

    @property
    def verdict(self):
        return self.rounds and self.round.verdict

    def close(self):
        if self.match:
            self.match.close()
        self.end.close()


class Network:
    def __init__(self, monkeypatch, left=HUMAN, right=HUMAN, wins=9, handicap=(0, 0)):
        terms = rules.Terms(tetris.Setup(tetris.MODERN, seed=5), wins, handicap)
        host = Host(terms, LOOPBACK, 0)
        self.relay = Relay(host.port, delay=FRAME)
        self.host = Machine(host, (left, REMOTE), "Ada")
        self.guest = Machine(Guest(LOOPBACK, self.relay.port, host.code), (REMOTE, right), "Bo")
        self.machines = self.host, self.guest
        self.now = 0
        monkeypatch.setattr(link, "sleep", lambda seconds: self.step())

    def step(self):
        """Let a frame pass. While a machine hangs up, the world goes on around it."""
        self.now += FRAME
        self.relay.pump(self.now)
        for machine in self.machines:
            if not machine.is_frozen:
                machine.is_frozen = True
                machine.turn(self.now)
                machine.is_frozen = False
        if call := self.guest.end.call:  # Its thread takes real time, which is nothing to us.
            wait([call.dialled])
        if self.now % 1000 == 0:  # On some systems, even the loopback takes a moment.
            time.sleep(0.0001)

    def run_until(self, condition, most=120_000):
        """Give the milliseconds that it took."""
        start = self.now
        while not condition():
            assert self.now - start < most
            self.step()
        return self.now - start

    def run_for(self, length):
        end = self.now + length
        self.run_until(lambda: self.now >= end, length + 10_000)

    def until_play(self):
        self.run_until(lambda: self.host.is_running() and self.guest.is_running())
        return self

    def until_verdicts(self):
        self.run_until(lambda: self.host.verdict and self.guest.verdict, 700_000)

    def leave(self, machine):
        machine.is_frozen = True
        machine.close()

    def assert_both_agree(self):
        assert len(self.host.rounds) == len(self.guest.rounds)
        for here, there in zip(self.host.rounds, self.guest.rounds):
            assert here.verdict == there.verdict
            assert here.verdict.finished
            assert [side.replay for side in here.sides] == [side.replay for side in there.sides]

    def close(self):
        for machine in self.machines:
            self.leave(machine)
        self.relay.close()
