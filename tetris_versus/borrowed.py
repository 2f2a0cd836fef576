"""All that this package takes from tetris.py. No other module here imports it.

The two ship together, so these need not be among the game's public names.
"""

# ruff: noqa: F401, I001
from tetris import (
    # The engine.
    ACTIONS, EMPTY, GARBAGE, RULES, RUNNING, Game, Rules, Setup, block_cells, drop_distance,
    fall_time, filled_cells, init_game, next_due, play,
    # Files and settings.
    FLAGS, BadInput, Reader, format_event, format_setup, make_folder, naming, new_name,
    parse_choice, parse_events, parse_number, parse_setup, quote, read_file, run_replay,
    stored_path, write_whole,
    # The command line.
    __version__, spell_out,
)  # fmt: skip
