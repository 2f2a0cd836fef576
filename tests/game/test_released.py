"""What the releases' manuals offered to programs. Add to these tables, and never take from them."""

import copy
import inspect
import re

import pytest

import tetris
from helpers import ROOT, command, played
from player import Player

FUNCTIONS = {
    "read_shapes": "sheet", "rotate_clockwise": "shape", "filled_cells": "shape",
    "Game": "setup", "init_game": "setup=Setup()", "play": "game, time, action='end'",
    "spawn_block": "game, piece=''", "move_block": "game, rows, columns",
    "rotate_block": "game, step=1", "check_collision": "game, shape, top, left",
    "clear_lines": "game", "lock_block": "game", "hard_drop": "game", "block_cells": "game",
    "drop_distance": "game", "draw_game": "game, view=...", "frame_text": "frame",
    "frame_difference": "old, new", "format_setup": "setup", "format_event": "time, action",
    "run_replay": "data, name='replay'", "summarize": "game", "watch": "setup, events, pace=0",
    "main": "arguments=None",
}  # fmt: skip
# A default of ... is one that exists, but is not a plain value.
TUPLES = {
    "Rules": """name, shapes, size=(10, 20), randomizer='uniform', previews=1, ghost=False,
        points=(0, 100, 300, 500, 800), level=..., fall_time=..., kicks=..., spawn_column=...,
        spawn_row=0, down_locks=False, lock_delay=0, hold=False, bonuses=False, down_points=0,
        drop_points=0, keys={}, look=Look(), about='A rule set of your own.'""",
    "Look": """colors=..., tile='  ', glyphs={}, ghost='[]', empty=' .', wall='|', corner='+',
        floor='-', heading='', stats=('Score: {score}', 'Level: {level}', 'Lines: {lines}'),
        debug=('row: {row}', 'column: {column}'), dark=False""",
    "Setup": """rules=RULES['classic'], mode='marathon', level=1, size=None, randomizer='', seed=0,
        pieces='', rows=()""",
    "View": """window=(80, 24), color=True, ghost=False, debug=False, flash=False, state='',
        notes=(), palette=256, help=(), best=''""",
}
GAME_FIELDS = """setup rules width height board piece shape turn row column queue held state time
    score lines level locked awards"""
FLAGS = {
    "tetris.py": """--rules NAME, --mode NAME, --level N, --size WxH, --randomizer NAME, --seed N,
        --pieces LETTERS, --bind KEY=ACTION, --das MS, --arr MS, --record FILE, --log FILE, --debug,
        --no-color, --legacy-console, --config FILE, --resume [FILE], --replay FILE, --check FILE,
        --scores, --version, --soft-drop MS, --ghost yes|no""",
    "classroom/bot.py": """--rules, --seed N, --lines N, --headless, --record FILE, --rating FILE,
        --compare, --games N""",
    "classroom/exercise.py": "list, start, check, pack, grade",
    "classroom/exercise.py grade": "--csv FILE",
}


def test_every_name_is_still_public():
    names = {*FUNCTIONS, *TUPLES, "RULES", "ACTIONS", "BadInput"}
    assert names <= set(tetris.__all__) <= set(dir(tetris))
    assert {"classic", "ascii", "tiny", "csharp", "modern"} <= set(tetris.RULES)
    actions = {"left", "right", "down", "drop", "rotate", "rotate-back", "hold", "end"}
    assert actions <= set(tetris.ACTIONS)


def test_every_mode_and_every_meaning_of_a_key_is_still_taken():
    meanings = """left right down drop rotate rotate-back rotate-half hold pause restart ghost debug
        menu keys quit none"""
    for meaning in meanings.split():
        Player(f"--bind k={meaning}")
    for mode in "marathon", "sprint", "ultra", "dig":
        assert played(f"mode {mode}").setup.mode == mode


@pytest.mark.parametrize("name", FUNCTIONS | TUPLES)
def test_arguments_keep_their_names_places_and_defaults_and_new_ones_may_be_left_out(name):
    released = eval(f"(lambda {(FUNCTIONS | TUPLES)[name]}: 0)", vars(tetris))
    old = list(inspect.signature(released).parameters.values())
    new = list(inspect.signature(getattr(tetris, name)).parameters.values())
    assert [(one.name, one.kind) for one in new[: len(old)]] == [
        (one.name, one.kind) for one in old
    ]
    for before, now in zip(old, new):
        assert now.default == before.default or (before.default is ... and now.default != now.empty)
    assert all(added.default is not added.empty for added in new[len(old) :])
    assert name not in TUPLES or issubclass(getattr(tetris, name), tuple)


def test_a_game_is_drawn_with_the_usual_view_if_none_is_given():
    game = played("0 drop")
    assert tetris.draw_game(game) == tetris.draw_game(game, tetris.View())


def test_a_game_has_its_fields_and_a_deep_copy_goes_its_own_way():
    game = played("rules modern; 0 drop")
    assert set(GAME_FIELDS.split()) <= set(dir(game))
    before, twin = tetris.summarize(game), copy.deepcopy(game)
    tetris.play(twin, 5, "drop")
    assert tetris.summarize(game) == before
    tetris.play(game, 5, "drop")
    assert tetris.summarize(twin) == tetris.summarize(game) and twin.queue == game.queue


@pytest.mark.slow
@pytest.mark.parametrize("program", FLAGS)
def test_every_flag_is_still_taken(program):
    script, *words = program.split()
    text = command(*words, "--help", script=ROOT / script).stdout
    flags = re.split(r",\s+", FLAGS[program])
    assert [flag for flag in flags if not re.search(rf"(?m)^ +{re.escape(flag)}(\s|$)", text)] == []


def drawn(view=tetris.View(), **look):
    rules = tetris.RULES["classic"]._replace(look=tetris.Look(**look))
    return tetris.draw_game(tetris.init_game(tetris.Setup(rules, pieces="O")), view)


@pytest.mark.parametrize(
    "look, view, wanted",
    [
        ({"tile": "<>"}, {}, "<><>"),
        ({"tile": "", "glyphs": {"O": "@o"}}, {}, "@o@o"),
        ({"ghost": "~;"}, {"ghost": True}, "~;~;"),
        ({"empty": "_,"}, {}, "_," * 10),
        ({"wall": "$"}, {}, "$" + " ." * 10 + "$"),
        ({"corner": "*", "floor": "^"}, {}, "*" + "^" * 20 + "*"),
        ({"heading": "on {piece} at {row},{column} " + "w" * 20}, {}, "on O at 0,3 " + "w" * 20),
        ({"stats": ("MINE: {level}-{lines}", "no colon")}, {}, "1-0"),
        ({"stats": ("MINE: {level}-{lines}", "no colon")}, {}, "no colon"),
        ({"debug": ("box: {width}x{height}",)}, {"debug": True}, "box: 4x4"),
        ({}, {"color": False}, "OOOO"),
        ({}, {"state": "paused"}, "PAUSED"),
        ({}, {"notes": ("Hint: go  left",)}, "Hint: go  left"),
        ({}, {"window": (20, 5)}, "Need"),
        ({}, {"help": ("K kick",)}, "K kick"),
        ({}, {"best": "1,234"}, "1,234"),
    ],
)
def test_each_field_of_a_look_and_a_view_shows(look, view, wanted):
    assert wanted in tetris.frame_text(drawn(tetris.View(**view), **look))
    assert wanted not in tetris.frame_text(drawn())


def test_colours_show_and_what_follows_a_colon_is_bold():
    assert "48;5;40" in tetris.frame_difference(None, drawn(colors={"O": "green"}))
    frame = drawn(tetris.View(notes=("Hint: xyz",)), stats=("Mine: uvw",))
    bold = "".join(mark for row in frame for mark, style in sum(row, ()) if style == "0;1")
    assert sorted(bold) == list("uvwxyz")


def test_a_view_can_flash():
    game = played("pieces I; row XXX....XXX; 0 drop")
    assert tetris.draw_game(game, tetris.View(flash=True)) != tetris.draw_game(game)
