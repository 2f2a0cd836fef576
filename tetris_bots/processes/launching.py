"""Starts a program so that it cannot outlive this one, and nor can any that it starts in turn.

No `finally` runs in a process that is killed. So the ending hangs on something that the system
itself closes when we go: a pipe, or on Windows a job. This is the only file that names a system.
"""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Any, NamedTuple, Optional, Union

HOME = Path(__file__).absolute().parents[2]  # A clone, site-packages or a .pyz.
PATIENCE = 10

Command = Union[str, Sequence[str]]  # Windows leaves splitting a command line to the program.


class Launch(NamedTuple):
    """How to run a bot."""

    command: Command
    folder: Optional[str] = None
    environment: Optional[Mapping[str, str]] = None
    patience: float = PATIENCE  # Seconds for one answer.
    in_scratch: bool = False  # Whether it gets an empty folder, which goes when it does.
    gives_way: bool = False  # Whether the game goes first, when both want the processor.

    def arguments(self) -> list[str]:
        """List the words of the command that follow the program."""
        if isinstance(self.command, str):
            return [word.strip('"') for word in re.findall(r'"[^"]+"|\S+', self.command)[1:]]
        return [word for word in self.command[1:] if word]


def python_command(module: str, *arguments: str) -> list[str]:
    """Make a command that calls main(*arguments) of one of our modules."""
    # The current folder is taken off the path: a random.py there must not become our `random`.
    code = f"import sys; sys.path = [{str(HOME)!a}, *filter(None, sys.path)]; "
    code += f"from {module} import main; main(*sys.argv[1:])"
    return [sys.executable, "-c", code, *arguments]


def start_on_pipes(launch: Launch, **options: Any) -> "subprocess.Popen[bytes]":
    """Start a program with a pipe for each of its three streams."""
    return subprocess.Popen(
        launch.command,
        cwd=launch.folder,
        env=launch.environment,
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        **options,
    )


def lend_folder(undo: ExitStack) -> str:
    """Make an empty folder, which goes at `undo` or with this process."""
    folder = tempfile.mkdtemp(prefix="tetris-bot-")
    undo.callback(shutil.rmtree, folder, ignore_errors=True)  # In case no sweeper can be started.
    undo.enter_context(start_watcher(python_command("tetris_bots.processes.sweeper", folder)))
    return folder


def start_watcher(command: Sequence[str]) -> "subprocess.Popen[bytes]":
    """Start a program that waits for its input to close, and that no Ctrl-C or hang-up reaches."""
    return subprocess.Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, **DETACHED)


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
    kernel32.CreateJobObjectW.restype = wintypes.HANDLE
    kernel32.OpenProcess.restype = wintypes.HANDLE

    DETACHED: dict[str, Any] = {"creationflags": subprocess.CREATE_NO_WINDOW}  # Its own console.
    CREATE_SUSPENDED = 0x4
    PROCESS_ALL_ACCESS = 0x1FFFFF
    EXTENDED_LIMIT_INFORMATION = 9
    KILL_ON_JOB_CLOSE = 0x2000

    class BasicLimits(ctypes.Structure):
        """JOBOBJECT_BASIC_LIMIT_INFORMATION. We set only the flags."""

        _fields_ = [
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
        ]

    class Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

        _fields_ = [
            ("basic", BasicLimits),
            ("io_counters", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        ]

    def checked(result: Optional[int]) -> int:
        """Raise the system's error if a call has failed."""
        if not result:
            raise ctypes.WinError(ctypes.get_last_error())
        return result

    def open_job(undo: ExitStack) -> wintypes.HANDLE:
        """Make a job whose processes are all ended when its handle is closed."""
        job = wintypes.HANDLE(checked(kernel32.CreateJobObjectW(None, None)))
        undo.callback(kernel32.CloseHandle, job)
        limits = Limits(BasicLimits(flags=KILL_ON_JOB_CLOSE))
        arguments = EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        checked(kernel32.SetInformationJobObject(job, *arguments))
        return job

    def start_tied(launch: Launch, undo: ExitStack) -> "subprocess.Popen[bytes]":
        """Start a program on pipes, and leave its ending to `undo`."""
        flags = subprocess.CREATE_NEW_PROCESS_GROUP  # So that Ctrl-C is for us alone.
        flags |= CREATE_SUSPENDED  # So that it starts nothing before it is in the job.
        if launch.gives_way:
            flags |= subprocess.BELOW_NORMAL_PRIORITY_CLASS
        child = start_on_pipes(launch, creationflags=flags)
        undo.callback(child.wait)
        undo.callback(child.kill)
        handle = kernel32.OpenProcess(PROCESS_ALL_ACCESS, False, child.pid)
        process = wintypes.HANDLE(checked(handle))
        undo.callback(kernel32.CloseHandle, process)
        checked(kernel32.AssignProcessToJobObject(open_job(undo), process))
        ctypes.WinDLL("ntdll").NtResumeProcess(process)
        return child

    def split_command(text: str) -> Command:
        """Read a command as the system's shell would, but only for its quotes."""
        return text

else:
    import fcntl
    import termios

    DETACHED: dict[str, Any] = {"start_new_session": True}
    # `read` returns when our end of its pipe closes. "-$1" names a whole group of processes.
    WARDEN = 'read nothing; kill -s KILL -- "-$1"'
    NICENESS = 5  # Enough for the game to go first, and too little to starve the bot.

    def start_tied(launch: Launch, undo: ExitStack) -> "subprocess.Popen[bytes]":
        """Start a program on pipes, and leave its ending to `undo`."""
        child = start_on_pipes(launch, preexec_fn=partial(step_aside, launch.gives_way))
        undo.callback(child.wait)
        undo.callback(kill_group, child.pid)
        undo.enter_context(start_watcher(["/bin/sh", "-c", WARDEN, "warden", str(child.pid)]))
        return child

    def step_aside(gives_way: bool) -> None:
        """In the new process: lead a group, which gets no Ctrl-C, and let go of the terminal.

        A session of its own would do both. But desktop Linux gives each session an equal share of
        the processor, so that `nice` would do nothing.
        """
        os.setpgid(0, 0)
        with suppress(OSError):  # There may be no terminal.
            fcntl.ioctl(os.open("/dev/tty", os.O_RDWR | os.O_NONBLOCK), termios.TIOCNOTTY)
        if gives_way:
            os.nice(NICENESS)

    def kill_group(leader: int) -> None:
        """End what is left of a group, in case its warden could not."""
        with suppress(ProcessLookupError, PermissionError):  # The second is macOS's word for it.
            os.killpg(leader, signal.SIGKILL)

    def split_command(text: str) -> Command:
        """Read a command as the system's shell would, but only for its quotes and ~."""
        return [os.path.expanduser(word) for word in shlex.split(text)]
