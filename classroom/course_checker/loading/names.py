"""The names that the course's pages give, and that the checker therefore looks for."""

from __future__ import annotations

# Each variable, with the step that brings it.
VARIABLES = {
    "board": 1, "piece": 2, "shape": 2, "block_row": 2, "block_column": 2, "next_piece": 2,
    "state": 3, "fall_timer": 5, "score": 8, "lines": 8, "level": 9, "debug": 10,
}  # fmt: skip
GAME_FUNCTIONS = {
    "main": 1, "init_game": 1, "draw_game": 1, "game_loop": 1, "spawn_block": 2, "move_block": 3,
    "handle_input": 3, "check_collision": 4, "fall_time": 5, "pass_time": 5,
    "merge_block_to_board": 6, "lock_block": 6, "hard_drop": 6, "rotate_clockwise": 7,
    "rotate_with_kick": 7, "rotate_block": 7, "clear_lines": 8, "get_score": 8, "debug_log": 10,
}  # fmt: skip
STEP_OF_NAME = {**VARIABLES, **GAME_FUNCTIONS, "SHAPES": 2}
LAYER_NAMES = ("gotoxy", "key_waiting", "read_key", "open_console", "close_console")
COURSE_NAMES = {*STEP_OF_NAME, *LAYER_NAMES, "write"}
