"""Loads a student's file onto the pretend computer, and says where it went wrong."""

from __future__ import annotations

import ast
import builtins
import re
import traceback
from types import FunctionType
from typing import Any

from common.errors import explain_error, own_lines
from common.loops import LoopCounter, Stuck, guard_loops
from common.wording import MOST_PRINTED, show_printed
from course_checker.pretend import Computer, Overdue

FILE_NAME = "game.py"
UNGUARDED = """

Hint: Loading the file must not start the game. Start it only in the last two lines:
  if __name__ == "__main__":
      main()"""


class Game:
    """One run of the student's file: its global names, its computer and what it printed."""

    def __init__(self, computer: Computer) -> None:
        self.computer, self.modules = computer, computer.modules()
        self.printed = ""
        self.loops = LoopCounter()
        self.times_passed: list[Any] = []
        own = {
            "__import__": self.import_module, "print": self.print, "input": self.input,
            "exit": self.exit, "quit": self.exit, **self.loops.names(),
        }  # fmt: skip
        self.names: dict[str, Any] = {
            "__name__": "game", "__file__": FILE_NAME, "__builtins__": {**vars(builtins), **own},
        }  # fmt: skip

    def import_module(self, name: str, *details: Any) -> Any:
        if name not in self.modules:
            return __import__(name, *details)
        if self.modules[name] is None:
            raise ModuleNotFoundError(f"{self.computer.system} has no module named {name!r}")
        return self.modules[name]

    def print(self, *values: object, sep: str = " ", end: str = "\n", **options: Any) -> None:
        """Keep what is printed for the report, unless it is a platform layer's drawing."""
        text = sep.join(map(str, values)) + end
        if options.get("file"):
            print(text, end="", **options)
        elif self.computer.system and end != "\n":
            self.computer.send(text, options.get("flush", False))
        else:
            self.printed += text[: MOST_PRINTED + 1 - len(self.printed)]

    def input(self, prompt: str = "") -> str:
        raise Stuck("It calls input(), which would wait for Enter.")

    def exit(self, status: object = None) -> None:
        raise SystemExit(status)

    def watch_pass_time(self) -> None:
        """From now on, note what pass_time is given."""
        real = self.names.get("pass_time")

        def watched(*values: Any, **named: Any) -> Any:
            self.times_passed += [*values, *named.values()]
            return real and real(*values, **named)

        self.names["pass_time"] = watched

    def missing_global(self, name: str, functions: list[str]) -> str:
        """Say so, if one of these functions has a local variable of this name."""
        for function in map(self.names.get, functions):
            if isinstance(function, FunctionType):
                code = function.__code__
                if name in code.co_varnames[code.co_argcount :] + code.co_cellvars:
                    return f"Without `global {name}`, {code.co_name} sets only a local variable."
        return ""


class Program:
    """A student's file, ready to be run afresh for each case."""

    def __init__(self, source: str) -> None:
        """Raise SyntaxError or ValueError if Python cannot read it."""
        self.lines = source.split("\n")
        self.words = set(re.findall(r"\w+", source))
        self.tree: Any = ast.parse(source, FILE_NAME)
        guard_loops(self.tree)
        self.code = compile(self.tree, FILE_NAME, "exec", dont_inherit=True)
        self.trouble = ""
        while not self.loads():
            self.code = compile(self.tree, FILE_NAME, "exec", dont_inherit=True)
        self.can_init = True

    def loads(self) -> bool:
        """Try the file. A statement that stops it is taken out, so that the rest can count."""
        game = Game(Computer("", []))
        try:
            exec(self.code, game.names)
        except BaseException as error:
            line = own_lines(error, FILE_NAME)[0]
            stop = f"Your file stopped while it was loading.\n{self.explain(error)}"
            starts_game = self.lines[line - 1].startswith(("main(", "game_loop("))
            more = UNGUARDED if starts_game else show_printed(game.printed)
            self.trouble = self.trouble or stop + more
            self.tree.body.remove(next(it for it in self.tree.body if it.end_lineno >= line))
            return False
        return True

    def load(self, game: Game) -> None:
        exec(self.code, game.names)
        if not game.computer.system:
            game.names.update(game.computer.platform_layer())

    def warm_up(self, game: Game) -> None:
        """Let init_game make any variables of the student's own. Its faults have their checks."""
        try:
            if self.can_init:
                game.names["init_game"]()
        except BaseException:
            self.can_init = False
        game.printed, game.loops.endless = "", False

    def idle_setters(self, name: str, caller: str) -> list[str]:
        """List the functions that a call can reach, which set a variable and never read it."""
        functions = {it.name: it for it in self.tree.body if isinstance(it, ast.FunctionDef)}
        waiting, found = [caller], []
        while waiting:
            if function := functions.pop(waiting.pop(), None):
                uses = [it for it in ast.walk(function) if isinstance(it, ast.Name)]
                waiting += [it.id for it in uses]
                if {type(it.ctx) for it in uses if it.id == name} == {ast.Store}:
                    found.append(function.name)
        return found

    def explain(self, error: BaseException) -> str:
        """Name an error, under the student's lines that led to it."""
        lines = own_lines(error, FILE_NAME)
        if isinstance(error, Overdue):
            lines = self.up_to_the_loop(lines)
        told = explain_error(error, FILE_NAME, self.lines, lines)
        return "\n".join([told, *self.numbers_at(error)])

    def up_to_the_loop(self, lines: list[int]) -> list[int]:
        """Keep the calls that led into a `while`. From there on, give only the loops' own lines."""
        loops: list[Any] = [node for node in ast.walk(self.tree) if isinstance(node, ast.While)]
        calls, around = [], []
        for line in lines:
            around += [loop.lineno for loop in loops if loop.lineno <= line <= loop.end_lineno]
            if not around:
                calls.append(line)
        return calls + around

    def numbers_at(self, error: BaseException) -> list[str]:
        """For an index that is out of range, give the numbers that its line names."""
        places = traceback.walk_tb(error.__traceback__)
        own = [(frame, line) for frame, line in places if frame.f_code.co_filename == FILE_NAME]
        if not own or not isinstance(error, IndexError):
            return []
        frame, line = own[-1]
        values = {**frame.f_globals, **frame.f_locals}
        names = dict.fromkeys(re.findall(r"\w+", self.lines[line - 1]))
        numbers = [f"{it} = {values[it]}" for it in names if isinstance(values.get(it), int)]
        return [f"On that line, {', '.join(numbers)}"[:200]] if numbers else []
