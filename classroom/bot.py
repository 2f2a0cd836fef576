"""Runs the bot. To see how it plays, read bot_contest/player.py.

    python classroom/bot.py                            watch it
    python classroom/bot.py --headless --lines 1000    let it play flat out
    python classroom/bot.py --compare mine.py          your rating against the built-in one
    python classroom/bot.py --compare class.zip        a contest
"""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # Where tetris.py is.

# ruff: noqa: E402
import tetris
from bot_contest.entrants import Entrant, loose_entrants
from bot_contest.jobs import compare, run
from common.child import scratch_folder
from common.commands import Refusal, expand, run_command
from common.printing import one_line, remark
from common.walls import TRUST_HELP, choose_wall
from teacher.choosing import Sought
from teacher.submissions import find_submissions
from teacher.unpacking import unpack

RATING = "rating.py"  # What a student's file is called once it is unpacked.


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
    add("--compare", metavar="PATH", nargs="+", action="extend",
        help="rank the ratings in these files, or this download, and the built-in one")  # fmt: skip
    add("--games", type=count, metavar="N", help="how many seeds to compare over (5)")
    add("--trust", action="store_true", help=TRUST_HELP)
    options = parser.parse_args()
    if options.games is None:
        options.games = 5
    elif not options.compare:
        remark("bot: --games counts only with --compare, so one game is played")
    return options


def find_entrants(paths: list[str], workplace: Path) -> list[Entrant]:
    """Take plain files as they are. Read anything else as `exercise.py grade` would."""
    found = find_submissions(Sought(RATING, sign=r"def rate\("), paths, workplace)
    plain = all(path.lower().endswith(".py") and os.path.isfile(path) for path in paths)
    if plain and not any(work.id for work in found):
        return loose_entrants(paths)
    entrants, students = [], [work.student for work in found]
    for number, work in enumerate(found):
        folder = workplace / f"entrant-{number}"
        unpack(work, folder)
        name = f"{work.student} ({work.id})" if students.count(work.student) > 1 else work.student
        missing = "" if work.files else work.note
        entrants.append(Entrant(name, folder / RATING, whole=True, missing=missing))
    return entrants


def do_job(options: argparse.Namespace) -> int:
    """Play one game, or hold a contest."""
    paths = expand(options.compare or []) + ([] if options.rating is None else [options.rating])
    for path in paths:
        if not os.path.exists(path):
            raise Refusal(f"there is no file {path}")
    if not options.compare:
        if options.rating is not None:
            choose_wall(options.trust, strangers=False)
        return run(options)
    with scratch_folder() as workplace:
        entrants = find_entrants(list(dict.fromkeys(paths)), workplace)
        choose_wall(options.trust, strangers=len(entrants) > 1)
        return compare(options, entrants)


def main() -> int:
    """Do what the command line asks, and return the exit status."""
    try:
        return do_job(parse_command_line())
    except tetris.BadInput as error:
        raise Refusal(str(error)) from None


if __name__ == "__main__":
    sys.exit(run_command(main))
