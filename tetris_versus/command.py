"""The `tetris-versus` command."""

import json
import sys
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import NoReturn, Optional

from tetris import NO_TERMINAL, App, BadInput, Preferences, complain, guard, run

from .match.kept_rounds import Keeper
from .match.referee import Referee
from .match.rules import SIDE_NAMES, TIME_LIMIT
from .options import TERMS_FLAGS, Options, parse_options
from .pages.current_match import CurrentMatch
from .pages.menu import Lobby, open_menu, open_round
from .pages.viewer import Viewer

PROGRAM = "tetris-versus"


def play_headless(options: Options) -> None:
    """Play a match between two bots with no waiting, and print each round's outcome."""
    keeper = Keeper(options.record, keep=False)
    referee = Referee(options.terms(), (options.left, options.right), keeper, wait=True)
    while not referee.match.is_over():
        with closing(referee):
            referee.begin()
            referee.play_until(TIME_LIMIT)
        print(json.dumps(referee.outcome()), flush=True)
        if keeper.problems:
            raise BadInput(keeper.problems[0])


def begin(current: CurrentMatch, app: App) -> None:
    """Make the first page. Whatever can be refused is refused before the screen changes."""
    options = current.options
    if options.command == "watch":
        app.push(Viewer, options.words[0])
    elif options.command == "host":
        current.host(options.own_player())
        app.push(Lobby, current)
    elif options.command == "join":
        current.join()
        app.push(Lobby, current)
    elif options.given.keys() & {*SIDE_NAMES, *TERMS_FLAGS}:
        current.play_here()
        open_round(app, current)
    else:
        open_menu(app, current)


def play_on_screen(options: Options) -> None:
    """Run the pages, and afterwards say what could not be said on them."""
    preferences = Preferences(options.game_flags())
    with closing(CurrentMatch(options)) as current:
        run(preferences, partial(begin, current))
    if options.command == "join" and options.given.keys() & TERMS_FLAGS:
        complain("the host's flags decide the rules, so yours were not used", PROGRAM)
    if current.shared_keys and "bind" in options.given:
        complain("--bind is for a lone player: two have their keys in versus.txt", PROGRAM)
    for problem in dict.fromkeys(current.keeper.problems):
        complain(problem, PROGRAM)
    if current.failure:
        path = current.keeper.path()
        raise BadInput(current.failure + (f". It is kept: {path}" if path else ""))


def run_command_line(arguments: Sequence[str]) -> int:
    """Do what the command line asks, and return the exit status."""
    try:
        options = parse_options(arguments)
        (play_headless if options.headless else play_on_screen)(options)
    except SystemExit as done:  # That is how argparse ends --help and --version.
        return int(done.code or 0)
    except BadInput as error:
        ours = NO_TERMINAL.replace("tetris.py", "-m tetris_versus")
        complain(ours if str(error) == NO_TERMINAL else str(error), PROGRAM)
        return 2
    except KeyboardInterrupt:  # The usual way to stop --headless, so there is no fault to locate.
        complain("interrupted", PROGRAM)
        return 130
    return 0


def main(arguments: Optional[Sequence[str]] = None) -> int:
    """Run the command line, and return the exit status."""
    return guard(run_command_line, sys.argv[1:] if arguments is None else arguments, PROGRAM)


def run_and_exit() -> NoReturn:
    """Start here from a .pyz, which would throw away the status that `main` returns."""
    sys.exit(main())
