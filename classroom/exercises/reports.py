"""The words of the marker's reports on an exercise."""

from __future__ import annotations

from common.wording import shorten, show_printed, side_by_side
from exercises.runner import Result
from exercises.tasks import GAME


def checklist(passed: dict[str, bool]) -> str:
    """List the checks."""
    return "\n".join(f"  {'ok  ' if ok else 'FAIL'}  {check}" for check, ok in passed.items())


def comparison(expected: Result, actual: Result, differing: list[str]) -> str:
    """Put what should have happened beside what did."""
    if actual.fault:
        return f"Expected:\n{expected.asked}\n\nYours stopped:\n{actual.error}"
    # Once the main result is wrong, the state that follows from it would only bury it.
    names = differing if actual.asked == expected.asked else []
    left, right = (
        shorten("\n".join([result.asked, *(f"{name} {result.rest[name]}" for name in names)]), 50)
        for result in (expected, actual)
    )
    return "\n".join(side_by_side(left, right))


def printed(result: Result) -> str:
    """Show what the student's code printed, if anything."""
    return show_printed(result.printed).lstrip()


def success(passed: dict[str, bool], results: list[Result]) -> str:
    """Report a pass, and any `print` that is left, since it would spoil the game's screen."""
    noisy = [printed(result) for result in results if result.printed]
    advice = ["Take that out before you play: it would spoil the screen."] if noisy else []
    return "\n\n".join([checklist(passed), *noisy[:1], *advice])


def failed_load(loading: Result) -> str:
    """Report a file that never got as far as the cases."""
    unread = loading.fault == "syntax error"
    title = "Python cannot read your file:" if unread else "Your file stopped while it was loading:"
    return f"{title}\n{loading.error}\n\n{printed(loading)}".rstrip()


def changed_elsewhere(function: str) -> str:
    """Report a case that would fail whatever the student wrote."""
    return (
        f"A right {function} fails this case in your file too, so something outside it has been\n"
        f"changed, there or in the project's own {GAME.name}. Undo that, or `start` again in a\n"
        "new folder and copy your function over."
    )


def changed_model(function: str, errors: list[str]) -> str:
    """Report that there is nothing sound to mark against."""
    lines = [
        f"nothing was marked: the model answer for {function} seems to have been changed.",
        f"{GAME} no longer does what classroom/exercises/answers.py does.",
        *errors,
        "If you edited that file instead of your own copy, move your work to the copy. Then get",
        "the project's file back, from a fresh download or with: git restore tetris.py",
    ]
    return "\n".join(lines)
