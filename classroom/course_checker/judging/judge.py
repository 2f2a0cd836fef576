"""Decides whether a check passes, so that a fault is charged once, in the step that teaches it.

The steps are judged in their order. A case that fails gets more chances:

1. The game is started as a player starts it, since a title or `main` may set something up.
2. Stand-ins take the place of what earlier steps found wrong.
3. The case is let off, if it shows a fault that an earlier step has been charged for.
4. The work of later steps is cut out, one step after another. If the case then passes, the step
   that was cut last must answer for it.
5. A statement that crashes is passed over. If the case then passes, the first step that needs that
   statement answers for it.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, partial
from typing import NamedTuple

from course_checker.asking.case_builders import MID_AIR, STARTS, pressed
from course_checker.asking.cases import ANYTHING, RUN_FILE, Case, Check, Facts
from course_checker.asking.observations import TWO_RUNS
from course_checker.asking.trials import Mend, Trial, Way
from course_checker.judging.causes import Charge, has_same_cause, obeys_no_key
from course_checker.judging.drawing_style import allow_own_look
from course_checker.judging.messages import describe_failure
from course_checker.judging.stand_ins import MENDS, plain_write
from course_checker.loading.names import VARIABLES
from course_checker.loading.program import Program
from course_checker.loading.sources import Trouble
from course_checker.steps import ALL_STEPS, STEPS, steps_begun

ONE_KEY = pressed(["left"], MID_AIR, block_column=2)
MOST_SKIPPED = 4  # Statements. One that is passed over can make the next one crash.
NOT_BEGUN = "This step earns nothing until it is begun. Its page says what to write."
UNDONE = "This step's work undoes a check of step {step}: {check}\n\n"


class Finding(NamedTuple):
    """What came of one check."""

    step: int
    check: str
    failure: str  # The report, or "" for a pass.


class Question(NamedTuple):
    """A case, and its place in the course."""

    step: int
    check: str
    number: int
    case: Case


class Judge:
    """Asks one student's game, and remembers what it got wrong."""

    def __init__(self, program: Program, last_step: int, trouble: Trouble | None = None) -> None:
        """`last_step` is the last that is marked, and `trouble` what stops the game."""
        self.program, self.last_step, self.trouble = program, last_step, trouble
        self.begun = steps_begun(program.text)
        self.findings: dict[str, Finding] = {}  # By the check's name.
        self.charges: list[Charge] = []
        self.passed: list[tuple[Question, set[str]]] = []  # Each with the functions that it ran.
        self.handed_on: dict[int, list[Question]] = {}  # To the step that must answer for them.
        self.loose_crashes: list[tuple[Question, Trial]] = []  # Which no step has needed so far.
        self.futile_cuts: set[tuple[int, object]] = set()  # Each with a crash that it leaves in.
        self.never_starts: set[tuple[Program, str]] = set()  # Each with the system.

    def judge_steps(self) -> list[Finding]:
        """Go on past the last step only while a crash has found no step to answer for it."""
        for step in ALL_STEPS:
            if step <= self.last_step or (step in self.begun and self.ownerless_crashes()):
                self.judge_step(step)
        while crashes := self.ownerless_crashes():
            question, trial = crashes[0]
            self.charges.append(Charge(question.step, trial))
            if not self.findings[question.check].failure:
                self.note(question.step, question.check, describe_failure(trial, [trial]))
        return list(self.findings.values())

    def ownerless_crashes(self) -> list[tuple[Question, Trial]]:
        places = {charge.trial.place for charge in self.charges}
        return [crash for crash in self.loose_crashes if crash[1].place not in places]

    def note(self, step: int, check: str, failure: str) -> None:
        self.findings[check] = Finding(step, check, failure)

    def judge_step(self, step: int) -> None:
        checks = STEPS[step - 1].checks
        for check in checks:
            failure = self.report_on(step, check)
            self.note(step, check.name, failure if step in self.begun else failure or NOT_BEGUN)
        undone = self.report_on_undone(step)
        if not any(self.findings[check.name].failure for check in checks):
            self.note(step, checks[-1].name, undone)

    def report_on(self, step: int, check: Check) -> str:
        """Return "" if every case agrees, or else a report on the first that does not."""
        trials: list[Trial] = []
        wrong: Trial | None = None
        for question in self.questions(step, check):
            trial, is_charged = self.answer(question, wrong.program if wrong else None)
            trials.append(trial)
            if is_charged:
                self.charge(question, trial)
                wrong = wrong or trial
                if trial.error:
                    break
        return describe_failure(wrong, trials) if wrong else ""

    def report_on_undone(self, step: int) -> str:
        """Charge a step for the earlier cases that its work spoils, once for each function."""
        reports: dict[str, str] = {}
        for question in self.handed_on.get(step, []):
            if question.case.subject not in reports:
                trial, is_charged = self.answer(question._replace(step=step))
                if is_charged:
                    self.charges.append(Charge(step, trial))
                    heading = UNDONE.format(step=question.step, check=question.check)
                    reports[question.case.subject] = heading + describe_failure(trial, [trial])
        return next(iter(reports.values()), "")

    def questions(self, step: int, check: Check) -> Iterator[Question]:
        left_open = {name: ANYTHING for name, first in VARIABLES.items() if first > max(step, 2)}
        for number, case in enumerate(check.cases):
            if case.until not in self.begun or case.until > self.last_step:
                if case.given is not None:
                    case = case._replace(expected={**case.expected, **left_open})
                yield Question(step, check.name, number, case)

    def charge(self, question: Question, trial: Trial) -> None:
        """Remember a wrong answer, unless its function only calls one that is known to be wrong."""
        mends = self.mends_for(question._replace(step=question.step + 1))
        is_new = mends == self.mends_for(question) or question.step not in self.begun
        if is_new or not self.tried(trial.program, question, mends).passed():
            self.charges.append(Charge(question.step, trial))

    # ---- Whose fault it is ----

    def answer(self, question: Question, settled: Program | None = None) -> tuple[Trial, bool]:
        """Give the fairest trial of a case, and whether its step pays for it.

        Once a check has failed, its other cases are only put to the program that is `settled` on.
        """
        trial = self.tried(settled or self.program, question)
        if trial.passed():
            if not settled:
                self.passed.append((question, trial.game.ran))
            return trial, False
        if question.step not in self.begun:
            return trial, True
        if mends := self.mends_for(question):
            trial = self.tried(trial.program, question, mends)
        if self.is_let_off(question, trial):
            return trial, False
        if settled:
            return trial, True
        if self.has_stray_statement(question, mends):
            return trial, False
        return self.without_later_work(question, trial, mends)

    def earlier(self, question: Question) -> list[Charge]:
        return [charge for charge in self.charges if charge.step < question.step]

    def mends_for(self, question: Question) -> tuple[Mend, ...]:
        parts = {charge.part for charge in self.earlier(question)}
        return tuple(MENDS[part] for part in MENDS if part in parts - {question.case.subject})

    def is_let_off(self, question: Question, trial: Trial) -> bool:
        if trial.passed():
            return True
        earlier, case = self.earlier(question), question.case
        if earlier and case.call == RUN_FILE and not trial.began:
            return True
        unmended = {charge.part for charge in earlier} - MENDS.keys()
        if unmended & trial.game.ran - {case.subject}:
            return True
        if self.trouble and self.trouble.step < question.step:
            is_wrong = any(charge.part == case.subject for charge in earlier)
            is_stopped = case.call == RUN_FILE or (case.system and trial.error)
            if is_stopped or (is_wrong and not self.trouble.place):
                return True  # Too little of it works for anything more to be seen.
        if case.subject == "handle_input" and obeys_no_key(earlier):
            return True
        return any(has_same_cause(charge, trial) for charge in earlier)

    def has_stray_statement(self, question: Question, mends: tuple[Mend, ...]) -> bool:
        """A statement may be missing where an earlier step needs it, and only do harm elsewhere."""
        function = question.case.subject
        steps = [charge.step for charge in self.earlier(question) if charge.part == function]
        programs = self.program.without_each_statement(function, max(steps)) if steps else []
        needing = [old for old, ran in self.passed if function in ran and old.step < question.step]
        return any(
            self.tried(program, question, mends).passed()
            and all(self.tried(program, old).passed() for old in needing)
            for program in programs
        )

    def without_later_work(
        self, question: Question, whole: Trial, mends: tuple[Mend, ...]
    ) -> tuple[Trial, bool]:
        if question.case.system and question.step < len(STEPS):
            mends = (*mends, plain_write)
        trial = whole
        for step in self.cuts_to_try(question, whole):
            trial = self.tried(self.program.cut_from(step), question, mends)
            if self.is_let_off(question, trial):
                self.handed_on.setdefault(step, []).append(question)
                return trial, False
            if whole.place and trial.place == whole.place:
                self.futile_cuts.add((step, whole.place))
        if self.can_do_without(question, trial, mends):
            self.loose_crashes.append((question, whole if whole.place else trial))
            return trial, False
        is_clearer = whole.error and not trial.error
        return trial if is_clearer else whole, True

    def cuts_to_try(self, question: Question, whole: Trial) -> list[int]:
        """A step that is not begun answers only for a crash: an Up that lifts is no turn."""
        steps = self.program.steps_after(question.step)
        steps = [step for step in steps if step in self.begun or whole.error]
        hopeful = [step for step in steps[:-1] if (step, whole.place) not in self.futile_cuts]
        return [*hopeful, *steps[-1:]]

    def can_do_without(self, question: Question, trial: Trial, mends: tuple[Mend, ...]) -> bool:
        """Does a case pass without the statement at which it crashed?"""
        for _ in range(MOST_SKIPPED):
            if not trial.place:
                return False
            trial = self.tried(trial.program.skipping(trial.place), question, mends)
            if self.is_let_off(question, trial):
                return True
        return False

    # ---- The two ways to start ----

    def tried(self, program: Program, question: Question, mends: tuple[Mend, ...] = ()) -> Trial:
        case, start = question.case, STARTS[question.number % len(STARTS)]
        attempt = partial(best_trial, program, case, start)
        quick = attempt(Way(False, mends))
        if question.step not in self.begun or (quick.passed() and self.is_quick_enough(case)):
            return quick
        if case.call == RUN_FILE:
            return quick
        real = attempt(Way(True, mends, before_loop=(program, case.system) in self.never_starts))
        if not real.began:
            self.never_starts.add((program, case.system))
            real = attempt(Way(True, mends, before_loop=True))
        # By then main has opened the console, which would muddle a report on the layer.
        return real if real.passed() or quick.error or not case.system else quick

    def is_quick_enough(self, case: Case) -> bool:
        """Could a case pass only because main has not run, or because a title stops the game?"""
        if TWO_RUNS in case.expected or case.subject == "debug_log":  # main may seed, or log.
            return False
        return case.subject not in ("handle_input", "pass_time") or not self.has_title_flag

    @cached_property
    def has_title_flag(self) -> bool:
        attempt = partial(best_trial, self.program, ONE_KEY, STARTS[0])
        return not attempt(Way()).passed() and attempt(Way(real_start=True)).passed()


def best_trial(program: Program, case: Case, start: Facts, way: Way) -> Trial:
    trial = Trial(program, case, start, way)
    if trial.error and trial.began and case.spare:
        trial = trial.again(case._replace(given={**(case.given or {}), **case.spare}))
    allow_own_look(trial)
    return trial
