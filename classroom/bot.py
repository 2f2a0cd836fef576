"""Runs the bot. To see how it plays, read bot_contest/player.py.

    python classroom/bot.py                            watch it
    python classroom/bot.py --headless --lines 1000    let it play flat out
    python classroom/bot.py --compare mine.py          your rating against the built-in one
    python classroom/bot.py --compare class/*.py       a contest
"""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # Where tetris.py is.

# ruff: noqa: E402
import tetris
from bot_contest.jobs import compare, run
from bot_contest.player import (
    PACE,
    TURNS,
    Outcome,
    Rating,
    column_transitions,
    foresee,
    holes,
    ones,
    plan,
    play_game,
    rate,
    reachable,
    row_bits,
    row_transitions,
    well_depths,
)
from bot_contest.ratings import describe, load_rating
from common.commands import Refusal, run_command
from common.printing import one_line, remark

# A student's rating may `import bot`, and build on any of these.
__all__ = [
    "PACE", "TURNS", "Outcome", "Rating", "column_transitions", "foresee", "holes", "load_rating",
    "main", "ones", "plan", "play_game", "rate", "reachable", "row_bits", "row_transitions",
    "well_depths",
]  # fmt: skip


def count(text: str) -> int:
    """Read a whole number of 0 or more."""
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a whole number of 0 or more, not {text!r}")
    return int(text)


def new_file(path: str) -> str:
    """Read the name of a file to write, so that a bad one is refused before any game is played."""
    if os.path.lexists(path):
        raise argparse.ArgumentTypeError(f"{one_line(path)} already exists: choose a new name")
    if not path or not Path(path).parent.is_dir():
        raise argparse.ArgumentTypeError(f"{path!r} is not a file's name in a folder that exists")
    return path


def parse_command_line() -> argparse.Namespace:
    """Read the flags."""
    parser = argparse.ArgumentParser(description="A bot that plays Tetris.", allow_abbrev=False)
    add = parser.add_argument
    add("--rules", type=str.lower, choices=tetris.RULES, default="classic")
    add("--seed", type=count, default=0, metavar="N", help="which pieces to deal (0)")
    add("--lines", type=count, metavar="N", help="stop here (headless: 1000; comparing: 200)")
    add("--headless", action="store_true", help="play flat out, with no screen")
    add("--record", type=new_file, metavar="FILE",
        help="write the replay to a new file (comparing: the best file's best game)")  # fmt: skip
    add("--rating", metavar="FILE", help="play by the rate(outcome) in this Python file")
    add("--compare", metavar="FILE", nargs="+", action="extend",
        help="rank these files' ratings and the built-in one, over the same seeds")  # fmt: skip
    add("--games", type=count, metavar="N", help="how many seeds to compare over (5)")
    options = parser.parse_args()
    if options.games is None:
        options.games = 5
    elif not options.compare:
        remark("bot: --games counts only with --compare, so one game is played")
    return options


def main() -> int:
    """Do what the command line asks, and return the exit status."""
    options = parse_command_line()
    try:
        return compare(options) if options.compare else run(options)
    except tetris.BadInput as error:
        raise Refusal(str(error)) from None
    except KeyboardInterrupt as error:
        if (place := describe(error, options.rating or "")).startswith("line"):
            remark(f"bot: {options.rating}: {place}")
        raise


if __name__ == "__main__":
    sys.exit(run_command(main))
