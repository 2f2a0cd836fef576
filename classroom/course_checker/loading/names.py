"""The names that the course's pages give, and that the checker therefore looks for."""

from __future__ import annotations

VARIABLES = (
    "board", "piece", "shape", "block_row", "block_column", "next_piece", "state", "fall_timer",
    "score", "lines", "level", "debug",
)  # fmt: skip
LAYER_NAMES = ("gotoxy", "key_waiting", "read_key", "open_console", "close_console")
GAME_FUNCTIONS = {
    "main", "init_game", "draw_game", "game_loop", "spawn_block", "move_block", "handle_input",
    "check_collision", "fall_time", "pass_time", "merge_block_to_board", "lock_block", "hard_drop",
    "rotate_clockwise", "rotate_with_kick", "rotate_block", "clear_lines", "get_score", "debug_log",
}  # fmt: skip
COURSE_NAMES = {*VARIABLES, *LAYER_NAMES, *GAME_FUNCTIONS, "write", "SHAPES"}
