"""Exercises that mark themselves.

    python classroom/exercise.py list
    python classroom/exercise.py start collision ada     writes ada/tetris.py
    python classroom/exercise.py check collision ada     runs it: check only code you trust
"""

from __future__ import annotations

import argparse
import ast
import glob
import inspect
import json
import subprocess
import sys
import textwrap
from pathlib import Path

CLASSROOM = Path(__file__).resolve().parent
sys.path.insert(0, str(CLASSROOM.parent))  # Where tetris.py is.

from tasks import EXERCISES  # noqa: E402


def blank(name: str) -> str:
    """Give the real game's text, with the task in place of one function's body."""
    exercise = EXERCISES[name]
    source = (CLASSROOM.parent / "tetris.py").read_text(encoding="utf-8")
    functions = (node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef))
    function = next(node for node in functions if node.name == exercise.function)
    task = f'"""EXERCISE: {inspect.cleandoc(exercise.task)}\n"""\nraise NotImplementedError'
    lines = source.splitlines()
    lines[function.body[0].lineno - 1 : function.end_lineno] = [textwrap.indent(task, "    ")]
    return "\n".join(lines) + "\n"


def start(name: str, folder: Path) -> int:
    """Hand out an exercise."""
    path, text = folder / "tetris.py", blank(name)
    if path.exists():
        return refuse(f"{path} already exists, and may be your work: choose a new folder")
    folder.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
    line = text[: text.index("EXERCISE:")].count("\n")
    print(f"Write {EXERCISES[name].function}, at line {line} of {path}:\n")
    print(inspect.cleandoc(EXERCISES[name].task))
    shown = f'"{folder}"' if " " in str(folder) else folder
    print(f"\nThen run: python {sys.argv[0]} check {name} {shown}")
    return 0


def answer_in(folder: str) -> Path:
    """Find a student's file, given its folder or the file itself."""
    return Path(folder) if Path(folder).is_file() else Path(folder, "tetris.py")


def mark(name: str, path: Path) -> tuple[str, str]:
    """Give the verdict on one answer, and the report."""
    if not path.is_file():
        return "no tetris.py", ""
    command = [sys.executable, "-B", str(CLASSROOM / "marking.py"), name, str(path)]
    try:
        run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
        verdict, report = json.loads(run.stdout.splitlines()[-1])
    except subprocess.TimeoutExpired:
        return "endless loop", "It never came back: look for an endless loop."
    except (IndexError, TypeError, ValueError):
        return "crashed", "Your code ended Python before it could be marked."
    return verdict, report


def check(name: str, patterns: list[str]) -> int:
    """Print one student's report, or a table of a class's marks."""
    # Windows' shells leave class/* for the program to expand.
    matches = [[it] if Path(it).exists() else sorted(glob.glob(it)) or [it] for it in patterns]
    folders = [folder for match in matches for folder in match]
    if len(folders) == 1:
        path = answer_in(folders[0])
        if not path.is_file():
            return refuse(f"there is no {path}: make it with `start {name} {folders[0]}`")
        verdict, report = mark(name, path)
        print(f"{name}: {verdict}\n{report}")
        return 0 if verdict == "pass" else 1
    width, passed = max(map(len, ["folder", *folders])), 0
    print(f"{'folder':{width}}  {name}")
    for folder in folders:
        verdict, _ = mark(name, answer_in(folder))
        passed += verdict == "pass"
        print(f"{folder:{width}}  {verdict}", flush=True)
    print(f"{passed} of {len(folders)} pass")
    return 0 if passed == len(folders) else 1


def refuse(message: str) -> int:
    """Tell the user what is wrong, and give the exit status for that."""
    print(f"exercise: {message}", file=sys.stderr)
    return 2


def main() -> int:
    """Do what the command line asks, and return the exit status."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    jobs = parser.add_subparsers(dest="job", required=True)
    jobs.add_parser("list", help="list the exercises, from easy to hard")
    starting = jobs.add_parser("start", help="write DIR/tetris.py, with one function blanked")
    checking = jobs.add_parser("check", help="mark one folder, or a class's")
    for job in starting, checking:
        job.add_argument("name", metavar="NAME", type=str.lower, choices=EXERCISES)
    starting.add_argument("folder", metavar="DIR", type=Path)
    checking.add_argument("folders", metavar="DIR", nargs="+")
    options = parser.parse_args()
    try:
        if options.job == "start":
            return start(options.name, options.folder)
        if options.job == "check":
            return check(options.name, options.folders)
    except OSError as error:
        return refuse(f"{error.filename}: {error.strerror}")
    except KeyboardInterrupt:
        return 130
    for name, exercise in EXERCISES.items():
        print(f"{name:10} {exercise.function:17} {exercise.summary}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
