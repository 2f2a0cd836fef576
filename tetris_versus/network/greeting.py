"""The first line that each side says on a connection. docs/versus-reference.md has them all.

guest:  tetris-versus 2 K7PM 5f0c...    the protocol's version, the code, and the guest's secret
host:   welcome modern 1 3 0 4          rules, level, wins, and the two handicaps
   or:  refused the code is wrong
   or:  later no code came in time      the guest may try again
"""

import re
from typing import NamedTuple

from tetris import FLAGS, BadInput, Setup, parse_number, quote

from ..match.rules import WINS_LIMIT, Terms, most_handicap

GAME, VERSION = "tetris-versus", "2"
CODE_LETTERS = "ACDEFHJKMNPRTUVWXY34679"  # None looks like another.
CODE_LENGTH = 4


class Hello(NamedTuple):
    """What a guest says first, on every connection."""

    code: str  # Which the host's screen shows.
    secret: str  # Which the guest makes up, so that the host can tell when the same one is back.


def format_hello(hello: Hello) -> str:
    """Write a guest's first line."""
    return f"{GAME} {VERSION} {hello.code} {hello.secret}"


def parse_hello(line: str) -> Hello:
    """Read what format_hello wrote. A guest of another version is told who must update."""
    words = line.split()
    if len(words) >= 2 and words[0] == GAME and words[1] != VERSION:
        older = "guest" if words[1] == "1" else "host"
        versions = f"the host speaks version {VERSION}, and the guest {quote(words[1])}"
        raise BadInput(f"{versions}: update tetris-versus on the {older}'s machine")
    if len(words) != 4 or words[0] != GAME:
        raise BadInput(f"this is a game of tetris-versus, and {quote(line)} is nonsense")
    return Hello(words[2].upper(), words[3])


def parse_code(text: str) -> str:
    """Read a code as a player has typed it."""
    code = "".join(text.split()).upper()
    if not re.fullmatch("[A-Z0-9]+", code) or len(code) != CODE_LENGTH:
        raise BadInput(f"a code is {CODE_LENGTH} letters or digits, not {quote(text)}")
    return code


def format_terms(terms: Terms) -> str:
    """Write a match's terms, but for the seed, which comes with each round."""
    left, right = terms.handicap
    return f"{terms.setup.rules.name} {terms.setup.level} {terms.wins} {left} {right}"


def parse_terms(text: str) -> Terms:
    """Read what format_terms wrote."""
    words = text.split()
    if len(words) != 5:
        raise BadInput(f"the terms make no sense: {quote(text)}")
    rules, level, wins, *handicap = words
    setup = Setup(FLAGS["rules"].parse(rules), level=FLAGS["level"].parse(level))
    most = most_handicap(setup.rules)
    left, right = (parse_number("a handicap", 0, most, rows) for rows in handicap)
    return Terms(setup, parse_number("rounds", 1, WINS_LIMIT, wins), (left, right))
