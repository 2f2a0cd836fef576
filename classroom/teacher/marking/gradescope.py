"""Packs an autograder for Gradescope, and writes the results that it must leave."""

from __future__ import annotations

import io
import json
import os
import time
import zipfile
from collections.abc import Sequence
from pathlib import Path

from common.commands import Refusal
from common.folders import scratch_folder
from common.printing import one_line, printable, say
from common.records import Scheme
from teacher.finding.submissions import find_one
from teacher.marking.marker import Graded, mark_one

CLASSROOM = Path(__file__).resolve().parents[2]
# What `exercise.py check build` needs. A student's code runs beside it, so the model
# answer is left out.
CARRIED = ["exercise.py", "starter/game.py"]
PACKAGES = ["common", "course_checker", "exercises", "teacher"]
LEFT_OUT = ["exercises/answers.py"]
NO_MARK = "Not marked, for the reason below. Gradescope shows that as 0, but it is no mark."

SETUP = """#!/usr/bin/env bash
set -e
if ! command -v python3; then
    apt-get update
    apt-get install -y python3
fi
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 9))'; then
    echo "This needs Python 3.9 or newer: choose Ubuntu 22.04 or later as the base image." >&2
    exit 1
fi
"""
RUN = """#!/usr/bin/env bash
# Gradescope copies this file out of source/, to the folder above.
cd "$(dirname "$0")"
[ -d source ] || cd ..
python3 -B source/exercise.py check build submission --steps {steps} --json results/results.json
# A student who lost points is no failure of the autograder.
test -s results/results.json
"""


def pack(path: Path, steps: Sequence[int]) -> int:
    """Write the autograder, unless the name is taken."""
    scripts = {"setup.sh": SETUP, "run_autograder": RUN.format(steps=",".join(map(str, steps)))}
    names = list(CARRIED)
    for package in PACKAGES:
        modules = sorted((CLASSROOM / package).rglob("*.py"))
        names += [module.relative_to(CLASSROOM).as_posix() for module in modules]
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, text in scripts.items():
            archive.writestr(executable(name), text)
        for name in names:
            if name not in LEFT_OUT:
                archive.write(CLASSROOM / name, name)
    with path.open("xb") as file:
        file.write(data.getvalue())
    say(f"Wrote {path}: an autograder for Gradescope. Set the assignment's points to {len(steps)}.")
    return 0


def executable(name: str) -> zipfile.ZipInfo:
    """Describe a script that Linux will run, even if the zip is made on Windows."""
    info = zipfile.ZipInfo(name, time.localtime()[:6])
    info.create_system, info.external_attr = 3, 0o100755 << 16  # 3 means Unix.
    return info


def check(scheme: Scheme, work: Path, results: Path) -> int:
    """Mark one student, and write the results whatever they handed in."""
    if os.path.lexists(results) and not holds_results(results):
        raise Refusal(f"{results} already exists, and holds something else: give --json a new name")
    with scratch_folder() as workplace:
        submission = find_one(scheme, work, workplace)
        graded = Graded(submission, mark_one(scheme, submission, workplace / "marked"))
    results.parent.mkdir(parents=True, exist_ok=True)
    results.write_text(json.dumps(results_of(scheme, graded), indent=2) + "\n", encoding="ascii")
    say(graded.marks.feedback)
    if graded.note:  # Gradescope shows what is printed to the teacher only.
        say(f"\nNote: {one_line(graded.note)}")
    return 0 if graded.marks.verdict == "pass" else 1 if submission.files else 2


def holds_results(path: Path) -> bool:
    """May this be written over? Only if it is empty, or is the results of an earlier run."""
    try:
        text = path.read_text(encoding="utf-8")
        return not text.strip() or "score" in json.loads(text)
    except (ValueError, TypeError):
        return False


def results_of(scheme: Scheme, graded: Graded) -> dict[str, object]:
    """Gradescope has no blank marks. Work that could not be marked gets 0, and the reason."""
    tests = []
    for column in scheme.counted or scheme.columns:
        score = graded.shares.get(column, 0)
        reason = graded.marks.reasons.get(column, "See the report above.")
        tests.append({
            "name": column, "number": str(scheme.columns.index(column) + 1),
            "score": score, "max_score": 1, "status": "passed" if score == 1 else "failed",
            "output": "" if score == 1 else printable(reason),
        })  # fmt: skip
    report = printable(graded.marks.feedback)
    if not graded.shares:
        report = f"{NO_MARK}\n\n{report}"
    # Unless it is told otherwise, Gradescope takes the report for HTML.
    return {"score": graded.total, "output": report, "output_format": "text", "tests": tests}
