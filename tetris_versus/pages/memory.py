"""What the menu remembers from run to run, and its count of wins and losses against the bots.

The choices are lines such as "versus-right bot3" in the game's own remembered.txt.
"""

from collections import Counter
from contextlib import suppress
from urllib.parse import quote, unquote

from tetris import BadInput, read_memory, remember

from ..computer.players import ABOUT_BOTS
from ..match.outcomes import Summary
from ..match.past_rounds import list_rounds, summary_of
from ..match.players import HUMAN, parse_name
from ..options import PLAYER_FLAGS, TERMS_FLAGS, Options, parse_handicap

PREFIX = "versus-"
CHOICES = "left", "right", "pace", "rules", "rounds"
AT_A_TIME = 100  # Outcomes that are read between two looks at the keyboard.


def remember_choice(name: str, text: str) -> None:
    """Remember one choice. Its text is escaped, since a # in a name would start a comment."""
    remember(PREFIX + name, quote(text, safe="=,:[]"))


def recall(name: str) -> str:
    """Give the text that was remembered for a choice, if any."""
    with suppress(BadInput):
        return unquote(dict(read_memory()).get(PREFIX + name, ""))
    return ""


def recall_options(options: Options) -> Options:
    """Add what was remembered, unless the command line chooses. What cannot be used is skipped."""
    if not options.name:
        with suppress(BadInput):
            options = options._replace(name=[parse_name(recall("name"))])
    if options.command or options.sets_up_a_match():
        return options
    flags = PLAYER_FLAGS | TERMS_FLAGS
    for name in CHOICES:
        with suppress(BadInput):
            options = options._replace(**{name: flags[name].parse(recall(name))})
    with suppress(BadInput):
        options = options._replace(handicap=parse_handicap([recall("handicap")], options.rules))
    return options


class Standing:
    """The rounds that the humans here have won and lost against each of the built-in bots."""

    def __init__(self) -> None:
        self.won: Counter[str] = Counter()
        self.lost: Counter[str] = Counter()
        self.seen: set[str] = set()
        self.unread: list[str] = []

    def look_for_rounds(self) -> None:
        """Find the kept rounds that have not been counted."""
        with suppress(BadInput):
            self.unread = [path for _, path in list_rounds() if path not in self.seen]

    def read_some(self) -> None:
        """Count some of them."""
        for path in self.unread[:AT_A_TIME]:
            self.seen.add(path)
            self.count(summary_of(path))
        del self.unread[:AT_A_TIME]

    def count(self, summary: Summary) -> None:
        """Count a round, if it was between a human and a bot, and had a winner."""
        own = summary.own_side()
        bot = summary.names[1 - own]
        is_against_a_bot = summary.seats[1 - own] == "computer" and bot in ABOUT_BOTS
        if summary.seats[own] == HUMAN and is_against_a_bot and summary.winner is not None:
            tally = self.won if summary.winner == own else self.lost
            tally[bot] += 1
