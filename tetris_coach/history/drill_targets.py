"""Chooses what a player should drill."""

from collections import Counter

from tetris import Problems, Rules, Setup, clear_lines, init_game, spawn_block, stamp
from tetris_bots.choosing.search import Effort, rank
from tetris_bots.choosing.weights import STEADY
from tetris_bots.position import Steps, see

from ..judging.finesse import footprint, has_roof
from ..judging.pieces import Piece, Target, list_pieces
from .kept_files import recent_games, replay_of

SAMPLE_PIECES = 100
AT_A_GLANCE = Effort(beam=1, previews=0, hold=False)
ENOUGH_PIECES = 1500  # To know a player by. Ten long marathons would keep them waiting.
OWN_SHARE = 0.75  # Of the targets, for a player who has faults.


def weigh_targets(rules: Rules, problems: Problems) -> Steps[dict[Target, float]]:
    """Give each target its chance of being drawn: the player's faults, and the commonest places."""
    own = yield from own_faults(rules, problems)
    common = yield from common_targets(rules)
    own_share = OWN_SHARE if own else 0
    chances: dict[Target, float] = {}
    for counts, share in (own, own_share), (common, 1 - own_share):
        total = sum(counts.values())
        for target, count in counts.items():
            chances[target] = chances.get(target, 0) + share * count / total
    return chances


def own_faults(rules: Rules, problems: Problems) -> Steps[Counter[Target]]:
    """Count the presses that recent games wasted on each placement."""
    pieces: list[Piece] = []
    for file in recent_games(rules, problems):
        with problems.noting():
            pieces += yield from list_pieces(replay_of(file))
        if len(pieces) >= ENOUGH_PIECES:
            break
    wasted: Counter[Target] = Counter()
    for piece in pieces:
        wasted[piece.target] += piece.wasted
    return +wasted  # The + drops those that wasted none.


def knows_half_turn(rules: Rules, problems: Problems) -> bool:
    """Did the latest game have one? Then its review asked for them, and so must the drill."""
    for file in recent_games(rules, problems):
        with problems.noting():
            return replay_of(file).has_half_turn
    return False


def common_targets(rules: Rules) -> Steps[Counter[Target]]:
    """Count where a tidy bot puts its pieces, which is where a tidy player does too."""
    game = init_game(Setup(rules))
    counts: Counter[Target] = Counter()
    for _ in range(SAMPLE_PIECES):
        ranked = yield from rank(see(game), STEADY, AT_A_GLANCE)
        cells = next(place.cells for place, _ in ranked if not has_roof(game, place.cells))
        counts[Target(game.piece, footprint(cells))] += 1
        stamp(game.board, cells, game.piece)
        clear_lines(game)
        if not spawn_block(game):
            break
    return counts
