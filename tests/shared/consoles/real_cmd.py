"""Wine's cmd.exe leaves the console's input mode alone, where the real one drops mouse input.

So under Wine, COMSPEC names a program that runs cmd.exe and then does that.
"""

import atexit
import shutil
import subprocess
import sys
import tempfile
from ctypes import byref, wintypes
from functools import cache
from pathlib import Path

MOUSE_INPUT = 0x10


@cache
def make_program():
    """Wrap this file in an .exe, as pip does a command. `os.system` will run nothing else."""
    from pip._vendor.distlib.scripts import ScriptMaker

    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for name in "real_cmd.py", "windows_host.py":
        shutil.copy(Path(__file__).with_name(name), folder)
    maker = ScriptMaker(None, folder)
    maker.script_template = f"import sys; sys.path.insert(0, {folder!r})\n{maker.script_template}"
    return maker.make("shell = real_cmd:main")[0]


def main():
    from windows_host import call, device

    status = subprocess.call(["cmd.exe", *sys.argv[1:]])
    with device("CONIN$") as keyboard:
        call("GetConsoleMode", keyboard, byref(mode := wintypes.DWORD()))
        call("SetConsoleMode", keyboard, mode.value & ~MOUSE_INPUT)
    return status
