"""What the menu remembers from run to run.

The choices are lines such as "versus-right bot3" in the game's own remembered.txt.
"""

from contextlib import suppress
from urllib.parse import quote, unquote

from tetris import BadInput, read_memory, remember

from ..match.players import parse_name
from ..options import PLAYER_FLAGS, TERMS_FLAGS, Options, parse_handicap

PREFIX = "versus-"
CHOICES = "left", "right", "pace", "rules", "rounds"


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
