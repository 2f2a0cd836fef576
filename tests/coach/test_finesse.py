"""Presses, the fewest presses, and all the cases in which a player must not be blamed."""

import random
import tracemalloc
from itertools import product

import pytest

import tetris
from coached import THOROUGH
from made_up_games import sloppy_sprint, typed, write_replay
from tetris_coach.judging import faults, finesse
from tetris_coach.judging.finesse import USUAL_KEYS, footprint, open_well_keys
from tetris_coach.judging.review import review_of


def pieces_of(text, version=2):
    return review_of(typed(text, version), "test").pieces


def counts(text):
    """Give the presses and the fewest of a replay's last piece."""
    piece = pieces_of(text)[-1]
    return len(piece.presses), None if piece.fewest is None else len(piece.fewest)


def footprint_after(rules, piece, moves):
    """Press keys as the game's own pages do, and see where the piece lands."""
    game = tetris.init_game(tetris.Setup(rules, pieces=piece))
    for move in [*moves, "drop"]:
        for action in tetris.actions_for(game, move, tetris.Settings()):
            tetris.play(game, 0, action)
    return footprint(game.locks[0].cells)


@pytest.mark.parametrize("rules", tetris.OUR_RULES, ids=lambda rules: rules.name)
def test_the_keys_that_are_found_work_and_no_fewer_do(rules):
    for piece in rules.shapes:
        table = open_well_keys(rules, rules.size[0], piece, False)
        for place, ways in table.items():
            assert footprint_after(rules, piece, ways[0]) == place
        for length in range(3):
            for moves in product(USUAL_KEYS, repeat=length):
                assert len(table[footprint_after(rules, piece, moves)][0]) <= length


def test_a_modern_t_has_34_places_and_none_takes_over_four_presses():
    table = open_well_keys(tetris.MODERN, 10, "T", False)
    assert len(table) == 34
    assert max(len(ways[0]) for ways in table.values()) == 4


T = "rules modern; pieces T"
CASES = {
    "taps to the wall": (f"{T}; 100 left; 200 left; 300 left; 400 drop", (3, 1)),
    "a held key": (f"{T}; 100 left; 270 left held; 310 left held; 400 drop", (1, 1)),
    "a wall key": (f"{T}; 100 left; 100 left held; 100 left held; 400 drop", (1, 1)),
    "a plain terminal's first repeat": (
        f"{T}; 100 left; 600 left; 633 left held; 700 drop",
        (1, 1),
    ),
    "a repeat that was held up": (
        "pieces O; 0 left; 250 left; 283 left held; 500 left; 533 left held; 600 drop",
        (1, 1),
    ),
    "a tap and then a wall key": (f"{T}; 100 left; 400 left; 400 left held; 700 drop", (2, 1)),
    "a key held over from the last piece": (
        f"{T}; 10 drop; 10 left held; 50 left held; 90 left held; 200 drop",
        (0, 1),
    ),
    "a press against the wall": (f"{T}; 1 left; 1 left held; 1 left held; 9 left; 99 drop", (2, 1)),
    "three turns": (f"{T}; 100 rotate; 200 rotate; 300 rotate; 400 drop", (3, 1)),
    "drops are free": (f"{T}; 100 down; 200 down; 300 left; 400 drop", (1, 1)),
    "a hold starts afresh": ("rules modern; pieces TO; 1 left; 2 left; 3 hold; 4 drop", (0, 0)),
    "a second hold does not": (
        "rules modern; pieces TO; 1 hold; 2 left; 3 right; 4 hold; 5 drop",
        (2, 0),
    ),
    "two turns, with no half turn in the game": (f"{T}; 1 rotate; 2 rotate; 3 drop", (2, 2)),
    "two turns, with one": (f"{T}; 1 rotate-half; 2 drop; 3 rotate; 4 rotate; 5 drop", (2, 1)),
    "an S that is upside down": ("rules modern; pieces S; 1 rotate; 2 rotate; 3 drop", (2, 0)),
    "no gravity": (f"{T}; gravity none; 9000 left; 9100 right; 99999 drop", (2, 0)),
    "garbage that came with the piece": (f"{T}; 1 drop; 1 garbage 0; 5 left; 6 drop", (1, 1)),
}


@pytest.mark.parametrize("name", CASES)
def test_presses_and_fewest(name):
    text, expected = CASES[name]
    assert counts(text) == expected


def test_a_tuck_has_no_fewest():
    downs = "; ".join(["1 down"] * 20)
    rows = "row XXXX......; row ..........; row .........."
    assert counts(f"rules modern; pieces O; {rows}; {downs}; 2 left; 3 left; 4 drop") == (2, None)


def test_presses_that_a_tall_stack_forced_are_no_fault():
    """In an open well this is a move to the wall and a tap back, but a tower is in the way."""
    moves = "1 left; 2 left; 3 left; 4 drop"
    tower = "; ".join(["row X........."] * 20)
    assert counts(f"pieces O; {moves}") == (3, 2)
    assert counts(f"pieces O; {tower}; {moves}") == (3, None)


def test_a_tower_that_would_have_stopped_a_slide_does_not_lower_the_fewest():
    tower = "; ".join(["row .X........"] * 20)
    assert counts(f"pieces O; {tower}; 1 left; 2 left; 3 drop") == (2, 2)


def test_quick_taps_are_no_fault_where_a_held_key_would_have_been_too_slow():
    step = "; ".join(["row .X........"] * 12)
    moves = "1 rotate; 2 left; 3 left; 4 left; 5 left; 6 left; 7 drop"
    assert counts(f"rules modern; pieces I; level 1; {step}; {moves}") == (6, 2)
    assert counts(f"rules modern; pieces I; level 11; {step}; {moves}") == (6, None)


def test_a_press_that_was_meant_for_the_piece_before_is_no_fault():
    fell = "pieces O; gravity 10"  # The first piece locks by itself at 180.
    assert pieces_of(f"{fell}; 200 left; 210 right; 220 drop")[1].wasted == 0
    assert pieces_of(f"{fell}; 1 drop; 20 left; 30 right; 40 drop")[1].wasted == 2


def test_version_1_tells_no_presses():
    [piece] = pieces_of(f"{T}; 100 left; 200 left; 300 left; 400 drop", version=1)
    assert piece.presses is None
    assert piece.wasted == 0
    assert piece.time == 400


def test_pieces_that_lock_by_themselves_are_each_counted():
    pieces = pieces_of("pieces O; gravity 10; 500 end")
    assert [(piece.number, piece.ended) for piece in pieces] == [(1, 180), (2, 340), (3, 480)]


@pytest.mark.parametrize(
    ("moves", "habit"),
    [
        ("left left left", faults.TAPPING),
        ("left right", faults.WAVERING),
        ("rotate rotate rotate", faults.LONG_WAY_ROUND),
        ("rotate rotate-back", faults.SPINNING),
    ],
)
def test_the_habit_is_named(moves, habit):
    events = "; ".join(f"1 {move}" for move in moves.split())
    assert review_of(typed(f"{T}; {events}; 2 drop"), "test").faults.habits == {habit: 2}


def test_faults_are_gathered_by_placement_and_the_costliest_is_first():
    review = review_of(sloppy_sprint(), "test")
    listed = review.faults.worst()
    assert len(listed) == 3
    assert listed[0].wasted >= listed[1].wasted >= listed[2].wasted > listed[2].example.wasted
    for example, wasted in listed:
        alike = [piece for piece in review.pieces if piece.target == example.target]
        assert wasted == sum(piece.wasted for piece in alike)


@pytest.mark.parametrize("rules", tetris.OUR_RULES, ids=lambda rules: rules.name)
def test_keys_that_stay_clear_of_the_stack_are_judged_as_if_each_were_tried(rules, monkeypatch):
    replays = [mashed(rules, seed) for seed in range(300 if THOROUGH else 4)]
    quickly = [review_of(replay, "test").pieces for replay in replays]
    monkeypatch.setattr(finesse, "stack_top", lambda game: min(game.board))
    assert [review_of(replay, "test").pieces for replay in replays] == quickly


def mashed(rules, seed):
    """Press keys by chance, at some level."""
    chance = random.Random(seed)
    keys = chance.choices(["left", "right", "rotate", "rotate-back", "drop"], [5, 4, 2, 1, 2], k=90)
    events = [(70 * number, key) for number, key in enumerate(keys)]
    return write_replay(tetris.Setup(rules, level=chance.randint(1, 10), seed=seed), events)


def test_countless_moves_on_one_piece_are_not_kept_and_not_judged():
    replay = typed(f"{T}; gravity none; " + "1 left; 1 right; " * 10_000 + "2 drop; 3 left; 4 drop")
    tracemalloc.start()
    first, second = review_of(replay, "test").pieces
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1_500_000  # All the events and presses would take five times that.
    assert not first.is_judged
    assert second.is_judged
