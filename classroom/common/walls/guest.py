"""Runs inside pyeryx, and makes its Python look like the one behind Landlock."""

import importlib
import io
import os
import shutil
import sys
import time
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from typing import Any

assert sys.platform != "win32"

# WebAssembly lacks these. They are of no use behind a wall, but an idle import must not fail.
MISSING = [
    "ctypes", "curses", "fcntl", "mmap", "readline", "resource", "termios", "tkinter", "turtle",
]  # fmt: skip


class GrowingFile(io.RawIOBase):
    """Reads a file as if it were a pipe: at its end, it waits for more."""

    def __init__(self, path: str) -> None:
        self.file = io.FileIO(path)
        self.taken = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        # Once a plain read has met the end, every later one does. So ask only for what is there.
        while not (waiting := os.fstat(self.file.fileno()).st_size - self.taken):
            time.sleep(0.002)
        data = os.pread(self.file.fileno(), min(waiting, len(buffer)), self.taken)
        buffer[: len(data)] = data
        self.taken += len(data)
        return len(data)


def any_constant(name: str) -> int:
    if name.startswith("__"):
        raise AttributeError(name)
    return 0


def load(module: str) -> Any:
    """Import the job's module. Whatever is compiled on the way is kept, if /code can be written."""
    sys.pycache_prefix = "/code/compiled"
    sys.path.insert(0, "/code")
    for name in MISSING:
        sys.modules[name] = module_from_spec(ModuleSpec(name, None, origin="built-in"))
        vars(sys.modules[name])["__getattr__"] = any_constant
    return importlib.import_module(module)


def run(module: str, function: str, *arguments: str) -> None:
    """Copy the room into memory, and call the job there."""
    os.environ.clear()
    os.mkdir("/data/home")
    copy_folder("/given/own", "/data/own")
    os.chdir("/data/own")
    sys.stdin = io.TextIOWrapper(io.BufferedReader(GrowingFile("/given/input")), "utf-8")
    real_write = os.write
    vars(os).update(
        devnull="/data/null",
        write=lambda number, data: real_write(1 if number == 2 else number, data),  # 2 is ours.
    )
    getattr(load(module), function)(*arguments)


def copy_folder(source: str, copy: str) -> None:
    os.mkdir(copy)
    for name in os.listdir(source):
        copier = copy_folder if os.path.isdir(f"{source}/{name}") else shutil.copyfile
        copier(f"{source}/{name}", f"{copy}/{name}")
