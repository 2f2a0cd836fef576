"""The computer's players: how they choose, how fast their hands are, and how they take turns.

A bot thinks in small steps, so that a page can take keys between them. How many steps it takes
never depends on a clock, so the same seed gives the same game on any machine.
"""

import math
import random
from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple, Optional

from tetris import BadInput, Game, drop_distance, fall_time

from ..match.rules import Round
from .routes import find_routes, sight, try_action
from .stacking import Future, Outlook, choices, drops, must_dig, place, read_columns, weigh

# Each step gives True if it had to wait for another process. The result is the actions to play.
Thinking = Generator[bool, None, list[str]]


class Level(NamedTuple):
    """How well a bot plays."""

    pace: int  # Milliseconds for a piece, on average.
    gap: int  # Milliseconds between keys.
    blur: int = 0  # By how much it may misjudge a stack. A hole costs about 550.
    previews: int = 0  # How many it plans with.
    fours: bool = False  # Whether it stacks for four rows at once.
    hold: bool = False
    about: str = ""


LEVELS = {
    "bot1": Level(2200, 200, 2400, about="Slow and careless: a first opponent."),
    "bot2": Level(1600, 160, 650, about="Steadier, but clears a row or two at a time."),
    "bot3": Level(1150, 120, 300, 1, fours=True, about="Looks a piece ahead; stacks for fours."),
    "bot4": Level(800, 90, 150, 1, fours=True, hold=True, about="Quick, tidy, and uses hold."),
    "bot5": Level(540, 60, 0, 2, fours=True, hold=True, about="Fast, and plans further ahead."),
}
STEP = 16  # Places that are tried in one step of thinking.
BEAM = 4  # How many of the best futures are thought through for one more piece.


class Bot:
    """Plays one side of a round, by real actions at a human pace."""

    def __init__(self, round: Round, index: int, level: Level) -> None:
        self.round, self.index, self.level = round, index, level
        self.side = round.sides[index]
        self.chance = random.Random(f"bot {index} {self.side.game.setup.seed}")
        self.block = -1  # Which block the rest is about: the count of locks before it.
        self.thinking: Optional[Thinking] = None
        self.is_busy = False  # Whether it could think for another step at once.
        self.start = self.finish = 0  # The times of the first key, and of the drop.
        self.keys: list[tuple[int, str]] = []  # The events that are still to be played.
        self.failure = ""

    def look(self) -> None:
        """Begin to think, if a new block has come. The faster it falls, the sooner keys start."""
        game, level = self.side.game, self.level
        if game.locked != self.block and self.index not in self.round.losses:
            self.block, self.keys = game.locked, []
            pause = min(level.pace // 3, drop_distance(game) // 4 * fall_time(game))
            self.start = game.time + max(level.gap, pause)
            self.finish = game.time + int(level.pace * (0.8 + 0.4 * self.chance.random()))
            blur = random.Random(self.chance.random())  # Its own, however far the thinking gets.
            self.thinking = self.choose(sight(game), self.side.rows_waiting(), blur)
            self.is_busy = True

    def think(self) -> None:
        """Think for one step, if there is anything to think about."""
        try:
            self.is_busy = self.thinking is not None and not next(self.thinking)
            return
        except StopIteration as done:
            self.plan(done.value)
        except BadInput as error:
            self.failure = str(error)
        self.thinking, self.is_busy = None, False

    def plan(self, actions: list[str]) -> None:
        """Give each action its time, and add the drop."""
        times = [self.start + self.level.gap * count for count in range(len(actions) + 1)]
        self.keys = [*zip(times, actions), (max(times[-1], self.finish), "drop")]

    def next_time(self) -> float:
        """Give the time at which it next has to act."""
        if self.index in self.round.losses:
            return math.inf
        return self.keys[0][0] if self.keys else self.start

    def act(self) -> None:
        """Do what is due: finish thinking, give up, or press a key."""
        if self.thinking:
            self.think()
            while self.is_busy:
                self.think()
        elif self.failure:
            self.round.forfeit(self.index, self.start, self.failure)
        else:
            self.round.play(self.index, *self.keys.pop(0))

    def close(self) -> None:
        """Let go of whatever it thinks with."""

    def choose(self, game: Game, threat: int, chance: random.Random) -> Thinking:
        """Rate each place for this block, and follow the best few through the previews."""
        fours = self.level.fours and game.rules.randomizer == "bag"  # Or an I may never come.
        fours = fours and not must_dig(read_columns(game), game.height - threat)
        outlook, futures = Outlook(game.height, threat, fours), []
        for future in self.first_futures(game, outlook):
            blur = int(chance.random() * (self.level.blur + 2))  # Even the best break ties by luck.
            futures.append(future._replace(value=future.value + blur))
            if len(futures) % STEP == 0:
                yield False
        for _ in range(min(self.level.previews, len(game.queue))):
            later: list[Future] = []
            for future in sorted(futures, key=worth, reverse=True)[:BEAM]:
                later += self.next_futures(game, future, outlook)
                yield False
            futures = later or futures
        return max(futures, key=worth).actions if futures else []

    def first_futures(self, game: Game, outlook: Outlook) -> Iterator[Future]:
        """Give a future for each place that keys can reach, with and without a hold."""
        gap, columns, swapped = self.level.gap, read_columns(game), sight(game)
        trials: list[tuple[Game, list[str], str]] = [(game, [], "".join(game.queue))]
        if self.may_hold(game) and try_action(swapped, self.start, "hold"):
            trials.append((swapped, ["hold"], "".join(game.queue[0 if game.held else 1 :])))
        for trial, first, queue in trials:
            for actions, cells in find_routes(trial, self.start + gap * len(first), gap):
                weighed = weigh(place(columns, cells, game.height), 0, outlook)
                yield Future(*weighed, trial.held, queue, first + actions)

    def next_futures(self, game: Game, future: Future, outlook: Outlook) -> Iterator[Future]:
        """Give the futures that follow one, a piece later."""
        for piece, held, queue in choices(future.held, future.queue, self.may_hold(game)):
            for filled in drops(future.columns, game.rules.shapes[piece]):
                yield Future(*weigh(filled, future.earned, outlook), held, queue, future.actions)

    def may_hold(self, game: Game) -> bool:
        """Do both the rules and its skill allow a hold?"""
        return self.level.hold and game.rules.hold


def worth(future: Future) -> int:
    """Give what futures are sorted by."""
    return future.value


def play_until(round: Round, bots: Sequence[Bot], time: int) -> None:
    """Let a round go on to a time, with each bot's keys in their place among the falls."""
    while not round.verdict:
        for bot in bots:
            bot.look()
        keys = [(bot.next_time(), bot.index, bot) for bot in bots]
        due, index, actor = min([(*round.next_due(), None), *keys], key=lambda it: it[:2])
        if due > min(time, round.end_time()):
            break
        if actor:
            actor.act()
        else:
            round.play(index, int(due))
    round.pass_time(time)
