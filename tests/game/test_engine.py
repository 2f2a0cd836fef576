"""The rules by example: reference games, and the originals' faults."""

import json
import subprocess
import sys

import pytest

import tetris
from helpers import CASE_FOLDER, ROOT, played, stack

CASES = [
    json.loads(line)
    for path in sorted(CASE_FOLDER.glob("*.jsonl"))
    for line in path.read_text().splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_reference_game(case):
    result = tetris.summarize(tetris.run_replay(case["replay"].encode()))
    assert {key: result[key] for key in case["expect"]} == case["expect"]


def test_no_reference_game_has_gone_missing():
    assert len(CASES) == 283


@pytest.mark.slow
def test_importing_prints_nothing_and_every_public_name_exists():
    code = "from tetris import *"
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, input=b"")
    assert (run.returncode, run.stdout, run.stderr) == (0, b"", b"")


# ---- The originals' faults. Those of the terminal are in test_console.py and test_posix.py. ----


@pytest.mark.parametrize("rules", tetris.RULES.values(), ids=tetris.RULES)
def test_no_piece_is_another_in_disguise_as_the_originals_l_was(rules):
    def outline(shape):
        cells = tetris.filled_cells(shape)
        return tuple((row - cells[0][0], column - cells[0][1]) for row, column in cells)

    outlines = [set(map(outline, turns)) for turns in rules.shapes.values()]
    assert sum(map(len, outlines)) == len(set().union(*outlines))
    assert ((0, 0), (1, -2), (1, -1), (1, 0)) in map(outline, rules.shapes["L"])


def test_a_turn_does_not_change_how_later_pieces_spawn():
    assert played("pieces T; 0 rotate; 0 drop").shape[:2] == (".#..", "###.")


def test_ascii_clears_rows_before_it_spawns():
    game = played("rules ascii; size 4x4; pieces I; " + "row XX..; " * 3 + "0 drop")
    assert (game.state, game.lines) == ("running", 1)


def test_ascii_turns_into_the_hidden_rows_and_not_round_to_the_floor():
    game = played("rules ascii; size 4x4; pieces IO; row .X..; 0 rotate; 0 drop")
    assert [game.board[row] for row in (-1, 2, 3)] == [".I..", ".I..", ".X.."]


@pytest.mark.parametrize("rules", tetris.RULES)
def test_a_stack_that_reaches_the_top_ends_the_game(rules):
    game = played(f"rules {rules}; " + "0 drop; " * 40 + "5000 left")
    assert (game.state, game.time) == ("over", 0)


def test_csharp_falls_twice_a_second():
    assert played("rules csharp; 1000 end").row == 2


def test_adjacent_full_rows_both_go():
    game = played("size 4x6; pieces O; row X...; row X..X; row X..X; 0 drop")
    assert (game.lines, stack(game)) == (2, ["X..."])


# ---- What the reference games leave open ----


def test_the_fortieth_line_wins_a_sprint_even_above_the_well():
    game = played("rules modern; mode sprint; size 4x4; pieces I; " + "row XXX.; " * 4)
    game.lines = 39
    tetris.play(game, 0, "drop")
    assert game.state == "won"


@pytest.mark.parametrize("rules", tetris.RULES)
def test_ultra_stops_at_two_minutes_in_every_rule_set(rules):
    game = played(f"rules {rules}; mode ultra; size 10x100; 999999 drop")
    assert (game.state, game.time) == ("won", 120_000)


@pytest.mark.parametrize(
    "name, awards",
    [
        ("modern-t-spin-double", ["T-SPIN", "DOUBLE"]),
        ("edge-mini-keeps-back-to-back", ["MINI T-SPIN", "SINGLE", "BACK-TO-BACK", "COMBO 1"]),
        ("modern-empty-board-four", ["TETRIS", "ALL CLEAR"]),
    ],
)
def test_feats_are_named_on_the_screen(name, awards):
    game = tetris.run_replay(
        next(case for case in CASES if case["name"] == name)["replay"].encode()
    )
    assert game.awards == awards
    assert all(award in tetris.frame_text(tetris.draw_game(game)) for award in awards)


def test_a_students_check_collision_may_say_no_with_none(monkeypatch):
    real = tetris.check_collision
    monkeypatch.setattr(tetris, "check_collision", lambda *place: real(*place) or None)
    assert played("rules modern; pieces T; " + "0 down; " * 20 + "0 rotate; 0 drop").locked == 1
