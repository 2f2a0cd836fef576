"""Judges a file as a whole: is it work of this course, can Python read it, and can it be played?"""

from __future__ import annotations  # noqa: I001 (Sorting would give each name a line.)

import ast
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from course_checker.judging.play_test import bad_play
from course_checker.loading.code_steps import step_of_line
from course_checker.loading.names import GAME_FUNCTIONS, LAYER_NAMES
from course_checker.loading.program import UNPLAYABLE, Hang, Program
from course_checker.loading.sources import (
    FILE_NAME, Trouble, module_name, names_made, names_used, reached_from, words_in,
)  # fmt: skip
from course_checker.loading.syntax_errors import lacks_body, made_readable

FOREIGN = Trouble(
    "not the course's starting file",
    f"""This is not the course's starting file, so the checks cannot be tried on it.
The course is written in the {FILE_NAME} that comes with it, which has gotoxy, init_game, draw_game
and game_loop, and needs no package such as pygame. To get that file, unpack the handout again in a
new folder, or run: python classroom/exercise.py start build NEW_FOLDER
If you did work in that file, you may have picked up the wrong one.""",
    unmarked=True,
)
PYTHON = "Python {}.{}".format(*sys.version_info)  # A newer one knows more syntax.
NEEDS_BODY = "A line that ends in a colon needs an indented line under it. For now, `pass` will do."
NO_FAULT_OF_YOURS = """Your game is not marked, since it needs something that the checker's wall \
keeps from it:
  {cause}
That may be no fault of yours. Do without it, or ask for the game to be marked by hand."""


def refused_by_wall(cause: str) -> Trouble:
    note = f"look into: the wall refuses it something that it may have at home ({cause})"
    return Trouble(note, NO_FAULT_OF_YOURS.format(cause=cause), unmarked=True)


def is_foreign(text: str) -> bool:
    """Another Tetris, such as tetris.py, may have a draw_game, but not the platform layer."""
    marks = words_in(text) & {*LAYER_NAMES, "init_game", "draw_game", "game_loop"}
    return len(marks) < 4 or not re.search(r"\bgotoxy\(|def key_waiting\((?!self)", text)


def read_program(data: bytes, hangs: Sequence[Hang] = ()) -> Program | Trouble:
    """Give the program, or the reason why there is none. No foreign file is ever run."""
    text = data.decode("utf-8", "replace").replace("\0", "")
    words = words_in(text)
    named = [path for path in Path().rglob("*.py") if path.stem in words - {"game"}]
    if is_foreign("\n".join([text, *(path.read_text("utf-8", "replace") for path in named)])):
        return FOREIGN
    try:
        return Program(data, hangs)
    except SyntaxError as error:
        return despite(error, "\n".join(text.removeprefix("\ufeff").splitlines()), hangs)


# ---- A file that Python cannot read ----


def despite(error: SyntaxError, main_text: str, hangs: Sequence[Hang]) -> Program | Trouble:
    """If a few lines of game.py are to blame, give a program that crashes there."""
    is_own_text = error.filename == FILE_NAME and not error.msg.endswith("UTF-8")
    text, repairs = made_readable(main_text) if is_own_text else (main_text, [])
    if not repairs:
        note, details = describe_syntax_error(error, error.lineno or 1, main_text)
        report = f"{PYTHON} cannot read your file, so no check can be tried.\n{details}"
        return Trouble(note, report, unmarked=True)
    try:
        program = Program(text.encode(), hangs)
    except SyntaxError as second_error:  # In another of the student's files.
        return despite(second_error, main_text, hangs)
    program.main.lines = main_text.split("\n")
    troubles = [unreadable_line(program, line, error) for line, error in repairs]
    program.trouble = min(troubles, key=lambda trouble: trouble.step)
    return program


def unreadable_line(program: Program, line: int, error: SyntaxError) -> Trouble:
    note, details = describe_syntax_error(error, line, "\n".join(program.main.lines))
    report = f"{UNPLAYABLE}: {PYTHON} cannot read it.\n{details}"
    step = step_of_line(program.main.lines[line - 1], program.main.function_at(line))
    return Trouble(note, report, step=step, place=(FILE_NAME, line))


def describe_syntax_error(error: SyntaxError, line: int, main_text: str) -> tuple[str, str]:
    """Give a line for the teacher, and some for the student."""
    name = error.filename or FILE_NAME
    if error.msg.endswith("UTF-8"):
        note = f"{name} is not plain text in UTF-8, at line {line}"
        return note, f"  {name}, line {line}\nSave it as plain text, in UTF-8."
    text = main_text if name == FILE_NAME else Path(name).read_text("utf-8", "replace")
    code = "".join(text.split("\n")[line - 1 : line]).strip()[:100]
    cure = NEEDS_BODY if lacks_body(error) else "If that line is right, look at the one above."
    note = f"syntax error in {name}, line {line}: {error.msg}"
    return note, f"  {name}, line {line}: {code}\n{type(error).__name__}: {error.msg}\n{cure}"


# ---- A game that cannot be played ----


def why_unplayable(program: Program, last_step: int = 12) -> Trouble | None:
    """Give the trouble of the earliest step. `last_step` is the last that is marked."""
    in_play, in_loading = bad_play(program, last_step), program.trouble
    if in_play and in_loading and comes_of(in_play, in_loading):
        step = in_loading.step if in_loading.step > 1 else in_play.step
        return in_loading._replace(step=step, place=in_play.place)
    troubles = filter(None, [hiding(program), in_loading, too_far_down(program), in_play])
    return min(troubles, key=lambda trouble: trouble.step, default=None)


def comes_of(in_play: Trouble, in_loading: Trouble) -> bool:
    """A statement that stopped the loading was left out, and so its names are missing."""
    return in_play.place == in_loading.place or "NameError" in in_play.note


def hiding(program: Program) -> Trouble | None:
    """Python looks for a module beside game.py first, and only then among its own."""
    if not program.hiders:
        return None
    names = [path.as_posix().removesuffix("/__init__.py") for path in program.hiders]
    files, modules = " and ".join(names), " and ".join(map(module_name, program.hiders))
    hides = "hides Python's own module" if len(names) == 1 else "hide Python's own modules"
    report = f"""{UNPLAYABLE}: your {files}, beside {FILE_NAME}, {hides} {modules}.
Rename it, say to my_{names[0]}, or move it to another folder."""
    note = f"cannot be played: {files} {hides} {modules}"
    return Trouble(note, report, step=step_of_line(modules))


def too_far_down(program: Program) -> Trouble | None:
    """Find what the game needs, and is defined only after the statement that starts the game."""
    body = program.main.tree.body
    for index, start in enumerate(body):
        # The platform layer's `if` only defines things.
        is_start = not any(isinstance(node, ast.FunctionDef) for node in ast.walk(start))
        reached = reached_from(names_used(start), program.files) if is_start else set()
        if "game_loop" in reached:
            late = definitions_in(body[index + 1 :], body[:index])
            needed = [(name, line) for name, line in late if name in reached]
            troubles = [defined_late(program, start.lineno, name, line) for name, line in needed]
            return min(troubles, key=lambda trouble: trouble.step, default=None)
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
    users = [function for function in GAME_FUNCTIONS if name in program.helpers_of(function)]
    return Trouble(note, report, step=step_of_line(name, "".join(users[:1])))
