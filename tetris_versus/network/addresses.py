"""Where a host listens, and how that is written for a guest."""

import errno
import re
import socket
from contextlib import suppress

from tetris import BadInput, parse_number, quote

PORT = 47474
EVERY_ADDRESS = ("", "0.0.0.0", "::")


def format_address(address: str, port: int) -> str:
    """Write where a host is, as `join` reads it. The usual port goes without saying."""
    if port == PORT:
        return address
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"


def parse_address(text: str, port: int) -> tuple[str, int]:
    """Read an address, which may bring its own port: lab-7, lab-7:80, ::1 or [::1]:80."""
    text = text.strip()
    if not text:
        raise BadInput("give the address that the host's screen shows")
    match = re.fullmatch(r"\[(.+)\](?::(.*))?", text) or re.fullmatch(r"([^:]+):([^:]*)", text)
    if not match:
        return text, port
    if match[2]:
        port = parse_number("the port", 1, 65535, match[2])
    return match[1], port


def own_address() -> str:
    """Find this machine's address on its network, or failing that, its name."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # Nobody's address. UDP picks a route, and sends nothing.
        return str(probe.getsockname()[0])
    return socket.gethostname()


def open_server(address: str, port: int) -> socket.socket:
    """Listen on one address, or with "", on all of them."""
    both = not address and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if both or ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family, dualstack_ipv6=both)
    except (OSError, ValueError, TypeError) as error:  # The last two are for an impossible name.
        taken = getattr(error, "errno", 0) == errno.EADDRINUSE
        advice = "another host may be running: choose a --port" if taken else "check --listen"
        place = quote(address) if address else "this machine"
        raise BadInput(f"cannot listen on port {port} of {place} ({error}): {advice}") from None
