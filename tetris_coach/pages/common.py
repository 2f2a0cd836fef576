"""What the coach's pages share."""

from time import perf_counter

from tetris import Page, View, format_help
from tetris_bots.position import Steps

SLICE = 0.02  # Seconds of thinking between two looks at the keyboard.


def work_on(steps: Steps[None]) -> bool:
    """Do a slice of some long work. True if there may be something new to show."""
    deadline = perf_counter() + SLICE
    has_worked = False
    for _ in steps:
        has_worked = True
        if perf_counter() > deadline:
            break
    return has_worked


def view_of(page: Page, *help: str) -> View:
    """Say how a page is to be drawn, with the keys that lead out of it last in its help."""
    help = (*help, "Esc back", *format_help(page.keys, "quit"))
    return page.app.view(help)
