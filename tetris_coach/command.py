"""The `tetris-coach` command."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Optional

from tetris import (
    COMMON_FLAGS,
    NO_TERMINAL,
    BadInput,
    Preferences,
    Values,
    add_flags,
    complain,
    guard,
    make_parser,
    read_file,
    run,
)

from .judging.review import Review, report
from .pages.menu import CoachMenu
from .pages.review import ReviewPage

PROGRAM = "tetris-coach"


def parse_command_line(arguments: Sequence[str]) -> Values:
    """Read the flags that were given, and the files."""
    parser = make_parser(
        PROGRAM,
        usage=f"{PROGRAM} [flags] [FILE]\n       {PROGRAM} --json FILE...",
        description="Reviews a replay: its time, its finesse and its mistakes. With no file, "
        "it opens a menu with your games, the drills and your progress.",
        epilog=f"For example: {PROGRAM} game.txt",
    )
    parser.add_argument("files", nargs="*", default=[], metavar="FILE", help="a replay")
    parser.add_argument("--json", action="store_true", help="print each review as a line of JSON")
    add_flags(parser, COMMON_FLAGS)
    flags = vars(parser.parse_intermixed_args(arguments))
    if "json" in flags and not flags["files"]:
        parser.error("--json needs at least one FILE")
    if "json" not in flags and len(flags["files"]) > 1:
        parser.error("the screen shows one FILE at a time, but --json takes several")
    return flags


def print_reports(paths: Iterable[str]) -> int:
    """Print the review of each replay, and go on past a bad one."""
    status = 0
    for path in paths:
        try:
            print(json.dumps(report(Review(read_file(path), path), path)), flush=True)
        except BadInput as error:
            complain(str(error), PROGRAM)
            status = 2
    return status


def open_pages(flags: Values) -> None:
    """Show a file's review, or the menu. A bad file is refused before the screen changes."""
    preferences = Preferences(flags)
    if flags["files"]:
        [path] = flags["files"]
        review = Review(read_file(path), path)
        run(preferences, lambda app: app.push(ReviewPage, review), PROGRAM)
    else:
        run(preferences, lambda app: app.push(CoachMenu), PROGRAM)


def run_command_line(arguments: Sequence[str]) -> int:
    """Do what the command line asks, and return the exit status."""
    try:
        flags = parse_command_line(arguments)
        if "json" in flags:
            return print_reports(flags["files"])
        open_pages(flags)
    except SystemExit as done:  # That is how argparse ends --help and --version.
        return int(done.code or 0)
    except BadInput as error:
        if str(error) == NO_TERMINAL:
            raise BadInput("the pages need a terminal. Without one, use --json FILE") from None
        raise
    return 0


def main(arguments: Optional[Sequence[str]] = None) -> int:
    """Run the command line, and return the exit status."""
    return guard(run_command_line, sys.argv[1:] if arguments is None else arguments, PROGRAM)
