"""Changes to the model answer. Each is a list of texts, with what takes the place of each."""

KEYS_READ = "        key = read_key()\n"
DRAWING = '    """Write over the old picture. Clearing it first would flicker."""\n'
NEW_GAME = '    state = "running"\n'
LOOP_START = "    before = time.perf_counter()\n"
WAIT = 'key_waiting(fall_timer if state == "running" else 1000)'
DEAL = "    next_piece = random.randrange(len(SHAPES))\n    shape"
FIRST_DEAL = "    next_piece = random.randrange(len(SHAPES))\n    spawn"
OPENING = "    open_console()\n"
LOG = """with open("debug.log", "a", encoding="utf-8") as log:
            print(event, debug_text(), file=log)"""
DATA = "# ---- The data"
TITLE = 'gotoxy(6, 8); write("TETRIS")'


def dealing(code):
    return [DEAL, f"    next_piece = {code}\n    shape"]


def at_top(code):
    return [DATA, f"{code}\n{DATA}"]


def in_main(code):
    return [OPENING, f"    {code}\n{OPENING}"]


def title_state(key_test):
    return [
        DRAWING, f'    if state == "title":\n        {TITLE}\n        return\n',
        KEYS_READ, f'{KEYS_READ}        if state == "title":\n'
        f'            state = "running" if {key_test} else state\n            continue\n',
    ]  # fmt: skip


def title_flag(when_set):
    return [
        *when_set,
        DRAWING, f"    if waiting:\n        {TITLE}\n        return\n",
        KEYS_READ, f"{KEYS_READ}        global waiting\n        if waiting:\n"
        "            waiting = False\n            continue\n",
        'if state == "running":  #', 'if state == "running" and not waiting:  #',
    ]  # fmt: skip


RIGHT = {
    "a title state, until any key": [*title_state("True"), NEW_GAME, '    state = "title"\n'],
    "a title state, until Enter": [
        *title_state('key in "\\r\\n"'), NEW_GAME, '    state = "title"\n',
    ],
    "a title state that main sets": [
        *title_state('key == "s"'), "        game_loop()", '        global state\n'
        '        state = "title"\n        game_loop()',
    ],
    "a title flag at the top": title_flag(at_top("waiting = True")),
    "a title flag in init_game": title_flag(
        [NEW_GAME, f"{NEW_GAME}    global waiting; waiting = True\n"]
    ),
    "a title that draw_game waits at": [
        *at_top("fresh = [1]"),
        DRAWING, f"    if fresh:\n        {TITLE}; read_key(); fresh.clear()\n",
    ],
    "a countdown": [
        *at_top("count = 3000"), DRAWING, f"    if count > 0:\n        {TITLE}\n        return\n",
        "    global fall_timer\n", "    global fall_timer, count\n    count -= milliseconds\n",
        KEYS_READ, f"{KEYS_READ}        if count > 0:\n            continue\n",
    ],
    "a variable that game_loop makes": [
        LOOP_START, f"{LOOP_START}    global began\n    began = time.time()\n",
        DRAWING, '    draw_text(14, f"Time: {time.time() - began:.0f}")\n',
    ],
    "a variable that the last lines make": [
        "    main()\n", "    best = 0\n    main()\n",
        DRAWING, '    draw_text(14, f"Best: {best}")\n',
    ],
    "a command line": in_main("import argparse; argparse.ArgumentParser().parse_args()"),
    "the clock of datetime": [
        *at_top("from datetime import datetime"), "before = time.perf_counter()",
        "before = datetime.now()", "now = time.perf_counter()", "now = datetime.now()",
        "(now - before) *", "(now - before).total_seconds() *",
    ],
    "a loop that naps, and takes the keys first": [
        "        handle_input()\n", "", WAIT, "time.sleep(0.05)",
        "        draw_game()\n", "        handle_input()\n        draw_game()\n",
    ],
    "more keys": ['["up", "a"]', '["up", "a", "w", "x"]', 'key == "down"', 'key in ["down", "s"]'],
    "a floor that main draws": [
        '    gotoxy(0, ROWS)\n    write("##" * (COLUMNS + 2))\n', "",
        "        init_game()\n", '        gotoxy(0, 20); write("#" * 24)\n        init_game()\n',
    ],
    "a name that is asked for": [
        *in_main('global name; name = input("Name? ")'), DRAWING, "    draw_text(14, name)\n",
    ],
    "a FileHandler at the top": [
        *at_top('import logging\nlog = logging.getLogger("t"); log.setLevel(10)\n'
                'log.addHandler(logging.FileHandler("debug.log"))'),
        LOG, 'log.debug(f"{event} {debug_text()}")',
    ],
    "basicConfig in main": [
        *at_top("import logging"), LOG, 'logging.info("%s %s", event, debug_text())',
        *in_main('logging.basicConfig(filename="debug.log", level=10, format="%(message)s")'),
    ],
    "a log with a capital": ['"debug.log", "a"', '"Debug.log", "a"'],
    "a fresh log for each game": [NEW_GAME, f"{NEW_GAME}    open('debug.log', 'w').close()\n"],
    "a seed from the clock": [NEW_GAME, f"{NEW_GAME}    random.seed(int(time.time()))\n"],
    "a seed from the clock, in main": in_main("random.seed(time.time())"),
    "no piece twice in a row": dealing("random.choice([n for n in range(7) if n != piece])"),
    "a game that is saved and taken up again": [
        *at_top("import json, pathlib\nSAVED = pathlib.Path('saved.json')"),
        FIRST_DEAL, "    if SAVED.exists():\n        board, score = json.loads(SAVED.read_text())\n"
        + FIRST_DEAL,
        "handle_input()\n    draw",
        "handle_input()\n    SAVED.write_text(json.dumps([board, score]))\n    draw",
    ],
    "another game after each": [
        "        init_game()\n        game_loop()\n",
        '        while True:\n            init_game()\n            game_loop()\n'
        '            if read_key() != "r":\n                break\n',
    ],
    "full rows that flash": [
        "    cleared = clear_lines()\n",
        "    if any(map(all, board)): draw_game(); time.sleep(0.2)\n    cleared = clear_lines()\n",
    ],
    "a word that is printed in its place": [
        "    lines += cleared\n",
        '    lines += cleared\n    gotoxy(26, 16); print("Nice!" * cleared)\n',
    ],
}  # fmt: skip

# Each with the one step that must lose for it.
LOOKS = {
    "a short floor": (1, "(COLUMNS + 2))", "(COLUMNS + 1))"),
    "no floor": (1, 'write("##" * (COLUMNS + 2))', "pass"),
    "thin walls": (1, 'write("##")', 'write("|")'),
    "the dot first": (1, '" ." if', '". " if'),
    "no dots": (1, '" ." if', '"  " if'),
    "other cells": (1, '"[]", cell', '"XX", cell'),
    "cells of one character": (1, '" ." if cell == 0 else "[]"', '"." if cell == 0 else "#"'),
    "only empty cells of one character": (1, '" ." if', '"." if'),
    "a line too low": (
        1, "gotoxy(0, row)", "gotoxy(0, row + 1)", "gotoxy(0, ROWS)", "gotoxy(0, 21)",
    ),
    "a column too far": (1, "gotoxy(0, row)", "gotoxy(1, row)", "gotoxy(0, ROWS)", "gotoxy(1, 20)"),
    "a row too few": (1, "    for row in range(ROWS):\n", "    for row in range(19):\n"),
    "flicker in draw_game": (1, DRAWING, '    write("\\x1b[2J")\n'),
    "flicker in game_loop": (
        3, "        draw_game()\n", '        os.system("clear"); draw_game()\n',
    ),
    "another word at the end": (6, '"GAME OVER"', '"THE END"'),
    "GAME OVER across the well": (
        6, '"over": "GAME OVER"', '"over": ""',
        "    draw_text(12",
        '    if state == "over":\n        gotoxy(7, 9); write("GAME OVER")\n    draw_text(12',
    ),
    "a panel against the wall": (6, "gotoxy(26, y)", "gotoxy(24, y)"),
    "Game over all the time": (6, '"running": ""', '"running": "Game over"'),
    "another word for the score": (8, "Score: ", "Points: "),
    "the score and the lines together": (
        8, 'draw_text(0, f"Score: {score}")', "pass", 'f"Lines:', 'f"Score: {score} Lines:',
    ),
    "a level with a decimal point": (9, "1 + lines // 5", "1.0 + lines // 5"),
    "a panel that spills over": (9, "ljust(40)", "ljust(80)"),
    "PAUSED that stays": (9, "text.ljust(40)", 'text.ljust(40 * (y != 10))'),
    "the preview over its word": (9, 'draw_text(4, "Next:")', 'draw_text(9, "Next:")'),
    "another debug line": (10, "row={block_row} column", "row: {block_row}, column"),
    "coloured walls": (12, 'write("##")', 'write("##", 7)'),
    "coloured dots": (12, '"[]", cell)', '"[]", cell or 7)'),
}  # fmt: skip
FAULTS = {
    "a row too many": (1, "ROWS = 20", "ROWS = 21"),
    "pieces in turn": (2, *dealing("(piece + 1) % 7")),
    "pieces nearly in turn": (2, *dealing("(piece + random.choice([1, 2])) % 7")),
    "one piece twice as often": (2, *dealing("random.randint(0, 7) % 7")),
    "never an L": (2, *dealing("random.randrange(6)")),
    "a seed at the top": (2, *at_top("random.seed(1)")),
    "a seed in main": (2, *in_main("random.seed(42)")),
    "a seed in init_game": (2, NEW_GAME, f"{NEW_GAME}    random.seed(7)\n"),
    "dice of its own with a seed": (2, *at_top("random = random.Random(3)")),
    "always an I first": (2, FIRST_DEAL, "    next_piece = 0\n    spawn"),
    "another piece than the preview's": (
        2, "piece = next_piece\n", "piece = random.randrange(7)\n",
    ),
    "a mistyped T": (2, "[[0, 1, 0, 0], [1, 1, 1, 0]", "[[1, 0, 0, 0], [1, 1, 1, 0]"),
    "a start in column 4": (2, "block_column = 0, 3", "block_column = 0, 4"),
    "a start in row 1": (2, "block_column = 0, 3", "block_column = 1, 3"),
    "left and right swapped": (
        3, '"left":\n', '"LEFT":\n', '"right":\n', '"left":\n', '"LEFT"', '"right"',
    ),
    "no Down": (3, 'key == "down"', 'key == "dwon"'),
    "no Q": (3, '["q", "esc"]', '["esc"]'),
    "one key a frame": (
        3, 'while state != "over" and', 'if state != "over" and', "continue", "pass",
    ),
    "no left wall": (4, " or column < 0", ""),
    "no right wall": (4, " or column >= COLUMNS", ""),
    "a floor too high": (4, "row >= ROWS", "row >= ROWS - 1"),
    "only 1 is filled": (4, "board[row][column] != 0", "board[row][column] == 1"),
    "seconds for milliseconds": (5, "(now - before) * 1000", "now - before"),
    "a sleep in the loop": (5, WAIT, "time.sleep(1)"),
    "a busy loop": (5, WAIT, "pass"),
    "a key that restarts the timer": (
        5, KEYS_READ, f"{KEYS_READ}        global fall_timer; fall_timer = 1000\n",
    ),
    "locked cells of 1": (6, "+ j] = piece + 1", "+ j] = 1"),
    "a locked I that vanishes": (6, "+ j] = piece + 1", "+ j] = piece"),
    "a Down that locks": (
        6, "            move_block(1, 0)\n", "            move_block(1, 0) or lock_block()\n",
    ),
    "over when the top row has a cell": (
        6, "if not spawn_block():", "if not spawn_block() or any(board[0]):",
    ),
    "no last frame": (6, "handle_input()\n    draw_game()", "handle_input()"),
    "every key turns": (
        7, 'key == " ":', 'key == " " or rotate_block():', 'key in ["up", "a"]', "False",
    ),
    "or without a comparison": (7, 'key in ["up", "a"]', 'key == "up" or "a"'),
    "in with a text": (7, 'key in ["up", "a"]', 'key in "up a"'),
    "no kicks": (7, "[0, -1, 1, -2, 2]", "[0]"),
    "an L that does not turn": (
        7, "    rotate_with_kick(rotate", "    piece == 6 or rotate_with_kick(rotate",
    ),
    "a row that is skipped": (8, "            cleared += 1", "            cleared += 1; row -= 1"),
    "rows with a gap that go": (8, "if 0 in board[row]:", "if board[row].count(0) > 6:"),
    "points for nothing": (8, "[0, 10, 30", "[5, 10, 30"),
    "points for a drop": (8, "        pass\n", "        global score; score += 1\n"),
    "lines that do not add up": (8, "lines += cleared", "lines = cleared or lines"),
    "levels from 0": (9, "1 + lines // 5", "lines // 5"),
    "a first level of 0": (
        9, "    score, lines, level = 0, 0, 1", "    score, lines, level = 0, 0, 0",
    ),
    "a level too fast": (9, "(level - 1)", "level"),
    "a last level": (9, "1 + lines // 5", "min(10, 1 + lines // 5)"),
    "a preview on its side": (9, "SHAPES[next_piece][i][j]", "SHAPES[next_piece][j][i]"),
    "a preview of the block in play": (
        9, "[next_piece][i][j] * (next_piece + 1)", "[piece][i][j] * (piece + 1)",
    ),
    "keys that work in a pause": (9, 'elif state == "paused":', "elif False:"),
    "no frame in a pause": (
        9, "        draw_game()\n", '        state == "paused" or draw_game()\n',
    ),
    "a print that was left in": (
        10, "    lines += cleared\n", "    lines += cleared; print(lines)\n",
    ),
    "a log that is left open": (
        10, LOG, "print(event, debug_text(), file=log)", *at_top('log = open("debug.log", "a")'),
    ),
    "no idle key in the log": (10, "        debug_log(f", "        key == 'v' or debug_log(f"),
    "a main that opens no console": (11, OPENING, ""),
    "a main that closes no console": (11, "too.\n        close_console()", "too.\n        pass"),
    "only Q without Caps Lock": (11, "key.lower()", 'key.replace("Q", "q")'),
    "a slow Esc": (11, "while key_waiting(100)", "while key_waiting(500)"),
    "a write that does not flush": (
        12, 'style)\n        print(text, end="", flush=True)', 'style); print(text, end="")',
    ),
    "a drop that does not lock": (6, "        pass\n    lock_block()", "        pass"),
    "a Z without its colour": (12, '"[]", cell)', '"[]", cell % 5 and cell)'),
}  # fmt: skip
UNPLAYABLE = {
    "no call of main": [1, 'if __name__ == "__main__":\n    main()\n', ""],
    "no call of game_loop": [3, "        game_loop()\n", "        draw_game()\n"],
    "no call of handle_input": [3, "        handle_input()\n", ""],
    "a loop that never begins": [3, '    while state != "over":\n', '    while state == "over":\n'],
    "one frame only": [
        3, "        draw_game()\n", "", LOOP_START, f"{LOOP_START}    draw_game()\n",
    ],
    "a block that does not show": [2, "cell_at(row, column))", "board[row][column])"],
    "a block that cannot move": [4, "\n    return False", "\n    return True"],
    "a crash at the floor": [4, "row >= ROWS or ", ""],
    "a crash at the first fall": [10, 'debug_log("fall")', "debug_log(fall)"],
    "a crash at the first landing": [6, "    merge_block_to_board()\n", "    merge_block()\n"],
    "a drop that never ends": [6, "while move_block(1, 0):", "while move_block(0, 0):"],
    "a crash at the first turn": [7, "turned[j][3 - i]", "turned[j][4 - i]"],
    "a crash at the first row": [8, "            cleared += 1", "            clear += 1"],
    "one row twenty times": [1, "[[0] * COLUMNS for row in range(ROWS)]", "[[0] * COLUMNS] * ROWS"],
    "over after one block": [6, "if not spawn_block():", "if spawn_block():"],
    "no second block": [6, "if not spawn_block():", "if False:"],
    "blocks that vanish": [6, "+ j] = piece + 1", "+ j] == piece + 1"],
    "blocks that never lock": [
        6, "        pass\n    lock_block()", "        pass",
        "                lock_block()", "                pass",
    ],
    "over in a blink": [5, "(now - before) * 1000", "1000", WAIT, "key_waiting(0)"],
}  # fmt: skip
