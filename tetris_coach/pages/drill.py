"""The drill for finesse: put each piece on its ghost, in the fewest presses."""

import random
from typing import NamedTuple, Optional

from tetris import (
    TURNS,
    App,
    Frame,
    Lock,
    Phrase,
    Rules,
    Setup,
    Stat,
    draw_game,
    format_help,
    init_game,
)

from ..drawing.key_names import WORDS, KeyNames
from ..drawing.wells import stamped
from ..judging.finesse import Keys, footprint, landing, open_well_keys
from ..judging.pieces import Target
from ..judging.presses import Press, list_presses, mark_first_repeats
from .common import view_of
from .exercise import Exercise


class Course(NamedTuple):
    """What a drill asks for."""

    rules: Rules
    size: tuple[int, int]
    chances: dict[Target, float]  # Of each target being the next.
    half: bool = False  # Whether the fewest presses may have a half turn.


class Miss(NamedTuple):
    """A try that did not pass."""

    cause: str
    presses: list[Press]


class Drill(Exercise):
    """After a miss the same piece comes again, with the right keys shown."""

    def __init__(self, app: App, course: Course) -> None:
        super().__init__(app)
        self.course = course
        self.tries = 0
        self.passes = 0
        self.streak = 0
        self.miss: Optional[Miss] = None  # The latest, at this target.
        self.shows_keys = False
        self.target = self.draw_target(None)
        self.commands |= {"restart": self.restart, "answer": self.show_keys}
        self.restart()

    def draw_target(self, last: Optional[Target]) -> Target:
        """Draw a target by chance, and not the last one again if there is any other."""
        chances = self.course.chances
        targets = [target for target in chances if target != last] or list(chances)
        return random.choices(targets, [chances[target] for target in targets])[0]

    def restart(self) -> None:
        rules = self.course.rules._replace(hold=False, previews=0)
        self.begin(init_game(Setup(rules, size=self.course.size, pieces=self.target.piece)))
        self.goal = landing(self.game, self.fewest())

    def show_keys(self) -> None:
        """Give the answer away."""
        self.shows_keys = True

    def fewest(self) -> Keys:
        """Give the right keys for the target."""
        rules, (width, _), _, half = self.course
        return open_well_keys(rules, width, self.target.piece, half)[self.target.footprint][0]

    def landed(self, lock: Lock) -> None:
        presses = list_presses(mark_first_repeats(self.events))
        self.tries += 1
        self.miss = None
        if footprint(lock.cells) != self.target.footprint:
            self.miss = Miss("Wrong place", presses)
        elif len(presses) > len(self.fewest()):
            self.miss = Miss("Too many presses", presses)
        self.shows_keys = bool(self.miss)
        if self.miss:
            self.streak = 0
        else:
            self.passes += 1
            self.streak += 1
            self.target = self.draw_target(self.target)
        self.restart()

    def list_keys(self, names: KeyNames) -> tuple[Stat, ...]:
        """List every move that an answer may have, with its key."""
        keys = [Stat(WORDS[move].capitalize(), names.key_for(move)) for move in self.moves()]
        keys = [key for key in keys if key.label != key.value]  # "Left: Left" says nothing.
        return (*keys, Stat("Drop", names.name("drop")))

    def list_help(self, names: KeyNames) -> list[str]:
        """Write the help line, which begins with what a narrow window can best do without."""
        help = [*format_help(self.keys, "drop move wall")]
        help += [f"{names.name(move)} {WORDS[move]}" for move in self.moves() if move in TURNS]
        return [*help, *format_help(self.keys, "answer")]

    def moves(self) -> list[str]:
        """List the moves that the drill may ask for."""
        return [move for move in WORDS if move != "rotate-half" or self.course.half]

    def draw(self) -> Frame:
        names = KeyNames(self.play_keys(), holds_arrows=self.app.keyboard.has_releases)
        stats = [Stat("Passed", f"{self.passes} of {self.tries}")]
        stats.append(Stat("In a row", str(self.streak)))
        news = Phrase("Put the piece on its ghost, in the fewest presses.")
        if self.miss:
            stats.append(Stat("You pressed", names.pressed(self.miss.presses)))
            news = Phrase(self.miss.cause, "red", bold=True)
        elif self.streak:
            news = Phrase("Right!", "green", bold=True)
        if self.shows_keys:
            stats.append(Stat("This will do", names.advised(self.fewest())))
        view = view_of(self, *self.list_help(names))._replace(notes=self.list_keys(names))
        picture = stamped(self.game, self.goal, self.target.piece.lower())
        view = view._replace(title="finesse drill", stats=tuple(stats), news=(news,))
        return draw_game(picture, view)
