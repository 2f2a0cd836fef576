"""The review of a round: its figures are counted again from the referee's and the files' own."""

import json
import os
import random
import re
from functools import cache
from pathlib import Path

import pytest

import tetris
from coached import THOROUGH, Coached
from made_up_games import typed
from tetris_bots import lesson_bot
from tetris_bots.round_files import parse_outcome
from tetris_coach import companion
from tetris_versus.match.outcomes import describe
from tetris_versus.match.rules import Round, Terms

LAST_STRETCH = r"last (\d+) s, \S+ took (\d+) \S+ of garbage(?: under \D+(\d+))?, and dug (\d*)"
MATCH = "rules modern; # a side of a match"


@cache
def played(seed):
    """Let the lesson's bot play both sides at some paces, with extra rows sent to the left."""
    chance = random.Random(seed)
    round = Round(Terms(tetris.Setup(tetris.MODERN, seed=seed)))
    gaps = [chance.randint(300, 900) for _ in round.sides]
    dues, heavy = gaps.copy(), chance.choice([2, 3, 7])
    while not round.verdict:
        time = min(dues)
        index = dues.index(time)
        dues[index] += gaps[index]
        side = round.sides[index]
        if index == 0 and side.game.locked % (heavy + 2) == heavy:
            side.receive(time, heavy)
        for action in lesson_bot.plan(side.game, lesson_bot.rate):
            round.play(index, time, action)
        round.pass_time(time)
    outcome = describe(round, 1, ["Ann", "bot3"], ["human", "computer"])
    return [bytes(side.replay) for side in round.sides], outcome


def record(replays, outcome):
    for side, replay in zip(("left", "right"), replays):
        Path(f"1-{side}.txt").write_bytes(replay)
    if outcome:
        Path("1-outcome.json").write_text(json.dumps(outcome))


def review(side="left", **options):
    return Coached(flags=f"1-{side}.txt --no-color", **options).think()


def grey_rows(replay):
    """Give the time of each event of a side, and the grey rows in its well after that."""
    playback = tetris.read_replay(replay).restarted()
    counts = [(0, 0)]
    while playback.has_more():
        playback.advance()
        rows = sum(tetris.RUBBLE in line for line in playback.game.board.values())
        counts.append((playback.game.time, rows))
    return counts


def taken_and_dug(replay, after=-1):
    counts = grey_rows(replay)
    steps = [rows - last for (_, last), (time, rows) in zip(counts, counts[1:]) if time > after]
    return sum(step for step in steps if step > 0), -sum(step for step in steps if step < 0)


def seconds_a_row(replay):
    counts = grey_rows(replay)
    dirty = sum(end - start for (start, rows), (end, _) in zip(counts, counts[1:]) if rows)
    _, dug = taken_and_dug(replay)
    return f"{dirty / dug / 1000:.1f}" if dug else "-"


def height_at(replay, time):
    playback = tetris.read_replay(replay).restarted()
    while playback.has_more() and playback.next_event() <= time:
        playback.advance()
    return sum(bool(line.strip(tetris.EMPTY)) for line in playback.game.board.values())


def check_sentence(words, replays, outcome):
    """Count again each number in the reason for a round's end."""
    winner = ["left", "right"].index(outcome["winner"])
    won, lost = (outcome[side] for side in (outcome["winner"], ["right", "left"][winner]))
    replay, time = replays[1 - winner], outcome["time_ms"]
    paces = [f"{1000 * side['pieces'] / time:.2f}" for side in (won, lost)]
    by_speed = "at {} pieces a second against {}.".format(*paces)
    if said := re.search(LAST_STRETCH, words):
        seconds, taken, height, dug = (int(number or 0) for number in said.groups())
        assert (taken, dug) == taken_and_dug(replay, after=time - 1000 * seconds)
        assert height == height_at(replay, time - 1000 * seconds)
        assert (f"faster, {by_speed}" in words) == (won["pieces"] >= 1.25 * lost["pieces"])
    elif said := re.search(r"topped out, with (?:only )?(\d+|no) ", words):
        assert said[1] == str(grey_rows(replay)[-1][1] or "no")
    else:
        rates = [f"{side['sent'] / side['pieces']:.2f}" for side in (won, lost)]
        assert re.search(f"sent {won['sent']} rows? against {lost['sent']},", words)
        assert by_speed in words or "or {} a piece against {}.".format(*rates) in words


@pytest.mark.parametrize("seed", range(100 if THOROUGH else 8))
def test_every_figure_of_a_round_is_what_the_referee_and_the_replays_tell(seed):
    replays, outcome = played(seed)
    record(replays, outcome)
    words = Coached(flags="1-left.txt").words
    sides, time = [outcome["left"], outcome["right"]], outcome["time_ms"]
    rows = {
        "Rows sent": [side["sent"] for side in sides],
        "for each piece": [f"{side['sent'] / side['pieces']:.2f}" for side in sides],
        "each minute": [f"{60_000 * side['sent'] / time:.1f}" for side in sides],
        "Garbage dug/taken": ["{1}/{0}".format(*taken_and_dug(replay)) for replay in replays],
        "seconds a row": [seconds_a_row(replay) for replay in replays],
    }
    for label, (own, other) in rows.items():
        assert f"{label} {own} {other}" in words
    assert ("You won" if outcome["winner"] == "left" else "You lost") in words
    check_sentence(words, replays, outcome)
    check_sentence(Coached(flags="1-right.txt").words, replays, outcome)


def side(text):
    return typed(f"{MATCH}; {text}")


TETRISES = "size 4x20; pieces I; " + "; ".join(
    f"{time} rotate; " + f"{time} left; " * 2 + f"{time} right; " * column + f"{time} drop"
    for time, column in zip(range(100, 1300, 100), [0, 1, 2, 3] * 3)
)
IDLE = "size 4x20; pieces I; 1200 end"
BURIED = "size 4x20; pieces I; " + "1200 garbage 0; " * 30 + "1200 end"


def test_attacks_are_marked_under_the_chart_and_a_run_of_back_to_backs_is_counted():
    record([side(TETRISES), side(IDLE)], None)
    words = review().words
    assert "Rows sent + + +" in words  # Each tetris leaves the well empty, which sends ten.
    assert "Back-to-back run 2 0" in words
    assert "Nobody won this round. You sent 30 rows, and Opponent sent 0." in words


def test_a_round_that_was_lost_to_a_stronger_attack_says_so_from_both_sides():
    record([side(BURIED), side(TETRISES)], None)
    assert "You lost on attack: Opponent sent 30 rows against 0, or 2.50 a piece" in review().words
    assert "You won on attack: you sent 30 rows against 0" in review("right").words


def test_a_round_that_was_lost_with_little_garbage_names_the_first_slip():
    record(
        [side("seed 1; 0 garbage 0; 0 garbage 9; " + "100 drop; " * 20), side("seed 1; 100 end")],
        None,
    )
    coached = review()
    assert (
        "You lost because your own stack topped out, with only 2 rows of garbage" in coached.words
    )
    [number] = re.findall(r"It began to go wrong at piece (\d+)", coached.words)
    assert "Find a better place" in coached.choose(f"Try piece {number} ").words


def test_a_t_that_spins_is_told_from_one_that_does_not():
    slot = "pieces T; gravity none; row XXXX......; row XXX...XXXX; row XXXX.XXXXX"
    spin = "1 rotate; " + "1 down; " * 20 + "2 rotate; 3 drop; 4 drop; 5 drop"
    record([side(f"{slot}; {spin}")], None)
    assert "Ts spun/wasted 1/2" in review().words


def test_one_side_alone_shows_its_own_figures_and_the_rows_that_came():
    record(
        [side("size 4x20; pieces I; # 600 waiting 3; # 900 waiting 5; 1000 drop; 1200 end")], None
    )
    words = review().words
    assert "The other side's replay is not here." in words
    assert "received 3 2" in words


def test_one_side_alone_knows_a_stronger_attack_by_the_rows_that_came():
    record([side(f"# 600 waiting 4; # 700 waiting 1; # 800 waiting 30; {BURIED}")], None)
    assert "You lost on attack: you received 33 rows, and sent none." in review().words


def test_a_forfeit_is_not_put_down_to_the_play():
    _, outcome = played(0)
    record([side(IDLE), side(IDLE)], outcome | {"winner": "left"})
    assert "You won by forfeit: bot3 had not topped out." in review().words


ODD_FILES = {
    "1-right.txt": [b"nonsense", side("seed 5; 1 drop"), side(f"{IDLE}; 1300 jump"), None],
    "1-outcome.json": [b"[" * 2000, None],
}


@pytest.mark.parametrize("name, data", [(name, d) for name in ODD_FILES for d in ODD_FILES[name]])
def test_an_odd_file_beside_a_side_is_named_and_the_rest_is_shown(name, data):
    record([side(BURIED)], None)
    if data is None:
        getattr(os, "mkfifo", os.mkdir)(name)
    else:
        Path(name).write_bytes(data)
    coached = review()
    taken, _ = taken_and_dug(side(BURIED))
    assert f"You lost on a burst: in the last 10 s, you took {taken} rows" in coached.words
    assert name in coached.words
    assert name in coached.quit()


def test_versus_hands_over_both_sides_and_the_pieces_are_one_key_away():
    replays, outcome = played(0)
    coached = Coached()
    coached.app.push(companion.review_page, replays[1], replays[0], parse_outcome(outcome), 1)
    assert "bot3 Ann" in coached.think().words
    assert "FINESSE" in coached.choose("Your pieces").think().words
    assert "PAUSED" in coached.tap("esc").choose("Watch the end").think().words


@pytest.mark.parametrize("window", [(80, 23), (50, 23), (200, 60)])
def test_the_whole_page_is_in_sight(window):
    record(*played(0))
    coached = Coached(flags="1-left.txt", window=window)
    for text in "You lost", "STACK", "seconds a row", "Watch the end", "Q quit":
        assert text in coached.words
    Path("1-right.txt").write_text("nonsense")
    assert "You lost" in Coached(flags="1-left.txt", window=window).words
