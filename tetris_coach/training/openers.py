"""Openers: shapes to build from the first bags, and bags that can build them.

The shapes are those of Ivan(28283)'s Comprehensive Opener Database. A picture shows every piece
at once, as if no row were ever cleared, so a piece that follows a clear may be drawn in two parts.
"""

import random
import re
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from tetris import EMPTY, RUBBLE, BadInput, Lock
from tetris_bots.position import Steps

from .search import THOROUGH, Style, begin_plan, search
from .tasks import PIECES, Goal, Locks, Rows, Task, answer_works, count_all_clears, count_spun

MIRRORED = str.maketrans("JLSZ", "LJZS")
FIRST_BAG = Goal(len, 6)  # Its seventh piece can wait in the hold.
MOST_DEALS = 100  # For a shape from a fumen, which no bag may be able to build.
MOST_PIECES = 21  # Of a shape from a fumen.
IN_ANY_ORDER = Style(beam=100, choice=MOST_PIECES)


class Opener(NamedTuple):
    """Some shapes that go by one name, and what they are built for."""

    title: str
    about: str
    goal: Goal
    pieces: int  # How many are dealt.
    shapes: tuple[Rows, ...]  # The first is the one that is taught, and the others pass too.
    rows: Rows = ()  # That are there from the start.
    bags: tuple[str, ...] = (PIECES, PIECES, PIECES)
    last_resort: Locks = ()  # If no bag will do, the pieces come in the order of these.


def read_sheet(sheet: str) -> tuple[Rows, ...]:
    """Read pictures that stand side by side. tasks.py tells what *, 3 and 4 stand for."""
    return tuple(zip(*(line.split() for line in sheet.strip().splitlines())))


DOUBLE = Goal(count_spun, 2, "A T-spin double")
SINGLE_THEN_TRIPLE = Goal(count_spun, 1 + 3, "A T-spin single, and then a triple")
DOUBLE_THEN_TRIPLE = Goal(count_spun, 2 + 3, "A T-spin double, and then a triple")
ALL_CLEAR = Goal(count_all_clears, 1, "Empty the well")

OPENERS = {
    "tki": Opener(
        "TKI", "A T-spin double from the first bag, given an early I. Devised by the player TKI.",
        DOUBLE, 7, read_sheet("""
            ..........  ..........  .........J
            ...JJJ....  .......J..  .........J
            L..ZZJS...  L..ZZ.SJJJ  L..ZZ.S.JJ
            LTTTZZSSOO  LTTTZZSSOO  LTTTZZSSOO
            LLTIIIISOO  LLTIIIISOO  LLTIIIISOO
        """),
    ),
    "mko": Opener(
        "MKO", "A low, even stack with a slot in the middle. Hold the T, and roof the slot over.",
        DOUBLE, 9, read_sheet("""
            **********
            **********
            S*****Z**I
            SS***ZZ**I
            JSTTTZLOOI
            JJJTLLLOOI
        """),
    ),
    "albatross": Opener(
        "Albatross", "A T-spin double in the air, given an early O. It can lead on to a triple.",
        DOUBLE, 7, read_sheet("""
            ...ZZ....I
            STTTZZJJJI
            SSTOOLLLJI
            .S.OOL...I
        """),
    ),
    "all-clear": Opener(
        "All-clear opener", "Also called PCO. Ten pieces empty the well, which sends ten rows.",
        ALL_CLEAR, 11, read_sheet("""
            LLLI****SS  4444****SS  333*****SS
            LOOI***SST  4444***SST  333****SST
            JOOI**ZZTT  4444**ZZTT  333***ZZTT
            JJJI***ZZT  4444***ZZT  333****ZZT
        """),
    ),
    "hachispin": Opener(
        "Hachispin", "A T-spin single, and a triple from the second bag. Named after its inventor.",
        SINGLE_THEN_TRIPLE, 14, read_sheet("""
            JJ.....I..  JJ.......L
            J....SSIOO  J....SSLLL
            JTZZSSZIOO  JTZZSSZOOI
            ITTZZZZILL  ITTZZZZOOI
            ITJJJZTTTL  ITJJJZTTTI
            ILLLJOOTSS  ILLLJOOTSS
            IL...OOSSL  IL...OOSSI
        """),
    ),
    "dt-cannon": Opener(
        "DT cannon", "A T-spin double and then a triple, from one slot. First set out by TKI.",
        DOUBLE_THEN_TRIPLE, 16, read_sheet("""
            ..........  ..........  .....S....
            ..LLS..Z..  ..LL....SS  ..LL.SS...
            ...LSSZZ.I  ...LZZ.SSI  ...LZZS..I
            JJTLTSZOOI  JJTLTZZOOI  JJTLTZZOOI
            JTTTTTIOOI  JTTTTTIOOI  JTTTTTIOOI
            JTTTSSIZZI  JTTTSSIZZI  JTTTSSIZZI
            OOTSSLIJZZ  OOTSSLIJZZ  OOTSSLIJZZ
            OOTLLLIJJJ  OOTLLLIJJJ  OOTLLLIJJJ
        """),
    ),
}  # fmt: skip


def mirror(rows: Rows) -> Rows:
    """Flip a picture from left to right, which turns a J into an L, and an S into a Z."""
    return tuple(line[::-1].translate(MIRRORED) for line in rows)


def deal_opener(opener: Opener, seed: int) -> Steps[Task]:
    """Shuffle bags until they can build an opener, one way round or the other."""
    chance = random.Random(f"{opener.title} {seed}")
    sides = [opener.shapes]
    if mirror(opener.rows) == opener.rows:
        sides.append(tuple(mirror(shape) for shape in opener.shapes))
    task = Task(opener.rows, "", opener.goal, shapes=sum(sides, ()))
    for _ in range(MOST_DEALS) if opener.last_resort else count():
        shuffled = ["".join(chance.sample(bag, len(bag))) for bag in opener.bags]
        task = task._replace(pieces="".join(shuffled)[: opener.pieces])
        answer = yield from find_fair_answer(task, [shapes[0] for shapes in sides])
        task = task._replace(answer=answer)
        if answer and (yield from answer_works(task)):
            return task
    pieces = "".join(lock.piece for lock in opener.last_resort)
    return task._replace(pieces=pieces, answer=opener.last_resort)


def find_fair_answer(task: Task, shapes: Sequence[Rows]) -> Steps[Locks]:
    """Find a way to build the first shape that has one.

    Give none if a shape can be begun but not finished: the player must choose a side before the
    second bag shows, and is not to be blamed for the choice.
    """
    answer: Locks = ()
    for shape in shapes:
        start = begin_plan(task.rows, task.pieces, shape)
        plans = yield from search(start, task.goal, THOROUGH)
        if plans:
            answer = answer or plans[0].locks
        elif len(task.pieces) > len(PIECES) and (yield from search(start, FIRST_BAG, THOROUGH)):
            return ()
    return answer


def count_built(locks: Sequence[Lock]) -> int:
    """Count a hundred for each piece, and one for each row of a T-spin: every piece comes first."""
    return 100 * len(locks) + count_spun(locks)


def read_opener(picture: Rows) -> Steps[Opener]:
    """Make an opener of a picture's coloured pieces. Its grey cells are there from the start."""
    pieces = list_pieces(picture)
    rows = tuple(re.sub(f"[^{RUBBLE}]", EMPTY, line) for line in picture)
    built = Goal(count_built, 100 * len(pieces))
    plans = yield from search(begin_plan(rows, pieces, picture), built, IN_ANY_ORDER)
    if not plans:
        raise BadInput("No order was found in which these pieces can be placed.")
    best = plans[0].locks
    words = "Build the shape, with its T-spin" if count_spun(best) else "Build the shape"
    bags = [
        "".join(piece for piece in PIECES if pieces.count(piece) > earlier)
        for earlier in range(max(map(pieces.count, PIECES)))
    ]
    if len(bags[-1]) == len(PIECES) - 1:  # A real bag has one more, which must wait in the hold.
        bags[-1] = PIECES
    goal = Goal(count_built, count_built(best), words)
    dealt = sum(map(len, bags))
    return Opener("Shared shape", "", goal, dealt, (picture,), rows, tuple(bags), last_resort=best)


def list_pieces(picture: Rows) -> str:
    """List the pieces that a picture's colours add up to."""
    marks = "".join(picture)
    for piece in PIECES:
        if marks.count(piece) % 4:
            raise BadInput(f"The cells of {piece}'s colour do not make whole pieces.")
    pieces = "".join(piece * (marks.count(piece) // 4) for piece in PIECES)
    if not 0 < len(pieces) <= MOST_PIECES:
        raise BadInput(f"A drill needs 1 to {MOST_PIECES} coloured pieces, not {len(pieces)}.")
    return pieces
