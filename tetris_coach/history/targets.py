"""Chooses what a player should drill."""

from collections import Counter

from tetris import Rules, Setup, clear_lines, init_game, spawn_block, stamp
from tetris_bots.choosing.search import rank
from tetris_bots.choosing.weights import STEADY
from tetris_bots.position import finish, see

from ..judging.finesse import footprint, has_roof
from ..judging.mistakes.weighing import GLANCE
from ..judging.pieces import Target, list_pieces
from .kept_files import recent_games

SAMPLE_PIECES = 100
ENOUGH_PIECES = 1500  # To know a player by. Ten long marathons would keep them waiting.
OWN_SHARE = 0.75  # Of the targets, for a player who has faults.


def weigh_targets(rules: Rules) -> dict[Target, float]:
    """Give each target its chance of being drawn: the player's faults, and the commonest places."""
    own, common = own_faults(rules), common_targets(rules)
    own_share = OWN_SHARE if own else 0
    chances: dict[Target, float] = {}
    for counts, share in (own, own_share), (common, 1 - own_share):
        total = sum(counts.values())
        for target, count in counts.items():
            chances[target] = chances.get(target, 0) + share * count / total
    return chances


def own_faults(rules: Rules) -> Counter[Target]:
    """Count the presses that recent games wasted on each placement."""
    wasted: Counter[Target] = Counter()
    pieces = 0
    for replay in recent_games(rules):
        for piece in list_pieces(replay):
            if piece.wasted:
                wasted[piece.target] += piece.wasted
        pieces += replay.game.locked
        if pieces >= ENOUGH_PIECES:
            break
    return wasted


def knows_half_turn(rules: Rules) -> bool:
    """Did the latest game have one? Then its review asked for them, and so must the drill."""
    latest = next(recent_games(rules), None)
    return latest is not None and latest.has_half_turn


def common_targets(rules: Rules) -> Counter[Target]:
    """Count where a tidy bot puts its pieces, which is where a tidy player does too."""
    game = init_game(Setup(rules))
    counts: Counter[Target] = Counter()
    for _ in range(SAMPLE_PIECES):
        ranked = finish(rank(see(game), STEADY, GLANCE._replace(hold=False)))
        cells = next(place.cells for place, _ in ranked if not has_roof(game, place.cells))
        counts[Target(game.piece, footprint(cells))] += 1
        stamp(game.board, cells, game.piece)
        clear_lines(game)
        if not spawn_block(game):
            break
    return counts
