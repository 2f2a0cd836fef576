"""The questions for steps 10 to 12: debugging, and a platform layer of the student's own."""

from __future__ import annotations  # noqa: I001 (Sorting would give each name a line.)

import re
from collections.abc import Sequence

from course_checker.asking.cases import RUN_FILE, Case, Check, Facts, Wanted
from course_checker.asking.case_builders import (
    FULL, MID_AIR, OPEN, PANEL, PAUSED, RESULT, UPRIGHT_I, Rows, at_once, between, block,
    floor, in_panel, lacks, on, played, pressed, redrawn, says_exactly,
)  # fmt: skip
from course_checker.pretend.computer import CTRL_C, LINUX, WINDOWS
from course_checker.asking.observations import ASLEEP, FLICKER, STRAY_PRINTS
from course_checker.asking.trials import OLD_LOG

# ---- 10. Debugging ----


def logs(call: str, given: Facts, *lines: str) -> Case:
    slips = {'Mode "w" empties the file. Mode "a" adds to it.': {"debug.log": list(lines[-1:])}}
    expected = {**OPEN, "debug.log": [OLD_LOG, *lines]}
    return Case(call, {"debug": True, **given}, expected, slips if lines else {})


def logs_events(call: str, given: Facts, *events: str, key: str | None = None) -> Case:
    """One more line, written afterwards, shows what the last event's line should say."""

    def test(lines: list[str]) -> bool:
        *logged, last = [line for line in lines if line != OLD_LOG] or [""]
        if len(logged) != len(events) or not all(map(str.startswith, logged, events)):
            return False
        return not events or logged[-1].removeprefix(events[-1]) == last.removeprefix("now")

    same = ["Both of the last two lines", "end in the same way."] if events else []
    words = "\n".join([OLD_LOG, *(f"{event} ..." for event in [*events, "now"]), *same])
    expected = {**OPEN, "debug.log": Wanted(words, test)}
    case = Case(f"{call}\ndebug_log('now')", {"debug": True, **given}, expected)
    return case._replace(keys=at_once(key)) if key else case._replace(rests_on=case.subject)


def debug_line(name: str, row: int, column: int, state: str) -> Case:
    line = f"piece={name} row={row} column={column} state={state}"
    given = {**block(name, row, column), "state": state, "debug": True}
    return in_panel(given, says_exactly(line))


DEBUGGING_CHECKS = [
    Check("D switches the debug panel on and off", [
        Case("init_game()", None, {"debug": False}),
        pressed(["d"], {"debug": False}, debug=True),
        pressed(["d"], {"debug": True}, debug=False),
        pressed(["d"], {**PAUSED, "debug": False}, debug=True),
    ]),
    Check("the debug panel says where the block is", [
        *(debug_line(name, 2 * number, 6 - number, "running")
          for number, name in enumerate("ITSZJL")),
        debug_line("O", 3, -1, "paused"),
        Case("draw_game()", {"debug": False}, {PANEL: lacks("piece=", "row=", "state=")}),
        redrawn({**block("I", 12, -2, UPRIGHT_I), "debug": True}, "debug = False", debug=False),
        redrawn({**block("O", 12, -1), "debug": True}, "block_column = 0", block_column=0),
    ]),
    Check("debug_log adds a line to debug.log while the panel shows", [
        logs("debug_log('hello')", MID_AIR, "hello piece=T row=5 column=3 state=running"),
        logs("debug_log('hello')", {"debug": False}),
    ]),
    Check("keys, falls and locks are logged, and nothing is printed", [
        *(logs_events("handle_input()", MID_AIR, f"key '{key}'", key=key)
          for key in ["left", "right", "down", "up", "a", "p", "v", "q"]),
        logs_events("handle_input()", MID_AIR, "lock", "key ' '", key=" ")
        ._replace(rests_on="hard_drop"),
        logs_events("handle_input()", {"debug": False}, "key 'd'", key="d"),
        logs_events("pass_time(1000)", MID_AIR, "fall"),
        logs_events("pass_time(10)", MID_AIR),
        logs_events("lock_block()", block("T", 18, 3), "lock"),
        logs_events("pass_time(1000)", block("T", 18, 3), "lock", "fall"),
        played([*at_once("left", "right", "up", "down", "v", "p", "p"), (1100, " ")], 1200,
               {**OPEN, STRAY_PRINTS: []}, **on(floor(FULL))),
    ]),
]  # fmt: skip


# ---- 11. The keyboard ----

MODES, OTHERS = "the terminal's modes", "the others are as they were"
MODES_ON = ["ICANON is on", "ECHO is on", "IXON is on", OTHERS]
MODES_OFF = ["ICANON is off", "ECHO is off", "IXON is off", OTHERS]
CLEARED_ONCE = {"the screen was blanked": True, FLICKER: 0}
AT_ONCE = {"milliseconds taken": between(0, 70)}
ARROW_NAMES = ["left", "right", "up", "down"]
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
    wakes = {RESULT: True, "milliseconds taken": between(230, 290)}
    return [
        Case("bool(key_waiting(0))", None,
             {RESULT: False, "milliseconds taken": between(0, 20)}, system=system),
        Case("bool(key_waiting(500))", None,
             {**waits, ASLEEP: between(50, 560)}, system=system),
        Case("bool(key_waiting(900))", None, wakes, keys=[(230, "v")], system=system),
        *(reads(system, at_once(key), name) for key, name in names.items()),
        reads(system, at_once("v", "y", "left", "up", "v"), "v", "y", "left", "up", "v"),
        reads(system, at_once("P", "A", "D", "7", "["), "p", "a", "d", "7", "["),
        reads(system, at_once("F1", "v"), "", "v"),
        Case("key_waiting(100)\nread_key()", None, {RESULT: "v"}, keys=at_once("v"), system=system),
        reads(system, [(0, "esc"), (300, "v")], "esc", "v"),
    ]  # fmt: skip


def whole_run(system: str, last_key: str, expected: Facts) -> Case:
    keys = [(150, "v"), (600, last_key)]
    return Case(RUN_FILE, None, expected, {}, keys, system)


KEYBOARD_CHECKS = [
    Check("the keyboard works on Linux and macOS", [
        *keyboard_cases(LINUX, {"F5": "", "Delete": "", "Ctrl-Left": ""}),
        reads(LINUX, at_once(*(f"{name}, the other way" for name in ARROW_NAMES)), *ARROW_NAMES),
        reads(LINUX, at_once("F5", "v", "Ctrl-Left", "y"), "", "v", "", "y"),
        reads(LINUX, [(0, "esc"), (80, "["), (160, "D")], "left"),
        Case("read_key()", None, AT_ONCE, keys=at_once("left"), system=LINUX),
    ]),
    Check("the keyboard works on Windows", [
        *keyboard_cases(WINDOWS, {"F10": "", "Insert": ""}),
        Case("read_key()", None, AT_ONCE, keys=at_once("left"), system=WINDOWS),
        reads(WINDOWS, at_once(*(f"keypad {name}" for name in ARROW_NAMES)), *ARROW_NAMES),
        Case("read_key()", None, {}, keys=at_once("a letter of another language"), system=WINDOWS),
    ]),
    Check("open_console sets the terminal's modes, and close_console puts them back", [
        Case("open_console()", None, {MODES: MODES_OFF}, system=LINUX),
        Case("open_console()\nclose_console()", None, {MODES: MODES_ON}, system=LINUX),
        whole_run(LINUX, CTRL_C, {f"{MODES} during the play": MODES_OFF, MODES: MODES_ON}),
    ]),
    Check("Esc ends the game on both systems", [
        pressed(["esc"], {}, state="over"),
        pressed(["esc"], PAUSED, state="over"),
        whole_run(LINUX, "esc", {"state": "over", **CLEARED_ONCE}),
        whole_run(WINDOWS, "esc", {"state": "over", **CLEARED_ONCE}),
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


def in_colors(*rows: str) -> Wanted:
    """Each digit is the colour of a stretch of cells. No dot may have one."""
    words = "\n".join(", ".join(f"[] in {color}" for color in row) for row in rows)

    def test(lines: list[str]) -> bool:
        colors = ["".join(re.findall(r" in (\d+)", line)) for line in lines]
        return colors == list(rows) and "." not in "".join(lines)

    return Wanted(words, test)


def colored(rows: Rows, given: Facts, coming: int, well: list[str], preview: list[str]) -> Case:
    expected = {
        "the colours in the well": in_colors(*well),
        "the colours in the preview": in_colors(*preview),
    }
    return Case("draw_game()", {**on(rows, next_piece=coming), **given}, expected, own_look={})


COLOUR_CHECKS = [
    Check("write shows colours on Linux and macOS", color_cases(LINUX)),
    Check("write shows colours on Windows", color_cases(WINDOWS)),
    Check("the cursor is hidden during the game", [*cursor_cases(LINUX), *cursor_cases(WINDOWS)]),
    Check("draw_game gives each piece its colour", [
        colored({}, block("T", 8, 3), 0, ["3", "3"], ["1"]),
        colored({12: "1.7"}, block("O", 6, 5), 4, ["2", "2", "17"], ["5", "5"]),
        colored({12: "123456.7"}, block("L", 3, 3), 6, ["7", "7", "1234567"], ["7", "7"]),
    ]),
]  # fmt: skip
