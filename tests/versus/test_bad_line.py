"""A match through a relay that delays, stalls and is cut."""

import math
from contextlib import closing

import pytest

from matches import garbage
from relay import FROM_GUEST, FROM_HOST
from tetris_versus.match.live_match import WINDOW
from tetris_versus.match.rules import LEFT, RIGHT
from two_machines import TOP_OUT, Machine, Network, deal_ready_fours, kind_of


@pytest.fixture
def network(monkeypatch):
    deal_ready_fours(monkeypatch)
    with closing(Network(monkeypatch)) as network:
        yield network


# ---- A fault at each line ------------------------------------------------------------------------


def press_at(network, machine, time, actions):
    network.run_until(lambda: machine.is_running() and machine.match.clock >= time)
    machine.press(actions)


def play_two_rounds(network):
    """Each side attacks, has rows rise, and tops out once. A window makes the second round wait."""
    host, guest = network.machines
    for winner, loser in (host, guest), (guest, host):
        press_at(network, winner, 100, "rotate drop")
        network.run_until(lambda loser=loser: loser.is_running() and loser.side.waiting)
        press_at(network, loser, loser.match.clock + 500, TOP_OUT)
        network.until_verdicts()
        assert len(garbage(loser.side)) == 4
        if winner is host:
            for machine in network.machines:
                machine.match.hold(WINDOW)
                machine.match.get_ready()
            network.run_for(300)
            for machine in network.machines:
                machine.match.hold("")


FAULTS = {
    "cut": lambda relay, source: relay.cut(),
    "silent cut": lambda relay, source: relay.cut_silently(),
    "stall": lambda relay, source: relay.stall(9000),
    "stall one way": lambda relay, source: relay.stall(2200, [source]),
}
BOTH_SAY = ["from", "ping", "name", "ready", "wait", "go"]
BOTH_SAY += ["end", "rotate", "drop", "arrive", "done"]
LINES = [(FROM_GUEST, "tetris-versus"), (FROM_HOST, "welcome"), (FROM_HOST, "start")]
LINES += [(source, kind) for kind in BOTH_SAY for source in (FROM_GUEST, FROM_HOST)]


@pytest.mark.parametrize("source, kind", LINES)
@pytest.mark.parametrize("fault", FAULTS)
def test_after_a_fault_at_any_line_both_have_the_same_replays_and_winners(
    network, fault, source, kind
):
    struck = []

    def strike(sender, line):
        if (sender, kind_of(line)) == (source, kind) and not struck:
            struck.append(line)
            FAULTS[fault](network.relay, source)

    network.relay.watch = strike
    play_two_rounds(network)
    assert struck
    network.assert_both_agree()
    assert [round.verdict.winner for round in network.host.rounds] == [LEFT, RIGHT]
    assert network.host.match.referee.names() == network.guest.match.referee.names()


@pytest.mark.system
def test_a_line_that_is_cut_again_and_again_loses_nothing(network):
    lines = []

    def strike(sender, line):
        lines.append(line)
        if len(lines) % 41 == 0:
            network.relay.cut()

    network.relay.watch = strike
    play_two_rounds(network)
    assert len(lines) > 3 * 41
    network.assert_both_agree()


# ---- Stopping, and going on ----------------------------------------------------------------------


@pytest.mark.parametrize("sources", [[FROM_GUEST], [FROM_HOST], [FROM_GUEST, FROM_HOST]])
def test_both_games_stop_after_about_two_seconds_and_go_on_after_a_countdown(network, sources):
    network.until_play().relay.stall(9000, sources)
    stopped = network.run_until(lambda: not any(map(Machine.is_running, network.machines)))
    assert 1700 <= stopped <= 2500
    clocks = [machine.match.clock for machine in network.machines]
    network.run_for(9000 - stopped + 2500)
    assert [machine.match.clock for machine in network.machines] == clocks
    network.until_play()
    assert abs(network.host.match.clock - network.guest.match.clock) < 500


def test_keys_do_not_wait_for_a_stalled_line(network):
    network.until_play().relay.stall(9000)
    network.run_for(1000)
    network.guest.press("drop drop")
    assert network.guest.side.game.locked == 2
    assert network.host.round.sides[RIGHT].game.locked == 0


@pytest.mark.parametrize("length", [1500, 2200, 6000])
def test_a_stall_as_a_round_starts_gives_nobody_a_head_start(network, length):
    network.run_until(lambda: network.host.rounds)
    network.relay.stall(length)
    network.until_play()
    assert network.host.match.clock < 500
    assert network.guest.match.clock < 500


def test_a_game_that_was_suspended_gets_its_time_back(network):
    network.until_play().guest.is_frozen = True
    network.run_for(30_000)
    assert network.host.match.clock > network.guest.match.clock + 1500
    network.guest.is_frozen = False
    network.until_play()
    assert abs(network.host.match.clock - network.guest.match.clock) < 700


def test_a_round_waits_for_a_window_that_has_shrunk_since_enter(network):
    network.until_play().host.press(TOP_OUT)
    network.until_verdicts()
    network.guest.match.get_ready()
    network.guest.match.hold(WINDOW)
    network.run_for(1000)
    network.host.match.get_ready()
    network.run_for(5000)
    assert len(network.host.rounds) == 1
    network.guest.match.hold("")
    network.until_play()
    assert network.guest.side.game.setup.seed == 6


def test_a_small_window_cannot_pause_blocks_that_are_falling(network):
    network.until_play().guest.match.hold(WINDOW)
    network.run_for(1000)
    assert network.host.is_running()
    assert network.guest.is_running()


# ---- Giving up -----------------------------------------------------------------------------------


def until_both_part(network):
    return network.run_until(lambda: network.host.match.parting and network.guest.match.parting)


def test_both_give_up_after_a_minute_in_a_round(network):
    network.until_play().relay.stall(math.inf)
    network.run_for(59_000)
    assert not network.host.verdict
    assert not network.guest.verdict
    until_both_part(network)
    for machine in network.machines:
        assert machine.verdict.cause == "the line was down for a minute"
        assert not machine.verdict.finished


def test_a_line_that_comes_back_just_in_time_is_in_time(network):
    network.until_play().relay.stall(58_500)
    network.run_for(58_000)
    network.until_play()


def test_both_give_up_after_ten_minutes_between_rounds(network):
    network.until_play().host.press(TOP_OUT)
    network.until_verdicts()
    network.relay.stall(math.inf)
    network.now += 595_000
    network.run_for(1000)
    assert not network.host.match.parting
    assert not network.guest.match.parting
    assert until_both_part(network) < 30_000  # With the moments in which each hangs up.
    assert network.host.match.parting == "the line was down for ten minutes"


def test_a_top_out_stands_on_both_machines_though_the_last_line_never_comes(network):
    def strike(sender, line):
        if kind_of(line) == "done":
            network.relay.stall(math.inf)

    network.relay.watch = strike
    network.until_play().guest.press(TOP_OUT)
    network.until_verdicts()
    assert network.host.verdict == network.guest.verdict
    assert network.guest.verdict.winner == LEFT


def test_the_earlier_top_out_loses_though_it_is_heard_of_later(network):
    network.until_play().relay.stall(5000)
    network.guest.press(TOP_OUT)
    network.run_for(1000)
    network.host.press(TOP_OUT)
    network.until_verdicts()
    network.assert_both_agree()
    assert network.host.verdict.winner == LEFT


# ---- Leaving -------------------------------------------------------------------------------------


@pytest.mark.parametrize("quitter", [LEFT, RIGHT])
@pytest.mark.parametrize("when", ["in the countdown", "in play"])
def test_to_quit_a_round_is_to_lose_it(network, quitter, when):
    network.run_until(lambda: network.guest.rounds)
    if when == "in play":
        network.until_play().machines[1 - quitter].press("drop")
    network.leave(network.machines[quitter])
    network.until_verdicts()
    network.assert_both_agree()
    assert network.host.verdict.winner == 1 - quitter
    stayer = network.machines[1 - quitter].match
    network.run_until(lambda: stayer.parting)
    assert stayer.parting == f"{network.machines[quitter].name} has left"


@pytest.mark.parametrize("quitter", [LEFT, RIGHT])
@pytest.mark.parametrize("fault", ["cut", "stall"])
def test_a_quit_gets_through_a_fault_at_its_own_line(network, fault, quitter):
    struck = []

    def strike(sender, line):
        if kind_of(line) == "quit" and not struck:
            struck.append(line)
            FAULTS[fault](network.relay, sender)

    network.relay.watch = strike
    network.until_play().leave(network.machines[quitter])
    network.until_verdicts()
    assert struck
    assert network.host.verdict == network.guest.verdict
    assert network.host.verdict.winner == 1 - quitter


def test_a_top_out_that_is_on_its_way_stands_against_a_later_quit(network):
    network.until_play().run_for(500)
    network.guest.press(TOP_OUT)
    network.leave(network.host)
    network.until_verdicts()
    network.assert_both_agree()
    assert network.host.verdict.cause == "right topped out"


def test_who_quits_after_topping_out_has_lost_once(network):
    network.until_play().guest.press(TOP_OUT)
    network.leave(network.guest)
    network.until_verdicts()
    network.assert_both_agree()
    assert network.host.verdict.cause == "right topped out"
