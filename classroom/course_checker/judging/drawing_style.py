"""Lets a picture pass that looks as the student's own draw_game makes it.

Step 1 asks for the walls, the floor and the cells, character by character. Later questions are
about where the block shows, and a short floor must not fail them too.
"""

from __future__ import annotations

from itertools import zip_longest

from course_checker.asking.case_builders import HIDDEN_BLOCK, NO_BLOCK, PANEL, SQUARE, on, says
from course_checker.asking.cases import Case, Facts
from course_checker.asking.observations import (
    LEFTOVERS,
    PREVIEW_SIGHTS,
    SIGHTS,
    WELL_SIGHTS,
    well_on,
)
from course_checker.asking.trials import Trial
from course_checker.loading.names import VARIABLES
from course_checker.pretend.screen import SCREEN_WIDTH, WELL_WIDTH, Screen, trimmed


def allow_own_look(trial: Trial) -> None:
    """Change what a trial saw, as if the student drew in the page's way."""
    differences = [] if trial.error or trial.case.own_look is None else trial.differences()
    if PANEL in differences and has_panel_elsewhere(trial):
        trial.seen[PANEL] = trial.screen()
    names = [name for name in differences if name in (*WELL_SIGHTS, *PREVIEW_SIGHTS, LEFTOVERS)]
    mark = filled_cell(trial) if names else ""
    is_uneven = len(mark) > 2  # A filled cell pushes the rest of its row along.
    for name in names if mark else []:
        if name in WELL_SIGHTS:
            trial.seen[name] = well_as_if_right(trial, name, is_uneven)
        elif is_uneven:  # No shape can be read from such cells, or rubbed out by them.
            trial.excused.add(name)
        elif name in PREVIEW_SIGHTS:
            respell_panel(trial.game.computer.screen, mark)
            trial.seen[name] = SIGHTS[name](trial.game)


def well_as_if_right(trial: Trial, name: str, is_uneven: bool) -> list[str]:
    own = own_well(trial, {**last_variables(trial), **(trial.case.own_look or {})})
    seen = trial.seen[name]
    if is_uneven:  # A row that has grown shorter leaves its old wall standing.
        seen = [line[: len(usual)] for line, usual in zip(seen, own)]
    return blended(seen, own, trial.case.expected[name])


def has_panel_elsewhere(trial: Trial) -> bool:
    """Then step 6, which says where the panel is, has charged for that."""
    drawing = trial.again(Case("draw_game()", {"state": "over"}, {PANEL: says("GAME OVER")}))
    return not drawing.passed() and bool(says("GAME OVER").test(drawing.screen()))


def has_no_panel(trial: Trial) -> bool:
    """Is neither the end of the game nor the score shown? Then one helper may be at fault."""
    drawing = trial.again(Case("draw_game()", {"state": "over"}, {PANEL: says("Score")}))
    return not drawing.passed() and not says("GAME OVER").test(drawing.seen.get(PANEL, []))


def last_variables(trial: Trial) -> Facts:
    return {**{name: trial.game.get(name) for name in VARIABLES}, "state": "running"}


def own_well(trial: Trial, variables: Facts) -> list[str]:
    drawing = trial.again(Case("draw_game()", variables, {}))
    if drawing.error:  # Its code may need a real block.
        hidden = trial.case.spare or {name: trial.start[name] for name in HIDDEN_BLOCK}
        drawing = trial.again(Case("draw_game()", {**variables, **hidden}, {}))
    return well_on(drawing.game.computer.screen)


def filled_cell(trial: Trial) -> str:
    """Give the characters by which the student's well shows a filled cell, or "" if it does not."""
    without = own_well(trial, on(SQUARE, **NO_BLOCK))
    filled = own_well(trial, on({**SQUARE, 9: "....1"}, **NO_BLOCK))
    pairs = zip_longest("\n".join(without), "\n".join(filled), fillvalue="")
    return "".join(new for old, new in pairs if old != new)


def blended(seen: list[str], own: list[str], right: list[str]) -> list[str]:
    """Wherever a picture agrees with the student's own drawing, take the right one's character."""
    lines = []
    for three in zip_longest(seen, own, right, fillvalue=""):
        spots = zip_longest(*three, fillvalue=" ")
        lines.append("".join(good if shown == usual else shown for shown, usual, good in spots))
    return trimmed(lines)


def respell_panel(screen: Screen, mark: str) -> None:
    """Put [] wherever the student's own mark is, in the lines beside the well that have no word."""
    for y, line in enumerate(screen.lines()):
        text = line[WELL_WIDTH:]
        if mark in text and not text.replace(mark, "").strip(" .|"):
            spots = [screen.spots.get((y, x), (" ", 0)) for x in range(WELL_WIDTH, len(line))]
            stretch = 2 // len(mark)
            papers = [paper for _, paper in spots for _ in range(stretch)]
            cells = "[]".join(" " * stretch * len(gap) for gap in text.split(mark))
            for x, spot in enumerate(zip(cells[: SCREEN_WIDTH - WELL_WIDTH], papers), WELL_WIDTH):
                screen.spots[y, x] = spot
