"""Who has won, when the line dies for good."""

import itertools
import math
import os
import random
from contextlib import closing

import pytest

from relay import FROM_GUEST, FROM_HOST
from tetris_versus.match.rules import LEFT, RIGHT
from two_machines import TOP_OUT, Network, deal_ready_fours, kind_of

BOTH_WAYS = FROM_GUEST, FROM_HOST
THOROUGH = bool(os.environ.get("THOROUGH"))


@pytest.fixture
def network(monkeypatch):
    with closing(Network(monkeypatch)) as network:
        yield network.until_play()


def winners(network):
    """Give the winner that each machine keeps, once all who are still there have given up."""
    network.run_for(1000)
    network.now += 60_000
    network.run_until(lambda: all(machine.verdict for machine in network.machines))
    return [machine.verdict.winner for machine in network.machines]


# ---- At every line, with every ending ------------------------------------------------------------

ENDINGS = ["stays", "quits", "tops out", "tops out and quits", "waits and quits"]
SCENES = list(itertools.product(ENDINGS, ENDINGS, [LEFT, RIGHT], [0, 300]))
DEATHS = [BOTH_WAYS, [FROM_GUEST], [FROM_HOST]]


def act_out(network, scene):
    """Have one side attack, and then each side end in its way, one a moment after the other."""
    *endings, first, gap = scene
    network.run_until(lambda: all(machine.rounds for machine in network.machines), 5000)
    network.run_for(3200)
    if network.host.is_running():
        network.host.press("rotate drop")
    network.run_for(300)
    for side in first, 1 - first:
        machine = network.machines[side]
        if endings[side].startswith("tops out") and machine.is_running():
            machine.press(TOP_OUT)
        if endings[side].endswith("quits") and "waits" not in endings[side]:
            machine.match.give_up()  # Only the first half of leaving, so that two quits can cross.
        network.run_for(gap)
    for side in first, 1 - first:
        if endings[side] == "waits and quits":
            network.run_for(2500)
        if endings[side].endswith("quits"):
            network.leave(network.machines[side])


def play_scene(monkeypatch, scene, last_line=math.inf, sources=BOTH_WAYS):
    """Give both machines' winners, and the lines of the round. Only so many get through."""
    lines = []

    def strike(sender, line):
        if network.guest.rounds:
            lines.append(line)
            if len(lines) > last_line:
                network.relay.lose_all_from(sources)

    with closing(Network(monkeypatch)) as network:
        network.relay.watch = strike
        act_out(network, scene)
        if scene[:2] == ("stays", "stays"):
            network.relay.lose_all_from(BOTH_WAYS)
        return winners(network), lines


@pytest.mark.parametrize(
    "scene", SCENES if THOROUGH else random.Random(1).sample(SCENES, 12), ids=str
)
def test_wherever_the_line_dies_no_two_machines_keep_opposite_winners(monkeypatch, scene):
    deal_ready_fours(monkeypatch)
    (winner, same_winner), lines = play_scene(monkeypatch, scene)
    assert winner == same_winner
    deaths = list(itertools.product(range(len(lines)), DEATHS))
    if not THOROUGH:  # The first lines are mostly the countdown's pings.
        deaths = random.Random(str(scene)).sample(deaths[len(deaths) // 3 :], 8)
    for last_line, sources in deaths:
        kept, _ = play_scene(monkeypatch, scene, last_line, sources)
        assert set(kept) != {LEFT, RIGHT}, (lines[last_line], last_line, sources)


# ---- Each of the rules ---------------------------------------------------------------------------


@pytest.mark.parametrize("leavers", [[LEFT], [RIGHT], [LEFT, RIGHT]])
@pytest.mark.parametrize("waited", [0, 3000])
def test_to_leave_while_the_line_is_down_is_no_loss(network, leavers, waited):
    network.relay.lose_all_from(BOTH_WAYS)
    network.run_for(waited)
    for side in leavers:
        network.leave(network.machines[side])
    assert winners(network) == [None, None]
    assert not network.host.verdict.finished


def test_who_waits_in_vain_for_a_suspended_game_does_not_lose_when_that_wakes(network):
    network.guest.is_frozen = True
    network.run_for(3000)
    network.leave(network.host)
    network.guest.is_frozen = False
    assert winners(network) == [None, None]


@pytest.mark.parametrize("awake", [0, 100, 200, 1000])
def test_who_suspends_their_own_game_and_then_leaves_has_quit(network, awake):
    network.guest.is_frozen = True
    network.run_for(4000)
    network.guest.is_frozen = False
    network.run_for(awake)
    network.leave(network.guest)
    assert winners(network) == [LEFT, LEFT]


def test_a_quit_that_is_heard_but_not_answered_is_known_only_to_the_winner(network):
    network.relay.lose_all_from([FROM_HOST])
    network.leave(network.guest)
    assert winners(network) == [LEFT, None]
    assert "the other machine may keep a win" in network.guest.verdict.cause


def test_of_two_quits_that_cross_the_earlier_loses_on_both_machines(network):
    network.relay.stall(1000)
    for machine in network.guest, network.host:
        machine.match.give_up()
        network.run_for(400)
    for machine in network.machines:
        network.leave(machine)
    assert winners(network) == [LEFT, LEFT]


def test_two_top_outs_of_which_neither_is_heard_have_no_winner(network):
    network.relay.lose_all_from(BOTH_WAYS)
    for machine in network.machines:
        network.run_for(400)
        machine.press(TOP_OUT)
    assert winners(network) == [None, None]


def test_a_top_out_counts_once_the_other_game_is_known_to_have_outlasted_it(network):
    network.relay.lose_all_from([FROM_GUEST])
    network.guest.press(TOP_OUT)
    assert winners(network) == [None, LEFT]


def test_the_other_players_top_out_stands_though_the_answer_is_lost(network):
    def strike(sender, line):
        if kind_of(line) == "drop":
            network.relay.lose_all_from([FROM_HOST])

    network.relay.watch = strike
    network.run_for(500)
    network.guest.press(TOP_OUT)
    assert winners(network)[LEFT] == LEFT


# ---- A slow line is not a dead one ---------------------------------------------------------------


@pytest.mark.parametrize("cut", ["cut", "cut_silently"])
def test_a_guest_gets_back_in_with_three_seconds_of_lag_each_way(network, cut):
    network.relay.delay = 3000
    network.run_for(10_000)
    getattr(network.relay, cut)()
    network.run_until(network.guest.match.is_line_down)
    network.run_until(network.guest.is_running, most=30_000)
    network.guest.press(TOP_OUT)
    network.until_verdicts()
    network.assert_both_agree()


def test_with_three_seconds_of_lag_each_way_a_guest_joins_and_a_quit_is_known_to_both(monkeypatch):
    with closing(Network(monkeypatch)) as network:
        network.relay.delay = 3000
        network.run_until(network.guest.is_running)
        network.leave(network.guest)
        network.until_verdicts()
        assert network.host.verdict.winner == network.guest.verdict.winner == LEFT
