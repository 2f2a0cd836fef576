"""A task, and a player's attempt at it.

task    a position, the pieces to come, and a goal
goal    how much of something the locks must do          4 rows sent
shape   a picture of where each piece may go             ("LTTTZZSSOO", "LLTIIIISOO")
answer  the locks of one way to the goal
"""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from itertools import dropwhile
from typing import NamedTuple, Optional

from tetris import (
    EMPTY,
    FULL_SPIN,
    MODERN,
    RUNNING,
    Game,
    Lock,
    Setup,
    copy_game,
    draw_from_bag,
    init_game,
    play,
    spawn_block,
)
from tetris_bots.attack import rows_sent
from tetris_bots.position import Steps
from tetris_bots.routes import TUCKS, explore

WIDTH, HEIGHT = MODERN.size
PIECES = "".join(MODERN.shapes)
ANY_PIECE = "*"  # In a shape: a cell for any piece that has no cells of its own left.
BOXES = {"4": "IJLO", "3": "JLO"}  # And cells that some pieces fill between them, in any way.

Rows = tuple[str, ...]  # They rest on the floor, and the top one comes first.
Locks = tuple[Lock, ...]
Measure = Callable[[Sequence[Lock]], int]


def count_sent(locks: Sequence[Lock]) -> int:
    """Count the rows that some locks would send in a match."""
    return sum(rows_sent(lock) for lock in locks if lock.rows)


def count_spun(locks: Sequence[Lock]) -> int:
    """Count the rows that full T-spins cleared."""
    return sum(lock.rows for lock in locks if lock.spin == FULL_SPIN)


def count_all_clears(locks: Sequence[Lock]) -> int:
    """Count the locks that left the well empty."""
    return sum(lock.all_clear for lock in locks)


def count_combo(locks: Sequence[Lock]) -> int:
    """Count the clears in a row with which some locks end."""
    return locks[-1].combo


def count_dug(locks: Sequence[Lock]) -> int:
    """Count the grey rows that are left, as a debt: at 0, they are all dug out."""
    return -locks[-1].rows_left


class Goal(NamedTuple):
    """What a task asks for. Any way to it passes."""

    measure: Measure
    amount: int
    words: str = ""

    def is_met(self, locks: Sequence[Lock]) -> bool:
        """Have some locks done enough?"""
        return bool(locks) and self.measure(locks) >= self.amount


NO_GOAL = Goal(lambda locks: 0, 1)  # Nothing meets it, so play goes on.


class Task(NamedTuple):
    """A position, the pieces to come, and a goal."""

    rows: Rows
    pieces: str  # All that there are. They do not come round again.
    goal: Goal
    answer: Locks = ()
    shapes: tuple[Rows, ...] = ()  # If there are any, the pieces must keep to one of them.
    mode: str = "marathon"  # Only in a "dig" do locks count the grey rows.
    begins_held: bool = False  # Whether the first piece is in the hold already.
    has_ghosts: bool = False  # Whether the answer shows in the well from the start.
    lesson: str = ""  # With one, the whole answer is shown, and these words.


class Attempt:
    """A game with no gravity, whose pieces run out, and can be taken back."""

    def __init__(self, task: Task) -> None:
        self.task = task
        setup = Setup(MODERN, task.mode, pieces=task.pieces, rows=task.rows, gravity=math.inf)
        self.game = init_game(setup)
        if task.begins_held:
            self.hold_freely()
        self.drop_spare_pieces()
        self.past = [copy_game(self.game)]  # As each piece came, up to the one in play.

    @property
    def locks(self) -> Locks:
        """Give the locks so far."""
        return tuple(self.game.locks)

    @property
    def pieces_left(self) -> int:
        """Count the pieces that are still to be placed."""
        return len(self.task.pieces) - self.game.locked

    @property
    def is_solved(self) -> bool:
        """Is the goal met?"""
        return self.task.goal.is_met(self.game.locks)

    @property
    def is_over(self) -> bool:
        """Is there nothing more to play, for better or worse?"""
        return self.is_solved or not self.pieces_left or self.game.state != RUNNING

    def play(self, action: str) -> None:
        """Do one action."""
        play(self.game, 0, action)
        self.follow_up()

    def follow_up(self) -> None:
        """Keep up with an action that has just been played in the game."""
        self.drop_spare_pieces()
        if self.game.new_locks:
            self.past.append(copy_game(self.game))

    def drop_spare_pieces(self) -> None:
        """The engine deals for ever, so take away what it has dealt after the last piece."""
        game = self.game
        if self.pieces_left == 1:
            if game.held:
                spawn_block(game, game.held)
            game.held = ""
            game.may_hold = False
        in_hand = 2 if game.held else 1
        del game.queue[max(0, self.pieces_left - in_hand) :]

    def go_back_to(self, locked: int, piece: str = "") -> None:
        """Take back all but the first few locks, and any hold since, unless it brings a piece."""
        del self.past[locked + 1 :]
        self.game = copy_game(self.past[locked])
        if piece and piece != self.game.piece:
            self.hold_freely()

    def hold_freely(self) -> None:
        """Hold, and let the player swap back. The choice is between the same two pieces."""
        play(self.game, 0, "hold")
        self.game.may_hold = True
        self.drop_spare_pieces()


def find_actions(game: Game, lock: Lock, reach: Sequence[str] = TUCKS) -> Optional[list[str]]:
    """Search the engine for the fewest actions that make a lock, with a hold if it takes one."""
    wanted = lock.piece, lock.cells, lock.spin
    for place, events in explore(game, start=0, gap=0, hold=lock.piece != game.piece, reach=reach):
        if (place.piece, place.cells, place.spin) == wanted:
            return [*(action for _, action in events), "drop"]
    return None


def answer_works(task: Task) -> Steps[bool]:
    """Do real keys reach the goal by a task's answer, with no need to stop a piece in the air?"""
    attempt = Attempt(task)
    for lock in task.answer:
        actions = find_actions(attempt.game, lock)
        if actions is None:
            return False
        for action in actions:
            attempt.play(action)
        yield
    return attempt.is_solved


def stack_of(rows: Iterable[str]) -> Rows:
    """Give some rows without the empty ones on top."""
    return tuple(dropwhile(lambda line: not line.strip(EMPTY), rows))


def deal_bags(number: int, chance: random.Random) -> str:
    """Deal some pieces as the game does, from one shuffled bag after another."""
    bag: list[str] = []
    return "".join(draw_from_bag(bag, PIECES, chance) for _ in range(number))
