"""The `tetris-coach` command."""

import json
from collections.abc import Sequence
from typing import Optional

from tetris import Command, Values, one_file, read_file

from .judging.review import Review, report
from .pages.menu import CoachMenu
from .pages.review import ReviewPage


class Coach(Command):
    """Shows a file's review or the menu, or prints reviews."""

    start = "python -m tetris_coach"

    def execute(self, arguments: Sequence[str]) -> int:
        flags = self.read_flags(arguments)
        if "json" in flags:
            return self.for_each_file(flags["files"], print_report)
        if flags["files"]:
            path = one_file(flags["files"][0])
            review = Review(read_file(path), path)  # Refused, if bad, before the screen changes.
            self.show(flags, lambda app: app.push(ReviewPage, review))
        else:
            self.show(flags, lambda app: app.push(CoachMenu))
        return 0

    def read_flags(self, arguments: Sequence[str]) -> Values:
        """Read the flags that were given, and the files."""
        parser = self.make_parser(
            usage=f"{self.name} [flags] [FILE]\n       {self.name} --json FILE...",
            description="Reviews a replay: its time, its finesse and its mistakes. With no file, "
            "it opens a menu with your games, the drills and your progress.",
            epilog=f"For example: {self.name} game.txt",
            flags={},
        )
        add = parser.add_argument
        add("files", nargs="*", default=[], metavar="FILE", help="a replay")
        add("--json", action="store_true", help="print each review as a line of JSON")
        flags = vars(parser.parse_intermixed_args(arguments))
        if "json" in flags and not flags["files"]:
            parser.error("--json needs at least one FILE")
        if "json" not in flags and len(flags["files"]) > 1:
            parser.error("the screen shows one FILE at a time, but --json takes several")
        return flags

    def advise_on_terminal(self) -> str:
        return "Without one, use --json FILE"


def print_report(path: str) -> None:
    """Print the review of a replay."""
    print(json.dumps(report(Review(read_file(path), path), path)), flush=True)


def main(arguments: Optional[Sequence[str]] = None) -> int:
    """Run the command line, and return the exit status."""
    return Coach("tetris-coach").main(arguments)
