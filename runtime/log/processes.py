"""Whether the process that a file names is still there."""

import os
import socket
from contextlib import suppress
from pathlib import Path


def has_ended(host: str, pid: int) -> bool:
    """Lets a run be resumed at once after a kill. Where we cannot ask, the lease has to expire."""
    if os.name != "posix" or host != socket.gethostname():
        return False
    try:
        os.kill(pid, 0)
    except OSError as error:
        return not isinstance(error, PermissionError)
    # A killed process keeps its id until its parent collects it, which in a container may be never.
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b") ")[2].startswith(b"Z")
    return False
