"""What the coach's pages share."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from time import perf_counter

from tetris import BadInput, Page, View, format_help, stored_path
from tetris_bots.position import Steps

SLICE = 0.04  # Seconds of thinking between two looks at the keyboard.


def work_on(steps: Steps[None]) -> bool:
    """Do a slice of some long work. True if there may be something new to show."""
    return work_for(SLICE, steps, perf_counter)


def work_for(seconds: float, steps: Steps[None], clock: Callable[[], float]) -> bool:
    """Take steps for some seconds by a clock. False if there were none left to take."""
    deadline = clock() + seconds
    has_worked = False
    for _ in steps:
        has_worked = True
        if clock() > deadline:
            break
    return has_worked


def view_of(page: Page, *help: str) -> View:
    """Say how a page is to be drawn, with the keys that lead out of it last in its help."""
    help = (*help, "Esc back", *format_help(page.keys, "quit"))
    return page.app.view(help)


def tell_problems(problems: Sequence[str]) -> str:
    """Name the first file that was passed over, without the player's folder. The rest can wait."""
    first, *others = dict.fromkeys(problems)
    more = f" {len(others):,} more will be named when you quit." if others else ""
    with suppress(BadInput):  # The problem may be that there is no such folder.
        first = first.replace(stored_path(""), "")
    return f"{first}.{more}"
