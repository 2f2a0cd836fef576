"""A student's files, made ready to be run afresh for each case, and what stopped one run."""

from __future__ import annotations

import ast
import copy
import os
import re
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from types import FrameType
from typing import Any, NamedTuple

from common.errors import name_error
from common.loops import Stuck
from common.wording import show_printed
from course_checker.loading.code_steps import step_of_line
from course_checker.loading.game_run import Game, tidied
from course_checker.loading.lint import in_place_of
from course_checker.loading.names import COURSE_NAMES, GAME_FUNCTIONS, VARIABLES
from course_checker.loading.refusals import is_walls_doing
from course_checker.loading.slicing import cut_later_work, early_lines, replace_statement, steps_in
from course_checker.loading.sources import (
    FILE_NAME,
    MAIN,
    Source,
    Trouble,
    names_used,
    reached_from,
    read_sources,
    words_in,
)
from course_checker.loading.working_folder import (
    left_as_found,
    own_paths,
    read_files_as_windows_does,
)
from course_checker.pretend.computer import Overdue

UNPLAYABLE = "Your game cannot be played"
NO_MODULE = """
If that is a file of your own, keep it beside game.py, and hand it in too. If not, check the
spelling, and use only the modules that come with Python."""
Place = tuple[Source, int]  # A line of one of the files.


class Hang(NamedTuple):
    """A line that an earlier process never came back from."""

    file: str
    line: int
    words: str


class Program:
    """game.py, and the modules that it imports from the working folder."""

    def __init__(self, data: bytes, hangs: Sequence[Hang] = ()) -> None:
        """Raise SyntaxError if Python cannot read one of them."""
        self.sources, self.hiders = read_sources(data)
        self.text = "\n".join(source.text for source in self.files)
        self.words = words_in(self.text)
        self.names = {name for source in self.files for name in source.globals}
        self.hangs = hangs
        for file, line, words in hangs:
            self.sources = self.sources_with(file, line, f"__hang__({words!r})")
        read_files_as_windows_does(self.files)
        self.paths = own_paths()
        self.trouble: Trouble | None = None
        while not self.loads():
            pass
        self.can_init = True
        self.before_trial: Callable[[], object] = lambda: None
        self.variants: dict[object, Program] = {}

    @property
    def files(self) -> list[Source]:
        return list(self.sources.values())

    def loads(self) -> bool:
        """Try the file. A statement that stops it is taken out, so that the rest can count."""
        game = Game(self.sources, "")
        try:
            with left_as_found(self.paths), game.running():
                game.load()
        except BaseException as error:
            self.leave_out_cause(error, game)
            return False
        return True

    def seconds_to_load(self) -> float:
        began = time.process_time()
        self.loads()
        return time.process_time() - began

    def leave_out_cause(self, error: BaseException, game: Game) -> None:
        told = self.explain(error, game) + show_printed(game.printed)
        source, line = [place for frame, place in self.frames(error) if is_module(frame)][-1]
        statement = source.top_statement(line)
        # Without the test of __name__, a game starts as it loads. It plays just the same.
        called = names_used(statement) if isinstance(statement, ast.Expr) else set()
        is_start = "game_loop" in reached_from(called, self.files)
        starts_game = is_start or isinstance(error, (Stuck, SystemExit))
        step = step_of_line(f"{missing_name(error)} {source.lines[statement.lineno - 1]}")
        if not starts_game and (not self.trouble or step < self.trouble.step):
            trouble = crash(self.summary(error), told)
            self.trouble = trouble._replace(step=step, refusal=self.refusal(error))
        name = missing_name(error)
        is_table = isinstance(statement, ast.Assign) and name in names_used(statement)
        if is_table and name in GAME_FUNCTIONS and name not in source.unwritten:
            source.unwritten.add(name)  # The rest of a table of keys is of use all the same.
        else:
            source.leave_out(statement, error, starts_game)

    # ---- The same files, with something taken out ----

    def steps_after(self, last_step: int) -> list[int]:
        """List the later steps of which something could be cut out, from the last one down."""
        return sorted((step for step in self.steps_named if step > last_step), reverse=True)

    def cut_from(self, step: int) -> Program:
        """Give the program without the work of a step, and of all that come after it."""
        if step not in self.variants:
            cut = partial(cut_later_work, last_step=step - 1, defined=self.names)
            sources = {name: source.edited(cut) for name, source in self.sources.items()}
            self.variants[step] = self.variant(sources)
        return self.variants[step]

    @cached_property
    def steps_named(self) -> set[int]:
        return {step for source in self.files for step in steps_in(source.tree, self.names)}

    def skipping(self, place: tuple[str, int]) -> Program:
        if place not in self.variants:
            self.variants[place] = self.variant(self.sources_with(*place, "__nothing__"))
        return self.variants[place]

    def without_each_statement(self, function: str, last_step: int) -> Iterator[Program]:
        """Give the program without one statement of a function's early work, for each in turn."""
        for source in self.files:
            for line in early_lines(source.tree, function, last_step, self.names):
                yield self.skipping((source.name, line))

    def sources_with(self, file: str, line: int, code: str) -> dict[str, Source]:
        edit = partial(replace_statement, line=line, code=code)
        return {
            name: source.edited(edit) if source.name == file else source
            for name, source in self.sources.items()
        }

    def variant(self, sources: dict[str, Source]) -> Program:
        twin = copy.copy(self)
        twin.sources, twin.variants, twin.can_init = sources, {}, True
        return twin

    # ---- What calls what ----

    def helpers_of(self, function: str) -> set[str]:
        """Give the student's own functions that one of the course's calls, but for the others."""
        own = {node.name for source in self.files for node in source.definitions} - COURSE_NAMES
        return own & reached_from([function], self.files, COURSE_NAMES - {function})

    def is_in_play(self, file: str, line: int) -> bool:
        """Is a line part of the play itself, and not of getting ready for it?"""
        functions = {source.function_at(line) for source in self.files if source.name == file}
        roots = COURSE_NAMES - {"main", "init_game"}
        return bool(functions & reached_from(roots, self.files) - {""})

    # ---- Running ----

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
        frames = [
            (frame, (files[frame.f_code.co_filename], line))
            for frame, line in traceback.walk_tb(error.__traceback__)
            if line and frame.f_code.co_filename in files
        ]
        if frames and isinstance(error, UnboundLocalError):  # Python 3.11 may name the line above.
            frame, (source, line) = frames.pop()
            is_above = missing_name(error) not in words_in(source.lines[line - 1])
            frames.append((frame, (source, min(line + is_above, len(source.lines)))))
        return frames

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
        name, setters = missing_name(error), ["init_game", "spawn_block"]  # They make variables.
        if not name:
            return ""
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

    def place_of(self, error: BaseException) -> tuple[str, int] | None:
        """Give the file and the line of a crash. Where time ran out, no line is to blame."""
        places = [(source.name, line) for _, (source, line) in self.frames(error)]
        return places[-1] if places and not isinstance(error, Overdue) else None

    def refusal(self, error: BaseException) -> str:
        return self.summary(error) if is_walls_doing(error) else ""

    def numbers_at(self, error: BaseException) -> list[str]:
        """For an index that is out of range, give the numbers that its line names."""
        if not isinstance(error, IndexError) or not self.frames(error):
            return []
        frame, (source, line) = self.frames(error)[-1]
        values = {**frame.f_globals, **frame.f_locals}
        words = dict.fromkeys(re.findall(r"\w+", source.lines[line - 1]))
        names = [word for word in words if isinstance(values.get(word), int)]
        numbers = [f"{name} = {values[name]}" for name in names]
        return [f"On that line, {', '.join(numbers)}"[:200]] if numbers else []

    @property
    def main(self) -> Source:
        return self.sources[MAIN]


def is_module(frame: FrameType) -> bool:
    return frame.f_code.co_name == "<module>"


def missing_name(error: BaseException) -> str:
    names = re.findall(r"'(\w+)'", str(error)) if isinstance(error, NameError) else []
    return "".join(names[:1])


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
        loops = [loop for loop in loops if loop.lineno <= line <= loop.end_lineno]
        around += [(source, loop.lineno) for loop in loops]
        if not around:
            calls.append((source, line))
    return calls + around
