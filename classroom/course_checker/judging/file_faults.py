"""Judges a file as a whole: is it work of this course, can Python read it, and can it be played?"""

from __future__ import annotations  # noqa: I001 (Sorting would give each name a line.)

import ast
import sys
from pathlib import Path

from course_checker.loading.names import LAYER_NAMES
from course_checker.loading.program import UNPLAYABLE, Program
from course_checker.loading.sources import (
    FILE_NAME, Trouble, module_name, names_made, names_used, reached_from, words_in,
)  # fmt: skip
from course_checker.judging.play_test import bad_play

FOREIGN = Trouble(
    "not the course's starting file",
    f"""This is not the course's starting file, so the checks cannot be tried on it.
The course is written in the {FILE_NAME} that comes with it, which has gotoxy, init_game, draw_game
and game_loop, and needs no package such as pygame. To get that file, unpack the handout again in a
new folder, or run: python classroom/exercise.py start build NEW_FOLDER
If you did work in that file, you may have picked up the wrong one.""",
    unmarked=True,
)


def is_foreign(text: str) -> bool:
    """Another Tetris may have a draw_game, as tetris.py has, but not the course's gotoxy too."""
    words = words_in(text)
    marks = words & {*LAYER_NAMES, "init_game", "draw_game", "game_loop"}
    return len(marks) < 4 or not words & {"gotoxy", "key_waiting"}


def read_program(data: bytes) -> Program | Trouble:
    """Give the program, or the reason why there is none. No foreign file is ever run."""
    text = data.decode("utf-8", "replace").replace("\0", "")
    words = words_in(text)
    named = [it for it in Path().rglob("*.py") if it.stem in words - {"game"}]
    if is_foreign("\n".join([text, *(it.read_text("utf-8", "replace") for it in named)])):
        return FOREIGN
    try:
        return Program(data)
    except SyntaxError as error:
        return unreadable(error, text)


def unreadable(error: SyntaxError, main_text: str) -> Trouble:
    name, line = error.filename or FILE_NAME, error.lineno or 1
    text = main_text if name == FILE_NAME else Path(name).read_text("utf-8", "replace")
    if error.msg.endswith("UTF-8"):
        place, cure = f"{name}, line {line}", "Save it as plain text, in UTF-8."
        note = f"{name} is not plain text in UTF-8, at line {line}"
    else:
        code = "".join(text.replace("\r\n", "\n").split("\n")[line - 1 : line]).strip()[:100]
        place = f"{name}, line {line}: {code}"
        cure = f"{type(error).__name__}: {error.msg}\nIf that line is right, look at the one above."
        note = f"syntax error in {name}, line {line}: {error.msg}"
    python = "Python {}.{}".format(*sys.version_info)  # A newer one knows more syntax.
    report = f"{python} cannot read your file, so no check can be tried.\n  {place}\n{cure}"
    return Trouble(note, report, unmarked=True)


def why_unplayable(program: Program, last_step: int = 12) -> Trouble | None:
    """The work of steps after the last one that is marked may be half done."""
    return (
        hiding(program) or program.trouble or too_far_down(program) or bad_play(program, last_step)
    )


def hiding(program: Program) -> Trouble | None:
    """Python looks for a module beside game.py first, and only then among its own."""
    if not program.hiders:
        return None
    names = [it.as_posix().removesuffix("/__init__.py") for it in program.hiders]
    files, modules = " and ".join(names), " and ".join(map(module_name, program.hiders))
    hides = "hides Python's own module" if len(names) == 1 else "hide Python's own modules"
    report = f"""{UNPLAYABLE}: your {files}, beside {FILE_NAME}, {hides} {modules}.
Rename it, say to my_{names[0]}, or move it to another folder."""
    return Trouble(f"cannot be played: {files} {hides} {modules}", report)


def too_far_down(program: Program) -> Trouble | None:
    """Find what the game needs, and is defined only after the statement that starts the game."""
    body = program.main.tree.body
    for index, start in enumerate(body):
        # The platform layer's `if` only defines things.
        is_start = not any(isinstance(it, ast.FunctionDef) for it in ast.walk(start))
        reached = reached_from(names_used(start), program.files) if is_start else set()
        if "game_loop" in reached:
            late = definitions_in(body[index + 1 :], body[:index])
            needed = [(name, line) for name, line in late if name in reached]
            return defined_late(program, start.lineno, *needed[0]) if needed else None
    return None


def definitions_in(below: list[ast.stmt], above: list[ast.stmt]) -> list[tuple[str, int]]:
    """List the names that come too late. A function does, even if there is an older one above."""
    early = {name for name, _ in names_made(above)}
    return [
        (name, line)
        for node in below
        for name, line in names_made([node])
        if isinstance(node, ast.FunctionDef) or (isinstance(node, ast.Assign) and name not in early)
    ]


def defined_late(program: Program, start: int, name: str, line: int) -> Trouble:
    quote = program.main.quote
    report = f"""{UNPLAYABLE}: it starts before Python has read all of it. It starts here:
{quote(start)}
But it needs `{name}`, which comes later:
{quote(line)}
Move the lines that start the game to the very end of the file."""
    note = f"cannot be played: {name} is on line {line}, below the game's start on line {start}"
    return Trouble(note, report)
