"""Changes to the standard library, which a test has made in the game's process before it starts."""

import os
import sys
import time

SHARED = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
ROOT = os.path.dirname(os.path.dirname(SHARED))


def game_after(*calls):
    """Write a script that calls some functions of this file or of faults.py, and then plays."""
    lines = [
        f"import sys; sys.path[:0] = {[SHARED, ROOT]!r}",
        "from consoles.faults import *",
        "from consoles.stand_ins import *",
        *calls,
        "import tetris; sys.exit(tetris.main())",
    ]
    with open("changed.py", "w", encoding="utf-8") as file:
        print(*lines, sep="\n", file=file)
    return os.path.abspath(file.name)


def stop_the_clock():
    """Let time pass only when the test says so. A file's size is the time, in milliseconds."""
    clock = os.open("clock", os.O_RDONLY | os.O_CREAT)
    time.perf_counter = lambda: os.fstat(clock).st_size / 1000


def let_pass(milliseconds):
    """Move a stopped clock. The game notices when it next wakes."""
    with open("clock", "ab") as clock:
        clock.write(bytes(milliseconds))


def never_time_out():
    """On Linux and macOS, make every wait for input as long as it takes."""
    import select

    real = select.select

    def patient(readers, writers, others, seconds=None):
        return real(readers, writers, others, 0 if seconds == 0 else None)

    select.select = patient


def never_restart_calls():
    """macOS fails tcdrain with EINTR after a stop, whatever siginterrupt has asked for."""
    import signal

    signal.siginterrupt = lambda number, flag: None


def note_sleeps():
    """Write a line to the file "sleeps" as each wait for input begins, and as it ends."""
    notes = os.open("sleeps", os.O_WRONLY | os.O_CREAT)

    def noting(wait):
        def noted(*arguments):
            os.write(notes, b"for ever\n" if arguments[-1] in (None, -1) else b"for a while\n")
            result = wait(*arguments)
            os.write(notes, b"awake\n")
            return result

        return noted

    if sys.platform == "win32":
        import ctypes

        wait = ctypes.WinDLL("kernel32").WaitForMultipleObjects
        ctypes.WinDLL.WaitForMultipleObjects = staticmethod(noting(wait))
    else:
        import select

        select.select = noting(select.select)


def close_the_window_when_asked():
    """Once there is a file "close", do as Windows does: call the handler, then end the process."""
    import ctypes
    import threading

    def close(handler):
        while not os.path.exists("close"):
            time.sleep(0.01)
        handler(2)  # CTRL_CLOSE_EVENT
        os._exit(9)

    def set_handler(handler, add):
        if add:
            threading.Thread(target=close, args=[handler], daemon=True).start()

    ctypes.WinDLL.SetConsoleCtrlHandler = staticmethod(set_handler)


def uninstall(package):
    sys.modules[package] = None
