"""The moment at which a piece is judged: what the player saw, knew and was playing for."""

from typing import NamedTuple

from tetris import RACES, Game
from tetris_bots.choosing.weights import SCORING, STEADY, Weights, weights_for
from tetris_bots.position import Position

from ..replay import Replay

ROWS_SENT, POINTS, PIECES = "rows sent", "points", "pieces"  # The coins in which a mode pays.

# The bots' weights for points know nothing of combos and all clears, which pay much as they do in
# a match. So a part of each clear's pay is moved to the rows that it would send.
BONUS_POINTS = SCORING._replace(
    sent=100,
    clear=(0, 0, -50, 0, 700),
    spin=(0, 100, 600, 900),
    wasted_t=200,
    back_to_back=400,
    combo=60,
)
PLAIN_POINTS = STEADY._replace(clear=(0, 100, 200, 300, 700))
CHEAPEST_HOLE = 400  # A match's weights think so little of a hole that all else would seem grave.


class Skills(NamedTuple):
    """What a player has been seen to do in a game. No better place asks for more."""

    holds: bool = False
    tucks: bool = False
    spins: bool = False  # To build a slot shows it too.


class Scene(NamedTuple):
    """A moment at which a piece has just come, and what it is judged by."""

    game: Game
    position: Position  # The part of the game that the player could see. The bots get no more.
    skills: Skills
    coin: str
    weights: Weights

    @property
    def one_hole(self) -> int:
        """Give the unit in which losses are counted: about what it costs to cover one cell."""
        return max(self.weights.one_hole, CHEAPEST_HOLE)


def coin_of(replay: Replay) -> str:
    """Tell what a game is played for. Rules that give no points leave only the rows to clear."""
    if replay.is_match:
        return ROWS_SENT
    is_race = replay.setup.mode in RACES
    return PIECES if is_race or not any(replay.game.rules.points) else POINTS


def choose_weights(replay: Replay, skills: Skills) -> Weights:
    """Give the weights that fit the game. To a player who makes no T-spins, they are worth none."""
    rules, mode = replay.game.rules, replay.setup.mode
    if replay.is_match:
        weights = weights_for(rules, "versus")
    elif coin_of(replay) == POINTS:
        weights = BONUS_POINTS if rules.bonuses else PLAIN_POINTS
    else:
        weights = weights_for(rules, mode)
    if skills.spins:
        return weights
    return weights._replace(
        double_slot=STEADY.double_slot,
        triple_slot=STEADY.triple_slot,
        side_shaft=0,
        wasted_t=0,
        held_t=0,
    )
