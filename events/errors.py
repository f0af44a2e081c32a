"""Every way in which WebMorph says no."""

from enum import StrEnum

from webmorph.events.base import Value

SIGN_IN_ADVICE = "It takes a session that may see it: `webmorph login`."
# A replay knows a failure only by its code and message, so these words tell causes apart, in stored logs too.
_OVER_THE_LIMIT = "is larger than the limit of"
POST_ADVICE = "run again with --post-search."
ROBOTS_DOWN = "so the site is down or wants no robots now"


class ErrorCode(StrEnum):
    """The first word of a failed call's text. Agents branch on it."""

    INPUT_INVALID = "INPUT_INVALID"
    OUT_OF_SCOPE = "OUT_OF_SCOPE"
    LOCATOR_MISSING = "LOCATOR_MISSING"
    NOT_FOUND = "NOT_FOUND"
    SITE_CHANGED = "SITE_CHANGED"
    OUTPUT_INVALID = "OUTPUT_INVALID"
    BLOCKED = "BLOCKED"
    TIMEOUT = "TIMEOUT"
    RUNTIME_ERROR = "RUNTIME_ERROR"
    PERMISSION_DENIED = "PERMISSION_DENIED"


class Failure(Value, frozen=True):
    code: ErrorCode
    message: str

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"

    @property
    def is_of_size(self) -> bool:
        return _OVER_THE_LIMIT in self.message

    @property
    def is_of_posting(self) -> bool:
        return self.code == ErrorCode.PERMISSION_DENIED and POST_ADVICE in self.message

    @property
    def is_of_outage(self) -> bool:
        """RFC 9309 has a crawler stay out while robots.txt gives a server error, though that proves no wall."""
        return self.code == ErrorCode.BLOCKED and ROBOTS_DOWN in self.message


class WebMorphError(Exception):
    """A failure that was foreseen. Its text names the cause and the way out, and needs no traceback."""


class StoreError(WebMorphError):
    """A log could not be read or written."""


class CallError(WebMorphError):
    """A request, the reading of a page or a whole tool call failed."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(code, message)
        self.failure = Failure(code, message)

    def __str__(self) -> str:
        return str(self.failure)


class NoBrowserError(CallError):
    """The work needs a browser, and this machine has none that starts."""


def over_the_limit(subject: str, limit: int) -> str:
    return f"{subject} {_OVER_THE_LIMIT} {limit >> 20} MiB."


def first_of(error: BaseException) -> BaseException:
    """What went wrong, out of the groups in which nurseries have wrapped it."""
    return first_of(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
