"""Makes the files of the handout: the pages, the starting file and check.py."""

from __future__ import annotations

import re
from functools import cache
from html import escape
from string import Template

from common.commands import Refusal
from common.environment import exercise_command
from course_checker.stages import CLASSROOM, STARTING_FILE

PAGES = CLASSROOM.parent / "docs" / "course"
WEB_PAGE = CLASSROOM / "course_checker" / "page.html"

CHECKER_MODULES = {
    "common": [
        "access_limits", "child_setup", "guard", "folders", "child", "copying", "loops", "errors",
        "wording", "printing",
    ],
    "course_checker/pretend": ["screen", "computer", "fakes", "c_values", "windows", "system"],
    "course_checker/loading": [
        "names", "sources", "working_folder", "lint", "code_steps", "slicing", "syntax_errors",
        "refusals", "game_run", "program",
    ],
    "course_checker/asking": [
        "cases", "observations", "trials", "case_builders", "week_1", "week_2", "week_3", "week_4",
    ],
    "course_checker/judging": [
        "drawing_style", "stand_ins", "hints", "messages", "play_test", "file_faults", "causes",
        "judge", "verdict",
    ],
    "course_checker": ["steps", "runner", "report"],
}  # fmt: skip
OWN_IMPORT = r"(?m)^from ((common|course_checker)\.[\w.]+|__future__) import (\([^)]*\))?.*\n"
CHECKER_TOP = '''"""Checks the game.py beside it: run python check.py, or press F5 in IDLE.

You need not read or change this file. It holds examples, and no answer.
"""

from __future__ import annotations

import os
import sys

# Python looks in this folder first, where a file such as random.py would hide the real module.
OWN_FOLDER = os.path.dirname(os.path.realpath(__file__))
if __name__ == "__main__":
    sys.path[:] = [place for place in sys.path if os.path.realpath(place) != OWN_FOLDER]


def wall_in_use():
    """Your own game needs no wall round it. Give no launcher, no special trust, and this Python."""
    return [], False, sys.executable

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


def handout_files(html: bool) -> dict[str, bytes]:
    """Give each file by its name. The pages are in Markdown, or else for a browser."""
    files = {path.name: path.read_bytes() for path in sorted(PAGES.glob("*.svg"))}
    for page in sorted(PAGES.glob("*.md")):
        if html:
            files[f"{page.stem}.html"] = as_web_page(page.read_text("utf-8")).encode()
        else:
            files[page.name] = page.read_bytes()
    return {**files, "game.py": STARTING_FILE.read_bytes(), "check.py": checker_text().encode()}


def as_web_page(markdown: str) -> str:
    """Make a page that needs no script, no network and no other file but its picture."""
    try:
        from markdown_it import MarkdownIt
    except ImportError:
        advice = f"To install it, run:\n  {exercise_command('setup')}"
        raise Refusal(f"--html needs the package markdown-it-py. {advice}") from None
    relinked = re.sub(r"(\]\([\w-]+)\.md\b", r"\1.html", markdown)
    body = MarkdownIt("commonmark").enable("table").render(relinked)
    title = markdown.partition("\n")[0].lstrip("# ")
    return Template(WEB_PAGE.read_text("utf-8")).substitute(title=escape(title), body=body)
