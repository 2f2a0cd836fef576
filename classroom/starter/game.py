"""My Tetris. Play it in a terminal: python game.py

Your part begins at "Your game", below. check.py says what to do next.
"""

import os
import sys
import time

# ---- The platform layer. Leave it alone until step 11. ----
#   gotoxy(x, y)               moves the cursor; 0, 0 is the top left
#   write(text)                puts text at the cursor
#   key_waiting(milliseconds)  waits at most that long; True if a key came
#   read_key()                 takes that key: "q", " ", "left", "up"...
if sys.platform == "win32":
    import ctypes
    import msvcrt

    ARROWS = {"H": "up", "P": "down", "K": "left", "M": "right"}
    kernel32 = ctypes.windll.kernel32
    screen = kernel32.GetStdHandle(-11)  # -11 means the output.

    def open_console() -> None:
        keyboard, mode = kernel32.GetStdHandle(-10), (ctypes.c_int * 1)()
        kernel32.GetConsoleMode(keyboard, mode)
        os.system("cls")  # It changes the keyboard's mode, so put that back.
        kernel32.SetConsoleMode(keyboard, mode[0])

    def close_console() -> None:
        gotoxy(0, 22)

    def gotoxy(x: int, y: int) -> None:
        kernel32.SetConsoleCursorPosition(screen, y * 65536 + x)

    def write(text: str) -> None:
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
        return key
else:
    import select
    import termios
    import tty

    ARROWS = {"A": "up", "B": "down", "D": "left", "C": "right"}
    old_modes = termios.tcgetattr(0) if os.isatty(0) else []

    def open_console() -> None:
        tty.setcbreak(0)
        write("\x1b[2J")  # Blank the screen.

    def close_console() -> None:
        termios.tcsetattr(0, termios.TCSAFLUSH, old_modes)
        gotoxy(0, 22)

    def gotoxy(x: int, y: int) -> None:
        write(f"\x1b[{y + 1};{x + 1}H")

    def write(text: str) -> None:
        print(text, end="", flush=True)

    def key_waiting(milliseconds: float) -> bool:
        return select.select([0], [], [], milliseconds / 1000)[0] != []

    def read_key() -> str:
        key = chr(os.read(0, 1)[0])
        if key == "\x1b" and key_waiting(100):
            return ARROWS.get(chr(os.read(0, 2)[-1]), "")
        return key


# ---- Your game ----
def init_game() -> None:
    pass


def draw_game() -> None:
    gotoxy(0, 0)
    write("Hello! Step 1 puts a well here.")


def game_loop() -> None:
    draw_game()


# ---- This starts your game. Keep it last. ----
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
