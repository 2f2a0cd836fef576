"""Reads the command line."""

import argparse
import random
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple, NoReturn, Optional

from tetris import (
    FLAGS,
    RULES,
    BadInput,
    Rules,
    Setup,
    __version__,
    parse_choice,
    parse_number,
    quote,
)

from .match.referee import HUMAN, parse_player
from .match.rules import SIDE_NAMES, WINS_LIMIT, Terms, most_handicap
from .network.admission import PORT

USUAL_BOT = "bot2"
COMMANDS = {"host": [], "join": ["ADDRESS", "CODE"], "watch": ["FILE"]}  # With what follows each.
TERMS_FLAGS = ("rules", "level", "rounds", "handicap", "seed")
GAME_FLAGS = ("bind", "das", "arr", "soft-drop", "ghost", "no-color", "legacy-console")
USAGE = """tetris-versus [flags]                    play; with no flags, open the menu
       tetris-versus host [flags]               wait for a player on another machine
       tetris-versus join ADDRESS CODE [flags]  play a host
       tetris-versus watch FILE                 watch a kept or recorded round"""


class Options(NamedTuple):
    """What the command line asks for, named as its flags are."""

    command: str = ""
    words: Sequence[str] = ()  # Those after the command.
    given: dict[str, Any] = {}  # Only the flags that were typed.
    left: str = HUMAN
    right: str = USUAL_BOT
    rules: Rules = RULES["modern"]
    level: int = 1
    rounds: int = 1
    handicap: tuple[int, int] = (0, 0)
    seed: Optional[int] = None
    headless: bool = False
    record: str = ""
    listen: str = ""
    port: int = PORT

    def terms(self) -> Terms:
        """Give the terms of a match, with a new seed unless one was chosen."""
        seed = random.randrange(10**9) if self.seed is None else self.seed
        return Terms(Setup(self.rules, level=self.level, seed=seed), self.rounds, self.handicap)

    def own_player(self) -> str:
        """Tell who plays on this machine, against another. Either flag may name a bot."""
        bots = [it for it in map(self.given.get, SIDE_NAMES) if it and it != HUMAN]
        if len(bots) > 1:
            raise BadInput("one side is played on the other machine: give --left or --right alone")
        return str(bots[0]) if bots else HUMAN

    def game_flags(self) -> dict[str, Any]:
        """Pick out the flags that are the game's own settings."""
        return {name: it for name, it in self.given.items() if name in (*GAME_FLAGS, "config")}


class Parser(argparse.ArgumentParser):
    """Complains in one line, instead of a page."""

    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see --help)")


def make_parser() -> Parser:
    """List the flags."""
    parser = Parser(
        prog="tetris-versus", usage=USAGE, argument_default=argparse.SUPPRESS, allow_abbrev=False,
        description="Tetris against the computer, on one keyboard, or across a network.",
        epilog="For example: tetris-versus --right bot3 --rounds 2",
    )  # fmt: skip
    add = parser.add_argument
    add("words", nargs="*", default=[], help=argparse.SUPPRESS)
    for side in SIDE_NAMES:
        add(f"--{side}", metavar="PLAYER", type=parse_player,
            help=f"human, bot1 to bot5, or a rating file ({getattr(Options(), side)})")  # fmt: skip
    add("--rules", metavar="NAME", type=FLAGS["rules"].parse,
        help="modern (the default), classic, ascii, tiny or csharp")  # fmt: skip
    add("--rounds", metavar="N", type=partial(parse_number, "rounds", 1, WINS_LIMIT),
        help="play until one side has this many wins (1)")  # fmt: skip
    add("--handicap", metavar="SIDE=ROWS", action="append",
        help="start a side on garbage, as in left=4")  # fmt: skip
    add("--headless", action="store_true", help="play two bots flat out, and print JSON")
    add("--record", metavar="DIR", type=FLAGS["record"].parse,
        help="write 1-left.txt, 1-right.txt and so on there")  # fmt: skip
    add("--listen", metavar="ADDRESS", help="as the host, listen on this address alone")
    add("--port", metavar="N", type=partial(parse_number, "the port", 0, 65535),
        help=f"the host's port ({PORT}); with 0, the host takes any that is free")  # fmt: skip
    for name in "seed", "level", *GAME_FLAGS:
        flag, how = FLAGS[name], "append" if name == "bind" else "store"
        if flag.value:
            add(f"--{name}", dest=name, help=flag.help, metavar=flag.value, type=flag.parse,
                action=how)  # fmt: skip
        else:
            add(f"--{name}", dest=name, help=flag.help, action="store_true")
    add("--config", metavar="FILE", help="use this in place of the game's settings.txt")
    add("--version", action="version", version=f"tetris-versus {__version__}")
    return parser


def parse_handicap(texts: Sequence[str], rules: Rules) -> tuple[int, int]:
    """Read texts such as left=4."""
    rows = dict.fromkeys(SIDE_NAMES, 0)
    for text in ",".join(texts).split(",") if texts else []:
        side, equals, number = (part.strip() for part in text.partition("="))
        if not equals:
            raise BadInput(f"--handicap needs a side and its rows, as in left=4, not {quote(text)}")
        most = most_handicap(rules)
        rows[parse_choice("side", SIDE_NAMES, side)] = parse_number("a handicap", 0, most, number)
    return rows["left"], rows["right"]


def parse_options(arguments: Sequence[str]) -> Options:
    """Read the command line, and refuse what does not go together."""
    given = vars(make_parser().parse_intermixed_args(arguments))
    command, *words = given.pop("words") or [""]
    command = command and parse_choice("command", COMMANDS, command)
    if len(words) != len(COMMANDS.get(command, [])):
        raise BadInput(f"write it as: tetris-versus {' '.join([command, *COMMANDS[command]])}")
    fields = {name: value for name, value in given.items() if name in Options._fields}
    rules = given.get("rules", Options().rules)
    fields["handicap"] = parse_handicap(given.get("handicap", []), rules)
    options = Options(command, words, given, **fields)
    if options.headless and (command or HUMAN in (options.left, options.right)):
        raise BadInput("--headless plays two bots on this machine, as in --left bot4 --right bot5")
    return options
