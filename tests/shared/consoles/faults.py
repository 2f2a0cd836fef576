"""Make something go wrong, in the game's process, at its Nth change to the player's folder.

Each step is noted in the file "steps", so a run with no fault tells how many there are.
"""

import errno
import io
import os
import signal
import sys


class Saboteur:
    def __init__(self, fault, step):
        self.fault, self.countdown = fault, step
        self.home = os.environ["TETRIS_HOME"]
        self.notes = os.open("steps", os.O_WRONLY | os.O_CREAT | os.O_TRUNC)

    def step(self, name, path, write_half=lambda: None):
        """Come just before a change to a file. Give True if only half of a write took place."""
        if not str(path).startswith(self.home):
            return False
        os.write(self.notes, f"{name} {os.path.basename(path)}\n".encode())
        self.countdown -= 1
        if self.countdown == 0 or (self.countdown < 0 and self.fault == "disk stays full"):
            return self.strike(write_half)
        return False

    def strike(self, write_half):
        if self.fault == "power cut":
            write_half()
        if self.fault in ("kill", "power cut"):
            os._exit(9)  # Like kill -9, this runs nothing more: no `finally`, and no flush.
        if self.fault == "short write" and write_half():
            return True
        if self.fault.startswith("SIG"):
            signal.raise_signal(getattr(signal, self.fault))
        elif self.fault == "ctrl-c":
            os.kill(0, signal.CTRL_C_EVENT)  # To all on this Windows console, as the key does.
        else:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return False

    def audit(self, event, arguments):
        """Python tells us of these, whichever function brings them about."""
        opens_to_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if opens_to_write or event in ("os.mkdir", "os.rename", "os.remove", "os.truncate"):
            self.step(event, arguments[0])


def sabotage(fault, step):
    saboteur = Saboteur(fault, step)

    class File(io.FileIO):
        def write(self, data):
            write, half = super().write, data[: len(data) // 2]
            if data and saboteur.step("write", self.name, lambda: write(half)):
                return len(half)
            return write(data)

        def truncate(self, size):
            if fault in ("nothing", "kill", "power cut"):  # No disk is too full for this.
                saboteur.step("truncate", self.name)
            return super().truncate(size)

    io.FileIO = File
    sys.addaudithook(saboteur.audit)
