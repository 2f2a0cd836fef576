"""The questions for the last two steps, in which the student writes the platform layer."""

from __future__ import annotations

from collections.abc import Sequence

from course_checker.cases import RUN_FILE, Case, Check, Facts, Wanted
from course_checker.examples import PAUSED, RESULT, at_once, between, block, floor, on, pressed
from course_checker.pretend import CTRL_C, LINUX, WINDOWS
from course_checker.sights import CLEARS_IN_PLAY

# ---- 11. The keyboard ----

MODES, OTHERS = "the terminal's modes", "the others are as they were"
MODES_ON = ["ICANON is on", "ECHO is on", "IXON is on", OTHERS]
MODES_OFF = ["ICANON is off", "ECHO is off", "IXON is off", OTHERS]
CLEARED_ONCE = {
    "times the screen was cleared": Wanted("1, by open_console", lambda count: count > 0),
    CLEARS_IN_PLAY: 0,
}
KEY_NAMES = {
    "q": "q", " ": " ", "left": "left", "right": "right", "up": "up", "down": "down",
    "Q": "q", "esc": "esc", "F1": "",
}  # fmt: skip


def reads(system: str, keys: Sequence[tuple[int, str]], *names: object) -> Case:
    """Read the keys, after which none of their codes may be left."""
    call, result = "read_key()", names[0]
    if len(names) > 1:
        call, result = f"[{', '.join([call] * len(names))}]", list(names)
    return Case(call, None, {RESULT: result, "the codes left unread": []}, keys=keys, system=system)


def keyboard_cases(system: str, own_keys: dict[str, str]) -> list[Case]:
    names = {**KEY_NAMES, **own_keys}
    waits = {RESULT: False, "milliseconds taken": between(490, 560)}
    wakes = {RESULT: True, "milliseconds taken": between(200, 260)}
    return [
        Case("bool(key_waiting(0))", None,
             {RESULT: False, "milliseconds taken": between(0, 20)}, system=system),
        Case("bool(key_waiting(500))", None,
             {**waits, "milliseconds asleep": between(50, 560)}, system=system),
        Case("bool(key_waiting(900))", None, wakes, keys=[(200, "x")], system=system),
        *(reads(system, at_once(key), name) for key, name in names.items()),
        reads(system, at_once("x", "y", "left", "up", "x"), "x", "y", "left", "up", "x"),
        reads(system, at_once("F1", "x"), "", "x"),
        reads(system, [(0, "esc"), (600, "x")], "esc", "x"),
    ]  # fmt: skip


def whole_run(system: str, last_key: str, expected: Facts) -> Case:
    keys = [(150, "left"), (300, "down"), (600, last_key)]
    return Case(RUN_FILE, None, {"block_row": 1, "block_column": 2, **expected}, {}, keys, system)


KEYBOARD_CHECKS = [
    Check("the keyboard works on Linux and macOS", [
        *keyboard_cases(LINUX, {"F5": "", "Ctrl-Left": "", "up, the other way": "up"}),
        reads(LINUX, at_once("F5", "x", "Ctrl-Left", "y"), "", "x", "", "y"),
        reads(LINUX, [(0, "esc"), (40, "["), (80, "D")], "left"),
    ]),
    Check("the keyboard works on Windows", [
        *keyboard_cases(WINDOWS, {"F10": "", "Insert": "", "keypad left": "left"}),
        Case("read_key()", None, {}, keys=at_once("a letter of another language"), system=WINDOWS),
    ]),
    Check("open_console sets the terminal's modes, and close_console puts them back", [
        Case("open_console()", None, {MODES: MODES_OFF}, system=LINUX),
        Case("open_console()\nclose_console()", None, {MODES: MODES_ON}, system=LINUX),
        whole_run(LINUX, CTRL_C, {MODES: MODES_ON}),
    ]),
    Check("Esc ends the game on both systems", [
        pressed(["esc"], {}, state="over"),
        pressed(["esc"], PAUSED, state="over"),
        *(whole_run(system, "esc", {"state": "over", **CLEARED_ONCE})
          for system in [LINUX, WINDOWS]),
    ]),
]  # fmt: skip


# ---- 12. Colour ----

SWATCH = 'write("<")\nfor color in range(1, 8):\n    write(str(color), color)\nwrite(">")'
PAPERS, OWN = "each character's paper", "the console's own"
LOWER_LINE = Wanted("under the well, such as 22", lambda line: line > 20)
GIVEN_BACK = {"the cursor shows": True, "the paper in use": OWN, "the cursor's line": LOWER_LINE}


def has_seven_papers(lines: list[str]) -> bool:
    """The lines are such as "1 on colour 41", for each character of the SWATCH."""
    colors = {line.partition(" on ")[2] for line in lines[1:8]} - {OWN, "black"}
    return len(colors) == 7 and lines[0] == f"< on {OWN}"


SEVEN_PAPERS = Wanted(
    f"< on {OWN}\n1 to 7 on seven different\n  colours, and none on black\n> on {OWN}",
    lambda lines: has_seven_papers(lines) and lines[8:] == [f"> on {OWN}"],
)
STAYS_ON = Wanted("", lambda lines: has_seven_papers(lines) and lines[-1][1:] == lines[-2][1:])
ALL_BLACK = [f"< on {OWN}", *(f"{color} on black" for color in range(1, 8)), f"> on {OWN}"]
COLOR_SLIPS: dict[str, dict[str, Facts]] = {
    LINUX: {"The colour stays on. Switch it off after the text.": {PAPERS: STAYS_ON}},
    WINDOWS: {
        "The colour stays on. Colour 0 must set the number that you kept.": {PAPERS: STAYS_ON},
        "Only the ink is set. The paper counts 16 times.": {PAPERS: ALL_BLACK},
    },
}


def color_cases(system: str) -> list[Case]:
    return [
        Case('gotoxy(3, 1)\nwrite("Hi")', None, {"the screen": ["", "   Hi"]}, system=system),
        Case(SWATCH, None, {"the screen": ["<1234567>"], PAPERS: SEVEN_PAPERS},
             COLOR_SLIPS[system], system=system),
    ]  # fmt: skip


def cursor_cases(system: str) -> list[Case]:
    return [
        Case("open_console()", None, {"the cursor shows": False}, system=system),
        Case('open_console()\nwrite("[]", 3)\nclose_console()', None, GIVEN_BACK, system=system),
    ]


COLOUR_CHECKS = [
    Check("write shows colours on Linux and macOS", color_cases(LINUX)),
    Check("write shows colours on Windows", color_cases(WINDOWS)),
    Check("the cursor is hidden during the game", [*cursor_cases(LINUX), *cursor_cases(WINDOWS)]),
    Check("draw_game gives each piece its colour", [
        Case("draw_game()", {**on(rows, next_piece=number), **given},
             {"the colours in the well": in_well, "the colours in the panel": in_panel})
        for rows, given, number, in_well, in_panel in [
            ({}, block("T", 18, 3), 0, ["33", "333333"], ["11111111"]),
            (floor("1.7"), block("O", 16, 5), 4, ["2222", "2222", "1177"], ["5555", "5555"]),
        ]
    ]),
]  # fmt: skip
