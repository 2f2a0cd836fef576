"""What a match shows at one moment, whether it is played or watched, and the words for that."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple, Optional

from tetris import OVER, Effects, Game, Lock, Stat, format_pace
from tetris_bots.attack import rows_sent

WINNER = "winner"  # A state of a well, beside those that the game has.
NEWS_TIME = 2500  # For which a clear is told of.
ARROWS = ">> {} >>", "<< {} <<"  # Around the rows that the left side sends, and the right.


class Half(NamedTuple):
    """What is shown of one side."""

    game: Game
    name: str
    state: str  # RUNNING, WINNER, or one for which the game has a banner.
    clock: float  # Its time of play, from which its flash and its news are worked out.
    sent: int = 0
    waiting: int = 0  # Rows,
    ready: int = 0  # and how many of them could rise.
    card: Sequence[tuple[str, str]] = ()  # Moves and their keys, to lay over the well.


class Scene(NamedTuple):
    """All that a match shows."""

    halves: Sequence[Half]
    time: float = 0
    tally: str = ""
    goal: str = ""  # Under the tally.
    length: str = ""  # Under the time.
    countdown: int = 0  # The seconds that are left.
    warning: str = ""  # In place of the help line.


def plain_letters(name: str) -> str:
    """Take the accents off a name. The screen is all ASCII, and shows anything else as "?"."""
    parts = unicodedata.normalize("NFKD", name)
    return "".join(part for part in parts if not unicodedata.combining(part))


def format_rate(sent: int, time: float) -> str:
    """Write how many rows were sent in a minute."""
    return f"{60_000 * sent / time if time else 0:.1f}"


def list_rates(half: Half) -> tuple[Stat, ...]:
    """Give a side's figures as of its latest lock or whole second, so that they can be read."""
    locks = half.game.locks
    time = max(1000, half.game.time // 1000 * 1000, locks[-1].time if locks else 0)
    pace = Stat("PIECES/S", format_pace(len(locks), time))
    return pace, Stat("SENT/MIN", format_rate(half.sent, time))


def recent_clear(game: Game, clock: float) -> Optional[Lock]:
    """Find the latest lock that cleared rows, while that is news."""
    for lock in reversed(game.locks):
        if clock >= lock.time + NEWS_TIME:
            break
        if lock.rows:
            return lock
    return None


def list_news(half: Half, index: int) -> list[str]:
    """List what a side's recent clear sent, and what it is called."""
    lock = recent_clear(half.game, half.clock)
    if not lock or half.state == OVER:
        return []
    names = lock.awards() or [lock.name()]
    news = [name.replace("BACK-TO-BACK", "B2B") for name in names]
    if rows_sent(lock):
        news.insert(0, ARROWS[index].format(rows_sent(lock)))
    return news


def effects_of(game: Game) -> Effects:
    """Give the flash and the feat of a side's latest lock, by its time of play."""
    effects = Effects()
    for lock in game.locks[-1:]:
        effects.notice(lock, lock.time)
    return effects


def list_fadings(game: Game, clock: float) -> list[float]:
    """List the times at which a side's flash, feat and news go away."""
    lock = recent_clear(game, clock)
    times: list[float] = [lock.time + NEWS_TIME] if lock else []
    return times + effects_of(game).endings(clock)
