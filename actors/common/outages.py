"""Which failures say nothing about a tool."""

from collections.abc import Iterator
from contextlib import contextmanager

from webmorph.events.errors import CallError, ErrorCode

# The site is unreachable, out of order or shut to us. No new program would help, and the old one may work tomorrow.
_OUTAGES = (ErrorCode.TIMEOUT, ErrorCode.RUNTIME_ERROR, ErrorCode.BLOCKED, ErrorCode.PERMISSION_DENIED)


def is_outage(error: CallError) -> bool:
    return error.failure.code in _OUTAGES


@contextmanager
def suppress_unless_outage() -> Iterator[None]:
    try:
        yield
    except CallError as error:
        if is_outage(error):
            raise
