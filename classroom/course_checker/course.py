"""The course in which a student builds original.py: hands it out, checks it and marks it."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from common.commands import Refusal, quoted
from common.printing import say
from common.records import Marks
from course_checker.report import by_step, count_passed, page_of, write_report
from course_checker.runner import run_checks
from course_checker.steps import ALL_STEPS, STEPS

CLASSROOM = Path(__file__).resolve().parent.parent
PAGES = CLASSROOM.parent / "docs" / "course"
STARTING_FILE = CLASSROOM / "starter" / "game.py"
MODEL_ANSWER = CLASSROOM / "original.py"
STEP_NAMES = tuple(step.name for step in STEPS)

CHECKER_MODULES = {
    "common": ["child", "loops", "errors", "wording", "printing"],
    "course_checker": [
        "pretend", "program", "sights", "cases", "telling", "examples", "layer", "steps", "runner",
        "report",
    ],
}  # fmt: skip
OWN_IMPORT = r"(?m)^from ((common|course_checker)\.\w+|__future__) import (\([^)]*\))?.*\n"
CHECKER_TOP = '''"""Checks the game.py beside it: run python check.py, or press F5 in IDLE.

You need not read or change this file. It holds examples, and no answer.
"""

from __future__ import annotations
'''
CHECKER_END = """
if __name__ == "__main__":
    sys.exit(main(Path(__file__)))
"""


@cache
def checker_text() -> str:
    """Join the checker's modules into check.py, so that a student has one file to keep."""
    texts = [
        (CLASSROOM / package / f"{name}.py").read_text("utf-8")
        for package, names in CHECKER_MODULES.items()
        for name in names
    ]
    joined = re.sub(OWN_IMPORT, "", "\n\n".join(texts))
    return f"{CHECKER_TOP}\n{joined}\n{CHECKER_END}"


def given_files() -> list[str]:
    """Give the text of every file that `start` can hand out. No line of them is a student's own."""
    return [STARTING_FILE.read_text(encoding="utf-8")]


def start(folder: Path, after: int = 0) -> int:
    """Write the file as it stands after so many steps, unless there is one."""
    if after:
        raise Refusal("only the starting file can be handed out")
    path, text = folder / "game.py", STARTING_FILE.read_bytes()
    folder.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(text)
    say(f"Wrote {path}. Read {PAGES / 'README.md'}, and then {page_of(1)} beside it.")
    command = f"python {quoted(CLASSROOM / 'exercise.py')} check build {quoted(folder)}"
    say(f"Where a page says to run check.py, run: {command}")
    return 0


def check(path: Path, steps: Sequence[int] = ALL_STEPS) -> int:
    """Print one student's report on some steps."""
    findings = run_checks(path, checker_text(), steps)
    say(write_report(findings, path.read_bytes(), PAGES))
    return 0 if count_passed(findings) == len(findings) else 1


def mark(path: Path, steps: Sequence[int] = ALL_STEPS) -> Marks:
    """Mark some steps of a student's file, beside which lie the others that they handed in."""
    findings = run_checks(path, checker_text(), steps)
    points, reasons = {}, {}
    for number, own in by_step(findings).items():
        name = STEP_NAMES[number - 1]
        points[name] = count_passed(own) / len(own)
        if failures := [f"{it.check}\n\n{it.failure}" for it in own if it.failure]:
            reasons[name] = failures[0]
    done = sum(share == 1 for share in points.values())
    verdict = "pass" if done == len(points) else f"{done} of {len(points)} steps"
    return Marks(points, verdict, write_report(findings, path.read_bytes()), reasons=reasons)


def pack(path: Path, html: bool = False) -> int:
    """Write the handout, unless the name is taken."""
    if html:
        raise Refusal("the pages can be packed only as Markdown")
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as handout:
        for source in [*sorted(PAGES.glob("*.md")), STARTING_FILE]:
            handout.write(source, source.name)
        handout.writestr("check.py", checker_text())
        handout.getinfo("check.py").external_attr = handout.getinfo("game.py").external_attr
    with path.open("xb") as file:
        file.write(data.getvalue())
    say(f"Wrote {path}: the pages, game.py and check.py. Students begin at README.md.")
    return 0
