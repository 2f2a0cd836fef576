"""Puzzles. A bot plays a short game for some aim, and its last few pieces become the task."""

import random
from collections.abc import Callable
from typing import NamedTuple

from tetris import EMPTY, MODERN, Setup, clear_lines, counted, init_game, stamp
from tetris_bots.choosing.weights import ATTACK, Weights
from tetris_bots.position import Steps

from .search import EVERYWHERE, GRID, MOVERS, Plan, Style, begin_plan, search
from .tasks import (
    ANY_PIECE,
    HEIGHT,
    WIDTH,
    Goal,
    Locks,
    Measure,
    Rows,
    Task,
    answer_works,
    count_all_clears,
    count_combo,
    count_dug,
    count_sent,
    count_spun,
    deal_bags,
    stack_of,
)

NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}
LONGEST = max(NUMBERS)
PIECES_FOR_THE_AIM = 12  # A bot that needs more than these has lost its way.
LESSON = "No drop gets under that roof. Bring the T down on its side, and then turn it in."

DROPPING_GREEDILY = Style(beam=1, choice=1, tucks=False)
SPINNING_GREEDILY = Style(beam=1)
STACKING = Style(beam=1, tucks=False, blur=100)
# A bot that hardly minds an overhang leaves positions in which the tidy move is the wrong one.
DARING = Weights(hole=30, roof=30, cover=30, split=300, step=10, cliff=0, clear=(0,))
HEEDLESS = DARING._replace(hole=0, roof=0, cover=60, split=100, step=0)


class BotGame(NamedTuple):
    """How the bot plays, to come by a puzzle."""

    aim: Goal
    style: Style
    grey_rows: int = 0  # It begins on these,
    stacked: int = 0  # and stacks so many pieces before it goes for its aim,
    shaft: int = 0  # with so many columns left open.
    ceiling: int = 0  # The rows within which it must stay, if any.


def spinning(length: int, chance: random.Random) -> BotGame:
    """Play as in a match, until the first T-spin that clears two rows or three."""
    style = Style(2, ATTACK, choice=4, blur=100)
    return BotGame(Goal(count_spun, 2), style, chance.randrange(3), stacked=chance.randint(2, 6))


def clearing_all(length: int, chance: random.Random) -> BotGame:
    """Fill two rows or four, and nothing above them."""
    style = Style(6, DARING, choice=7, blur=200)
    if length == 1:  # Its last piece must spin in, under an overhang that a careful bot avoids.
        style = Style(10, DARING._replace(hole=0, roof=0, cover=0), choice=7, blur=100)
    ceiling = chance.choice([2, 2, 4]) if length <= 2 else 4  # Two rows are filled far sooner.
    return BotGame(Goal(count_all_clears, 1), style, ceiling=ceiling)


def chaining(length: int, chance: random.Random) -> BotGame:
    """Stack beside a wide shaft, and then clear a row with every piece."""
    style = Style(4, DARING, choice=4, blur=300)
    shaft = chance.randint(2, 4)
    return BotGame(Goal(count_combo, length), style, stacked=2 * length + 3, shaft=shaft)


def digging(length: int, chance: random.Random) -> BotGame:
    """Dig some grey rows out, with no care for the stack that is left on them meanwhile."""
    style = Style(12 if length <= 3 else 4, HEEDLESS, choice=7, blur=300)
    return BotGame(Goal(count_dug, 0), style, grey_rows=2 + length // 3, stacked=length // 4)


class Kind(NamedTuple):
    """A kind of puzzle. Its goal is to do as much as the bot's last pieces did."""

    title: str
    about: str
    words: str
    measure: Measure
    bot_game: Callable[[int, random.Random], BotGame]
    mode: str = "marathon"


KINDS = {
    "t-spin": Kind(
        "T-spin", "Turn a T into a slot. That sends two rows for each row that it clears.",
        "Send {rows} with {pieces}", count_sent, spinning,
    ),
    "all-clear": Kind(
        "All clear", "Leave nothing at all in the well.",
        "Empty the well with {pieces}", count_all_clears, clearing_all,
    ),
    "combo": Kind(
        "Combo", "Keep a run of clears going, piece after piece.",
        "Clear a row with {each}", count_combo, chaining,
    ),
    "dig": Kind(
        "Dig", "Get down to the holes, and cover none that you will need.",
        "Dig out the grey rows with {pieces}", count_dug, digging, mode="dig",
    ),
}  # fmt: skip


def make_lesson() -> Steps[Task]:
    """Make a beginner's first T-spin, with nothing in the well but its slot."""
    rows = ("XXXX......", "XXX...XXXX", "XXXX.XXXXX")
    [plan] = yield from search(begin_plan(rows, "T"), Goal(count_spun, 2), SPINNING_GREEDILY)
    return cut_out(KINDS["t-spin"], rows, plan.locks, 1)._replace(lesson=LESSON)


def make_puzzle(kind: Kind, length: int, seed: int) -> Steps[Task]:
    """Let the bot play until a game ends in a good puzzle. A seed always gives the same one."""
    chance = random.Random(f"{kind.title} {length} {seed}")
    while True:
        bot_game = kind.bot_game(length, chance)
        dig = init_game(Setup(MODERN, "dig", seed=chance.getrandbits(32)))
        rows = stack_of(dig.board.values())[: bot_game.grey_rows]
        plans = yield from play_out(bot_game, rows, length, chance)
        tasks = [cut_out(kind, rows, plan.locks, length) for plan in plans]
        for task in {(task.rows, task.pieces): task for task in tasks}.values():
            task = call_for_hold(task, chance)
            if len(task.pieces) == length and (yield from is_good(task)):
                return task


def play_out(game: BotGame, rows: Rows, length: int, chance: random.Random) -> Steps[list[Plan]]:
    """Play a bot's game, and give the ways that it finds to its aim."""
    pieces = deal_bags(game.stacked + PIECES_FOR_THE_AIM, chance)
    plans = [begin_plan(rows, pieces, (ANY_PIECE * WIDTH,) * game.ceiling)]
    if game.stacked:
        left = chance.randint(0, WIDTH - game.shaft)
        beside_shaft = (ANY_PIECE * left + EMPTY * game.shaft).ljust(WIDTH, ANY_PIECE)
        start = begin_plan(rows, pieces, (beside_shaft,) * HEIGHT)
        stacks = yield from search(start, Goal(len, game.stacked), STACKING, chance.random())
        plans = [stack._replace(room=EVERYWHERE) for stack in stacks]
    if not plans:
        return []
    # A single piece that could simply be dropped would be no puzzle.
    style = game.style._replace(ends_in_tuck=length == 1)
    return (yield from search(plans[0], game.aim, style, chance.random()))


def cut_out(kind: Kind, rows: Rows, locks: Locks, length: int) -> Task:
    """Make a task of the last few locks of a game that began on some rows."""
    game = init_game(Setup(MODERN, rows=rows))
    for lock in locks[:-length]:
        stamp(game.board, lock.cells, lock.piece)
        clear_lines(game)
    rows = stack_of(game.board.values())
    pieces = "".join(lock.piece for lock in locks[-length:])
    plan = begin_plan(rows, pieces)  # Afresh, since a task inherits no combo and no back-to-back.
    for lock in locks[-length:]:
        plan = plan.after(lock.piece, GRID.pack(lock.cells), lock.spin)
    amount = kind.measure(plan.locks)
    goal = Goal(kind.measure, amount, word_goal(kind, amount, length))
    return Task(rows, pieces, goal, plan.locks, mode=kind.mode)


def word_goal(kind: Kind, amount: int, length: int) -> str:
    """Write a goal in one line, such as "Send 4 rows with these three pieces"."""
    pieces = each = "this piece"
    if length > 1:
        pieces = f"these {NUMBERS[length]} pieces"
        each = f"each of {pieces}"
    return kind.words.format(rows=counted(amount, "row"), pieces=pieces, each=each)


def call_for_hold(task: Task, chance: random.Random) -> Task:
    """In half of the longer puzzles, let two pieces come the wrong way round."""
    if len(task.pieces) < 3 or chance.random() < 0.5:
        return task
    pieces = list(task.pieces)
    index = chance.randrange(len(pieces) - 1)
    pieces.insert(index, pieces.pop(index + 1))
    return task._replace(pieces="".join(pieces))


def is_good(task: Task) -> Steps[bool]:
    """Do the pieces matter, does the greedy way fail, and can real keys play the answer?"""
    idle = sum(works_without(task, index) for index in range(len(task.answer)))
    if idle > len(task.answer) // 4:
        return False
    # The greedy way takes the most that each piece offers, with no thought for the next.
    start = begin_plan(task.rows, task.pieces)
    if (yield from search(start, task.goal, DROPPING_GREEDILY)):
        return False
    if len(task.pieces) > 1 and (yield from search(start, task.goal, SPINNING_GREEDILY)):
        return False
    return (yield from answer_works(task))


def works_without(task: Task, index: int) -> bool:
    """Would a task's answer do with one of its locks left out?"""
    plan = begin_plan(task.rows, task.pieces)
    for lock in task.answer[:index] + task.answer[index + 1 :]:
        cells = GRID.pack(lock.cells)
        if (cells, lock.spin) not in MOVERS[lock.piece].land(plan.well):
            return False
        plan = plan.after(lock.piece, cells, lock.spin)
    return task.goal.is_met(plan.locks)
