"""Reads the command line."""

import argparse
import random
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Optional

from tetris import (
    FLAGS,
    MODERN,
    BadInput,
    Command,
    Flag,
    Rules,
    Setup,
    Values,
    parse_choice,
    parse_number,
    parse_switch,
    quote,
)

from .computer.players import PLAYERS, parse_pace
from .match.players import HUMAN, parse_name, parse_player
from .match.rules import SIDE_NAMES, WINS_LIMIT, Terms, most_handicap
from .network.addresses import PORT

PROGRAM = "tetris-versus"
USUAL_BOT = "bot2"
COMMANDS = {"host": [], "join": ["ADDRESS", "CODE"], "watch": ["FILE"]}  # With what follows each.
USAGE = """tetris-versus [flags]                    play; with no flags, open the menu
       tetris-versus host [flags]               wait for a player on another machine
       tetris-versus join ADDRESS CODE [flags]  play a host
       tetris-versus watch FILE                 watch a kept or recorded round"""

PLAYER_FLAGS = {
    "left": Flag("PLAYER", parse_player, f"{PLAYERS} ({HUMAN})"),
    "right": Flag("PLAYER", parse_player, f"the same ({USUAL_BOT})"),
    "pace": Flag("N", parse_pace, "the pieces a second of every computer player"),
}
TERMS_FLAGS = {  # Across a network, the host's decide.
    "rules": FLAGS["rules"]._replace(help="modern (the default), classic, ascii, tiny or csharp"),
    "level": FLAGS["level"]._replace(help="the level whose gravity both wells keep, 1 to 99"),
    "rounds": Flag("N", partial(parse_number, "rounds", 1, WINS_LIMIT),
                   "play until one side has this many wins (1)"),
    "handicap": Flag("SIDE=ROWS", str, "start a side on garbage, as in left=4", paired=True),
    "seed": FLAGS["seed"],
}  # fmt: skip
OTHER_FLAGS = {
    "name": Flag("NAME", parse_name, "your name; give it twice for two on one keyboard", True),
    "headless": Flag("", parse_switch, "play two bots flat out, and print JSON"),
    "record": Flag("DIR", FLAGS["record"].parse, "write 1-left.txt, 1-right.txt and so on there"),
    "listen": Flag("ADDRESS", str, "as the host, listen on this address alone"),
    "port": Flag("N", partial(parse_number, "the port", 0, 65535),
                 f"the host's port ({PORT}); with 0, the host takes any that is free"),
}  # fmt: skip


class Options(NamedTuple):
    """What the command line asks for, named as its flags are."""

    command: str = ""
    words: Sequence[str] = ()  # Those after the command.
    given: Values = {}  # Only the flags that were typed.
    left: str = HUMAN
    right: str = USUAL_BOT
    pace: float = 0.0  # With 0, each bot has its own.
    rules: Rules = MODERN
    level: int = 1
    rounds: int = 1
    handicap: tuple[int, int] = (0, 0)
    seed: Optional[int] = None
    name: Sequence[str] = ()  # Of each human, from the left.
    headless: bool = False
    record: str = ""
    listen: str = ""
    port: int = PORT

    def terms(self) -> Terms:
        """Give the terms of a match, with a new seed unless one was chosen."""
        seed = random.randrange(10**9) if self.seed is None else self.seed
        return Terms(Setup(self.rules, level=self.level, seed=seed), self.rounds, self.handicap)

    def sets_up_a_match(self) -> bool:
        """Does any flag choose the players or the terms?"""
        return any(name in self.given for name in [*PLAYER_FLAGS, *TERMS_FLAGS])

    def own_player(self) -> str:
        """Tell who plays on this machine, against another. Either flag may name a bot."""
        players = [self.given.get(side, HUMAN) for side in SIDE_NAMES]
        bots: list[str] = [player for player in players if player != HUMAN]
        if len(bots) > 1:
            raise BadInput("one side is played on the other machine: give --left or --right alone")
        return bots[0] if bots else HUMAN


def read_flags(arguments: Sequence[str]) -> Values:
    """Read the flags that were given, and under "words", what stands among them."""
    parser = Command(PROGRAM).make_parser(
        USAGE,
        "Tetris against the computer, on one keyboard, or across a network.",
        "For example: tetris-versus --right bot3 --rounds 2",
        PLAYER_FLAGS | TERMS_FLAGS | OTHER_FLAGS,
    )
    parser.add_argument("words", nargs="*", default=[], help=argparse.SUPPRESS)
    return vars(parser.parse_intermixed_args(arguments))


def parse_handicap(texts: Sequence[str], rules: Rules) -> tuple[int, int]:
    """Read texts such as left=4, or left=4,right=2."""
    rows = {"left": 0, "right": 0}
    for text in texts:
        for part in text.split(","):
            side, equals, number = part.replace(" ", "").partition("=")
            if not equals:
                wanted = "--handicap needs a side and its rows, as in left=4"
                raise BadInput(f"{wanted}, not {quote(part)}")
            side = parse_choice("side", SIDE_NAMES, side)
            rows[side] = parse_number("a handicap", 0, most_handicap(rules), number)
    return rows["left"], rows["right"]


def parse_options(arguments: Sequence[str]) -> Options:
    """Read the command line, and refuse what does not go together."""
    given = read_flags(arguments)
    command, *words = given.pop("words") or [""]
    if command:
        command = parse_choice("command", COMMANDS, command)
    wanted = COMMANDS.get(command, [])
    if len(words) != len(wanted):
        raise BadInput(f"write it as: {' '.join([PROGRAM, command, *wanted])}")
    fields = {name: value for name, value in given.items() if name in Options._fields}
    fields["handicap"] = parse_handicap(given.get("handicap", []), given.get("rules", MODERN))
    options = Options(command, words, given, **fields)
    if options.headless and (command or HUMAN in (options.left, options.right)):
        raise BadInput("--headless plays two bots on this machine, as in --left bot4 --right bot5")
    if len(options.name) > len(SIDE_NAMES):
        raise BadInput("a match has two players: give --name twice at most")
    return options
