"""Whom a host lets in. All of it is on the loopback address, or on mocks."""

import errno
import socket
import time
from contextlib import ExitStack, closing, suppress
from unittest.mock import MagicMock

import pytest

import tetris
from relay import LOOPBACK
from tetris_versus.match.rules import Terms
from tetris_versus.network import addresses, joining
from tetris_versus.network.greeting import parse_terms
from tetris_versus.network.hosting import Host
from tetris_versus.network.joining import Guest

pytestmark = pytest.mark.system
TERMS = Terms(tetris.Setup(tetris.CLASSIC, level=3), wins=2, handicap=(4, 0))


class Scene:
    """A host and its callers, on a clock that the test moves."""

    def __init__(self, undo):
        self.undo = undo
        self.now = 0
        self.host = undo.enter_context(closing(Host(TERMS, LOOPBACK, 0)))

    def attend_until(self, condition):
        deadline = time.monotonic() + 30
        while not (result := condition()):
            assert time.monotonic() < deadline
            self.host.attend(self.now)
            if self.host.admitted:
                self.undo.callback(self.host.admitted.close)
                self.host.admitted = None
            time.sleep(0.001)
        return result

    def call(self, data=b""):
        caller = self.undo.enter_context(socket.create_connection((LOOPBACK, self.host.port)))
        caller.sendall(data)
        caller.setblocking(False)
        return caller

    def answer(self, caller):
        def look():
            with suppress(BlockingIOError):
                return caller.recv(1000).decode()

        return self.attend_until(look)

    def hello(self, code=None, secret="abc"):
        return f"tetris-versus 2 {code or self.host.code} {secret}\n".encode()

    def join(self, code):
        guest = self.undo.enter_context(closing(Guest(LOOPBACK, self.host.port, code)))
        self.attend_until(lambda: guest.attend(self.now) or guest.has_joined)
        return guest


@pytest.fixture
def scene():
    with ExitStack() as undo:
        yield Scene(undo)


def call_until_it_fails(guest, step=0):
    """Let some made-up milliseconds pass at each look."""
    deadline = time.monotonic() + 30
    now = 0
    while time.monotonic() < deadline:
        guest.attend(now)
        now += step
        time.sleep(0.001)


def test_one_guest_gets_the_hosts_terms_and_the_next_is_refused(scene):
    assert scene.join(scene.host.code.lower()).terms == TERMS
    with pytest.raises(tetris.BadInput, match="has a guest already"):
        scene.join(scene.host.code)


def test_only_the_same_guest_can_come_back(scene):
    assert scene.answer(scene.call(scene.hello(secret="abc"))).startswith("welcome")
    assert scene.answer(scene.call(scene.hello(secret="abd"))).startswith("refused")
    assert scene.answer(scene.call(scene.hello(secret="\u00e9"))).startswith("refused")
    assert scene.answer(scene.call(scene.hello(secret="abc"))).startswith("welcome")


@pytest.mark.parametrize("data, cause", [
    (b"tetris-versus 2 OOOO abc\n", "the code is wrong"),
    (b"tetris-versus 2\n", "nonsense"),
    (b"tetris-versus 1 OOOO\n", "update tetris-versus on the guest's machine"),
    (b"tetris-versus 3 OOOO\n", "update tetris-versus on the host's machine"),
    (b"GET / HTTP/1.1\r\n\r\n", "nonsense"),
    (b"\x1b[2J\xff\x00\n", r"'\x1b[2J\ufffd\x00' is nonsense"),
    (b"x" * 5000, "longer than 200 bytes"),
    (b"\n" * 3000, "nonsense"),
], ids=range(8))  # fmt: skip
def test_a_caller_is_refused_with_the_cause_and_the_host_goes_on_waiting(scene, data, cause):
    answer = scene.answer(scene.call(data))
    assert answer.startswith("refused ")
    assert cause in answer
    assert cause in scene.host.refusal
    scene.now += 1000
    assert scene.answer(scene.call(scene.hello())).startswith("welcome")


def test_a_refused_caller_is_read_to_the_end_so_that_no_reset_loses_the_answer(scene):
    caller = scene.call(b"nonsense\n")
    scene.attend_until(lambda: scene.host.leaving)
    (connection,) = scene.host.leaving
    caller.sendall(b"more nonsense\n")
    assert scene.answer(caller).startswith("refused")
    assert connection.socket.fileno() != -1
    caller.close()
    scene.attend_until(lambda: connection.socket.fileno() == -1)


def test_a_silent_caller_is_told_after_eight_seconds_to_try_again(scene):
    silent = scene.call()
    scene.attend_until(lambda: scene.host.callers)
    scene.now += 8001
    assert scene.answer(silent) == "later no code came in time\n"


def test_silent_callers_cannot_keep_the_guest_out(scene):
    callers = [scene.call() for _ in range(20)]
    assert "too many connections" in scene.answer(callers[0])
    assert scene.answer(scene.call(scene.hello())).startswith("welcome")


def test_after_a_wrong_code_no_other_is_looked_at_for_a_second(scene):
    scene.answer(scene.call(scene.hello("OOOO")))
    scene.now += 999
    guest = scene.call(scene.hello())
    scene.attend_until(lambda: any(caller.hello for caller in scene.host.callers))
    assert not scene.host.secret
    scene.now += 1
    assert scene.answer(guest).startswith("welcome")


def test_a_refused_connection_names_the_likely_causes(scene):
    scene.host.close()
    with pytest.raises(tetris.BadInput, match=r"cannot reach '127.0.0.1:\d+'.*waiting.*firewall"):
        call_until_it_fails(Guest(LOOPBACK, scene.host.port, "ACDE"))


def test_no_route_names_the_permission_that_macos_wants(monkeypatch):
    no_route = MagicMock(side_effect=OSError(errno.EHOSTUNREACH, "No route to host"))
    monkeypatch.setattr(joining.socket, "create_connection", no_route)
    with pytest.raises(tetris.BadInput, match="No route to host.*macOS.*Local Network"):
        call_until_it_fails(Guest(LOOPBACK, 1, "ACDE"))


def test_a_host_that_never_answers_is_given_up(scene):
    with pytest.raises(tetris.BadInput, match="no answer came.*firewall"):
        call_until_it_fails(Guest(LOOPBACK, scene.host.port, "ACDE"), step=1000)


def test_a_port_that_is_taken_is_explained(scene):
    with pytest.raises(tetris.BadInput, match="another host may be running"):
        Host(TERMS, LOOPBACK, scene.host.port)


@pytest.mark.parametrize("text", ["tiny 1 1 0", "chess 1 1 0 0", "ascii 1 1 11 0", "tiny 0 1 0 0"])
def test_impossible_terms_are_refused(text):
    with pytest.raises(tetris.BadInput):
        parse_terms(text)


@pytest.mark.parametrize("address, port", [("lab-7", 47474), ("::1", 47474), ("::1", 80), ("a", 9)])
def test_an_address_reads_as_the_host_shows_it(address, port):
    shown = addresses.format_address(address, port)
    assert addresses.parse_address(shown, addresses.PORT) == (address, port)


@pytest.fixture
def sockets(monkeypatch):
    """Stand in for the whole module, so that nothing is really opened."""
    mock = MagicMock()
    mock.create_server().getsockname.return_value = "::", addresses.PORT
    monkeypatch.setattr(addresses, "socket", mock)
    return mock


@pytest.mark.parametrize("has_ipv6", [True, False])
def test_a_host_listens_on_every_address_and_shows_its_own(sockets, has_ipv6):
    sockets.has_dualstack_ipv6.return_value = has_ipv6
    sockets.socket().__enter__().getsockname.return_value = "192.0.2.7", 5555
    assert Host(TERMS, "", addresses.PORT).address == "192.0.2.7"
    family = sockets.AF_INET6 if has_ipv6 else sockets.AF_INET
    sockets.create_server.assert_called_with(("", 47474), family=family, dualstack_ipv6=has_ipv6)


def test_a_host_with_no_route_shows_its_name(sockets):
    sockets.socket.side_effect = OSError
    sockets.gethostname.return_value = "lab-7"
    assert Host(TERMS, "", addresses.PORT).address == "lab-7"
