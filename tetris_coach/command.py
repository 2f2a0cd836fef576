"""The `tetris-coach` command."""

import json
import os
from collections.abc import Sequence
from typing import Optional

from tetris import MODERN, Command, Setup, Values, format_setup, one_file, read_file

from .judging.placements import walk
from .judging.replay import Replay
from .judging.review import report, review_of
from .pages.menu import CoachMenu
from .pages.opening import open_file
from .training.fumens import Board, board_of, looks_shared, read_fumen, write_fumen
from .training.pages.fumen import FumenPage

USAGES = "[flags] [FILE | FUMEN]", "--json FILE...", "--from-fumen FUMEN", "--to-fumen FILE"


class Coach(Command):
    """Shows a file's review, a fumen or the menu; or prints reviews, a replay or a fumen."""

    start = "python -m tetris_coach"

    def execute(self, arguments: Sequence[str]) -> int:
        flags = self.read_flags(arguments)
        if "json" in flags:
            return self.for_each_file(flags["files"], print_report)
        if "to_fumen" in flags:
            print_fumen(one_file(flags["to_fumen"]))
        elif "from_fumen" in flags:
            print_replay(read_fumen(" ".join([flags["from_fumen"], *flags["files"]]))[0])
        elif is_fumen(flags["files"]):
            boards = read_fumen(" ".join(flags["files"]))
            self.show(flags, lambda app: app.push(FumenPage, boards))
        elif flags["files"]:
            path = one_file(flags["files"][0])
            replay = Replay(read_file(path), path)  # Refused, if bad, before the screen changes.
            self.show(flags, lambda app: app.push(open_file, replay))
        else:
            self.show(flags, lambda app: app.push(CoachMenu))
        return 0

    def read_flags(self, arguments: Sequence[str]) -> Values:
        """Read the flags that were given, and the files."""
        parser = self.make_parser(
            usage="\n       ".join(f"{self.name} {usage}" for usage in USAGES),
            description="Reviews a replay: its time, its finesse and its mistakes. With no file, "
            "it opens a menu with your games, the drills, training and your progress. A FUMEN is "
            "a board as players share it, or a link that has one in it.",
            epilog=f"For example: {self.name} game.txt",
            flags={},
        )
        parser.add_argument("files", nargs="*", default=[], metavar="FILE", help="a replay")
        add = parser.add_mutually_exclusive_group().add_argument
        add("--from-fumen", metavar="FUMEN", help="print a fumen's first page as a replay")
        add("--to-fumen", metavar="FILE", help="print a replay as a fumen, a page for each lock")
        add("--json", action="store_true", help="print each review as a line of JSON")
        flags = vars(parser.parse_intermixed_args(arguments))
        if "json" in flags and not flags["files"]:
            parser.error("--json needs at least one FILE")
        if "to_fumen" in flags and flags["files"]:
            parser.error("--to-fumen takes one FILE")
        takes_several = "json" in flags or "from_fumen" in flags or is_fumen(flags["files"])
        if len(flags["files"]) > 1 and not takes_several:
            parser.error("the screen shows one FILE at a time, but --json takes several")
        return flags

    def advise_on_terminal(self) -> str:
        return "Without one, use --json FILE or --from-fumen FUMEN"


def print_report(path: str) -> None:
    """Print the review of a replay."""
    print(json.dumps(report(review_of(read_file(path), path), path)), flush=True)


def is_fumen(words: list[str]) -> bool:
    """Are some words a fumen, and no file's name? The shell splits one that has line breaks."""
    return looks_shared("".join(words)) and not os.path.exists(words[0])


def print_replay(board: Board) -> None:
    """Print a page of a fumen as the start of a game."""
    # A replay begins with nothing held. To have that piece come second gives the same choice.
    pieces = board.queue[:1] + board.held + board.queue[1:]
    print(format_setup(Setup(MODERN, pieces=pieces, rows=board.rows_to_play())), end="")


def print_fumen(path: str) -> None:
    """Print a replay as a fumen. One with no lock has one page, with any pieces as a quiz."""
    replay = Replay(read_file(path), path)
    boards = [board_of(move.spawn, move.lock.piece, move.lock.cells) for move in walk(replay)]
    if not boards:
        pieces = replay.game.setup.pieces
        boards = [board_of(replay.game)._replace(queue=pieces)]
    print(write_fumen(boards))


def main(arguments: Optional[Sequence[str]] = None) -> int:
    """Run the command line, and return the exit status."""
    return Coach("tetris-coach").main(arguments)
