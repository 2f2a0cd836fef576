"""Makes the file that a student works in: the real game, with one function's body taken out."""

from __future__ import annotations

import ast
import inspect
import textwrap

from common.commands import Refusal
from exercises.tasks import EXERCISES, GAME

LAST_LINE = "    sys.exit(main())"

# A wrong function often returns quietly, and the game breaks later, somewhere else. The reminder
# is set near the top of the file, because a wrong rotate_clockwise stops it while it is loading.
REMINDER = """
if __name__ == "__main__":  # Added for the exercise. The last lines take it back if all goes well.
    import atexit

    REMINDER = "You wrote {function}: look there first, even if the trouble showed elsewhere."
    atexit.register(print, REMINDER, file=sys.stderr)
"""
NEW_ENDING = """\
    status = main()
    if status not in (1, 130):  # A crash, or Ctrl-C in an endless loop.
        atexit.unregister(print)
    sys.exit(status)
"""


def blank(name: str) -> str:
    """Give the real game's text, with the task in place of one function's body."""
    exercise = EXERCISES[name]
    try:
        source = GAME.read_text(encoding="utf-8-sig")
        nodes = ast.parse(source).body
        functions = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}
        function = functions[exercise.function]
        last_import = [node for node in nodes if isinstance(node, ast.ImportFrom)][-1]
        lines = source.split("\n")
        del lines[lines.index(LAST_LINE) :]
    except (SyntaxError, ValueError, LookupError) as error:
        raise Refusal(f"{GAME} has been changed, so get a fresh copy of it: {error!r}") from None
    task = f'"""EXERCISE: {inspect.cleandoc(exercise.task)}\n"""\nraise NotImplementedError'
    lines[function.body[0].lineno - 1 : function.end_lineno] = [textwrap.indent(task, "    ")]
    lines.insert(last_import.end_lineno or 0, REMINDER.format(function=exercise.function).rstrip())
    return "\n".join([*lines, NEW_ENDING])
