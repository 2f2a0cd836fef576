"""Who gets in at the host's door. All of it is on the loopback address, or on mocks."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from unittest.mock import MagicMock

import pytest

import tetris
from relay import LOOPBACK
from tetris_versus.match.rules import Terms
from tetris_versus.network import admission
from tetris_versus.network.admission import Door, knock, parse_address

pytestmark = pytest.mark.system
TERMS = Terms(tetris.Setup(tetris.CLASSIC, level=3), wins=2, handicap=(4, 0))


class Host:
    """A door, on a clock that the test moves."""

    def __init__(self, undo):
        self.undo, self.now = undo, 0
        self.door = undo.enter_context(closing(Door(TERMS, LOOPBACK, 0)))

    def attend_until(self, condition):
        deadline = time.monotonic() + 30
        while not (result := condition()):
            assert time.monotonic() < deadline
            if wire := self.door.attend(self.now):
                self.undo.callback(wire.close)
            time.sleep(0.001)
        return result

    def call(self, data=b""):
        caller = self.undo.enter_context(socket.create_connection((LOOPBACK, self.door.port)))
        caller.sendall(data)
        caller.setblocking(False)
        return caller

    def answer(self, caller):
        def look():
            with suppress(BlockingIOError):
                return caller.recv(1000).decode()

        return self.attend_until(look)

    def hello(self, code=None):
        return f"tetris-versus 1 {code or self.door.code}\n".encode()

    def knock(self, code):
        with ThreadPoolExecutor() as pool:
            attempt = pool.submit(knock, LOOPBACK, self.door.port, code)
            self.attend_until(attempt.done)
            return attempt.result()


@pytest.fixture
def host():
    with ExitStack() as undo:
        yield Host(undo)


def test_one_guest_gets_the_hosts_terms_and_the_next_is_refused(host):
    wire, terms = host.knock(host.door.code.lower())
    with closing(wire), pytest.raises(tetris.BadInput, match="has a guest already"):
        host.knock(host.door.code)
    assert terms == TERMS


@pytest.mark.parametrize("data, cause", [
    (b"tetris-versus 1 OOOO\n", "the code is wrong"),
    (b"tetris-versus 1\n", "the code is wrong"),
    (b"tetris-versus 2 OOOO\n", "version 1, not '2'"),
    (b"GET / HTTP/1.1\r\n\r\n", "nonsense"),
    (b"\x1b[2J\xff\x00\n", r"'\x1b[2J\ufffd\x00' is nonsense"),
    (b"x" * 5000, "longer than 200 bytes"),
    (b"\n" * 3000, "a flood"),
    (b"tetris-versus 1 OOOO\n" * 50, "more lines came"),
], ids=range(8))  # fmt: skip
def test_a_caller_is_refused_with_the_cause_and_the_host_goes_on_waiting(host, data, cause):
    answer = host.answer(host.call(data))
    assert answer.startswith("refused ") and cause in answer and cause in host.door.refusal
    host.now += 1000
    assert host.answer(host.call(host.hello())).startswith("welcome")


def test_silence_is_refused_after_three_seconds(host):
    silent = host.call()
    host.attend_until(lambda: host.door.callers)
    host.now += 3001
    assert host.answer(silent) == "refused no code came in time\n"


def test_silent_callers_cannot_keep_the_guest_out(host):
    callers = [host.call() for _ in range(20)]
    assert "too many connections" in host.answer(callers[0])
    assert host.answer(host.call(host.hello())).startswith("welcome")


def test_after_a_wrong_code_no_other_is_looked_at_for_a_second(host):
    host.answer(host.call(host.hello("OOOO")))
    host.now += 999
    guest = host.call(host.hello())
    host.attend_until(lambda: any(caller.code for caller in host.door.callers))
    assert not host.door.has_guest
    host.now += 1
    assert host.answer(guest).startswith("welcome")


def test_a_refused_connection_names_the_likely_causes(host):
    host.door.close()
    with pytest.raises(tetris.BadInput, match=r"cannot reach '127.0.0.1:\d+'.*running.*firewall"):
        knock(LOOPBACK, host.door.port, "ACDE")


def test_a_host_that_never_answers_is_given_up(host, monkeypatch):
    monkeypatch.setattr(admission, "CONNECT_WAIT", 0.2)
    with pytest.raises(tetris.BadInput, match="firewall"):
        knock(LOOPBACK, host.door.port, "ACDE")


def test_a_port_that_is_taken_is_explained(host):
    with pytest.raises(tetris.BadInput, match="another host may be running"):
        Door(TERMS, LOOPBACK, host.door.port)


@pytest.mark.parametrize("text", ["tiny 1 1 0", "chess 1 1 0 0", "ascii 1 1 11 0", "tiny 0 1 0 0"])
def test_impossible_terms_are_refused(text):
    with pytest.raises(tetris.BadInput):
        admission.parse_terms(text)


@pytest.mark.parametrize("address, port", [("lab-7", 47474), ("::1", 47474), ("::1", 80), ("a", 9)])
def test_an_address_reads_as_the_host_shows_it(address, port):
    assert parse_address(admission.format_address(address, port), admission.PORT) == (address, port)


@pytest.fixture
def sockets(monkeypatch):
    """Stand in for the whole module, so that nothing is really opened."""
    mock = MagicMock()
    mock.create_server().getsockname.return_value = "::", admission.PORT
    monkeypatch.setattr(admission, "socket", mock)
    return mock


@pytest.mark.parametrize("has_ipv6", [True, False])
def test_a_host_listens_on_every_address_and_shows_its_own(sockets, has_ipv6):
    sockets.has_dualstack_ipv6.return_value = has_ipv6
    sockets.socket().__enter__().getsockname.return_value = "192.0.2.7", 5555
    assert Door(TERMS, "", admission.PORT).address == "192.0.2.7"
    family = sockets.AF_INET6 if has_ipv6 else sockets.AF_INET
    sockets.create_server.assert_called_with(("", 47474), family=family, dualstack_ipv6=has_ipv6)


def test_a_host_with_no_route_shows_its_name(sockets):
    sockets.socket.side_effect, sockets.gethostname.return_value = OSError, "lab-7"
    assert Door(TERMS, "", admission.PORT).address == "lab-7"
