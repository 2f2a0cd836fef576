"""A course and nine exercises that mark themselves. NAME is `build`, or an exercise.

    python classroom/exercise.py list
    python classroom/exercise.py start build ada         writes ada/game.py
    python classroom/exercise.py start collision ada     writes ada/tetris.py
    python classroom/exercise.py check collision ada
    python classroom/exercise.py pack handout.zip
    python classroom/exercise.py grade build class.zip --steps 1-3 --csv week1.csv
    python classroom/exercise.py upload week1.csv --gradebook export.csv

`check` and `grade` run the students' code behind a wall, which docs/wall.md describes.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from common.commands import Refusal, expand, quoted, refuse, run_command
from common.printing import one_line, say
from common.records import Scheme
from common.walls import TRUST_HELP, choose_wall
from course_checker import course
from course_checker.steps import ALL_STEPS, read_steps
from exercises import practice
from exercises.tasks import EXERCISES
from teacher import grading
from teacher.csv_files import read_number
from teacher.marking import gradescope
from teacher.marking.similarity import Comparer
from teacher.uploading.totals import Scale, Sheet

BUILD = "build"


def file_name(name: str) -> str:
    """Give the name of the file that a student works in."""
    return "game.py" if name == BUILD else "tetris.py"


def list_all() -> int:
    """List the course, and then the exercises from easy to hard."""
    say(f"{BUILD:10} {file_name(BUILD):17} write the whole game yourself, step by step")
    for name, exercise in EXERCISES.items():
        say(f"{name:10} {exercise.function:17} {exercise.summary}")
    return 0


def start(name: str, folder: Path, after: int = 0) -> int:
    """Hand out the course's first file, or an exercise."""
    path = folder / file_name(name)
    if path.exists():
        return refuse(f"{path} already exists, and may be your work: choose a new folder")
    return course.start(folder, after) if name == BUILD else practice.start(name, path)


def answer_in(folder: str, name: str = "") -> Path:
    """Find a student's file, given its folder or the file itself."""
    return Path(folder) if Path(folder).is_file() else Path(folder, file_name(name))


def mark(name: str, path: Path, steps: Sequence[int] = ALL_STEPS) -> tuple[str, str]:
    """Give the verdict on one answer, and the report."""
    if not path.is_file():
        return f"no {file_name(name)}", ""
    marks = scheme_for(name, steps).mark(path)
    return marks.verdict, marks.feedback


def check(name: str, patterns: list[str], steps: Sequence[int] = ALL_STEPS) -> int:
    """Print one student's report, or a table of a class's verdicts."""
    first, *others = folders = expand(patterns)
    return check_many(name, folders, steps) if others else check_one(name, first, steps)


def check_one(name: str, folder: str, steps: Sequence[int] = ALL_STEPS) -> int:
    """Print one student's report."""
    path = answer_in(folder, name)
    if not path.is_file():
        return refuse(f"there is no {path}: make it with `start {name} {quoted(folder)}`")
    return course.check(path, steps) if name == BUILD else practice.check(name, path)


def check_many(name: str, folders: list[str], steps: Sequence[int] = ALL_STEPS) -> int:
    """Print a table of verdicts."""
    scheme_for(name, steps)  # If the model answer is unsound, refuse before the table begins.
    width, passed = max(map(len, ["folder", *folders])), 0
    say(f"{'folder':{width}}  {name}")
    for folder in folders:
        verdict, _ = mark(name, answer_in(folder, name), steps)
        passed += verdict == "pass"
        say(f"{one_line(folder):{width}}  {verdict}")
    say(f"{passed} of {len(folders)} pass")
    return 0 if passed == len(folders) else 1


def scheme_for(name: str, steps: Sequence[int] = ALL_STEPS) -> Scheme:
    """Say how some steps of the course are marked, or an exercise."""
    if name != BUILD:
        checks = practice.marker_for(name).checks
        return Scheme(name, file_name(name), checks, partial(practice.mark, name))
    columns, mark_steps = list(course.STEP_NAMES), partial(course.mark, steps=steps)
    counted = [columns[step - 1] for step in steps]
    starter = course.STARTING_FILE.read_text(encoding="utf-8")
    return Scheme(name, file_name(name), columns, mark_steps, counted, starter)


def run_check(options: argparse.Namespace) -> int:
    """Check for a person, or for Gradescope."""
    first, *others = expand(options.folders)
    if options.json and others:
        raise Refusal("--json is for one student's work: for a class, use `grade`")
    choose_wall(options.trust, strangers=bool(others))
    if options.json is None:
        return check(options.name, options.folders, options.steps)
    return gradescope.check(scheme_for(options.name, options.steps), Path(first), options.json)


def run_pack(options: argparse.Namespace) -> int:
    """Pack the handout, or an autograder."""
    if options.gradescope:
        return gradescope.pack(options.file, options.steps)
    if options.steps != ALL_STEPS:
        raise Refusal("a handout has every step: --steps goes with --gradescope")
    return course.pack(options.file, options.html)


def run_grade(options: argparse.Namespace) -> int:
    """Grade a class. An exercise is too short to tell a copy from honest work."""
    if (options.column is not None or options.replace) and not options.gradebook:
        flag = "--replace" if options.replace else "--column"
        raise Refusal(f"{flag} is about the --gradebook, so give that too")
    choose_wall(options.trust, strangers=True)
    comparer = None
    if options.name == BUILD:
        comparer = Comparer(course.given_files())
    scheme = scheme_for(options.name, options.steps)
    order = order_from(options, options.csv)
    grading.grade(scheme, expand(options.paths), order, comparer)
    if options.gradebook:
        say("")
        sheet = Sheet(options.csv)
        if not options.has_steps:
            sheet.check_all_begun(course.STEP_NAMES)
        grading.write_upload(sheet, sheet.scale(scheme.columns), order)
    return 0


def run_upload(options: argparse.Namespace) -> int:
    """Write the upload from a sheet of marks."""
    sheet = Sheet(options.marks)
    order = order_from(options, options.marks)
    grading.write_upload(sheet, scale_of(sheet, options), order, options.csv)
    return 0


def order_from(options: argparse.Namespace, sheet: Path) -> grading.Order:
    gradebook = options.gradebook, options.column, options.roster, options.replace
    return grading.Order(sheet, options.semicolon, *gradebook)


def scale_of(sheet: Sheet, options: argparse.Namespace) -> Scale:
    """Work out what a sheet's totals are out of, from the flags or from its columns."""
    if options.out_of and options.has_steps:
        raise Refusal("--steps and --out-of both say what full marks are: give only one")
    if options.out_of:
        return Scale(options.out_of)
    if options.has_steps:
        chosen = [course.STEP_NAMES[step - 1] for step in options.steps]
        return sheet.scale(course.STEP_NAMES, chosen)
    if sheet.filled(course.STEP_NAMES):
        sheet.check_all_begun(course.STEP_NAMES)
        return sheet.scale(course.STEP_NAMES)
    if not sheet.filled(["verdict"]):  # The teacher has made it.
        return Scale(None)
    for name in EXERCISES:
        checks = scheme_for(name).columns
        if sheet.filled(checks) == checks:
            return sheet.scale(checks)
    raise Refusal(f"{sheet.path} does not show what its totals are out of: give --out-of")


def full_marks(text: str) -> float:
    """Read the value of --out-of."""
    number = read_number(text)
    if not number:
        raise argparse.ArgumentTypeError(f"expected a number above 0, not {text!r}")
    return number


def chosen_steps(text: str) -> Sequence[int]:
    """Read the value of --steps."""
    try:
        return read_steps(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def parse_command_line() -> argparse.Namespace:
    """Read the command line."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.set_defaults(name=BUILD, steps=None, after=0)
    jobs = parser.add_subparsers(dest="job", required=True)
    jobs.add_parser("list", help="list the course and the exercises, from easy to hard")
    starting = jobs.add_parser("start", help="write the file to work in; never overwrites")
    checking = jobs.add_parser("check", help="mark one folder, or give a verdict on each of many")
    packing = jobs.add_parser("pack", help="zip the course as a handout, with no answer in it")
    marking = jobs.add_parser("grade", help="mark a class, into a spreadsheet and feedback files")
    uploading = jobs.add_parser("upload", help="make a gradebook's upload from edited marks")
    for job in starting, checking, marking:
        names = [BUILD, *EXERCISES]
        job.add_argument("name", metavar="NAME", type=str.lower, choices=names, help="see `list`")
    for job in checking, packing, marking, uploading:
        job.add_argument("--steps", metavar="1-3", type=chosen_steps,
                         help="only these steps of the course run and count")
    for job in checking, marking:
        job.add_argument("--trust", action="store_true", help=TRUST_HELP)

    starting.add_argument("folder", metavar="DIR", type=Path)
    starting.add_argument("--after", metavar="N", type=int, choices=[0, *ALL_STEPS], default=0,
                          help="for a student who is stuck: the course's file after step N")

    checking.add_argument("folders", metavar="DIR", nargs="+")
    checking.add_argument("--json", metavar="FILE", type=Path, help="write Gradescope's results")

    packing.add_argument("file", metavar="FILE.zip", type=Path)
    either = packing.add_mutually_exclusive_group().add_argument
    either("--html", action="store_true", help="write the pages for a browser")
    either("--gradescope", action="store_true", help="write an autograder instead")

    add = marking.add_argument
    add("paths", metavar="PATH", nargs="+", help="a folder, an archive or a .py file")
    add("--csv", metavar="FILE", type=Path, required=True, help="a new file")
    add("--semicolon", action="store_true", help="write ; and decimal commas, for Excel in Europe")
    add_gradebook_flags(marking, required=False)

    add = uploading.add_argument
    add("marks", metavar="MARKS.csv", type=Path, help="with the columns `student` and `total`")
    add("--out-of", metavar="POINTS", type=full_marks, help="the total that is full marks")
    add("--csv", metavar="FILE", type=Path, help="a new file, in place of MARKS-upload.csv")
    for flag in "--semicolon", "--trust":  # So that the flags of `grade` can be used again.
        add(flag, action="store_true", help="changes nothing here")
    add_gradebook_flags(uploading, required=True)

    options = parser.parse_args()
    options.has_steps = options.steps is not None
    options.steps = options.steps or ALL_STEPS
    return options


def add_gradebook_flags(job: argparse.ArgumentParser, required: bool) -> None:
    add = job.add_argument
    add("--gradebook", metavar="EXPORT", type=Path, required=required,
        help="write an upload for this export from Canvas, Moodle, Blackboard or Brightspace")
    add("--column", metavar="TITLE", help="which of its columns, if it has several")
    add("--roster", metavar="FILE", type=Path,
        help="a table that says whose each work is, with the columns `work` and `student`")
    add("--replace", action="store_true", help="also change marks that the gradebook has already")


def main() -> int:
    """Do what the command line asks, and return the exit status."""
    options = parse_command_line()
    if options.name != BUILD and (options.after or options.steps != ALL_STEPS):
        flag = "--after" if options.after else "--steps"
        raise Refusal(f"only `{BUILD}` has steps: leave out {flag}")
    if options.job == "list":
        return list_all()
    if options.job == "start":
        return start(options.name, options.folder, options.after)
    jobs = {"check": run_check, "pack": run_pack, "grade": run_grade, "upload": run_upload}
    return jobs[options.job](options)


if __name__ == "__main__":
    sys.exit(run_command(main))
