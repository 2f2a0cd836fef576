"""classroom/original.py: short and plain, true to the rules, and at home on a real console."""

import ast
import json
import random
import re
import shutil
import sys
from itertools import cycle
from pathlib import Path
from types import ModuleType, SimpleNamespace

import pytest

import tetris
from course_stages import ORIGINAL, change
from helpers import ROOT, command

SOURCE = ORIGINAL.read_text(encoding="utf-8")
CODE = compile(SOURCE, str(ORIGINAL), "exec")
NODES = list(ast.walk(ast.parse(SOURCE)))
CASES = list(map(json.loads, (ROOT / "tests/shared/cases/classic.jsonl").read_text().splitlines()))
KEYS = {"left": "left", "right": "right", "down": "down", "rotate": "up", "drop": " "}
TUTORIAL = """initGame spawnBlock moveBlock rotateBlock rotateClockwise rotateWithKick
checkCollision clearLines mergeBlockToBoard getScore lockBlock hardDrop drawGame gotoxy handleInput
gameLoop debugLog"""


def test_it_fits_in_350_lines_of_79_columns():
    lines = SOURCE.splitlines()
    assert len(lines) <= 350 and max(map(len, lines)) <= 79 and SOURCE.isascii()


def test_it_has_no_syntax_that_a_beginner_lacks():
    hard = (ast.Lambda, ast.ClassDef, ast.Yield, ast.NamedExpr, ast.Starred, ast.GeneratorExp)
    assert [node for node in NODES if isinstance(node, hard)] == []
    assert [node for node in NODES if getattr(node, "decorator_list", None)] == []
    for node in (node for node in NODES if hasattr(node, "generators")):
        assert sum(isinstance(part, ast.comprehension) for part in ast.walk(node)) == 1


def test_it_imports_only_what_python_comes_with():
    lines = [ast.unparse(node) for node in NODES if isinstance(node, (ast.Import, ast.ImportFrom))]
    modules = {"os", "random", "sys", "time", "ctypes", "msvcrt", "select", "termios"}
    assert {line.removeprefix("import ") for line in lines} == modules


def test_it_has_every_function_of_the_tutorial():
    wanted = {re.sub("([A-Z])", r"_\1", name).lower() for name in TUTORIAL.split()}
    assert wanted <= {node.name for node in NODES if isinstance(node, ast.FunctionDef)}


def new_game(pieces):
    """Start a game that deals these pieces, and takes its keys from a list."""
    game, coming = ModuleType("original"), cycle(pieces)
    exec(CODE, vars(game))
    game.keys = []
    game.random = SimpleNamespace(randrange=lambda count: game.NAMES.index(next(coming)))
    game.key_waiting, game.read_key = lambda wait: bool(game.keys), lambda: game.keys.pop(0)
    game.init_game()
    return game


def press(game, key):
    game.keys.append(key)
    game.handle_input()


def summary(game):
    board = ["".join(("." + game.NAMES)[cell] for cell in row) for row in game.board]
    box = [(i, j) for i in range(4) for j in range(4) if game.shape[i][j]]
    return {
        "state": game.state, "score": game.score, "lines": game.lines, "level": game.level,
        "board": board, "piece": game.NAMES[game.piece],
        "cells": [[game.block_row + i, game.block_column + j] for i, j in box],
    }  # fmt: skip


def assert_agrees(game, expected):
    mine = summary(game)
    names = mine if expected["state"] == "running" else mine.keys() - {"piece", "cells"}
    assert {name: mine[name] for name in names} == {name: expected[name] for name in names}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_it_plays_the_reference_games(case):
    _, _, pieces, *events, _ = (line.split()[1] for line in case["replay"].splitlines())
    game = new_game(pieces)
    for action in events:
        press(game, KEYS[action])
    assert_agrees(game, case["expect"])


def tidy_moves(real):
    """Choose the keys that put the block low and leave few holes, so that rows are cleared."""
    choices = []
    for turns, shape in enumerate(real.rules.shapes[real.piece]):
        for left in range(-2, 9):
            top = 0
            while not tetris.check_collision(real, shape, top, left):
                top += 1
            cells = {(top - 1 + i, left + j) for i, j in tetris.filled_cells(shape)}
            under = {(row + 1, column) for row, column in cells if row < 19} - cells
            if top:
                holes = sum(real.board[row][column] == "." for row, column in under)
                choices.append((sum(row for row, _ in cells) - 4 * holes, turns, left - 3))
    _, turns, steps = max(choices)
    return ["rotate"] * turns + ["left"] * -steps + ["right"] * steps + ["drop"]


def let_pass(game, milliseconds):
    while milliseconds and game.state == "running":
        step = min(milliseconds, game.fall_timer)
        game.pass_time(step)
        milliseconds -= step


@pytest.mark.slow
def test_it_plays_seeded_random_games_as_tetris_py_does():
    levels = []
    for seed in range(30):
        chance = random.Random(seed)
        easy = "IIO" * 9 * (seed % 2)  # So that some games last.
        pieces = "".join(chance.choices("IOTSZJL" + easy, k=200))
        game, real = new_game(pieces), tetris.init_game(tetris.Setup(pieces=pieces))
        while real.state == "running" and real.locked < 200:
            wild = chance.random() < seed / 100
            for action in chance.choices(list(KEYS), k=9) if wild else tidy_moves(real):
                wait = chance.choice([0, 20, 700, 4000] if wild else [0, 30])
                tetris.play(real, real.time + wait, action)
                let_pass(game, wait)
                press(game, KEYS[action])
                assert_agrees(game, json.loads(json.dumps(tetris.summarize(real))))
        levels.append((game.level, game.state))
    assert max(levels)[0] > 12 and min(levels)[1] == "over"  # Both the top speed and the end.


# ---- On a real console ----


@pytest.fixture
def play(console):
    """Give a function that runs a lone copy, with T for every piece and perhaps other changes."""

    def start(*changes, first="Level: 1"):
        text = change(SOURCE, "random.randrange(len(SHAPES))", "2")
        for old, new in changes:
            text = change(text, old, new)
        Path("alone.py").write_text(text, encoding="utf-8")
        screen = console(sys.executable, "-I", "-S", Path("alone.py").resolve())
        screen.wait_for(first)
        return screen

    return start


NO_FALLS = ("max(150, 1000 - 80 * (level - 1))", "600_000")


@pytest.mark.slow
def test_keys_move_turn_drop_and_pause(play):
    screen = play(NO_FALLS)
    screen.press("d", "left", "left", "right", "down", "up")
    screen.wait_for("piece=T row=1 column=2 state=running")
    screen.wait_for("## . . . .[][] . . . .##")
    screen.press("P", "left", "f1")
    screen.wait_for("PAUSED")
    screen.press("p", "space")
    screen.wait_for("row=0 column=3 state=running")
    assert screen.text().splitlines()[18].startswith("## . . . .[][] . . . .##")
    assert "PAUSED" not in screen.text()
    screen.quit()
    log = Path("debug.log").read_text().splitlines()
    assert log[1] == "key 'left' piece=T row=0 column=2 state=running"
    assert "lock piece=T row=0 column=3 state=running" in log


@pytest.mark.slow
def test_blocks_fall_and_stack_until_the_game_is_over(play):
    screen = play((NO_FALLS[0], "1"), ("block_column = 0, 3", "block_column = 14, 3"))
    screen.wait_for("GAME OVER")
    assert screen.wait_for_exit() == 0 and screen.given_back_after_cls()


@pytest.mark.slow
def test_the_seven_pieces_have_seven_colours(play):
    row = ("    spawn_block()\n", "    spawn_block()\n    board[19][:7] = range(1, 8)\n")
    screen = play(NO_FALLS, row)
    assert len(screen.backgrounds("[") - screen.backgrounds("#")) == 7


@pytest.mark.slow
@pytest.mark.parametrize("key", ["q", "esc", "ctrl-c"])
def test_it_gives_the_terminal_back(play, key):
    screen = play()
    assert not screen.given_back_after_cls()
    screen.press(key)
    assert (screen.wait_for_exit() == 0) == (key != "ctrl-c")
    assert screen.given_back_after_cls()


@pytest.mark.slow
def test_a_crash_gives_the_terminal_back_with_the_whole_traceback(play):
    screen = play(("return POINTS[cleared]", "return POINTS[cleared + 5]"))
    screen.press("space")
    assert screen.wait_for_exit() == 1 and screen.given_back_after_cls()
    text = "".join(line.rstrip() for line in screen.text().splitlines())
    assert "IndexError" in text and "POINTS[cleared + 5]" in text and "hard_drop()" in text


@pytest.mark.slow
def test_without_a_console_it_says_so():
    run = command(script=shutil.copy(ORIGINAL, "alone.py"), stdin=None, input="")
    assert run.returncode == 1 and "needs a real console" in run.stderr and not run.stdout
