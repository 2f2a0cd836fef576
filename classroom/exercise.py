"""A course and nine exercises that mark themselves. NAME is `build`, or an exercise.

    python classroom/exercise.py list
    python classroom/exercise.py start build ada         writes ada/game.py
    python classroom/exercise.py start collision ada     writes ada/tetris.py
    python classroom/exercise.py check collision ada
    python classroom/exercise.py setup
    python classroom/exercise.py pack --html handout.zip
    python classroom/exercise.py rehearse rehearsal      writes a made-up class
    python classroom/exercise.py grade build download.zip --week 2 --gradebook export.csv
    python classroom/exercise.py upload --week 2 --gradebook export.csv

`check` and `grade` run the students' code behind a wall, which docs/wall.md describes.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from common import environment, walls
from common.commands import Refusal, expand, quoted, refuse, run_command
from common.printing import one_line, say
from common.records import Scheme
from course_checker import course
from course_checker.steps import ALL_STEPS, WEEKS, read_steps
from exercises import practice
from exercises.tasks import EXERCISES
from teacher import grading, rehearsal
from teacher.csv_files import read_number
from teacher.grading import Order
from teacher.marking import gradescope
from teacher.marking.hardest import hardest_checks
from teacher.marking.similarity import Comparer
from teacher.syllabus import Syllabus
from teacher.uploading.columns import Wanted
from teacher.uploading.totals import Scale, Sheet

BUILD = "build"
SYLLABUS = Syllabus(course.STEP_NAMES, WEEKS)


def file_name(name: str) -> str:
    """Give the name of the file that a student works in."""
    return "game.py" if name == BUILD else "tetris.py"


def run_list(options: argparse.Namespace) -> int:
    """List the course, and then the exercises from easy to hard."""
    say(f"{BUILD:10} {file_name(BUILD):17} write the whole game yourself, step by step")
    for name, exercise in EXERCISES.items():
        say(f"{name:10} {exercise.function:17} {exercise.summary}")
    return 0


def run_start(options: argparse.Namespace) -> int:
    """Hand out the course's first file, or an exercise."""
    name, folder = options.name, options.folder
    path = folder / file_name(name)
    if path.exists():
        return refuse(f"{path} already exists, and may be your work: choose a new folder")
    return course.start(folder, options.after) if name == BUILD else practice.start(name, path)


def scheme_for(name: str, steps: Sequence[int] = ALL_STEPS) -> Scheme:
    """Say how some steps of the course are marked, or an exercise."""
    if name != BUILD:
        checks = practice.marker_for(name).checks
        return Scheme(name, file_name(name), checks, partial(practice.mark, name))
    columns, mark_steps = list(course.STEP_NAMES), partial(course.mark, steps=steps)
    starter = course.STARTING_FILE.read_text(encoding="utf-8")
    return Scheme(name, file_name(name), columns, mark_steps, SYLLABUS.names_of(steps), starter)


# ---- Before the first lesson ---------------------------------------------------------------------


def run_setup(options: argparse.Namespace) -> int:
    """Install the wall, and what `pack --html` needs."""
    environment.make()
    if not environment.install("html"):
        raise Refusal("pip could not install what `pack --html` needs. It needs a network")
    fault = walls.install_pyeryx()
    if not fault:
        say("Ready. `grade` has a wall and `pack --html` works, with no more to do.")
    elif walls.has_landlock():
        say(f"Ready. `pack --html` works, and `grade` has Linux's own wall. No pyeryx: {fault}.")
    else:
        raise Refusal(f"`pack --html` works, but `grade` has no wall. No pyeryx: {fault}")
    return 0


def run_pack(options: argparse.Namespace) -> int:
    """Pack the handout, or an autograder."""
    if options.gradescope:
        return gradescope.pack(options.file, options.steps or ALL_STEPS)
    if options.steps not in ((), ALL_STEPS):
        flag = "--week" if options.week else "--steps"
        raise Refusal(f"a handout has every step: {flag} goes with --gradescope")
    if options.html and environment.is_only_inside("markdown_it"):
        return environment.run_again_inside()
    return course.pack(options.file, options.html)


def run_rehearse(options: argparse.Namespace) -> int:
    """Write a made-up class, and say how to grade it."""
    folder = options.folder
    rehearsal.write(folder, course.given_files())
    download, export = folder / rehearsal.DOWNLOAD, folder / rehearsal.EXPORT
    flags = "--week", 1, "--gradebook", export, "--csv", folder / "week1.csv"
    say(f"Wrote {download} and {export}: a made-up class's first week, as from Canvas.")
    say("To grade it, run:")
    say(f"  {environment.exercise_command('grade', BUILD, download, *flags)}")
    return 0


# ---- check ---------------------------------------------------------------------------------------


def run_check(options: argparse.Namespace) -> int:
    """Check for a person, or for Gradescope."""
    first, *others = folders = expand(options.folders)
    name, steps = options.name, options.steps or ALL_STEPS
    if options.json and others:
        raise Refusal("--json is for one student's work: for a class, use `grade`")
    walls.choose_wall(options.trust, strangers=bool(others))
    if options.json:
        return gradescope.check(scheme_for(name, steps), Path(first), options.json)
    return check_many(scheme_for(name, steps), folders) if others else check_one(name, first, steps)


def answer_in(folder: str, name: str) -> Path:
    """Find a student's file, given its folder or the file itself."""
    return Path(folder) if Path(folder).is_file() else Path(folder, file_name(name))


def check_one(name: str, folder: str, steps: Sequence[int]) -> int:
    """Print one student's report."""
    path = answer_in(folder, name)
    if not path.is_file():
        return refuse(f"there is no {path}: make it with `start {name} {quoted(folder)}`")
    return course.check(path, steps) if name == BUILD else practice.check(name, path)


def check_many(scheme: Scheme, folders: list[str]) -> int:
    """Print a table of verdicts."""
    width, passed = max(map(len, ["folder", *folders])), 0
    say(f"{'folder':{width}}  {scheme.name}")
    for folder in folders:
        path = answer_in(folder, scheme.name)
        verdict = scheme.mark(path).verdict if path.is_file() else f"no {scheme.wanted}"
        passed += verdict == "pass"
        say(f"{one_line(folder):{width}}  {verdict}")
    say(f"{passed} of {len(folders)} pass")
    return 0 if passed == len(folders) else 1


# ---- grade and upload ----------------------------------------------------------------------------


def run_grade(options: argparse.Namespace) -> int:
    """Grade a class. An exercise is too short to tell a copy from honest work."""
    if (options.column is not None or options.replace) and not options.gradebook:
        flag = "--replace" if options.replace else "--column"
        raise Refusal(f"{flag} is about the --gradebook, so give that too")
    if not options.csv and not options.week:
        flags = "--week or --csv" if options.name == BUILD else "--csv"
        raise Refusal(f"give {flags}, to name the sheet of marks")
    path = options.csv or sheet_of(options.week)
    walls.choose_wall(options.trust, strangers=True)
    comparer = Comparer(course.given_files()) if options.name == BUILD else None
    scheme = scheme_for(options.name, options.steps or ALL_STEPS)
    order = order_from(options, path, SYLLABUS.names_of(options.steps))
    everyone = grading.grade(scheme, expand(options.paths), order, comparer)
    if options.gradebook:
        say("")
        sheet = Sheet(path)
        SYLLABUS.check_right_download(sheet)
        upload(sheet, options)
    if hardest := hardest_checks(everyone):
        say("")
        grading.say_list("What the class found hard:", hardest)
    return 0


def run_upload(options: argparse.Namespace) -> int:
    """Write the upload from a sheet of marks."""
    if not options.marks and not options.week:
        raise Refusal("give the sheet of marks, or its --week")
    if options.out_of and options.has_steps:
        raise Refusal("--steps and --out-of both say what full marks are: give only one")
    sheet = Sheet(options.marks) if options.marks else only_sheet_of(options.week)
    if options.week in WEEKS and not options.has_steps and not options.out_of:
        SYLLABUS.check_only_week(sheet, options.week)
    upload(sheet, options, options.csv)
    return 0


def sheet_of(week: int) -> Path:
    return Path(f"week{week}.csv")


def only_sheet_of(week: int) -> Sheet:
    """Read a week's sheet, unless the week was graded again or `grade` doubted the marks."""
    path = sheet_of(week)
    if others := grading.other_sheets(path):
        raise Refusal(f"week {week} was graded again. Name the sheet: {path} or {others[-1]}")
    sheet = Sheet(path)
    SYLLABUS.check_right_download(sheet)
    return sheet


def upload(sheet: Sheet, options: argparse.Namespace, path: Path | None = None) -> None:
    scale = scale_of(sheet, options)
    grading.write_upload(sheet, scale, order_from(options, sheet.path, scale.counted), path)


def order_from(options: argparse.Namespace, sheet: Path, counted: Sequence[str]) -> Order:
    """`counted` are the names of the steps that count, as far as they are known yet."""
    column = Wanted(options.column, options.week, SYLLABUS.week_of(counted, options.week))
    return Order(
        sheet, options.semicolon, options.gradebook, column, options.roster, options.replace
    )


def scale_of(sheet: Sheet, options: argparse.Namespace) -> Scale:
    """Work out what a sheet's totals are out of, from the flags or from its columns."""
    if options.out_of:
        return Scale(options.out_of, sheet.filled(SYLLABUS.names))
    if sheet.filled(SYLLABUS.names):
        return SYLLABUS.scale(sheet, options.steps)
    if not sheet.has_checkers_points():
        return Scale(len(options.steps) or None, SYLLABUS.names_of(options.steps))
    for name in EXERCISES if options.name == BUILD else [options.name]:
        checks = scheme_for(name).columns
        if sheet.filled(checks) == checks:
            return Scale(len(checks), checks)
    raise Refusal(f"{sheet.path} does not show what its totals are out of: give --out-of")


# ---- The command line ----------------------------------------------------------------------------


def one_file(pattern: str) -> Path:
    """Read the name of a file that must be there, or a pattern that fits only one."""
    first, *others = paths = expand([pattern])
    if not Path(first).exists():
        raise argparse.ArgumentTypeError(f"there is no file {pattern}")
    if others:
        raise argparse.ArgumentTypeError(f"{pattern} fits several files: {', '.join(paths)}")
    return Path(first)


def full_marks(text: str) -> float:
    """Read the value of --out-of."""
    number = read_number(text)
    if not number:
        raise argparse.ArgumentTypeError(f"expected a number above 0, not {text!r}")
    return number


def week_number(text: str) -> int:
    """Read the value of --week."""
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"expected the number of a week, such as 2, not {text!r}")
    return int(text)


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
    parser.set_defaults(name=BUILD, steps=(), week=None, after=0, out_of=None)
    jobs = parser.add_subparsers(dest="job", required=True)
    jobs.add_parser("list", help="list the course and the exercises, from easy to hard")
    starting = jobs.add_parser("start", help="write the file to work in; never overwrites")
    checking = jobs.add_parser("check", help="mark one folder, or give a verdict on each of many")
    jobs.add_parser("setup", help="install the wall and what --html needs, in the project's .venv")
    rehearsing = jobs.add_parser("rehearse", help="write a made-up download and its gradebook")
    packing = jobs.add_parser("pack", help="zip the course as a handout, with no answer in it")
    marking = jobs.add_parser("grade", help="mark a class, into a spreadsheet and feedback files")
    uploading = jobs.add_parser("upload", help="make a gradebook's upload from edited marks")
    for job in starting, checking, marking:
        names = [BUILD, *EXERCISES]
        job.add_argument("name", metavar="NAME", type=str.lower, choices=names, help="see `list`")
    for job in checking, packing, marking, uploading:
        job.add_argument("--week", metavar="N", type=week_number,
                         help="a week of the course: it names the steps, the sheet and the column")
        job.add_argument("--steps", metavar="1-3", type=chosen_steps, default=(),
                         help="only these steps of the course run and count")
    for job in checking, marking:
        job.add_argument("--trust", action="store_true", help=walls.TRUST_HELP)

    starting.add_argument("folder", metavar="DIR", type=Path)
    starting.add_argument("--after", metavar="N", type=int, choices=[0, *ALL_STEPS], default=0,
                          help="for a student who is stuck: the course's file after step N")

    rehearsing.add_argument("folder", metavar="DIR", type=Path)

    checking.add_argument("folders", metavar="DIR", nargs="+")
    checking.add_argument("--json", metavar="FILE", type=Path, help="write Gradescope's results")

    packing.add_argument("file", metavar="FILE.zip", type=Path)
    either = packing.add_mutually_exclusive_group().add_argument
    either("--html", action="store_true", help="write the pages for a browser")
    either("--gradescope", action="store_true", help="write an autograder instead")

    add = marking.add_argument
    add("paths", metavar="PATH", nargs="+", help="a folder, an archive or a .py file")
    add("--csv", metavar="FILE", type=Path, help="a new file, in place of weekN.csv")
    add("--semicolon", action="store_true", help="write ; and decimal commas, for Excel in Europe")
    add_gradebook_flags(marking, required=False)

    add = uploading.add_argument
    add("marks", metavar="MARKS.csv", type=one_file, nargs="?",
        help="with the columns `student` and `total`, in place of weekN.csv")
    add("--out-of", metavar="POINTS", type=full_marks, help="the total that is full marks")
    add("--csv", metavar="FILE", type=Path, help="a new file, in place of MARKS-upload.csv")
    for flag in "--semicolon", "--trust":  # So that the flags of `grade` can be used again.
        add(flag, action="store_true", help="changes nothing here")
    add_gradebook_flags(uploading, required=True)

    return parser.parse_args()


def add_gradebook_flags(job: argparse.ArgumentParser, required: bool) -> None:
    add = job.add_argument
    add("--gradebook", metavar="EXPORT", type=one_file, required=required,
        help="write an upload for this export from Canvas, Moodle, Blackboard or Brightspace")
    add("--column", metavar="TITLE", help="which of its columns, if it has several")
    add("--roster", metavar="FILE", type=one_file,
        help="a table that says whose each work is, with the columns `work` and `student`")
    add("--replace", action="store_true", help="also change marks that the gradebook has already")


def settle_steps(options: argparse.Namespace) -> None:
    """Leave in `steps` those that the flags name, if any. An exercise has none."""
    if options.name != BUILD:
        some_steps = options.steps not in ((), ALL_STEPS)
        flags = {"--after": options.after, "--week": options.week, "--steps": some_steps}
        if given := [flag for flag, value in flags.items() if value]:
            raise Refusal(f"only `{BUILD}` has steps: leave out {given[0]}")
        options.steps = ()
    options.has_steps = bool(options.steps)
    is_judged = options.job == "upload" and options.week not in WEEKS  # As a project is, by eye.
    if options.week and not is_judged:
        options.steps = SYLLABUS.steps_for(options.week, options.steps)


def main() -> int:
    """Do what the command line asks, and return the exit status."""
    options = parse_command_line()
    settle_steps(options)
    jobs = {
        "list": run_list, "start": run_start, "setup": run_setup, "pack": run_pack,
        "rehearse": run_rehearse, "check": run_check, "grade": run_grade, "upload": run_upload,
    }  # fmt: skip
    return jobs[options.job](options)


if __name__ == "__main__":
    sys.exit(run_command(main))
