"""The C tutorial's Tetris, function for function: python original.py

Left, Right and Down move, Up or A turns, Space drops, P pauses, and Q or
Esc quits. D shows the debug panel, and writes debug.log while it shows.
"""

import os
import random
import sys
import time

# ---- The platform layer: the same six functions for each system ----
if sys.platform == "win32":
    import ctypes
    import msvcrt

    ARROWS = {"H": "up", "P": "down", "K": "left", "M": "right"}
    kernel32 = ctypes.windll.kernel32
    screen = kernel32.GetStdHandle(-11)  # -11 means the output.
    facts = ctypes.create_string_buffer(22)
    kernel32.GetConsoleScreenBufferInfo(screen, facts)
    plain = facts.raw[8]  # The colours that the console had at first.

    def open_console() -> None:
        keyboard, mode = kernel32.GetStdHandle(-10), (ctypes.c_int * 1)()
        kernel32.GetConsoleMode(keyboard, mode)
        os.system("cls")  # It changes the keyboard's mode, so put that back.
        kernel32.SetConsoleMode(keyboard, mode[0])
        kernel32.SetConsoleCursorInfo(screen, (ctypes.c_int * 2)(25, 0))

    def close_console() -> None:
        gotoxy(0, 22)
        kernel32.SetConsoleTextAttribute(screen, plain)
        kernel32.SetConsoleCursorInfo(screen, (ctypes.c_int * 2)(25, 1))

    def gotoxy(x: int, y: int) -> None:
        kernel32.SetConsoleCursorPosition(screen, y * 65536 + x)

    def write(text: str, color: int = 0) -> None:
        style = plain if color == 0 else (8 + color) * 16
        kernel32.SetConsoleTextAttribute(screen, style)
        print(text, end="", flush=True)

    def key_waiting(milliseconds: float) -> bool:
        end = time.perf_counter() + milliseconds / 1000
        while not msvcrt.kbhit() and time.perf_counter() < end:
            time.sleep(0.005)
        return bool(msvcrt.kbhit())

    def read_key() -> str:
        key = chr(msvcrt.getch()[0])
        if key in "\x00\xe0" and key_waiting(0):  # An arrow is two codes.
            return ARROWS.get(chr(msvcrt.getch()[0]), "")
        return "esc" if key == "\x1b" else key.lower()
else:
    import select
    import termios

    ARROWS = {"A": "up", "B": "down", "D": "left", "C": "right"}
    old_modes = termios.tcgetattr(0) if os.isatty(0) else []

    def open_console() -> None:
        modes = termios.tcgetattr(0)
        modes[0] &= ~termios.IXON  # Or Ctrl-S would freeze the screen.
        modes[3] &= ~(termios.ICANON | termios.ECHO)  # At once, unseen.
        termios.tcsetattr(0, termios.TCSANOW, modes)
        write("\x1b[2J\x1b[?25l")  # Blank the screen, and hide the cursor.

    def close_console() -> None:
        termios.tcsetattr(0, termios.TCSAFLUSH, old_modes)
        gotoxy(0, 22)
        write("\x1b[0m\x1b[?25h")  # Plain colours, and show the cursor.

    def gotoxy(x: int, y: int) -> None:
        write(f"\x1b[{y + 1};{x + 1}H")

    def write(text: str, color: int = 0) -> None:
        if color != 0:
            text = f"\x1b[30;{40 + color}m{text}\x1b[0m"
        print(text, end="", flush=True)

    def key_waiting(milliseconds: float) -> bool:
        return select.select([0], [], [], milliseconds / 1000)[0] != []

    def read_key() -> str:
        key = chr(os.read(0, 1)[0])
        if key != "\x1b":
            return key.lower()
        tail = ""  # Left is Esc [ D, and the Esc key is Esc alone.
        while key_waiting(100):
            tail += chr(os.read(0, 1)[0])
            if len(tail) > 1 and (tail[-1].isalpha() or tail[-1] == "~"):
                break
        return "esc" if tail == "" else ARROWS.get(tail[1:], "")


# ---- The data: the board, the falling block and the state ----
ROWS = 20
COLUMNS = 10
NAMES = "IOTSZJL"
SHAPES = [
    [[0, 0, 0, 0], [1, 1, 1, 1], [0, 0, 0, 0], [0, 0, 0, 0]],
    [[0, 0, 0, 0], [0, 1, 1, 0], [0, 1, 1, 0], [0, 0, 0, 0]],
    [[0, 1, 0, 0], [1, 1, 1, 0], [0, 0, 0, 0], [0, 0, 0, 0]],
    [[0, 1, 1, 0], [1, 1, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]],
    [[1, 1, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0], [0, 0, 0, 0]],
    [[0, 1, 0, 0], [0, 1, 1, 1], [0, 0, 0, 0], [0, 0, 0, 0]],
    [[0, 0, 1, 0], [1, 1, 1, 0], [0, 0, 0, 0], [0, 0, 0, 0]],
]
POINTS = [0, 10, 30, 60, 100]  # For 0, 1, 2, 3 and 4 rows at once.
BANNERS = {"running": "", "paused": "PAUSED", "over": "GAME OVER"}

board: list[list[int]] = []  # 0 is empty, and a locked cell is piece + 1.
piece = next_piece = 0  # Places in NAMES and SHAPES.
shape = SHAPES[0]  # The block's 4x4 box, as it is turned now.
block_row = block_column = 0  # Where the box's top left corner is.
state = "running"  # Or "paused", or "over".
fall_timer = 0.0  # Milliseconds until the next fall.
score, lines, level = 0, 0, 1
debug = False


# ---- The rules ----
def init_game() -> None:
    global board, next_piece, state, score, lines, level
    board = [[0] * COLUMNS for row in range(ROWS)]
    state = "running"
    score, lines, level = 0, 0, 1
    next_piece = random.randrange(len(SHAPES))
    spawn_block()


def spawn_block() -> bool:
    """Put the next piece at the top. Return False if it has no room."""
    global piece, next_piece, shape, block_row, block_column, fall_timer
    piece = next_piece
    next_piece = random.randrange(len(SHAPES))
    shape = SHAPES[piece]
    block_row, block_column = 0, 3
    fall_timer = fall_time()
    return not check_collision(block_row, block_column, shape)


def move_block(rows: int, columns: int) -> bool:
    """Test the new place, then move there. Return False if blocked."""
    global block_row, block_column
    if check_collision(block_row + rows, block_column + columns, shape):
        return False
    block_row += rows
    block_column += columns
    return True


def rotate_block() -> None:
    rotate_with_kick(rotate_clockwise(shape))


def rotate_clockwise(matrix: list[list[int]]) -> list[list[int]]:
    """Make a new matrix, since the old one may belong to SHAPES."""
    turned = [[0] * 4 for i in range(4)]
    for i in range(4):
        for j in range(4):
            turned[j][3 - i] = matrix[i][j]
    return turned


def rotate_with_kick(turned: list[list[int]]) -> None:
    """Give the block a new shape, at the first nudge where it fits."""
    global shape, block_column
    for kick in [0, -1, 1, -2, 2]:
        if not check_collision(block_row, block_column + kick, turned):
            shape = turned
            block_column += kick
            return


def check_collision(top: int, left: int, matrix: list[list[int]]) -> bool:
    for i in range(4):
        for j in range(4):
            if matrix[i][j] == 1:
                row, column = top + i, left + j
                if row >= ROWS or column < 0 or column >= COLUMNS:
                    return True
                if board[row][column] != 0:
                    return True
    return False


def clear_lines() -> int:
    cleared = 0
    row = ROWS - 1
    while row >= 0:
        if 0 in board[row]:
            row -= 1
        else:  # Stay at this row: the one that falls into it may be full.
            for above in range(row, 0, -1):
                board[above] = board[above - 1]
            board[0] = [0] * COLUMNS
            cleared += 1
    return cleared


def merge_block_to_board() -> None:
    for i in range(4):
        for j in range(4):
            if shape[i][j] == 1:
                board[block_row + i][block_column + j] = piece + 1


def get_score(cleared: int) -> int:
    return POINTS[cleared]


def lock_block() -> None:
    global state, score, lines, level
    merge_block_to_board()
    cleared = clear_lines()
    lines += cleared
    score += get_score(cleared)
    level = 1 + lines // 5
    if not spawn_block():
        state = "over"
    debug_log("lock")


def hard_drop() -> None:
    while move_block(1, 0):
        pass
    lock_block()


def fall_time() -> int:
    return max(150, 1000 - 80 * (level - 1))


def pass_time(milliseconds: float) -> None:
    global fall_timer
    if state == "running":  # In a pause, time stands still.
        fall_timer -= milliseconds
        if fall_timer <= 0:
            fall_timer = fall_time()
            if not move_block(1, 0):
                lock_block()
            debug_log("fall")


# ---- The screen ----
def cell_at(row: int, column: int) -> int:
    """Say what shows at a place: the block, or else the board."""
    i, j = row - block_row, column - block_column
    if 0 <= i < 4 and 0 <= j < 4 and shape[i][j] == 1:
        return piece + 1
    return board[row][column]


def draw_cell(cell: int) -> None:
    write(" ." if cell == 0 else "[]", cell)


def draw_text(y: int, text: str) -> None:
    gotoxy(26, y)
    write(text.ljust(40))  # The spaces rub out what was there before.


def draw_game() -> None:
    """Write over the old picture. Clearing it first would flicker."""
    for row in range(ROWS):
        gotoxy(0, row)
        write("##")
        for column in range(COLUMNS):
            draw_cell(cell_at(row, column))
        write("##")
    gotoxy(0, ROWS)
    write("##" * (COLUMNS + 2))
    draw_text(0, f"Score: {score}")
    draw_text(1, f"Lines: {lines}")
    draw_text(2, f"Level: {level}")
    draw_text(4, "Next:")
    for i in range(4):
        gotoxy(26, 5 + i)
        for j in range(4):
            draw_cell(SHAPES[next_piece][i][j] * (next_piece + 1))
    draw_text(10, BANNERS[state])
    draw_text(12, debug_text() if debug else "")


def debug_text() -> str:
    place = f"row={block_row} column={block_column}"
    return f"piece={NAMES[piece]} {place} state={state}"


def debug_log(event: str) -> None:
    """Add a line to a file, since printing would spoil the picture."""
    if debug:
        with open("debug.log", "a", encoding="utf-8") as log:
            print(event, debug_text(), file=log)


# ---- The loop ----
def handle_input() -> None:
    """Obey every key that is waiting, and not just the first."""
    global state, debug
    while state != "over" and key_waiting(0):
        key = read_key()
        if key in ["q", "esc"]:
            state = "over"
        elif key == "d":
            debug = not debug
        elif key == "p":
            state = "paused" if state == "running" else "running"
        elif state == "paused":
            continue
        elif key == "left":
            move_block(0, -1)
        elif key == "right":
            move_block(0, 1)
        elif key == "down":
            move_block(1, 0)
        elif key in ["up", "a"]:
            rotate_block()
        elif key == " ":
            hard_drop()
        debug_log(f"key '{key}'")


def game_loop() -> None:
    before = time.perf_counter()
    while state != "over":
        draw_game()
        key_waiting(fall_timer if state == "running" else 1000)
        now = time.perf_counter()
        pass_time((now - before) * 1000)
        before = now
        handle_input()
    draw_game()


def main() -> None:
    if sys.stdin is not sys.__stdin__ or not os.isatty(0):
        sys.exit("The game needs a real console: run it in a terminal.")
    open_console()
    try:
        init_game()
        game_loop()
    finally:  # After Ctrl-C and a crash too.
        close_console()


if __name__ == "__main__":
    main()
