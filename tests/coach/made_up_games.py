"""Games to review: tidy ones by several bots, with blunders planted in them, and sloppy ones."""

import random
import re
from datetime import date, timedelta
from pathlib import Path

from tetris import (
    EMPTY,
    FINISHED,
    FULL_SPIN,
    MODERN,
    RUBBLE,
    RUNNING,
    Setup,
    block_cells,
    copy_game,
    drop_distance,
    format_event,
    format_setup,
    game_path,
    init_game,
    play,
    stamp,
)
from tetris_bots import lesson_bot as lesson
from tetris_bots.attack import rows_sent
from tetris_bots.levels import LEVELS
from tetris_bots.position import Place, finish
from tetris_bots.routes import DROPS, find_route, find_routes
from tetris_bots.solo import play_alone
from tetris_coach.judging.placements import walk
from tetris_coach.judging.replay import Replay

KEY_GAP = 20
NO_ROWS_WAIT = b"# 0 waiting 0\n"  # This comment makes a replay a side of a match.


def write_replay(setup, events):
    return (format_setup(setup) + "".join(format_event(*event) for event in events)).encode()


def play_piece(game, player, mode=""):
    """Let the lesson's bot, or one of the levels, place one piece, and give its events."""
    if player == "lesson":
        return press(game, lesson.plan(game, lesson.rate))
    events, locked = [], game.locked
    for event in play_alone(game, LEVELS[player], mode):
        events.append(event)
        if game.locked > locked:
            break
    return events


def press(game, actions):
    events = []
    for action in actions:
        events.append((game.time + KEY_GAP, action))
        play(game, *events[-1])
    return events


def cells_under(trial):
    """Count the open cells that a drop would cover. This is not the coach's own count."""
    fall = drop_distance(trial)
    cells = [(row + fall, column) for row, column in block_cells(trial)]
    count = 0
    for row, column in cells:
        row += 1
        while (
            row < trial.height and trial.board[row][column] == EMPTY and (row, column) not in cells
        ):
            count += 1
            row += 1
    return count


def choose_blunder(game, chance, least):
    """Choose by chance a drop that covers so many cells, if another drop covers none."""
    drops = [(cells_under(trial), actions, trial) for actions, trial in lesson.reachable(game)]
    blunders = []
    for covered, actions, trial in drops:
        outcome = lesson.foresee(trial)
        if covered >= least and outcome and not outcome.cleared:
            blunders.append([*actions, "drop"])
    has_choice = any(covered == 0 for covered, _, _ in drops)
    return chance.choice(blunders) if blunders and has_choice else None


def tidy_game(setup, player="lesson", pieces=100, blunders=0, least=2):
    """Give a replay, and the numbers of the pieces at which a blunder was planted."""
    game, chance = init_game(setup), random.Random(setup.seed)
    gap = 8 if setup.mode == "dig" else 20  # A dig is soon over.
    events, planted = [], []
    due = chance.randint(gap // 4, gap)
    while game.state == RUNNING and game.locked < pieces:
        is_due = len(planted) < blunders and game.locked >= due
        actions = choose_blunder(game, chance, least) if is_due else None
        if actions and is_worth_judging(game):
            events += press(game, actions)
            planted.append(game.locked)
            due = game.locked + chance.randint(gap // 2, gap)
        else:
            events += play_piece(game, player)
    return write_replay(setup, events), planted


def bot_game(setup, player="bot7", pieces=100, mode=""):
    """Give the replay of a bot's own game. With the mode "versus", it is a side of a match."""
    game, events = init_game(setup), []
    for event in play_alone(game, LEVELS[player], mode):
        events.append(event)
        if game.locked >= pieces:
            break
    return write_replay(setup, events) + (NO_ROWS_WAIT if mode == "versus" else b"")


def put(game, place):
    """Play the keys that lock the piece in some place, and give their events."""
    route = finish(find_route(game, [place], game.time + KEY_GAP, KEY_GAP))
    return press(game, [action for _, action in route.keys] + ["drop"])


def spoil(replay, choose, chance, pieces_after=6):
    """Give a game for each piece that `choose` finds a worse place for, and that piece's number.

    The game is the same up to there, and then a bot makes the best of it.
    """
    source = Replay(replay, "a bot's game")
    for placement in walk(source):
        game = copy_game(placement.start)
        routes = find_routes(game, game.time + KEY_GAP, KEY_GAP, placement.has_held, DROPS)
        drops = [route.place for route in routes if route.place.hold == placement.has_held]
        if worse := choose(placement, drops):
            events = [event for event in source.events() if event[0] <= game.time]
            events += put(game, chance.choice(worse))
            while game.state == RUNNING and game.locked < placement.number + pieces_after:
                events += play_piece(game, "bot6", "versus" if source.is_match else "")
            notes = NO_ROWS_WAIT if source.is_match else b""
            yield write_replay(source.setup, events) + notes, placement.number


def lost_attacks(placement, drops):
    """Of a piece that sent four rows or more, list the drops that clear and cover nothing."""
    if rows_sent(placement.lock) < 4:
        return []
    game = placement.start
    return [drop for drop in drops if is_quiet(game, drop) and not covers(game, drop)]


def buried_holes(placement, drops):
    """Of a piece that kept off the top grey row's hole, list the drops that lie over that hole."""
    game = placement.start
    grey = [line for line in game.board.values() if RUBBLE in line]
    column = grey[0].index(EMPTY)

    def cells_over(place):
        return sum(cell[1] == column for cell in place.cells)

    if len(grey) < 3 or (cells_over(placement.place) and not placement.lock.rows):
        return []
    top = game.height - len(grey)
    over = [drop for drop in drops if cells_over(drop) and (top, column) not in drop.cells]
    return [drop for drop in over if is_quiet(game, drop)]


def is_quiet(game, place):
    """Does a place complete no row?"""
    board = game.board.copy()
    stamp(board, place.cells, place.piece)
    return all(EMPTY in line for line in board.values())


def covers(game, place):
    """Has a place an empty cell right under it?"""
    under = {(row + 1, column) for row, column in place.cells} - set(place.cells)
    return any(row < game.height and game.board[row][column] == EMPTY for row, column in under)


def is_worth_judging(game):
    """Is a race still far enough from its end for a covered cell to matter?"""
    return game.setup.mode != "sprint" or game.lines < 34


def typed(text, version=2):
    """Make a replay from its lines, with semicolons between them."""
    return (f"tetris-replay {version}\n" + text.replace("; ", "\n") + "\n").encode()


def drawn(picture, pieces, mode="ultra", mirror=False, spin=FULL_SPIN):
    """Play a picture, in which X is there at the start, and 1 to 9 and a to z go in that order."""
    if mirror:
        picture = [line[::-1] for line in picture]
        pieces = pieces.translate(str.maketrans("JLSZ", "LJZS"))
    rows = tuple(re.sub("[^X]", EMPTY, line) for line in picture if RUBBLE in line)
    game = init_game(Setup(MODERN, mode, pieces=pieces, rows=rows, gravity=60_000))
    marks = {}
    for row, line in enumerate(picture, start=game.height - len(picture)):
        for column, mark in enumerate(line):
            marks.setdefault(mark, []).append((row, column))
    events = []
    for mark in sorted(marks.keys() - {EMPTY, RUBBLE}):
        events += put(game, Place(game.piece, tuple(marks[mark]), spin))
    return write_replay(game.setup, events)


def sloppy_sprint(seed=1, key_gap=120, slow_piece=0, blunders=()):
    """Stack as the lesson's bot does, but tap to each column, and only ever turn one way."""
    setup = Setup(MODERN, "sprint", seed=seed)
    game, events, chance = init_game(setup), [], random.Random(seed)
    while game.state == RUNNING:
        time = game.time + chance.randint(key_gap, 4 * key_gap)
        if game.locked + 1 == slow_piece:
            time += 3000
        blunder = choose_blunder(game, chance, 2) if game.locked + 1 in blunders else None
        for action in blunder or lesson.plan(game, lesson.rate):
            for key in ["rotate"] * 3 if action == "rotate-back" else [action]:
                time += key_gap
                events.append((time, key))
                play(game, time, key)
    return write_replay(setup, events)


def keep_games(replays, folder=FINISHED, first_day=date(2026, 1, 1)):
    """Put replays among the player's kept games, ten to a day, and give their paths."""
    paths = []
    for index, replay in enumerate(replays):
        day = first_day + timedelta(days=index // 10)
        path = Path(game_path(folder, f"{day}-12000{index % 10}-{index:06x}.txt"))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(replay)
        paths.append(path)
    return paths
