"""The `tetris-versus` command."""

import json
import sys
from collections.abc import Sequence
from contextlib import closing
from typing import NoReturn, Optional

from .borrowed import BadInput, spell_out
from .keeping import Keeper
from .options import Options, parse_options
from .rules import TIME_LIMIT
from .series import Series


def play_headless(options: Options) -> None:
    """Play a match between two bots with no waiting, and print each round's outcome."""
    keeper = Keeper(options.record, keep=False)
    series = Series(options.terms(), (options.left, options.right), keeper, wait=True)
    while not series.match.is_over():
        with closing(series):
            series.begin()
            series.play_until(TIME_LIMIT)
        print(json.dumps(series.outcome()), flush=True)
        if keeper.problems:
            raise BadInput(keeper.problems[0])


def main(arguments: Optional[Sequence[str]] = None) -> int:
    """Run the command line, and return the exit status."""
    try:
        options = parse_options(sys.argv[1:] if arguments is None else arguments)
        if not options.headless:
            raise BadInput("only --headless can be played so far")
        play_headless(options)
    except BadInput as error:
        print(f"tetris-versus: {spell_out(str(error))}", file=sys.stderr)
        return 2
    return 0


def run_and_exit() -> NoReturn:
    """Start here from a .pyz, which would throw away the status that `main` returns."""
    sys.exit(main())
