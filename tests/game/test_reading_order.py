"""What a student finds at the top of tetris.py is the original, and is the code that runs."""

import re
import traceback

import tetris
from helpers import GAME
from player import Player

NINE = """init_game spawn_block move_block rotate_block check_collision clear_lines draw_game
    handle_input game_loop"""
ORIGINAL, CONSOLE, _ = re.split(r"(?m)^# PART \d", GAME.read_text(encoding="utf-8"))[1:]


def test_the_first_part_has_the_nine_functions_in_their_order():
    assert re.findall(r'def (\w+).*\n +""".*C twin', ORIGINAL) == NINE.split()


def test_the_second_part_has_both_consoles_and_the_redraw():
    for call in "msvcrt.kbhit(", "msvcrt.getch(", "termios.tcsetattr(", "def frame_difference(":
        assert call in CONSOLE


def test_few_calls_stand_between_a_key_and_a_move_and_all_are_in_the_first_part(monkeypatch):
    stacks = []
    player = Player()
    monkeypatch.setattr(tetris, "move_block", lambda *_: stacks.append(traceback.extract_stack()))
    player.do("left")
    names = [call.name for call in stacks[0]]
    between = stacks[0][names.index("handle_input") + 1 : -1]
    assert len({call.name for call in between}) == len(between) <= 6
    assert all(call.line in ORIGINAL for call in between)
