"""A table of scores that is full still admits every game that belongs in it."""

import random

import pytest

import tetris
from player import Player


def write_scores(home, mode, figures):
    """Each figure is a game's points, and its milliseconds."""
    home.mkdir()
    entries = [f"tetris-score 1 modern {mode} {n} 40 {n} 100 2026-01-02\n" for n in figures]
    (home / "scores.txt").write_text("".join(entries))


def printed_results(capsys):
    assert tetris.main(["--scores"]) == 0
    _, *rows = capsys.readouterr().out.splitlines()
    return [row.split()[1] for row in rows]


@pytest.mark.parametrize("seed", range(3))
def test_the_ten_highest_scores_are_shown_in_whatever_order_they_came(home, capsys, seed):
    points = random.Random(seed).choices(range(100, 160), k=40)
    write_scores(home, "marathon", points)
    assert printed_results(capsys) == [str(n) for n in sorted(points, reverse=True)[:10]]


@pytest.mark.parametrize("seed", range(3))
def test_so_are_the_ten_quickest_sprints(home, capsys, seed):
    seconds = random.Random(seed).choices(range(10, 60), k=40)
    write_scores(home, "sprint", [1000 * n for n in seconds])
    assert printed_results(capsys) == [f"0:{n}.00" for n in sorted(seconds)[:10]]


@pytest.mark.parametrize("place", [2, 6, 10])
def test_a_game_is_told_its_place_in_a_full_table_and_pushes_out_the_last(home, capsys, place):
    write_scores(home, "marathon", [900] * (place - 1) + [1] * (11 - place))
    player = Player(game="rules modern; seed 4").do(*["space"] * 40)
    assert f"Number {place}." in player.text
    player.quit()
    results = ["900"] * (place - 1) + [str(player.game.score)] + ["1"] * (10 - place)
    assert printed_results(capsys) == results


def test_a_table_that_is_cut_down_by_hand_keeps_its_first_line(home):
    write_scores(home, "marathon", [777, 888])
    player = Player("--rules modern")
    assert "888" in player.do("m").choose("Rules", key=None).text
    scores = home / "scores.txt"
    scores.write_text(scores.read_text().splitlines()[0])
    assert "777" in player.type("esc m").choose("Rules", key=None).text
