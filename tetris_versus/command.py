"""The `tetris-versus` command."""

import json
from collections.abc import Sequence
from time import perf_counter, sleep
from typing import Optional

from tetris import App, BadInput, Command, expand
from tetris_bots.round_files import paths_beside

from .match.kept_rounds import Keeper
from .match.past_rounds import read_round
from .match.referee import Referee
from .network.addresses import parse_address
from .network.joining import Guest
from .options import PROGRAM, TERMS_FLAGS, Options, parse_options
from .pages.menu import VersusMenu
from .pages.viewer import Viewer


def play_headless(options: Options) -> None:
    """Play a match between two bots with no waiting, and print each round's outcome."""
    keeper = Keeper(options.record, keep=False)
    players = options.left, options.right
    referee = Referee(options.terms(), players, keeper, wait=True, pace=options.pace)
    while not referee.match.is_over():
        referee.play_flat_out()
        print(json.dumps(referee.outcome()), flush=True)
        if keeper.problems:
            raise BadInput(keeper.problems[0])


def call_host(options: Options) -> Guest:
    """Wait until a host has let us in, so that a refusal is printed like any other mistake."""
    address, code = options.words
    guest = Guest(*parse_address(address, options.port), code)
    while not guest.has_joined:
        guest.attend(1000 * perf_counter())
        sleep(0.005)
    return guest


def one_round(pattern: str) -> str:
    """Expand a pattern, which may name several files of a round, and give the first."""
    first, *others = expand(pattern)
    if any(paths_beside(path)[0] != paths_beside(first)[0] for path in others):
        raise BadInput(f"{pattern} names the files of several rounds: give one of them")
    return first


class Screen:
    """One run of the command on the screen."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.menu: Optional[VersusMenu] = None

    def begin(self, app: App) -> None:
        """Make the first pages. Whatever can be refused is refused before the screen changes."""
        options = self.options
        if options.command == "watch":
            path = one_round(options.words[0])
            past = read_round(path, app.problems)
            _, side = paths_beside(path)
            app.push(Viewer, past, side)
            return
        menu = self.menu = VersusMenu(app, options)
        app.push(lambda app: menu)  # It lies under every match, to come back to.
        if options.command == "host":
            menu.host(options.own_player())
        elif options.command == "join":
            player = options.own_player()
            menu.join(call_host(options), player)
            if any(name in options.given for name in TERMS_FLAGS):
                app.problems.append("the host's flags decide the rules, so yours were not used")
        elif options.sets_up_a_match():
            menu.play()


class Versus(Command):
    """Plays on the screen, or flat out."""

    start = "python -m tetris_versus"

    def execute(self, arguments: Sequence[str]) -> int:
        options = parse_options(arguments)
        try:
            if options.headless:
                play_headless(options)
                return 0
            screen = Screen(options)
            self.show(options.given, screen.begin)
        except KeyboardInterrupt:  # The usual way to stop --headless: there is no fault to locate.
            return self.fail("interrupted", 130)
        failure = screen.menu.failure() if screen.menu else ""
        return self.fail(failure) if failure else 0  # The line broke the match off.


def main(arguments: Optional[Sequence[str]] = None) -> int:
    """Run the command line, and return the exit status."""
    return Versus(PROGRAM).main(arguments)
