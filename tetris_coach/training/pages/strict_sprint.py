"""A sprint in which a piece that took too many presses comes again. It is not kept."""

import random
from typing import NamedTuple, Optional

from tetris import (
    MODERN,
    OVER,
    PAUSED,
    READY,
    RUNNING,
    WON,
    App,
    Event,
    Frame,
    Game,
    GamePage,
    Lock,
    Phrase,
    Setup,
    Stat,
    copy_game,
    draw_game,
    format_time,
    init_game,
    list_race,
    play,
)

from ...drawing.key_names import KeyNames
from ...judging.finesse import Cells, Keys, find_fewest
from ...judging.placements import Placement
from ...judging.presses import Press, list_presses, mark_first_repeats
from .hints import LIT, with_marks
from .task import view_with_help

SURPRISE_TIME = 500  # After a fault, keys that come this soon were meant for the next piece.


class Fault(NamedTuple):
    """A piece that went to its place in more presses than it needed."""

    cells: Cells
    presses: list[Press]
    fewest: Keys


def new_sprint() -> Game:
    """Deal a sprint."""
    return init_game(Setup(MODERN, "sprint", seed=random.randrange(10**9)))


class StrictSprint(GamePage):
    """The clock and gravity are a real sprint's, and the judge is the review's and the drill's."""

    def __init__(self, app: App) -> None:
        super().__init__(app, new_sprint())
        self.commands |= {
            "restart": self.restart,
            "menu": app.back,
            "look-away": lambda: self.pause(self.paused or self.state() == RUNNING),
        }
        self.restart()

    def bind(self) -> None:
        self.keys = self.play_keys() | {"esc": "back"}
        help = view_with_help(self, "wall move rotate drop", "hold", "pause restart").help
        self.help = dict.fromkeys((READY, PAUSED, RUNNING, WON, OVER), help)

    def restart(self) -> None:
        """Begin with new pieces. The clock waits for the first move."""
        self.game = new_sprint()
        self.clock = 0.0
        self.paused = False
        self.is_ready = True
        self.faults = 0
        self.fault: Optional[Fault] = None  # The latest, while its piece is tried again.
        self.after_fall = False
        self.knows_half_turn = False
        self.note_spawn()

    def note_spawn(self) -> None:
        """Begin to watch a piece that has just come."""
        self.spawn = copy_game(self.game)
        self.events: list[Event] = []

    def state(self) -> str:
        return READY if self.is_ready and not self.paused else super().state()

    def live_game(self) -> Optional[Game]:
        if self.fault and self.game.time < self.spawn.time + SURPRISE_TIME:
            return None
        return self.game if self.state() in (READY, RUNNING) else None

    def fall(self, elapsed: float) -> None:
        if self.state() == RUNNING:
            self.clock += elapsed
            play(self.game, int(self.clock))
            self.keyboard.note_locks(self.game, self.app.now, by_itself=True)
            self.follow_up("end")

    def follow_up(self, action: str) -> None:
        self.is_ready = False
        self.knows_half_turn |= action == "rotate-half"
        if action != "end":
            self.events.append((self.game.time, action))
        if self.game.new_locks:
            self.judge(self.game.new_locks[0])
            self.after_fall = action == "end"
            self.note_spawn()
        elif self.spawn.may_hold and not self.game.may_hold:
            self.fault = None
            self.note_spawn()
        self.notice(action)

    def judge(self, lock: Lock) -> None:
        """After a fault, put the game back to where its piece came. Only the time is lost."""
        presses = list_presses(mark_first_repeats(self.events))
        placement = Placement(self.spawn, self.spawn, self.events, lock, 0, self.after_fall)
        fewest = find_fewest(placement, presses, self.knows_half_turn)
        self.fault = None
        if fewest is not None and len(presses) > len(fewest):
            self.fault = Fault(lock.cells, presses, fewest)
            self.faults += 1
            lost = self.game.time - self.spawn.time
            self.game = self.spawn
            self.game.time += lost
            self.game.next_fall += lost
            self.game.new_locks = []

    def draw(self) -> Frame:
        stats = [*list_race(self.game)[:2], Stat("Faults", str(self.faults))]
        view = self.view()._replace(title="strict sprint")
        marks = {}
        if self.fault:
            names = KeyNames(self.play_keys(), holds_arrows=self.keyboard.has_releases)
            stats.append(Stat("You pressed", names.pressed(self.fault.presses)))
            stats.append(Stat("This will do", names.advised(self.fault.fewest)))
            view = view._replace(plate=Phrase("TOO MANY PRESSES", paper="red"), news=())
            marks = dict.fromkeys(self.fault.cells, LIT)
        if self.game.state == WON:
            stats[1] = Stat("Time", format_time(self.game.time))
        return draw_game(*with_marks(self.game, view._replace(stats=tuple(stats)), marks))
