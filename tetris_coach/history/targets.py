"""Chooses what a player should drill."""

from collections import Counter

from tetris import Rules, Setup, init_game
from tetris_bots.levels import Level
from tetris_bots.solo import play_alone

from ..judging.finesse import footprint
from ..judging.pieces import Target, list_pieces
from .shelf import recent_games

TIDY_BOT = Level(pace=100, gap=10)  # With no hold, no tucks, and no look at the coming pieces.
SAMPLE_PIECES = 100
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
    for replay in recent_games(rules):
        for piece in list_pieces(replay):
            if piece.wasted:
                wasted[piece.target] += piece.wasted
    return wasted


def common_targets(rules: Rules) -> Counter[Target]:
    """Count where a tidy bot puts its pieces, which is where a tidy player does too."""
    game = init_game(Setup(rules))
    for _ in play_alone(game, TIDY_BOT):
        if game.locked >= SAMPLE_PIECES:
            break
    return Counter(Target(lock.piece, footprint(lock.cells)) for lock in game.locks)
