"""The one exception that a program has to know."""

from collections.abc import Iterator
from contextlib import contextmanager

from webmorph.events.errors import CallError, ErrorCode, StoreError, WebMorphError, first_of
from webmorph.runtime.log.store import UnknownSiteError


class Error(Exception):
    """Its text is the code and then the message, just as an agent would get it over MCP."""

    __module__ = "webmorph"

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


@contextmanager
def public_errors() -> Iterator[None]:
    """Whatever was foreseen leaves as an `Error`, also from within a nursery's group."""
    try:
        yield
    except (WebMorphError, ExceptionGroup) as raised:
        match error := first_of(raised):
            case CallError(failure=failure):
                raise Error(failure.code, failure.message) from None
            case StoreError():
                raise Error(ErrorCode.RUNTIME_ERROR, str(error)) from None
            case UnknownSiteError():
                raise Error(ErrorCode.NOT_FOUND, str(error)) from None
            case WebMorphError():
                raise Error(ErrorCode.INPUT_INVALID, str(error)) from None
        raise
