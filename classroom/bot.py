"""Runs the bot. To see how it plays, read tetris_bots/lesson_bot.py.

    python classroom/bot.py                               watch it
    python classroom/bot.py --headless --lines 1000       let it play flat out
    python classroom/bot.py --compare mine.py             your rating against the built-in one
    python classroom/bot.py --compare class.zip           a contest
    python classroom/bot.py --compare class.zip --final   and then a knock-out
"""

from __future__ import annotations

import argparse
import os
import sys
from itertools import chain
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # Where tetris.py is.

# ruff: noqa: E402
import tetris
from bot_contest.contest import Entry, note_on
from bot_contest.entrants import Entrant, loose_entrants
from bot_contest.jobs import compare, hold_final, record_best, run
from common.commands import Refusal, expand, run_command
from common.folders import scratch_folder
from common.printing import one_line, remark
from common.walls import TRUST_HELP, choose_wall
from teacher.finding.file_choice import Sought, Submission
from teacher.finding.submissions import find_submissions
from teacher.finding.unpacking import unpack
from teacher.marking.sheet import text_cell

RATING = "rating.py"  # What a student's file is called once it is unpacked.
MOST_GAMES = 100_000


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


def free_name(name: str) -> str:
    """Give the name, or if that is taken, name-2 and so on."""
    names = chain([name], (f"{name}-{number}" for number in range(2, sys.maxsize)))
    return next(candidate for candidate in names if not os.path.lexists(candidate))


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
    add("--csv", type=new_file, metavar="FILE",
        help="after comparing, write the results as a sheet to put marks in")  # fmt: skip
    add("--final", type=new_file, metavar="FOLDER", nargs="?", const=free_name("final"),
        help="after comparing, play a knock-out, and record it in a new folder")  # fmt: skip
    add("--trust", action="store_true", help=TRUST_HELP)
    options = parser.parse_args()
    if (options.final or options.csv) and not options.compare:
        parser.error("--csv and --final come after a contest, so give --compare too")
    if options.games is None:
        options.games = 5
    elif options.games > MOST_GAMES:
        parser.error(f"--games can be {MOST_GAMES:,} at most")
    elif not options.compare:
        remark("bot: --games counts only with --compare, so one game is played")
    return options


def find_entrants(paths: list[str], workplace: Path) -> list[Entrant]:
    """Take plain files as they are. Read anything else as `exercise.py grade` would."""
    found = find_submissions(Sought(RATING, sign=r"def rate\("), paths, workplace)
    plain = all(path.lower().endswith(".py") and os.path.isfile(path) for path in paths)
    if plain and not any(work.id for work in found):
        return loose_entrants(paths)
    names = [work.student for work in found]
    return [
        entrant_of(work, workplace / f"entrant-{number}", names.count(work.student) > 1)
        for number, work in enumerate(found)
    ]


def entrant_of(work: Submission, folder: Path, namesake: bool) -> Entrant:
    files = dict(work.files)
    if files and files.get("bot.py") == files[RATING]:
        del files["bot.py"]  # Or its `import bot` would find itself, and not the lesson.
    unpack(work._replace(files=files), folder)
    note = "; ".join(filter(None, [work.note, "late" if work.late else ""]))
    file = folder / RATING
    return Entrant(work.student, file, whole=True, note=note, id=work.id, namesake=namesake)


def write_sheet(path: str, entries: list[Entry]) -> None:
    """Write a row for each student, whose empty `total` is for the teacher and for `upload`."""
    rows = ["student,lines,score,total,note,id"]
    for entry in entries[1:]:
        lines, score = ("", "") if entry.problem else entry.totals()
        name, id = text_cell(entry.entrant.name), text_cell(entry.entrant.id)
        rows.append(f"{name},{lines},{score},,{text_cell(note_on(entry, entries))},{id}")
    with open(path, "x", encoding="utf-8-sig", newline="\r\n") as file:
        print(*rows, sep="\n", file=file)


def hold_contest(options: argparse.Namespace, entrants: list[Entrant]) -> int:
    choose_wall(options.trust, strangers=len(entrants) > 1)
    everyone = compare(options, entrants)
    if options.csv:
        write_sheet(options.csv, everyone)
    if options.record:
        record_best(options.record, everyone[1:])
    if options.final:
        hold_final(options, everyone[1:])
    return 2 if any(entry.problem for entry in everyone) else 0


def one_rating(pattern: str) -> str:
    """Expand what --rating was given."""
    first, *others = expand([pattern])
    if others:
        raise Refusal(f"{pattern} names {len(others) + 1} files: give one, or use --compare")
    return first


def do_job(options: argparse.Namespace) -> int:
    """Play one game, or hold a contest."""
    if options.rating is not None:
        options.rating = one_rating(options.rating)
    paths = expand(options.compare or []) + ([] if options.rating is None else [options.rating])
    for path in paths:
        if not os.path.exists(path):
            raise Refusal(f"there is no file {path}")
    if not options.compare:
        if options.rating is not None:
            choose_wall(options.trust, strangers=False)
        return run(options)
    with scratch_folder() as workplace:
        return hold_contest(options, find_entrants(list(dict.fromkeys(paths)), workplace))


def main() -> int:
    """Do what the command line asks, and return the exit status."""
    try:
        return do_job(parse_command_line())
    except tetris.BadInput as error:
        raise Refusal(str(error)) from None


if __name__ == "__main__":
    sys.exit(run_command(main))
