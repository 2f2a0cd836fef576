"""All that this package takes from tetris.py. No other module here imports it.

The two ship together, so these need not be among the game's public names.
"""

# ruff: noqa: F401
from tetris import (
    # The engine.
    ACTIONS, CLEAR_NAMES, EMPTY, GARBAGE, OVER, RULES, RUNNING, BadInput, Game, Rules, Setup,
    block_cells, drop_distance, fall_time, filled_cells, init_game, next_due, play,
    # Drawing.
    BLANK, ENDED, PAUSED, READY, Frame, Layout, Line, Row, View, counted, draw_box, draw_help,
    draw_list, draw_menu, draw_page, draw_well, format_pace, format_time, name_feat, pad, paint,
    wrap,
    # Keys.
    KEYS_LOST, MOVES, NO_TERMINAL, Key, Keyboard, Keys, actions_for, bind_keys, format_help,
    may_slide, name_keys,
    # Replays, settings and files.
    FLAGS, MEANINGS, Playback, Preferences, Problems, Reader, events_of, format_event, format_setup,
    make_folder, naming, new_name, open_settings, parse_binding, parse_choice, parse_number, quote,
    read_file, run_replay, stored_path, write_whole,
    # Pages, and the loop.
    ENTER_GRACE, FEAT_TIME, FLASH_TIME, App, ListPage, Page, SettingsPage, WatchPage, __version__,
    complain, guard, run, spell_out,
)  # fmt: skip
