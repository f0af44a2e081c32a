"""Where an HTTP server listens, and the token that it asks for."""

import errno
import ipaddress
import os
import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from webmorph.events.errors import WebMorphError
from webmorph.runtime.files import read_text

TOKEN_VARIABLE = "WEBMORPH_TOKEN"
_SHORTEST_TOKEN = 16
_LARGEST_TOKEN_FILE = 1 << 20
_MAKE_ONE = "`openssl rand -hex 32` makes one."
_REMEDIES = {
    errno.EADDRINUSE: "Stop the program that has it, or choose another with --port; 0 takes any that is free.",
    errno.EACCES: "Choose a --port above 1023.",
}


@dataclass(frozen=True)
class Door:
    listener: socket.socket
    is_loopback: bool
    token: str | None = field(repr=False)

    @property
    def origin(self) -> str:
        address, port, *_ = self.listener.getsockname()
        return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def read_token(file: Path | None) -> str | None:
    """It is never an argument, because any user of the machine can read those."""
    try:
        token = (read_text(file, _LARGEST_TOKEN_FILE) if file else os.environ.get(TOKEN_VARIABLE, "")).strip()
    except OSError as error:
        raise WebMorphError(f"The token file {file} cannot be read: {error.strerror}. Check its path.") from error
    if not token and not file:
        return None
    if not re.fullmatch(rf"[!-~]{{{_SHORTEST_TOKEN},}}", token):
        raise WebMorphError(
            f"The token in {file or TOKEN_VARIABLE} must be at least {_SHORTEST_TOKEN} ASCII characters, "
            f"without spaces. {_MAKE_ONE}"
        )
    return token


@contextmanager
def open_door(host: str, port: int, token: str | None) -> Iterator[Door]:
    """The address that is judged is the one that is bound, whatever a name such as localhost stands for."""
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise WebMorphError(f"--host takes an address of this machine, such as 127.0.0.1, not {host!r}.") from error
    family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    is_loopback = ipaddress.ip_address(address[0]).is_loopback
    if not is_loopback and token is None:
        raise WebMorphError(
            f"Other machines can reach {host}, so serving there needs a bearer token. "
            f"Put one in {TOKEN_VARIABLE}, or name a file with --token-file. {_MAKE_ONE}"
        )
    try:
        listener = socket.create_server(address, family=family, backlog=socket.SOMAXCONN)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        remedy = _REMEDIES.get(error.errno or 0, "Give --host an address of this machine.")
        raise WebMorphError(f"Port {port} of {host} cannot be used: {reason}. {remedy}") from error
    with listener:
        yield Door(listener, is_loopback, token)
