"""What the rest of a game says for a placement that looks bad.

The bots look only a few pieces ahead, and a good player may have had more in mind. So what came
next may excuse a placement. It is never held against one: the player could not see it.
"""

from collections.abc import Iterator

from tetris import FULL_SPIN, WON, Game, Lock
from tetris_bots.position import Place

from .reasons import foresee
from .weighing import Scene, Verdict

LAST_PIECES = 4
BAG = 7
SLOT_WAIT = 2 * BAG  # So many pieces may come before the T for a slot.


def locks_after(end: Game, scene: Scene, pieces: int) -> list[Lock]:
    """List some of the locks that followed that of a scene's own piece."""
    first = scene.game.locked + 1
    return end.locks[first : first + pieces]


def is_near_finish(end: Game, scene: Scene) -> bool:
    """Was the goal so near that the piece could go anywhere that was out of the way?"""
    return end.state == WON and scene.game.locked + LAST_PIECES >= end.locked


def is_t_spin(lock: Lock) -> bool:
    """Is this the kind of T-spin that players build for?"""
    return lock.spin == FULL_SPIN and lock.rows > 0


def sets_up_spin(end: Game, scene: Scene, yours: Place) -> bool:
    """Was a place the roof of a slot that a T then spun into?"""
    return any(is_t_spin(lock) for lock in locks_under(end, scene, yours, SLOT_WAIT))


def is_planned(end: Game, scene: Scene, yours: Place) -> bool:
    """Did a piece that was in sight go under an overhang, or the very next clear its row?"""
    in_sight = len(scene.position.queue)
    following = locks_after(end, scene, in_sight)
    if following and following[0].rows:
        our_rows = {row for row, _ in yours.cells}
        if any(row in our_rows for row, _ in following[0].cells):
            return True
    return scene.skills.tucks and any(locks_under(end, scene, yours, in_sight))


def locks_under(end: Game, scene: Scene, yours: Place, pieces: int) -> Iterator[Lock]:
    """Give those of the next locks that may have gone into the cells that a place covered.

    Clears take those cells down, and garbage takes them up. Every height between counts.
    """
    outcome = foresee(scene.game, yours)
    cleared = outcome.rows
    risen = min(end.garbage - scene.game.garbage, pieces)
    for lock in locks_after(end, scene, pieces):
        shifts = range(-cleared, risen + 1)
        cells = {(row + shift, column) for row, column in lock.cells for shift in shifts}
        if cells.intersection(outcome.covered):
            yield lock
        cleared += lock.rows


def paid_off(end: Game, scene: Scene, verdict: Verdict) -> bool:
    """Did what looks like bad style lead to a T-spin or four rows, or only put a clear off?"""
    if verdict.reason.is_grave:
        return False
    locks = locks_after(end, scene, BAG)
    offered = foresee(scene.game, verdict.better).rows
    if offered >= 2 and sum(lock.rows for lock in locks) >= offered:
        return True
    return any(lock.rows >= 4 or is_t_spin(lock) for lock in locks)
