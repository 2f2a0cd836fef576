"""Marks an answer to an exercise, by comparing all that it does with what the model answer does."""

from __future__ import annotations

import ast
import shutil
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from common.child import SLACK, Child, Job, Reached, Stopped, started
from common.commands import Refusal
from common.folders import lay_out, sources_in
from common.records import NOT_MARKED
from exercises import reports
from exercises.mistakes import MISTAKES
from exercises.runner import Result
from exercises.tasks import EXERCISES, GAME

# Seconds for a whole file, and for one case. Counting turns finds most endless loops much sooner.
TIME_LIMIT, STALL_LIMIT = 15.0, 5.0
REST = "the rest of the game"  # A check of what every case changes, besides what it asks about.

NEVER_BACK = Result(fault="endless loop", error="It never came back: look for an endless loop.")
ENDED = Result(fault="crashed", error="Your code ended Python before it could be marked.")


class Mark(NamedTuple):
    """What an answer earns."""

    verdict: str
    passed: dict[str, bool]  # By the name of the check.
    report: str
    note: str = ""  # For the teacher.


class Run(NamedTuple):
    """What runner.py saw of one file. Each list has a result for each case."""

    loading: Result
    own: list[Result]
    second: list[Result]  # With the second answer in place of the file's own.
    mistakes: list[list[Result]]


def differences(expected: Result, actual: Result) -> list[str]:
    """Name the other state that differs. An older Game lacks some fields, which then cannot."""
    return [name for name, text in expected.rest.items() if actual.rest.get(name, text) != text]


def answers(expected: Result, actual: Result) -> bool:
    """Is the part that the case asks about right?"""
    return not actual.fault and actual.asked == expected.asked


def agrees(expected: Result, actual: Result) -> bool:
    """Is everything right?"""
    return answers(expected, actual) and not differences(expected, actual)


def second_answer(function: str) -> str:
    """Give the text of one function of answers.py."""
    source = Path(__file__).with_name("answers.py").read_text(encoding="utf-8")
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    node = next(node for node in functions if node.name == function)
    return "\n".join(source.splitlines()[node.lineno - 1 : node.end_lineno])


@cache
def runner_folder() -> Path:
    """Lay out the code that runner.py needs, and no answer."""
    files = sources_in(GAME.parent / "classroom", "common", "exercises")
    del files["exercises/answers.py"], files["exercises/mistakes.py"]
    return lay_out(files)


class Marker:
    """Marks any number of answers to one exercise, from any number of threads."""

    def __init__(self, name: str) -> None:
        self.name, self.function = name, EXERCISES[name].function
        self.cases = list(EXERCISES[name].cases())
        self.expected = self.model_results()
        self.checks = list(dict.fromkeys(case.check for case in self.cases))
        if self.expected[0].rest:
            self.checks.append(REST)

    def run(self, path: Path, with_mistakes: bool = False) -> Run:
        """Put the cases to a file. Whatever stopped the process is the result of all the rest."""
        arguments = self.name, GAME.name, str(STALL_LIMIT)
        job = Job(runner_folder(), "exercises.runner", "main", arguments)
        results, missing = [], ENDED
        with started(job, lambda own: shutil.copyfile(path, own / GAME.name)) as child:
            deadline = child.waited + SLACK * TIME_LIMIT
            try:
                for result in self.question(child, self.stand_ins(with_mistakes)):
                    results.append(result)
                    # The mistakes take long, but they run in a file that has passed.
                    if child.waited > deadline and not with_mistakes:
                        raise Stopped("", late=True)
            except Stopped as stopped:
                missing = NEVER_BACK if stopped.hung else ENDED
        return self.sort(results, missing)

    def stand_ins(self, with_mistakes: bool) -> list[str]:
        """Give the functions that take the place of the file's own, one after another."""
        answer = second_answer(self.function)
        mistakes = MISTAKES[self.name] if with_mistakes else []
        return [answer, *(answer.replace(mistake.right, mistake.wrong) for mistake in mistakes)]

    def question(self, child: Child, stand_ins: list[str]) -> Iterator[Result]:
        """Give the result of loading the file, and then those of each round."""
        for _ in range(1 + len(self.cases)):
            yield Result(*child.receive(STALL_LIMIT))
        for source in stand_ins:
            child.tell(source)
            for _ in self.cases:
                yield Result(*child.receive(STALL_LIMIT))

    def sort(self, results: list[Result], missing: Result) -> Run:
        """Divide a trial's results into its rounds."""
        count, rounds = len(self.cases), 2 + len(MISTAKES[self.name])
        loading, *results = results + [missing] * (1 + count * rounds)
        own, second, *mistakes = [results[n * count : (n + 1) * count] for n in range(rounds)]
        return Run(loading, own, second, mistakes)

    def model_results(self) -> list[Result]:
        """Give the model answer's results, if the second answer bears them out."""
        run = self.run(GAME)
        errors = [result.error for result in [run.loading, *run.own, *run.second] if result.fault]
        if errors or not all(map(agrees, run.own, run.second)):
            raise Refusal(reports.changed_model(self.function, errors[:1]))
        return run.own

    @cached_property
    def mistaken_results(self) -> list[list[Result]]:
        """The results of each usual mistake."""
        return self.run(GAME, with_mistakes=True).mistakes

    def mark(self, path: Path) -> Mark:
        """Mark one file."""
        try:
            return self.judge(self.run(path))
        except Reached as reached:
            return Mark(NOT_MARKED, {}, reached.report, reached.note)

    def judge(self, run: Run) -> Mark:
        """Turn what a file did into its mark."""
        nothing = dict.fromkeys(self.checks, False)
        if all(result.fault == "not written" for result in run.own):
            return Mark("not written", nothing, f"Write {self.function} in place of its `raise`.")
        failures = self.failures(run.own)
        if run.loading.fault and (not failures or run.own[0] in (ENDED, NEVER_BACK)):
            named = run.loading.fault in ("syntax error", "endless loop")
            verdict = run.loading.fault if named else "crashed"
            return Mark(verdict, nothing, reports.failed_load(run.loading))
        passed = {check: check not in failures for check in self.checks}
        if len(failures.keys() - {REST}) == len(passed.keys() - {REST}):
            passed = nothing  # Leaving the rest alone is no feat if nothing is done at all.
        if not failures:
            return Mark("pass", passed, reports.success(passed, [*run.own, run.loading]))
        check = next(check for check in self.checks if check in failures)
        fault = run.own[failures[check]].fault
        verdict = fault if fault in ("endless loop", "crashed") else "wrong"
        return Mark(verdict, passed, self.explain(run, passed, check, failures[check]))

    def failures(self, results: list[Result]) -> dict[str, int]:
        """Give each check that fails the index of its first failing case."""
        found: dict[str, int] = {}
        for index, (case, expected, actual) in enumerate(zip(self.cases, self.expected, results)):
            if not agrees(expected, actual):
                found.setdefault(REST if answers(expected, actual) else case.check, index)
        return found

    def explain(self, run: Run, passed: dict[str, bool], check: str, index: int) -> str:
        """Write the report on a failing case."""
        expected, actual, second = self.expected[index], run.own[index], run.second[index]
        parts = [
            reports.checklist(passed),
            f'The smallest case of "{check}" that fails:',
            self.cases[index].given,
            reports.comparison(expected, actual, differences(expected, actual)),
            reports.printed(actual) or reports.printed(run.loading),
        ]
        if second not in (ENDED, NEVER_BACK) and not agrees(expected, second):
            parts.append(reports.changed_elsewhere(self.function))
        elif not actual.fault and (hint := self.hint(run.own, index)):
            parts.append(f"Hint: {hint}")
        return "\n\n".join(part for part in parts if part)

    def hint(self, results: list[Result], index: int) -> str:
        """Name the one usual mistake that gives this case's result, and every other's too."""
        hints = set()
        for mistake, mistaken in zip(MISTAKES[self.name], self.mistaken_results):
            # Which error a mistake raises, and when, depends on how it is written.
            pairs = [(ours, own) for ours, own in zip(mistaken, results) if not ours.fault]
            pairs = [(ours, own) for ours, own in pairs if not own.fault]
            if not mistaken[index].fault and all(agrees(*pair) for pair in pairs):
                hints.add(mistake.hint)
        return hints.pop() if len(hints) == 1 else ""
