"""A bot at a well: it thinks in slices, and then presses real keys among the falls."""

import math
from collections.abc import Sequence
from time import perf_counter, sleep
from typing import Optional

from tetris import Game, copy_game, play
from tetris_bots.choosers import Chooser
from tetris_bots.levels import at_pace
from tetris_bots.pacing import Pacer
from tetris_bots.position import Place
from tetris_bots.processes.process import WAITING, Forfeit, Thinking
from tetris_bots.routes import Keys, Route

from ..match.rules import Round

LOOK_GAP = 8  # Milliseconds between looks for another process's answer.
SLICE = 0.001  # Seconds of thinking, after which a human's keys have their turn.


class Bot:
    """Plays one side of a round."""

    def __init__(
        self, round: Round, index: int, chooser: Chooser, pace: float = 0, wait: bool = False
    ) -> None:
        """With `wait`, the round stands still while it thinks. Without, its block falls on."""
        self.round = round
        self.index = index
        self.side = round.sides[index]
        self.chooser = chooser
        self.wait = wait
        level = at_pace(chooser.level, pace) if pace else chooser.level
        self.pacer = Pacer(level, f"bot {index} {self.side.game.setup.seed}")
        self.block = -1  # Which block it has taken up: the count of locks before that.
        self.thinking: Optional[Thinking[None]] = None
        self.is_waiting = False  # For another process.
        self.is_paused = False
        self.keys: Keys = []  # Those that are still to be pressed.
        self.failure = ""

    @property
    def name(self) -> str:
        """Give what it calls itself, or "" if it does not."""
        return self.chooser.name

    @property
    def is_busy(self) -> bool:
        """Could it think for another slice at once?"""
        return self.thinking is not None and not self.is_waiting and not self.is_paused

    # Thinking.

    def look(self) -> None:
        """Take up a new block, if one has come. A question that is out is first let finish."""
        if self.block == self.side.game.locked or self.index in self.round.losses:
            return
        self.keys = []
        if not self.thinking and not self.failure:
            is_first = self.block < 0
            self.block = self.side.game.locked
            self.pacer.begin(self.side.game)
            self.thinking = self.plan(copy_game(self.side.game), self.side.rows_waiting(), is_first)
        while self.wait and self.thinking:
            self.think()
            if self.is_waiting:
                sleep(0.001)

    def think(self) -> None:
        """Think for one slice, or see whether an answer has come."""
        self.is_waiting = False
        until = perf_counter() + SLICE
        try:
            for step in self.thinking or ():
                self.is_waiting = step == WAITING
                if self.is_waiting or perf_counter() > until:
                    return
        except Forfeit as error:
            self.failure = str(error)
        self.thinking = None

    def plan(self, game: Game, waiting: int, is_first: bool) -> Thinking[None]:
        """Choose a place for the block, and the keys that take it there."""
        if is_first:
            yield from self.chooser.wake()
        routes = yield from self.pacer.routes(game)
        ranked = yield from self.chooser.choose(game, waiting, list(routes), self.pacer.luck)
        route = routes.get(ranked[0]) if ranked else None
        while self.block == self.side.game.locked:
            keys = self.keys_from_now(route) if route else []
            if keys:
                self.keys = keys
                return
            # Its choice needs other keys, or the block has fallen past it. Look again from here.
            self.pacer.start = max(self.pacer.start, self.round.time)
            route = yield from self.chooser.find_way(copy_game(self.side.game), self.pacer, ranked)
            if not route:
                self.keys = [(self.pacer.start, "drop")]
                return

    def keys_from_now(self, route: Route) -> Keys:
        """Give a route's keys. If their time has gone by, put them off, provided that they work."""
        delay = self.round.time - self.pacer.start
        if delay <= 0:
            return self.pacer.keys(route)
        self.pacer.start += delay
        later = Route(route.place, [(time + delay, action) for time, action in route.keys])
        keys = self.pacer.keys(later)
        return keys if leads_to(self.side.game, keys, route.place) else []

    # Acting.

    def next_act(self) -> float:
        """Give the time of its next key, or of its giving up."""
        if self.index in self.round.losses:
            return math.inf
        if self.failure:
            return max(self.pacer.start, self.round.time)
        return self.keys[0][0] if self.keys else math.inf

    def next_time(self) -> float:
        """Give the time at which play_until must next be called."""
        return self.round.time + LOOK_GAP if self.thinking else self.next_act()

    def act(self) -> None:
        """Do what is due."""
        if self.failure:
            self.round.forfeit(self.index, int(self.next_act()), self.failure)
        else:
            self.round.play(self.index, *self.keys.pop(0))

    def pause(self, paused: bool) -> None:
        """Let the chooser rest while the clock stands still."""
        self.is_paused = paused
        if paused:
            self.chooser.pause()

    def close(self) -> None:
        """End any process that it thinks with."""
        self.thinking = None
        self.chooser.close()


def leads_to(game: Game, keys: Keys, place: Place) -> bool:
    """Would some keys lock the block in a place?"""
    trial = copy_game(game)
    for time, action in keys:
        play(trial, time, action)
        if trial.locked > game.locked:
            lock = trial.locks[game.locked]
            return (lock.cells, lock.spin) == (place.cells, place.spin)
    return False


def play_until(round: Round, bots: Sequence[Bot], time: int) -> None:
    """Let a round go on to a time, with each bot's keys in their place among the falls."""
    for bot in bots:
        if bot.is_waiting and not bot.is_paused:
            bot.think()
    while not round.verdict:
        for bot in bots:
            bot.look()
        due, index = round.next_due()
        actor = min(bots, key=lambda bot: (bot.next_act(), bot.index), default=None)
        if actor and (actor.next_act(), actor.index) < (due, index):
            due = actor.next_act()
        else:
            actor = None
        if due > min(time, round.end_time()):
            break
        if actor:
            actor.act()
        else:
            round.play(index, int(due))
    round.pass_time(time)
