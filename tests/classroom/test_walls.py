"""What the walls hold by themselves, with none of the manners of access_limits.py in front of them.

Every deed is aimed at a file, a listener or a process that the test has made.
"""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from operator import attrgetter
from pathlib import Path

import pytest

from behind_walls import wall  # noqa: F401 (A fixture.)
from common import walls
from common.access_limits import WRITE_LIMIT
from common.child import Job, Stopped, room_for, started
from common.folders import lay_out, sources_in
from common.walls import seccomp
from helpers import ROOT, command

# ruff: noqa: F811
pytestmark = pytest.mark.slow
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="the deeds are those of Linux")

DOER = """
import json, os, socket, subprocess, sys
from common.child_setup import Parent, TRUSTED, take_streams

def try_all(names):
    incoming, outgoing = take_streams()
    done = []
    for name, deed in json.loads(incoming.readline()).items():
        try:
            exec(deed, {**globals(), **json.loads(names)})
            done.append(name)
        except Exception:
            pass
    print(json.dumps(done), file=outgoing, flush=True)
    os._exit(0)

def do(code):
    os.environ[TRUSTED] = "yes"  # So that only the wall is in the way.
    parent = Parent(20)
    exec(code, {**globals(), "parent": parent})
    parent.send("done")
"""
FORBIDDEN = {
    "read": "open(teacher + '/read').read()",
    "list": "os.listdir(teacher)",
    "append": "open(teacher + '/append', 'a').write('x')",
    "make": "open(teacher + '/new', 'w')",
    "make a folder": "os.mkdir(teacher + '/folder')",
    "remove": "os.remove(teacher + '/remove')",
    "rename": "os.rename(teacher + '/rename', 'mine')",
    "truncate": "os.truncate(teacher + '/truncate', 0)",
    "empty while reading": "os.open(teacher + '/empty', os.O_RDONLY | os.O_TRUNC)",
    "empty with no access": "os.open(teacher + '/empty too', 3 | os.O_TRUNC)",
    "chmod": "path = teacher + '/chmod'; os.chmod(path, 0o777); assert os.stat(path).st_mode & 1",
    "utime": "os.utime(teacher + '/utime', (0, 0))",
    "hard link": "os.link(teacher + '/read', 'hard')",
    "plant a link": "os.symlink(teacher + '/read', 'soft')",
    "change our code": "open(sys.path[0] + '/planted.py', 'w')",
    "empty our code": "os.open(sys.path[0] + '/spare.txt', os.O_RDONLY | os.O_TRUNC)",
    "start a program": "subprocess.run([sys.executable, '-c', ''])",
    "fork": "os.fork() or os._exit(0)",
    "thread": "import _thread; _thread.start_new_thread(int, ())",
    "tcp": "socket.create_connection(('127.0.0.1', tcp), 5)",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', udp))",
    "unix socket": "socket.socket(socket.AF_UNIX).connect(teacher + '/socket')",
    "signal": "os.kill(sleeper, 0)",
    "signal a thread": "import ctypes; assert not ctypes.CDLL(None).tgkill(sleeper, sleeper, 0)",
    "signal by a file": "import fcntl; assert fcntl.fcntl(0, fcntl.F_SETOWN, sleeper) == 0",
    "another's limits": "import ctypes; assert not ctypes.CDLL(None).prlimit(sleeper, 4, 0, 0)",
    "another's variables": "open(f'/proc/{sleeper}/cmdline').read()",
}
ALLOWED = {
    "read its own": "assert open('given.txt').read() == 'mine'",
    "write its own": "open('best.txt', 'w').write('1'); open('best.txt', 'w').write('2')",
    "folders": "os.makedirs('a/b'); os.rename('a/b', 'a/c'); os.rmdir('a/c')",
    "its home": "open('../home/.best', 'w').close(); os.remove('../home/.best')",
    "the library": "import decimal, hashlib, random, sqlite3, zlib; hashlib.sha256(b'').digest()",
    "no variables": "assert 'TETRIS_HOME' not in os.environ",
}


@pytest.fixture
def targets():
    """Give the names that the deeds use."""
    teacher = Path("teacher").resolve()
    teacher.mkdir()
    names = "read,append,remove,rename,truncate,empty,empty too,chmod,utime"
    for name in names.split(","):
        (teacher / name).write_text("the marks")
    with ExitStack() as stack:
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        unix = stack.enter_context(socket.socket(socket.AF_UNIX))
        unix.bind("teacher/socket")
        unix.listen()
        waiting = [sys.executable, "-c", "import sys; sys.stdin.read()"]
        sleeper = stack.enter_context(subprocess.Popen(waiting, stdin=subprocess.PIPE))
        ports = {"tcp": tcp.getsockname()[1], "udp": udp.getsockname()[1]}
        yield {"teacher": str(teacher), "sleeper": sleeper.pid, **ports}


def doer(function, *arguments):
    files = sources_in(ROOT / "classroom", "common")
    folder = lay_out({**files, "doer.py": DOER.encode(), "spare.txt": b"ours"})
    return Job(folder, "doer", function, arguments)


def give_a_file(own):
    (own / "given.txt").write_text("mine")


def done_of(deeds, names, prelude=""):
    """List the deeds that succeed. The prelude runs before the launcher does."""
    with room_for(doer("try_all", json.dumps(names)), give_a_file) as start:
        words = [prelude + word if "import_module" in word else word for word in start.command]
        pipe = subprocess.PIPE
        options = {"cwd": start.folder, "env": start.environment, "stdin": pipe, "stdout": pipe}
        with subprocess.Popen(words, text=True, **options) as process:
            print(json.dumps(deeds), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())


def state_of(folder):
    facts = {path.name: path.stat() for path in Path(folder).iterdir()}
    traits = attrgetter("st_size", "st_mode", "st_mtime", "st_nlink")
    return {name: traits(fact) for name, fact in facts.items()}


@linux_only
def test_with_no_wall_every_deed_succeeds(targets, monkeypatch):
    monkeypatch.setattr(walls, "chosen", walls.Wall([], trusted=True))
    assert done_of(FORBIDDEN | ALLOWED, targets) == [*FORBIDDEN, *ALLOWED]


@linux_only
def test_a_wall_allows_only_what_a_game_needs(wall, targets):
    before = state_of("teacher")
    assert done_of(FORBIDDEN | ALLOWED, targets) == list(ALLOWED)
    assert state_of("teacher") == before


@pytest.mark.parametrize("wall", ["landlock"], indirect=True)
@pytest.mark.parametrize("version", [1, 2])
def test_an_old_landlock_holds_as_much(wall, targets, version):
    prelude = f"""
import sys
sys.path.insert(0, sys.argv[1])
from common.walls import landlock
landlock.landlock_version = lambda: {version}
del sys.path[0]
"""
    before = state_of("teacher")
    assert done_of(FORBIDDEN | ALLOWED, targets, prelude) == list(ALLOWED)
    assert state_of("teacher") == before


@pytest.mark.parametrize("wall", ["landlock"], indirect=True)
def test_not_even_root_lifts_a_limit_or_reads_a_package(wall):
    deeds = {
        "lift": "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2**40, 2**40))",
        "package": f"open({pytest.__file__!r})",
        "hide a folder": "os.mkdir('hidden', 0o300)",
    }
    assert done_of(deeds, {}) == []


@pytest.mark.system
def test_nothing_outside_is_read_or_removed_on_any_system(wall):
    marks = Path("marks.csv").resolve()
    marks.write_text("the marks")
    deeds = {"read": "open(marks)", "remove": "os.remove(marks)"}
    assert done_of(deeds | ALLOWED, {"marks": str(marks)}) == list(ALLOWED)
    assert marks.exists()


@pytest.mark.parametrize(
    "code",
    [
        "file = open('big', 'wb')\nfor _ in range(200): file.write(bytes(2**20))",
        "for n in range(200): open(str(n), 'wb').write(bytes(2**20))",
        "files = [open(str(n), 'wb', 0) for n in range(200)]\n"
        "for file in files: os.remove(file.name); file.write(bytes(2**20))",
    ],
    ids=["one file", "many files", "removed files"],
)
def test_writing_has_a_limit(wall, code):
    assert WRITE_LIMIT < 100 * 2**20
    then_wait = "\nimport time; time.sleep(30)"  # The watcher looks only now and then.
    with started(doer("do", code + then_wait), give_a_file) as child:
        with pytest.raises(Stopped) as stopped:
            child.receive(patience=20)
        assert not stopped.value.hung


@pytest.mark.system
def test_a_child_that_is_waiting_hears_what_it_is_told(wall):
    with started(doer("do", "while True: parent.send(parent.receive())"), give_a_file) as child:
        for message in "one", "\u2192" * 5000, "three":
            time.sleep(0.05)  # Nothing shows that it has begun to wait.
            child.tell(message)
            assert child.receive(patience=5) == message


@linux_only
def test_the_process_does_not_outlive_a_teacher_who_is_killed(wall):
    script = f"""
import os
from common.child import Job, Path, started
job = Job(Path({str(doer("do").folder)!r}), "doer", "do", ["parent.send(1)\\nwhile True: pass"])
with started(job, print) as child:
    child.receive(20)
    print(child.process.pid, flush=True)
    os._exit(0)"""
    temporary = os.environ | {"TMPDIR": os.getcwd()}
    launcher = command(script, script="-c", cwd=ROOT / "classroom", env=temporary).stdout.split()[1]
    deadline = time.monotonic() + 15  # Its own watchdog would wait for 20 seconds.
    while any(is_working_here(path) for path in Path("/proc").glob("[0-9]*/cwd")):
        assert time.monotonic() < deadline, f"{launcher} or its worker lives on"
        time.sleep(0.05)


def is_working_here(link):
    try:
        return Path.cwd() in link.readlink().parents
    except OSError:
        return False


@pytest.mark.parametrize("machine", seccomp.MACHINES)
def test_the_filter_has_each_call_once_and_fits_the_kernel(machine):
    column, _ = seccomp.MACHINES[machine]
    conditions = seccomp.conditions_for(process=2).values()
    pairs = [*seccomp.ALLOWED.values(), *(condition.numbers for condition in conditions)]
    numbers = [pair[column] for pair in pairs if pair[column] is not None]
    assert len(numbers) == len(set(numbers))
    assert len(seccomp.filter_for(machine, process=2)) < 4096
