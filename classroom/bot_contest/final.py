"""The class's final: a knock-out in which the ratings play matches, each behind the wall."""

from __future__ import annotations

import itertools
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import tetris
import tetris_versus
from bot_contest.entrants import PATIENCE, Entrant, contest_folder
from common.child import SLACK, Job, room_for
from common.commands import Refusal, quoted
from common.printing import one_line, say
from tetris_bots.processes.launching import Launch
from tetris_bots.processes.rating_bot import RatingChooser
from tetris_versus.computer.players import Bot
from tetris_versus.match.kept_rounds import Keeper
from tetris_versus.match.referee import Referee
from tetris_versus.match.rules import LEFT, RIGHT, Match, Round, Terms

WINS = 2  # Rounds that win a match.
STAGES = {2: "The final", 4: "Semi-finals", 8: "Quarter-finals"}


class Finalist(NamedTuple):
    rank: int  # In the contest, from 1.
    entrant: Entrant

    def __str__(self) -> str:
        return f"{self.entrant.label} ({self.rank})"


def draw_bracket(count: int) -> list[int]:
    """Order the ranks so that the best meet last: for 4, [1, 4, 2, 3]. Some may be nobody's."""
    ranks = [1]
    while len(ranks) < count:
        size = 2 * len(ranks)
        pairs = [(rank, size + 1 - rank) for rank in ranks]
        ranks = list(itertools.chain(*pairs))
    return ranks


def play_final(ranked: list[Entrant], setup: tetris.Setup, folder: Path) -> None:
    """Play stage after stage, and print each match as it ends. The best entrant is given first."""
    finalists = {rank: Finalist(rank, entrant) for rank, entrant in enumerate(ranked, start=1)}
    ranks, numbers = draw_bracket(len(ranked)), itertools.count(1)
    while len(ranks) > 1:
        say("\n" + STAGES.get(len(ranks), f"The last {len(ranks)}"))
        pairs = [sorted(pair) for pair in zip(ranks[::2], ranks[1::2])]
        ranks = []
        for better, other in pairs:
            if other in finalists:
                number = next(numbers)
                pair = finalists[better], finalists[other]
                ranks.append(decide(pair, setup, number, folder).rank)
            else:
                say(f"  {finalists[better]} goes through without a match")
                ranks.append(better)
    say(f"\nThe winner is {finalists[ranks[0]].entrant.label}.")
    first_round = folder / f"match-{number}" / "1-left.txt"
    say(f"To see the final's first round, run: {watch_command(first_round)}")


def watch_command(round_file: Path) -> str:
    """Write a command that works in this folder, with this Python, and with nothing installed."""
    python = Path(sys.executable)
    is_on_the_path = shutil.which(python.name) == sys.executable
    program = python.name.removesuffix(".exe") if is_on_the_path else quoted(python)
    package = Path(tetris_versus.__file__).parent
    versus = "-m tetris_versus" if package.parent == Path.cwd() else quoted(package)
    return f"{program} {versus} watch {quoted(round_file)}"


def decide(
    pair: tuple[Finalist, Finalist], setup: tetris.Setup, number: int, folder: Path
) -> Finalist:
    """Play and print one match, and give its winner. The better rank is on the left."""
    own_pieces = setup._replace(seed=setup.seed + 100 * number)
    entrants = [finalist.entrant for finalist in pair]
    match = play_match(entrants, own_pieces, folder / f"match-{number}")
    won = RIGHT if match.wins(RIGHT) > match.wins(LEFT) else LEFT
    score = f"{match.wins(won)}-{match.wins(1 - won)}"
    if match.wins(LEFT) == match.wins(RIGHT):
        say(f"  match {number}: {pair[won]} draws {score} with {pair[1 - won]}, and wins by rank")
    else:
        say(f"  match {number}: {pair[won]} beats {pair[1 - won]} {score}")
    for line in forfeits(match):
        say(f"    {one_line(line)}")
    return pair[won]


def forfeits(match: Match) -> Iterator[str]:
    for number, round in enumerate(match.rounds, start=1):
        if round.verdict and "forfeits" in round.verdict.cause:
            yield f"round {number}: {round.verdict.cause}"


def play_match(entrants: list[Entrant], setup: tetris.Setup, record: Path) -> Match:
    """Play flat out, and record the rounds. Each round has new rooms."""
    rooms = ExitStack()

    def seat(player: str, round: Round, index: int, pace: float, wait: bool) -> Bot:
        entrant = entrants[index]
        job = Job(contest_folder(), "bot_contest.contestant", "play_match", [entrant.file.name])
        start = rooms.enter_context(room_for(job, entrant.copy_to))
        launch = Launch(*start, patience=SLACK * PATIENCE)
        chooser = RatingChooser(entrant.label, launch, round.sides[index].game.setup.seed)
        chooser.name = entrant.label
        return Bot(round, index, chooser, pace, wait)

    keeper = Keeper(str(record), keep=False)
    referee = Referee(Terms(setup, WINS), ("left.py", "right.py"), keeper, wait=True, seat=seat)
    while not referee.match.is_over():
        with rooms:
            referee.play_flat_out()
        for problem in keeper.problems:
            raise Refusal(problem)
    return referee.match
