"""Games to review: tidy ones by several bots, with blunders planted in them, and sloppy ones."""

import random
from datetime import date, timedelta
from pathlib import Path

from bot_contest import player as lesson
from tetris import (
    EMPTY,
    FINISHED,
    MODERN,
    RUNNING,
    Setup,
    block_cells,
    drop_distance,
    format_event,
    format_setup,
    game_path,
    init_game,
    play,
)
from tetris_bots.levels import LEVELS
from tetris_bots.solo import play_alone

KEY_GAP = 20


def write_replay(setup, events):
    return (format_setup(setup) + "".join(format_event(*event) for event in events)).encode()


def play_piece(game, player):
    """Let the lesson's bot, or one of the levels, place one piece, and give its events."""
    if player == "lesson":
        return press(game, lesson.plan(game, lesson.rate))
    events, locked = [], game.locked
    for event in play_alone(game, LEVELS[player]):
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


def is_worth_judging(game):
    """Is a race still far enough from its end for a covered cell to matter?"""
    return game.setup.mode != "sprint" or game.lines < 34


def typed(text, version=2):
    """Make a replay from its lines, with semicolons between them."""
    return (f"tetris-replay {version}\n" + text.replace("; ", "\n") + "\n").encode()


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
