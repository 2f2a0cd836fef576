"""Every number in a review's first sentence is counted again here, from the replay's own lines."""

import random
import re
from statistics import median

import pytest

import tetris
from coached import THOROUGH, Coached
from made_up_games import tidy_game, typed, write_replay
from tetris_bots.position import finish
from tetris_coach.drawing.first_sentence import advise
from tetris_coach.drawing.key_names import KeyNames
from tetris_coach.judging.finesse import footprint, open_well_keys
from tetris_coach.judging.review import review_of

SEEDS = range(200 if THOROUGH else 4)
NAMES = KeyNames(tetris.PLAY_KEYS, holds_arrows=False)
NOISE = [["left", "right"], ["left"] * 3, ["rotate"] * 3, ["rotate", "rotate-back"], [], [], []]

HABITS = {  # What a player does with most pieces, and the words with which that is named.
    "Tapping wasted": ["right"] * 4,
    "Going back and forth wasted": ["left", "left", "right", "right", "right"],
    "Three turns for one wasted": ["rotate"] * 3,
    "Needless turns wasted": ["rotate", "rotate-back"] * 2,
    "Needless moves wasted": ["far-left", "far-right"] * 2,
    "You pause": ["think"],
    "Hesitating over": [],
    "Bringing them down slowly": ["sink"],
    "Waiting for held keys": ["slow-left"],
}


def play_keys(game, keys, chance):
    """Give the events of one piece. Some of the keys stand for ways of spending time."""
    time, events = game.time, []
    for key in [*keys, "drop"]:
        time += chance.randint(40, 90)
        if key == "think":
            time += chance.randint(900, 1500)
        elif key == "freeze":
            time += chance.randint(3000, 6000)
        elif key == "sink":
            events += [(time, "down"), (time := time + 900, "down held")]
        elif key == "slow-left":
            events += [(time, "left"), *[(time := time + 200, "left held") for _ in range(4)]]
        elif key in tetris.TO_THE_WALL:
            move = tetris.TO_THE_WALL[key]
            events += [(time, move), *[(time, f"{move} held")] * 9]
        else:
            events.append((time, key))
    return events


def habitual_game(words, seed):
    """Play with one habit, and a little of the others, in a well too deep to get in the way."""
    chance = random.Random(seed)
    setup = tetris.Setup(tetris.MODERN, "sprint", size=(10, 40), pieces="TJL", gravity=60_000)
    game, events = tetris.init_game(setup), []
    for number in range(10):
        keys = chance.choice(NOISE) if number % 4 == 3 else HABITS[words]
        if words == "Hesitating over" and number in (1, seed % 10):
            keys = ["freeze"]
        for event in play_keys(game, keys, chance):
            tetris.play(game, *event)
            events.append(event)
    return write_replay(setup, events)


class Counted:
    """One piece, as a reader of the file would count it."""

    def __init__(self, began, events, lock):
        moves = [(time, key) for time, key in events if not key.startswith(("down", "drop"))]
        held = {key.split()[0] for _, key in moves if key.endswith("held")}
        keys = [key for _, key in moves if not key.endswith("held")]
        fewest = open_well_keys(tetris.MODERN, 10, lock.piece, False)[footprint(lock.cells)][0]
        turns, least_turns = (sum("rotate" in key for key in way) for way in (keys, fewest))
        self.spare_turns = turns - least_turns
        self.spare_moves = len(keys) - len(fewest) - self.spare_turns
        self.is_three_for_one = (turns, least_turns) == (3, 1)
        self.pairs = 0 if held else min(keys.count("left"), keys.count("right"))
        self.only_tapped_to_wall = not held and any("far" in key for key in fewest)
        times = [began, *(time for time, _ in events)]
        gaps = [(time - last, key) for last, (time, key) in zip(times, events)]
        self.pause = max(gap for gap, key in gaps if not key.endswith("held"))
        self.sinking = lock.time - next((time for time, key in events if key == "down"), lock.time)
        self.holding = moves[-1][0] - moves[0][0] if held and len(keys) == 1 else 0


def count_pieces(replay):
    lines = [line.split(" ", 1) for line in replay.decode().splitlines() if line[0].isdigit()]
    events = [(int(time), key) for time, key in lines]
    locks = tetris.run_replay(replay).locks
    for began, lock in zip([0, *(lock.time for lock in locks)], locks):
        yield Counted(began, [event for event in events if began < event[0] <= lock.time], lock)


def recount(words, pieces):
    """Give the numbers that a sentence must have."""
    usual = median(piece.pause for piece in pieces)
    slow = {n: piece.pause - usual for n, piece in enumerate(pieces, 1) if piece.pause > 2000}
    tapped = [piece for piece in pieces if piece.only_tapped_to_wall]
    return {
        "Tapping wasted": [sum(piece.spare_moves - 2 * piece.pairs for piece in tapped)],
        "Going back and forth wasted": [sum(2 * piece.pairs for piece in pieces)],
        "Three turns for one wasted": [sum(2 * piece.is_three_for_one for piece in pieces)],
        "Needless turns wasted": [sum(piece.spare_turns for piece in pieces)],
        "Needless moves wasted": [sum(piece.spare_moves for piece in pieces)],
        "You pause": [usual / 1000],
        "Hesitating over": [len(slow) if len(slow) != 1 else min(slow), sum(slow.values()) / 1000],
        "Bringing them down slowly": [sum(piece.sinking for piece in pieces) / 1000],
        "Waiting for held keys": [sum(piece.holding for piece in pieces) / 1000],
    }[words]


def numbers_in(text):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text.replace(",", ""))]


@pytest.mark.parametrize("words", HABITS)
def test_a_habit_is_named_with_the_numbers_that_a_reader_would_count(words):
    for seed in SEEDS:
        replay = habitual_game(words, seed)
        text = advise(review_of(replay, "test"), NAMES).text
        assert words in text, seed
        expected = recount(words, list(count_pieces(replay)))
        assert numbers_in(text) == [round(number, 1) for number in expected], (seed, text)


def test_small_clears_are_counted_as_the_locks_tell_them():
    for seed in SEEDS[:20]:
        replay, _ = tidy_game(tetris.Setup(tetris.MODERN, seed=seed), pieces=30)
        rows = [lock.rows for lock in tetris.run_replay(replay).locks]
        text = advise(review_of(replay, "test"), NAMES).text
        if "smaller clears" in text:
            assert numbers_in(text) == [sum(row for row in rows if row < 4), sum(rows)]
            return
    raise AssertionError("no game had many small clears")


def test_the_cursor_begins_on_a_line_that_shows_the_habit_though_others_wasted_more(monkeypatch):
    monkeypatch.setattr("tetris_coach.pages.common.SLICE", 0)
    spun = "1 rotate; " * 4
    costly = [f"{spun}1 drop", f"1 left; {spun}1 drop", "1 left; " * 5 + "1 drop"]
    wavering = [f"1 left; 1 right; {'1 right; ' * n}1 drop" for n in (1, 2)]
    turned = [f"1 rotate; {keys}" for keys in wavering]
    back = [f"1 rotate-back; {keys}" for keys in wavering]
    pieces = "; ".join(costly + wavering + turned + back)
    replay = typed(f"rules modern; mode sprint; size 10x40; pieces T; {pieces}")
    words = Coached(replay, window=(80, 45)).listed
    assert "Going back and forth wasted 12 presses" in words
    assert "> T left, right x2 2 wasted" in words


@pytest.mark.parametrize("seed, blunders", [(2, 9), (1, 2)])
def test_a_dig_gives_the_pieces_used_beside_those_that_the_bot_needs(seed, blunders):
    replay, _ = tidy_game(tetris.Setup(tetris.MODERN, "dig", seed=seed), "bot5", blunders=blunders)
    coached = Coached(replay).think()
    game, par = tetris.run_replay(replay), coached.page.review.search.par
    left = sum(tetris.RUBBLE in line for line in game.board.values())
    rest = f" and left {left} rows. The bot finishes in" if left else ", and the bot needs"
    assert f"You used {game.locked} pieces{rest} {par}." in coached.listed
    assert f"DIGGING {game.locked} pieces; the bot needs {par}" in coached.listed


def test_the_piece_that_is_named_is_the_first_of_the_list():
    replay, planted = tidy_game(tetris.Setup(tetris.MODERN, seed=1), pieces=30, blunders=1, least=3)
    review = review_of(replay, "test")
    finish(review.search.steps)
    assert numbers_in(advise(review, NAMES).text) == planted
