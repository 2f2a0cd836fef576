"""What goes between two machines in a round, and what neither lets the other get away with."""

from contextlib import closing

import pytest

from matches import garbage
from tetris_versus.match.rules import LEFT, RIGHT
from two_machines import Network, deal_ready_fours


@pytest.fixture
def network(monkeypatch):
    deal_ready_fours(monkeypatch)
    with closing(Network(monkeypatch)) as network:
        yield network.until_play()


@pytest.mark.system
def test_two_bots_end_with_the_same_replays_and_verdict_on_both_machines(monkeypatch):
    with closing(Network(monkeypatch, "bot4", "bot2", handicap=(10, 13))) as network:
        network.until_verdicts()
        network.assert_both_agree()
        assert network.guest.match.referee.names() == ["bot4", "bot2"]
        assert any(side.game.lines for side in network.host.round.sides)


def test_rows_begin_to_wait_and_to_travel_when_they_arrive(network):
    network.host.press("rotate drop")
    assert network.run_until(lambda: network.guest.side.waiting) >= 150
    arrived = network.guest.round.time
    assert network.guest.side.rows_ready(arrived + 499) == 0
    assert network.guest.side.rows_ready(arrived + 500) == 4


def test_batches_that_are_on_their_way_together_arrive_in_order(network):
    network.host.press("rotate drop rotate drop")
    network.run_for(1500)
    network.guest.press("drop " * 30)
    network.until_verdicts()
    network.assert_both_agree()
    holes = [hole for _, hole in garbage(network.host.round.sides[RIGHT])]
    assert holes[:5] == [holes[0]] * 4 + [holes[-1]]
    assert holes[0] != holes[-1]


def test_a_held_key_is_told_as_held(network):
    network.guest.round.play(RIGHT, network.guest.round.time, "left held")
    network.run_until(lambda: b" left held\n" in network.host.round.sides[RIGHT].replay)


def test_a_bot_that_fails_forfeits_on_both_machines_with_the_cause(network):
    network.guest.round.forfeit(RIGHT, network.guest.round.time, "mine.py: it failed")
    network.until_verdicts()
    network.assert_both_agree()
    assert network.host.verdict.cause == "right forfeits: mine.py: it failed"


@pytest.mark.parametrize("line, cause", [
    ("900 garbage 3", "nonsense"),
    ("900 garbage 3 held", "nonsense"),
    ("900 arrive", "nonsense"),
    ("900 done", "nonsense"),
    ("start 4", "nonsense"),
    ("wait forever", "nonsense"),
    ("soon left", "nonsense"),
    ("900 left\n800 left", "from 900"),
    ("9000 drop", "ahead"),
    ("ping 99999", "a ping's count"),
    ("from 99999", "the count after"),
    ("900 left\n" * 3000, "a flood"),
    ("x" * 9000, "longer than"),
    ("bye \x1b[2Jfor now", r"Bo hung up: \x1b[2Jfor now"),
], ids=range(14))  # fmt: skip
def test_a_guest_who_breaks_the_protocol_ends_the_round(network, line, cause):
    network.guest.is_frozen = True
    network.guest.match.link.connection.socket.sendall(line.encode() + b"\n")
    network.run_until(lambda: network.host.verdict, most=9000)
    assert cause in network.host.match.parting
    assert network.host.verdict.winner is None
    assert network.host.side.received == 0


def test_a_guest_who_talks_but_stands_still_stops_the_host_and_cannot_win(network, monkeypatch):
    monkeypatch.setattr(network.guest.match, "pass_time", lambda elapsed: None)
    monkeypatch.setattr(network.guest.match, "check_patience", lambda: None)
    network.run_until(lambda: network.host.verdict)
    assert network.host.match.clock < 5500
    assert network.host.verdict.cause == "one game stood still for a minute"


def test_a_guest_cannot_ignore_the_rows_that_are_sent(network, monkeypatch):
    monkeypatch.setattr(network.guest.round, "replay", network.guest.round.sides[LEFT].play)
    network.host.press("rotate drop")
    network.run_until(lambda: network.host.verdict)
    assert "took no notice of the rows" in network.host.verdict.cause
