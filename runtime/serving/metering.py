"""The line in the diagnostics and the count that each served call leaves."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

import structlog
import trio

from webmorph.events.errors import CallError, ErrorCode
from webmorph.runtime.serving.asking import AnswerNeeded

Kind: TypeAlias = Literal["site", "catalog"]  # Whose tool it is.
_OK, _CANCELLED = "OK", "CANCELLED"
OUTCOMES = (_OK, _CANCELLED, *(code.value for code in ErrorCode))

diagnostics = structlog.get_logger()


class Meter(Protocol):
    def note_call(self, kind: Kind, code: str, seconds: float) -> None: ...

    def note_served(self, sites: int, tools: int) -> None: ...


@dataclass
class Callee:
    """Filled in once a name is known to be a tool's. Until then it is the caller's text, and is not logged."""

    kind: Kind = "site"
    site: str | None = None
    tool: str | None = None


@contextmanager
def metered(meter: Meter | None) -> Iterator[Callee]:
    callee, began = Callee(), trio.current_time()

    def record(code: str) -> None:
        seconds = trio.current_time() - began
        diagnostics.info("call", site=callee.site, tool=callee.tool, code=code, ms=round(seconds * 1000))
        if meter:
            meter.note_call(callee.kind, code, seconds)

    try:
        yield callee
    except AnswerNeeded:  # The call will be made again, and have its outcome then.
        raise
    except CallError as error:
        record(error.failure.code.value)
        raise
    except BaseException as error:
        record(ErrorCode.RUNTIME_ERROR.value if isinstance(error, Exception) else _CANCELLED)
        raise
    record(_OK)
