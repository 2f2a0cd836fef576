"""Make Linux refuse Landlock, so that the classroom chooses its wall as on Windows and macOS."""

import ctypes
import errno
import struct

from common.walls import landlock
from common.walls.seccomp import ALLOW, LOAD, NUMBER, RETURN, instruction, only_if

NO_SUCH_CALL = 0x00050000 | errno.ENOSYS  # SECCOMP_RET_ERRNO, with what an old kernel answers.


def refuse_landlock():
    """This holds for the process, and for every process that it starts."""
    steps = [
        instruction(LOAD, NUMBER),
        *only_if(landlock.CREATE_RULESET, [instruction(RETURN, NO_SUCH_CALL)]),
        instruction(RETURN, ALLOW),
    ]
    program = ctypes.create_string_buffer(b"".join(steps))
    header = struct.pack("HP", len(steps), ctypes.addressof(program))
    landlock.call("prctl", landlock.SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    landlock.call("prctl", landlock.SET_SECCOMP, landlock.SECCOMP_FILTER, header, 0, 0)
