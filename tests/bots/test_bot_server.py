"""python -m tetris_bots, as another referee sees it; and the protocol's terms."""

import json
import os
import subprocess
import sys

import pytest

import quirky_bot
import tetris
from helpers import ROOT, command
from tetris_bots.choosing.places import find_places
from tetris_bots.position import see
from tetris_bots.protocol import conversion
from tetris_bots.protocol.bot_server import Answerer

T_SLOT = "XXXX......", "XXX...XXXX", "XXXX.XXXXX"
SUGGEST = {"type": "suggest"}


def start(queue, rows=(), **fields):
    board = [[None if mark == "." else "G" for mark in row] for row in reversed(rows)]
    board += [[None] * 10] * (40 - len(rows))
    usual = {"hold": None, "combo": 0, "back_to_back": False}
    return {"type": "start", "board": board, "queue": list(queue), **usual, **fields}


def play(piece, x, y, facing="north", spin="none"):
    location = {"type": piece, "orientation": facing, "x": x, "y": y}
    return {"type": "play", "move": {"location": location, "spin": spin}}


def after(*messages):
    answerer = Answerer()
    for message in messages:
        answerer.hear(json.dumps(message).encode())
    return answerer


def moves_after(capsys, *messages):
    after(*messages, SUGGEST)
    return json.loads(capsys.readouterr().out)["moves"]


@pytest.mark.parametrize("piece, facing, corner", [
    ("O", "north", (4, 4)), ("O", "east", (4, 3)), ("O", "south", (3, 3)), ("O", "west", (3, 4)),
    ("I", "north", (3, 4)), ("I", "east", (4, 2)), ("I", "south", (2, 4)), ("I", "west", (4, 3)),
])  # fmt: skip
def test_the_centres_of_o_and_i_are_those_that_the_specification_names(piece, facing, corner):
    cells = conversion.cells_at(piece, facing, x=4, y=4)
    left = min(column for _, column in cells)
    bottom = max(row for row, _ in cells)
    assert (left, 19 - bottom) == corner


@pytest.mark.parametrize("piece", "IOTLJSZ")
def test_every_place_is_written_so_that_another_reads_the_same_cells(piece):
    game = tetris.init_game(tetris.Setup(tetris.MODERN, pieces=piece, rows=T_SLOT))
    for place in find_places(see(game)):
        move = conversion.write_move(place)
        assert quirky_bot.cells(move["location"]) == {(x, 19 - row) for row, x in place.cells}
        assert conversion.read_move(move, piece) == place


def test_it_suggests_a_t_spin_as_the_protocol_spells_it(capsys):
    moves = moves_after(capsys, start("T", T_SLOT))
    assert moves[0] == play("T", 4, 1, "south", "full")["move"]


def test_the_first_hold_uses_up_two_pieces_and_a_later_one_only_one(capsys):
    first_hold = start("TIOLJ"), play("I", 1, 0)
    assert {move["location"]["type"] for move in moves_after(capsys, *first_hold)} == {"O", "T"}
    table = after(*first_hold, play("T", 5, 0), {"type": "new_piece", "piece": "S"}).table
    assert table.queue == ["L", "J", "S"]
    assert table.held == "O"


def test_it_follows_clears_combos_and_back_to_back():
    spin = start("TIO", T_SLOT, combo=2), play("T", 4, 1, "south", "full")
    table = after(*spin).table
    assert table.rows[-2:] == ["..........", "XXXX......"]
    assert (table.combo, table.back_to_back) == (3, True)
    table = after(*spin, play("I", 5, 0)).table
    assert (table.combo, table.back_to_back) == (0, True)
    table = after(*spin, play("I", 5, 0), play("O", 8, 0)).table
    assert (table.combo, table.back_to_back) == (1, False)


@pytest.mark.parametrize("message, cause", [
    (start("T", board=None), "a board must be"),
    (start("TX"), "a piece must be"),
    (start("T", hold=["T"]), "a piece must be"),
    ({"type": "play"}, "must have a move"),
    (play("S", 4, 0), "neither in play nor at hand"),
    (play("T", 9, 0), "off the board"),
])  # fmt: skip
def test_a_bad_message_is_named_and_it_suggests_nothing_until_the_next_start(
    message, cause, capsys
):
    after(start("TI"), message, SUGGEST, start("T"), SUGGEST)
    printed = capsys.readouterr()
    assert cause in printed.err
    lost, found = (json.loads(line)["moves"] for line in printed.out.splitlines())
    assert not lost
    assert found


@pytest.mark.slow
@pytest.mark.system
@pytest.mark.parametrize("ending", ["", '{"type": "quit"}\n{"type": "rules"}\n'])
def test_the_command_talks_until_quit_or_the_end_of_its_input(ending, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    messages = {"type": "rules", "new": 1}, {"type": "news"}, start("TIO"), SUGGEST
    lines = "".join(json.dumps(message) + "\r\n\n" for message in messages)
    done = command("tetris_bots", script="-m", input=lines + ending, stdin=None)
    info, ready, suggestion = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr) == (0, "")
    assert (info["type"], info["name"], info["features"]) == ("info", "bot7", [])
    assert ready == {"type": "ready"}
    assert len(suggestion["moves"]) == 34 + 17  # The T, and the I after a hold.


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="only a POSIX shell can close a stream")
@pytest.mark.parametrize("closing, status", [("<&-", 0), ("0>/dev/null", 0), (">&-", 2)])
def test_the_command_ends_plainly_if_a_stream_is_closed(closing, status):
    words = ["sh", "-c", f'exec "$0" -m tetris_bots {closing}', sys.executable]
    done = subprocess.run(words, cwd=ROOT, input="", capture_output=True, text=True, timeout=60)
    assert done.returncode == status
    assert "Traceback" not in done.stderr


@pytest.mark.slow
def test_a_line_that_is_too_long_is_named_and_passed_over(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    lines = json.dumps({"type": "rules", "more": "x" * 3_000_000}) + '\n{"type": "rules"}\n'
    done = command("tetris_bots", script="-m", input=lines, stdin=None)
    assert done.stderr == "tetris_bots: a line was longer than 1,000,000 bytes\n"
    assert [json.loads(line)["type"] for line in done.stdout.splitlines()] == ["info", "ready"]
