"""Puts one question to a student's file, and compares all that it leaves with the right answer."""

from __future__ import annotations

import random
import re
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from common.loops import Stuck
from course_checker.playing import Game, tidied
from course_checker.pretend import TITLE
from course_checker.program import Program
from course_checker.sights import LEFTOVERS, LOG, SEPARATE, SHARED, SIGHTS, TIME_PASSED, leftovers
from course_checker.suspects import COURSE_NAMES, VARIABLES, in_place_of

Facts = dict[str, Any]  # Values of the game's variables, and of the SIGHTS.
RUN_FILE = "python game.py"
WHOLE_GAMES = (RUN_FILE, "main()", "game_loop()")
OLD_LOG = "an older line"


class Wanted(NamedTuple):
    """Stands for a value where more than one is right."""

    words: str
    test: Callable[[Any], object]


ANYTHING = Wanted("anything", lambda value: True)


class Case(NamedTuple):
    """Set the variables, run some code, and see. What is not `expected` must stay as it was."""

    call: str
    given: Facts | None  # With None, the file is as it loaded, and only `expected` is compared.
    expected: Facts
    slips: dict[str, Facts] = {}  # A hint, and how that mistake's result would differ here.
    keys: Sequence[tuple[int, str]] = ()  # Each with its time in milliseconds.
    system: str = ""  # To use the student's own platform layer, on this system.
    marks: dict[tuple[int, int], str] = {}  # Drawn over the board in a report.
    spare: Facts = {}  # More to give in a second try, if the first ends in an error.


class Check(NamedTuple):
    """Some cases, smallest first, under a name that a beginner understands."""

    name: str
    cases: list[Case]


class Trial:
    """One case, tried on a fresh run of the file."""

    def __init__(
        self, program: Program, case: Case, start: Facts, title: bool = False, prints: bool = False
    ) -> None:
        """With `title`, the case's keys wait until the play begins. With `prints`, print draws."""
        self.program, self.case, self.game = program, case, Game(program.sources, case.system)
        self.title, self.prints = title or "init_game" in case.call, prints
        self.start: Facts = {} if case.given is None else {**start, **case.given}
        self.before: Facts = {}
        self.seen: Facts = {}
        self.error = self.crash = ""  # The whole story, and for a real error one line.
        try:
            with self.game.running():
                self.prepare()
                self.before = {name: self.game.get(name) for name in VARIABLES}
                self.game["the result"] = self.call()
                self.seen = {name: plain(self.see(name)) for name in self.wanted()}
        except BaseException as error:
            self.error = f"{program.explain(error)}\n{self.cause_of(error)}".rstrip()
            self.crash = "" if isinstance(error, Stuck) else program.summary(error)

    def cause_of(self, error: BaseException) -> str:
        """Explain a NameError by a missing `global`, a misspelling, or work that is still to do."""
        names = re.findall(r"'(\w+)'", str(error)) if isinstance(error, NameError) else []
        if not names:
            return ""
        name, setters = names[0], ["init_game", "spawn_block"]  # These two make the variables.
        if isinstance(error, UnboundLocalError):
            raiser = traceback.extract_tb(error.__traceback__)[-1].name
            return self.game.missing_global(name, [raiser]) if name in VARIABLES else ""
        cause = self.game.missing_global(name, setters) if name in VARIABLES else ""
        to_do = name in COURSE_NAMES and not self.program.frames(error)
        unwritten = f"Your file has no `{name}` yet." if to_do else ""
        return cause or in_place_of(name, self.program.files) or unwritten

    def prepare(self) -> None:
        case, game = self.case, self.game
        random.seed(case.call.rpartition("\n")[2])  # The same file always gets the same report.
        if "debug.log" in case.expected:
            LOG.write_text(OLD_LOG + "\n", encoding="utf-8")
        if case.call != RUN_FILE:
            game.load()
        if case.given is not None:
            self.program.warm_up(game)
            for name, value in self.start.items():
                game[name] = plain(value)
            self.start.update({"SHAPES": plain(self.see("SHAPES")), "the board's rows": SEPARATE})
        if TIME_PASSED in case.expected:
            game.watch_pass_time()
        game.prints_show, game.system.buffered = self.prints, ""
        game.computer.expect(case.keys, self.title, to_end=case.call in WHOLE_GAMES)
        game.computer.is_over = lambda: game.get("state") == "over"

    def call(self) -> object:
        game, result = self.game, None
        # Each is a fair way for a whole game to end.
        endings = [KeyboardInterrupt, SystemExit] if self.case.call in WHOLE_GAMES else []
        with suppress(*endings):
            if self.case.call == RUN_FILE:
                game.load(as_main=True)
            else:
                statements, last = compile_call(self.case.call)
                variables: Any = game
                exec(statements, game.names, variables)
                result = eval(last, game.names, variables)
        for job in game.system.at_exit if self.case.call == RUN_FILE else []:
            job()
        if not self.case.system:
            game.system.flush()
        return result

    def see(self, name: str) -> object:
        if name == LEFTOVERS:  # The case draws, changes something, and draws again.
            first, _, rest = self.case.call.partition("\n")
            return leftovers(self.screen_after(first), self.screen_after(rest), self.screen())
        return SIGHTS[name](self.game) if name in SIGHTS else self.game.get(name, MISSING)

    def screen(self) -> list[str]:
        return self.game.computer.screen.lines()

    def screen_after(self, call: str) -> list[str]:
        case = self.case._replace(call=call, expected={})
        return Trial(self.program, case, self.start, prints=self.prints).screen()

    def passed(self) -> bool:
        return not self.error and not self.differences()

    def wanted(self, slip: str = "") -> Facts:
        """Give all that a right answer would leave, or all that one mistake would."""
        unchanged = {name: it for name, it in self.start.items() if name not in self.case.expected}
        return {**self.case.expected, **unchanged, **self.case.slips.get(slip, {})}

    def differences(self, slip: str = "") -> list[str]:
        return [name for name, it in self.wanted(slip).items() if not agrees(it, self.seen[name])]


def fairest_trial(program: Program, case: Case, start: Facts) -> Trial:
    """Try a case. If it fails, allow for a title screen, and then for drawing done with print."""
    trial = Trial(program, case, start)
    if trial.error and case.spare:
        case = case._replace(given={**(case.given or {}), **case.spare})
        trial = Trial(program, case, start)
    if case.call in WHOLE_GAMES and not trial.passed():
        titled = Trial(program, case, start, title=True)
        computer = titled.game.computer
        if titled.passed() or (computer.had_title and computer.phase != TITLE):
            trial = titled
    if trial.game.has_printed and not trial.error and trial.differences():
        printed = Trial(program, case, start, trial.title, prints=True)
        draws = "##" in trial.game.printed and not printed.error
        trial = printed if printed.passed() or draws else trial
    return trial


class Missing:
    def __repr__(self) -> str:
        return "there is no such global variable"


MISSING = Missing()


@cache
def compile_call(call: str) -> tuple[Any, Any]:
    """Compile all but the last line of some code, and the last, which gives the result."""
    statements, _, last = call.rpartition("\n")
    return compile(statements, "check", "exec"), compile(last, "check", "eval")


def plain(value: Any) -> Any:
    """Copy a value, with lists for tuples, since either will do."""
    if isinstance(value, (list, tuple)):
        return [it if type(it) is int else plain(it) for it in value]  # Most are plain cells.
    return round(value, 3) if isinstance(value, float) else value


def agrees(wanted: object, seen: object) -> bool:
    if isinstance(wanted, Wanted):
        try:
            return bool(wanted.test(seen))
        except TypeError:  # It is not even the right kind of value.
            return False
    if wanted is False and seen is None:  # A function that just ends plays the same.
        return True
    return wanted == seen


def find_hint(program: Program, wrong: Trial, trials: list[Trial]) -> str:
    """Name a mistake only if it would give just what the student's code gave, in every case."""
    for hint in wrong.case.slips:
        if not any(trial.error or trial.differences(hint) for trial in trials):
            return hint
    called = wrong.case.call.rpartition("\n")[2].partition("(")[0]
    for name in wrong.differences():
        unknown = name in COURSE_NAMES and name not in program.words
        if unknown and (other := in_place_of(name, program.files)):
            return f"Your file has no `{name}`.\n{other}"
        untouched = wrong.game.get(name) is wrong.before.get(name)
        suspects = [called, *program.idle_setters(name, called)]
        if untouched and (hint := wrong.game.missing_global(name, suspects)):
            return hint
    if wrong.seen.get("the board's rows") == SHARED:
        return "A cell set in one of those rows would show in the others. Make each row afresh."
    if unfinished := wrong.game.computer.screen.unfinished:
        return f"The escape sequence {tidied(unfinished)} has no letter to end it."
    if wrong.game.computer.screen.overflowed:
        return "Some text runs past the screen's 80 columns, and so onto the line below."
    return ""
