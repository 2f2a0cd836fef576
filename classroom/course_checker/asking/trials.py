"""Puts one question to a fresh run of a student's file, and notes all that comes of it.

There are two ways to begin. The quick one imports the file and calls init_game. The real one runs
the file, gets past any title, and steps in once the keys move the block. If they never do, it can
step in as main calls game_loop.
"""

from __future__ import annotations

import random
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from common.loops import Stuck
from course_checker.asking.cases import ANYTHING, RUN_FILE, WHOLE_GAMES, Case, Facts, agrees, plain
from course_checker.asking.observations import (
    FIRST_PIECES,
    LEFTOVERS,
    OFF_SCREEN,
    PASSED_FIRST,
    SEPARATE,
    SIGHTS,
    TIME_PASSED,
    TWO_RUNS,
    leftovers,
)
from course_checker.loading.game_run import Game
from course_checker.loading.names import VARIABLES
from course_checker.loading.program import Program
from course_checker.loading.working_folder import LOG, left_as_found
from course_checker.pretend.computer import Title

OLD_LOG = "an older line"
Mend = Callable[[Game], None]  # Puts a stand-in in the place of one of the student's functions.


class Way(NamedTuple):
    """How a game is made ready for a case."""

    real_start: bool = False
    mends: tuple[Mend, ...] = ()
    before_loop: bool = False  # With a real start, for a game that does not come to its play.
    luck: int = 0  # Another number gives other dice, and another time of day.


class Answered(BaseException):
    """Ends a game that was started only to be asked about one function."""


class Missing:
    def __repr__(self) -> str:
        return "there is no such global variable"


MISSING = Missing()


class Trial:
    """One case, tried once."""

    def __init__(self, program: Program, case: Case, start: Facts, way: Way) -> None:
        self.program, self.case, self.way = program, case, way
        self.game = Game(program.sources, case.system)
        self.start: Facts = {} if case.given is None else {**start, **case.given}
        self.before: Facts = {}
        self.first_screen = self.game.computer.screen  # As it is when the case begins.
        self.seen: Facts = {}
        self.excused: set[str] = set()  # Facts that another step answers for.
        self.began = False  # Has the game come as far as the case?
        self.answered = False
        self.states: list[object] = []  # Those that it had on its way there.
        self.error = self.crash = ""  # The whole story, and for a real error one line.
        self.place: tuple[str, int] | None = None  # The error's file and line.
        self.refusal = ""  # The error's one line, if it is the wall's doing.
        program.before_trial()
        with left_as_found(program.paths), self.game.running():
            try:
                self.run()
            except BaseException as error:
                self.note_error(error)

    def note_error(self, error: BaseException) -> None:
        while isinstance(error, Stuck) and isinstance(error.__context__, Stuck):
            error = error.__context__  # A `finally` of the game's ran out of time too.
        if not self.answered:  # How the game takes being ended is no part of the answer.
            self.error = self.program.explain(error, self.game)
            self.crash = "" if isinstance(error, Stuck) else self.program.summary(error)
            self.place, self.refusal = self.program.place_of(error), self.program.refusal(error)

    def again(self, case: Case, **changes: Any) -> Trial:
        """Try another case from the same start, in the same way but for some changes."""
        return Trial(self.program, case, self.start, self.way._replace(**changes))

    # ---- Running ----

    def run(self) -> None:
        case, game = self.case, self.game
        random.seed(f"{case.subject} {self.way.luck}")  # The same file always gets the same report.
        game.computer.skip_minutes(self.way.luck)
        game.computer.is_over = lambda: game.get("state") == "over"
        game.computer.is_watched = not case.expected or not case.expected.keys() <= OFF_SCREEN
        if self.way.before_loop:
            self.run_up_to_loop()
        elif self.way.real_start or case.call == RUN_FILE:
            self.run_from_main()
        else:
            self.load()
            if case.given is not None:
                self.program.warm_up(game)
            self.ask()

    def load(self) -> None:
        self.game.load()
        self.mend()

    def mend(self) -> None:
        for mend in self.way.mends:
            mend(self.game)

    def run_from_main(self) -> None:
        game, is_whole = self.game, self.case.call in WHOLE_GAMES
        game.computer.title = Title(self.block_column, self.set_up if is_whole else self.step_in)
        with suppress(KeyboardInterrupt, SystemExit, Answered):
            self.load()
            game.start()
        if is_whole:
            self.look()
        elif not self.began:  # The first steps' game only draws, and ends.
            self.ask()

    def run_up_to_loop(self) -> None:
        self.load()
        loop = self.game.get("game_loop")

        def instead_of_loop(*values: object) -> None:
            self.game.replace("game_loop", loop)
            self.step_in()

        self.game.replace("game_loop", instead_of_loop)
        with suppress(Exception, Stuck, SystemExit, Answered):
            self.game.start()
        if not self.began:  # What stopped main has its own checks.
            self.program.warm_up(self.game)
            instead_of_loop()  # It ends by raising Answered, which is no error.

    def block_column(self) -> object:
        self.states.append(self.game.get("state"))
        return self.game.get("block_column")

    def step_in(self) -> None:
        """Ask from inside the running game, which may have a file open that it closes later."""
        try:
            self.ask()
        except BaseException as error:
            self.note_error(error)
        self.answered = self.game.loops.endless = True
        raise Answered

    def set_up(self) -> None:
        case, game = self.case, self.game
        self.began = True
        self.mend()  # Again, since init_game has run.
        if case.given is not None:
            for name, value in self.start.items():
                game[name] = plain(value)
            self.start.update({"SHAPES": plain(self.see("SHAPES")), "the board's rows": SEPARATE})
        if LOG.name in case.expected:  # Only now, since a game may begin with a fresh log.
            LOG.write_text(OLD_LOG + "\n", encoding="utf-8")
        if case.expected.keys() & {TIME_PASSED, PASSED_FIRST}:
            game.watch_pass_time()
        if case.system and case.call not in WHOLE_GAMES:
            game.computer.screen.take_fresh_sheet()
        self.first_screen = game.computer.screen.snapshot()
        self.before = {name: game.get(name) for name in VARIABLES}
        game.forget_the_past()
        if case.call in WHOLE_GAMES:  # Its loop may be running already.
            game.ran.add("game_loop")
        may_show_title = "init_game" in case.call
        game.computer.expect(case.keys, may_show_title, to_end=case.call in WHOLE_GAMES)

    def ask(self) -> None:
        self.set_up()
        statements, last = compile_call(self.case.call)
        variables: Any = self.game
        # Each is a fair way for a whole game to end.
        endings = [KeyboardInterrupt, SystemExit] if self.case.call in WHOLE_GAMES else []
        with suppress(*endings):
            exec(statements, self.game.names, variables)
            self.game["the result"] = eval(last, self.game.names, variables)
        self.look()

    # ---- Seeing ----

    def look(self) -> None:
        for job in self.game.system.at_exit if self.case.call == RUN_FILE else []:
            job()
        if not self.case.system:
            self.game.system.flush()
        self.seen = {name: plain(self.see(name)) for name in self.wanted()}

    def see(self, name: str) -> object:
        if name == LEFTOVERS:  # The case draws, changes something, and draws again.
            first, _, rest = self.case.call.partition("\n")
            return leftovers(self.screen_after(first), self.screen_after(rest), self.screen())
        if name == TWO_RUNS:
            case = self.case._replace(expected={FIRST_PIECES: ANYTHING})
            return [self.see(FIRST_PIECES), self.again(case, luck=1).seen.get(FIRST_PIECES)]
        if name == "state" and self.is_back_at_its_title():
            return self.states[-1]  # To which the title leads.
        return SIGHTS[name](self.game) if name in SIGHTS else self.game.get(name, MISSING)

    def is_back_at_its_title(self) -> bool:
        return "init_game" in self.case.call and self.states[:1] == [self.game.get("state")]

    def screen(self) -> list[str]:
        return self.game.computer.screen.lines()

    def screen_after(self, call: str) -> list[str]:
        return self.again(self.case._replace(call=call, expected={})).screen()

    # ---- Comparing ----

    def passed(self) -> bool:
        return not self.error and not self.differences()

    def faults(self) -> set[str]:
        return {"an error"} if self.error else set(self.differences())

    def wanted(self, slip: str = "") -> Facts:
        """Give all that a right answer would leave, or all that one mistake would."""
        expected = self.case.expected
        unchanged = {name: value for name, value in self.start.items() if name not in expected}
        return {**expected, **unchanged, **self.case.slips.get(slip, {})}

    def differences(self, slip: str = "") -> list[str]:
        return [
            name
            for name, value in self.wanted(slip).items()
            if name not in self.excused and not agrees(value, self.seen.get(name, MISSING))
        ]


@cache
def compile_call(call: str) -> tuple[Any, Any]:
    """Compile all but the last line of some code, and the last, which gives the result."""
    statements, _, last = call.rpartition("\n")
    return compile(statements, "check", "exec"), compile(last, "check", "eval")
