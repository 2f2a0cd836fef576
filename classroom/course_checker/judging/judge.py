"""Decides whether a check passes, so that a fault is charged once, in the step that teaches it.

A case that fails gets more chances, in this order:

1. The game is started as a player starts it, since a title or `main` may set something up.
2. Where another step's function is wrong, a stand-in takes its place.
3. A value is let off, if the case ran a function that gets it wrong in an earlier step.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from course_checker.asking.case_builders import MID_AIR, STARTS, pressed
from course_checker.asking.cases import ANYTHING, RUN_FILE, Case, Check, Facts
from course_checker.asking.observations import CARRIED_SIGHTS, PREVIEW, PREVIEW_COLORS, TWO_RUNS
from course_checker.asking.trials import Mend, Trial, Way
from course_checker.judging.drawing_style import allow_own_look
from course_checker.judging.messages import describe_failure
from course_checker.judging.stand_ins import PARTS, TURNING, Part
from course_checker.loading.names import VARIABLES
from course_checker.loading.program import Program
from course_checker.steps import STEPS, steps_begun

# Until these steps, the pages say nothing of these variables.
TAUGHT_IN = {"state": 3, "fall_timer": 5, "score": 8, "lines": 8, "level": 9, "debug": 10}
NOTHING_ASKED = Case("None", None, {})
ONE_KEY = pressed(["left"], MID_AIR, block_column=2)


class Fault(NamedTuple):
    """A value that came out wrong."""

    name: str
    was_to_change: bool  # Or else it should have stayed as it was.


class Question(NamedTuple):
    """A case, and its place in the course."""

    step: int
    check: str
    number: int
    case: Case

    @property
    def key(self) -> tuple[str, int]:
        return self.check, self.number


class Judge:
    """Asks one student's game, and remembers what it got wrong."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.begun = steps_begun("\n".join(source.text for source in program.files))
        # By a check's name and a case's number: all that was wrong, and what was not let off.
        self.faults: dict[tuple[str, int], set[Fault]] = {}
        self.charges: dict[tuple[str, int], set[Fault]] = {}
        self.asked: dict[int, list[Question]] = {}
        self.never_starts: set[str] = set()  # The systems on which main does not come to the play.

    def report_on(self, step: int, check: Check) -> str:
        """Return "" if every case agrees, or else a report on the first that does not."""
        trials: list[Trial] = []
        wrong: Trial | None = None
        for question in self.questions(step, check):
            trials.append(self.fairest_trial(question))
            if self.charges[question.key] and not wrong:
                wrong = trials[-1]
            if trials[-1].error or (wrong and not wrong.case.slips):  # Only a hint needs the rest.
                break
        return describe_failure(wrong, trials) if wrong else ""

    def questions(self, step: int, check: Check) -> Iterator[Question]:
        left_open = {name: ANYTHING for name, first in TAUGHT_IN.items() if step < first}
        for number, case in enumerate(check.cases):
            if case.until not in self.program.names:
                if case.given is not None:
                    case = case._replace(expected={**case.expected, **left_open})
                yield Question(step, check.name, number, case)

    def questions_of(self, step: int) -> list[Question]:
        if step not in self.asked:
            checks = STEPS[step - 1].checks
            self.asked[step] = [it for check in checks for it in self.questions(step, check)]
        return self.asked[step]

    def earlier(self, question: Question) -> list[Question]:
        return [it for step in range(1, question.step) for it in self.questions_of(step)]

    def fairest_trial(self, question: Question) -> Trial:
        trial = self.tried(question)
        self.faults[question.key] = faults = faults_in(trial)
        if faults and question.step in self.begun:
            trial = self.without_others_faults(question, trial)
            faults = faults_in(trial)
        self.charges[question.key] = faults
        return trial

    # ---- The two ways to start ----

    def tried(self, question: Question, mends: tuple[Mend, ...] = ()) -> Trial:
        case, start = question.case, STARTS[question.number % len(STARTS)]
        attempt = partial(best_trial, self.program, case, start)
        quick = attempt(Way(False, mends))
        if question.step not in self.begun or (quick.passed() and self.is_quick_enough(case)):
            return quick
        if case.call == RUN_FILE or case.system in self.never_starts:
            return quick
        real = attempt(Way(True, mends))
        if not real.began:
            self.never_starts.add(case.system)
            return quick
        # By then main has opened the console, which would muddle a report on the layer.
        return real if real.passed() or quick.error or not case.system else quick

    def is_quick_enough(self, case: Case) -> bool:
        """Could a case pass only because main has not run, or because a title stops the game?"""
        if TWO_RUNS in case.expected:  # It may be main that seeds the dice.
            return False
        return case.subject not in ("handle_input", "pass_time") or not self.has_title_flag

    @cached_property
    def has_title_flag(self) -> bool:
        attempt = partial(best_trial, self.program, ONE_KEY, STARTS[0])
        return not attempt(Way()).passed() and attempt(Way(real_start=True)).passed()

    # ---- Other steps' faults ----

    def without_others_faults(self, question: Question, trial: Trial) -> Trial:
        if self.tells_nothing_new(question, trial):
            return trial.again(NOTHING_ASKED)
        if mends := self.mends_for(question):
            trial = self.tried(question, mends)
        trial.excused |= {it.name for it in faults_in(trial) if self.is_old(it, question, trial)}
        return trial

    def tells_nothing_new(self, question: Question, trial: Trial) -> bool:
        if question.step < TURNING.step and TURNING.name in trial.game.ran:
            return self.is_wrong(TURNING)  # It has taken a key that was meant for something else.
        grounds = [it for it in self.earlier(question) if it.case.subject == question.case.rests_on]
        return any(map(self.charges_of, grounds))

    def faults_of(self, question: Question) -> set[Fault]:
        """It may be of a step that is not being marked, and so has not been asked yet."""
        if question.key not in self.faults:
            self.faults[question.key] = faults_in(self.tried(question))
        return self.faults[question.key]

    def charges_of(self, question: Question) -> set[Fault]:
        if question.key not in self.charges:
            self.fairest_trial(question)
        return self.charges[question.key]

    def mends_for(self, question: Question) -> tuple[Mend, ...]:
        useful = [it for it in PARTS if it.serves(question.step, question.case, self.program)]
        return tuple(part.mend for part in useful if self.is_wrong(part))

    def is_wrong(self, part: Part) -> bool:
        own = [it for it in self.questions_of(part.step) if part.shown_by in it.case.call]
        return any(map(self.faults_of, own))

    def is_old(self, fault: Fault, question: Question, trial: Trial) -> bool:
        """Is an earlier step charged for the same fault, in a function that this trial ran?"""
        if fault.name == PREVIEW_COLORS:  # They cannot be read from a preview that is wrong.
            previews = [it for it in self.earlier(question) if PREVIEW in it.case.expected]
            return any(Fault(PREVIEW, True) in self.charges_of(it) for it in previews)
        if fault.name not in (*VARIABLES, *CARRIED_SIGHTS):
            return False
        repeated = [it for it in self.earlier(question) if is_repeated(it.case, trial)]
        return any(fault in self.charges_of(it) for it in repeated)


@lru_cache(maxsize=1)
def judge_of(program: Program) -> Judge:
    return Judge(program)


def best_trial(program: Program, case: Case, start: Facts, way: Way) -> Trial:
    trial = Trial(program, case, start, way)
    if trial.error and trial.began and case.spare:
        trial = trial.again(case._replace(given={**(case.given or {}), **case.spare}))
    allow_own_look(trial)
    return trial


def faults_in(trial: Trial) -> set[Fault]:
    names = ["an error"] if trial.error else trial.differences()
    return {Fault(name, name in trial.case.expected or name in CARRIED_SIGHTS) for name in names}


def is_repeated(older: Case, trial: Trial) -> bool:
    """handle_input has a part for each key, so with other keys it counts as another function."""
    if older.subject == "handle_input" and not older.key_names & trial.case.key_names:
        return False
    return older.subject in trial.game.ran
