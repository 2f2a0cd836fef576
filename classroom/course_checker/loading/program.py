"""A student's files, made ready to be run afresh for each case, and what stopped one run."""

from __future__ import annotations

import ast
import os
import re
import traceback
from types import FrameType
from typing import Any

from common.errors import name_error
from common.loops import Stuck
from common.wording import show_printed
from course_checker.loading.game_run import Game, tidied
from course_checker.loading.lint import in_place_of
from course_checker.loading.names import COURSE_NAMES, VARIABLES
from course_checker.loading.sources import FILE_NAME, MAIN, Source, Trouble, read_sources, words_in
from course_checker.loading.working_folder import left_as_found, read_files_as_windows_does
from course_checker.pretend.computer import Overdue

UNPLAYABLE = "Your game cannot be played"
NO_MODULE = """
If that is a file of your own, keep it beside game.py, and hand it in too. If not, check the
spelling, and use only the modules that come with Python."""
Place = tuple[Source, int]  # A line of one of the files.


class Program:
    """game.py, and the modules that it imports from the working folder."""

    def __init__(self, data: bytes) -> None:
        """Raise SyntaxError if Python cannot read one of them."""
        self.sources, self.hiders = read_sources(data)
        self.files = list(self.sources.values())
        self.words = words_in("\n".join(source.text for source in self.files))
        self.names = {name for source in self.files for name in source.globals}
        read_files_as_windows_does(self.files)
        self.trouble: Trouble | None = None
        while not self.loads():
            pass
        self.can_init = True

    def loads(self) -> bool:
        """Try the file. A statement that stops it is taken out, so that the rest can count."""
        game = Game(self.sources, "")
        try:
            with left_as_found(), game.running():
                game.load()
        except BaseException as error:
            told = self.explain(error, game)
            # Without the test of __name__, a game starts as it loads. It plays just the same.
            starts_game = isinstance(error, (Stuck, SystemExit))
            if not starts_game and not self.trouble:
                self.trouble = crash(self.summary(error), told + show_printed(game.printed))
            tops = [place for frame, place in self.frames(error) if is_module(frame)]
            tops[-1][0].leave_out(tops[-1][1], error, starts_game)
            return False
        return True

    def warm_up(self, game: Game) -> None:
        """Let init_game make any variables of the student's own. Its faults have their checks."""
        try:
            if self.can_init:
                game["init_game"]()
        except BaseException:
            self.can_init = False
        game.loops.endless = False

    # ---- Errors ----

    def frames(self, error: BaseException) -> list[tuple[FrameType, Place]]:
        """List the student's own calls that led to an error: outer first."""
        files = {source.name: source for source in self.files}
        return [
            (frame, (files[frame.f_code.co_filename], line))
            for frame, line in traceback.walk_tb(error.__traceback__)
            if line and frame.f_code.co_filename in files
        ]

    def explain(self, error: BaseException, game: Game) -> str:
        """Name an error, under the student's last few lines that led to it."""
        if isinstance(error, MemoryError):  # Free what the game holds, so that we can say so.
            traceback.clear_frames(error.__traceback__)
            game.forget_everything()
        places = [place for _, place in self.frames(error)]
        if isinstance(error, Overdue):
            places = up_to_the_loop(places)
        last = list(dict.fromkeys(reversed(places)))[:4]
        quoted = [source.quote(line) for source, line in reversed(last)]
        advice = NO_MODULE if isinstance(error, ModuleNotFoundError) and error.name else ""
        told = [*quoted, in_words(error) + advice, *self.numbers_at(error)]
        return "\n".join([*told, self.cause_of(error, game)]).rstrip()

    def cause_of(self, error: BaseException, game: Game) -> str:
        """Explain a NameError by a missing `global`, a misspelling, or work that is still to do."""
        names = re.findall(r"'(\w+)'", str(error)) if isinstance(error, NameError) else []
        if not names:
            return ""
        name, setters = names[0], ["init_game", "spawn_block"]  # These two make the variables.
        if isinstance(error, UnboundLocalError):
            raiser = traceback.extract_tb(error.__traceback__)[-1].name
            return game.missing_global(name, [raiser]) if name in VARIABLES else ""
        if name in ("random", "time"):
            return f"Put `import {name}` at the top of the file."
        cause = game.missing_global(name, setters) if name in VARIABLES else ""
        to_do = name in COURSE_NAMES and not self.frames(error)
        unwritten = f"Your file has no `{name}` yet." if to_do else ""
        return cause or in_place_of(name, self.files) or unwritten

    def summary(self, error: BaseException) -> str:
        """Give an error and its place in one line."""
        places = [f"{source.name}, line {line}: " for _, (source, line) in self.frames(error)]
        return "".join(places[-1:]) + " ".join(in_words(error).split())[:120]

    def numbers_at(self, error: BaseException) -> list[str]:
        """For an index that is out of range, give the numbers that its line names."""
        if not isinstance(error, IndexError) or not self.frames(error):
            return []
        frame, (source, line) = self.frames(error)[-1]
        values = {**frame.f_globals, **frame.f_locals}
        names = dict.fromkeys(re.findall(r"\w+", source.lines[line - 1]))
        numbers = [f"{it} = {values[it]}" for it in names if isinstance(values.get(it), int)]
        return [f"On that line, {', '.join(numbers)}"[:200]] if numbers else []

    @property
    def main(self) -> Source:
        return self.sources[MAIN]


def is_module(frame: FrameType) -> bool:
    return frame.f_code.co_name == "<module>"


def crash(summary: str, told: str) -> Trouble:
    report = f"{UNPLAYABLE}: python {FILE_NAME} stops with an error.\n{told}"
    return Trouble(f"cannot be played: {summary}", report)


def in_words(error: BaseException) -> str:
    """Name an error, with nothing in it about where the checker keeps things."""
    return tidied(name_error(error).replace(os.getcwd() + os.sep, ""))


def up_to_the_loop(places: list[Place]) -> list[Place]:
    """Keep the calls that led into a `while`. From there on, give only the loops' own lines."""
    calls: list[Place] = []
    around: list[Place] = []
    for source, line in places:
        loops: list[Any] = [node for node in source.nodes if isinstance(node, ast.While)]
        around += [(source, it.lineno) for it in loops if it.lineno <= line <= it.end_lineno]
        if not around:
            calls.append((source, line))
    return calls + around
