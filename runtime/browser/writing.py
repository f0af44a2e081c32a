"""The one way in which a page may write: while a person's consent to one call lasts, and to no address twice."""

from dataclasses import dataclass, field

from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.urls import identity, query_of, segments_of, without_query
from webmorph.projections.page.addresses.risk import acting_part, hazard_of

_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_SEND_AGAIN = (307, 308)


@dataclass
class Sent:
    method: str
    url: str
    is_beacon: bool = False  # Most are statistics, whose fate says nothing of the action's.
    status: int = 0  # None was seen.

    @property
    def address(self) -> tuple[str, object]:
        """A retry may carry a new nonce or time, so only a GET is told by its query."""
        return self.method, identity(self.url) if self.method == "GET" else without_query(self.url)

    def __str__(self) -> str:
        return f"{self.method} {without_query(self.url)} {self.status or 'unanswered'}"


@dataclass
class Permit:
    """Only the runtime's call of an approved action makes one. Without it, a `Commit` is only rehearsed."""

    is_open: bool = False  # From a `Commit` until the next step.
    writes: list[Sent] = field(default_factory=list)
    may_have_written: bool = False  # By what looked like a read, or through a WebSocket.
    dialogs: list[tuple[str, bool]] = field(default_factory=list)  # What the page asked, and whether we said yes.
    _button: str = ""
    _get_form: str = ""  # Its address, if the form is sent by GET.

    def open(self, button: str, method: str, action: str, has_socket: bool) -> None:
        self.is_open, self._button = True, button
        self._get_form = "" if method.upper() == "POST" else without_query(action)
        self.may_have_written |= has_socket

    def admit(self, sent: Sent, *, is_query: bool, starts_page: bool) -> Sent | None:
        """Its record, if it is a write. `starts_page` if it loads a new page, and not because of a redirect."""
        earlier = [each for each in self.writes if each.address == sent.address and each.status not in _SEND_AGAIN]
        is_submission = not self.writes and (starts_page or without_query(sent.url) == self._get_form)
        is_read = sent.method in _SAFE_METHODS and not (acting_part(sent.url) or is_submission or earlier)
        if is_query or is_read:
            self.may_have_written |= not (is_query or sent.is_beacon)
            return None
        # A page's script may try again when it gets no answer, and the first try may have worked.
        if earlier:
            message = f"The page tried to send to {without_query(sent.url)} a second time, which was stopped."
            raise CallError(ErrorCode.RUNTIME_ERROR, message)
        self.writes.append(sent)
        return sent

    def confirms(self, question: str) -> bool:
        """The person has agreed to what the button says. A second question, or a graver one, is about more."""
        is_graver = hazard_of(question, ()) not in ("write", hazard_of(self._button, ()))
        self.dialogs.append((question, self.is_open and not self.dialogs and not is_graver))
        return self.dialogs[-1][1]


def is_same_place(asked: str, shown: str) -> bool:
    """A page may add to its own address, and must keep all that named the thing."""
    routes = [url.partition("#")[2].rstrip("/") for url in (asked, shown)]
    has_route = routes[0] == routes[1] or (not routes[0].startswith(("/", "!")) and "=" not in routes[0])
    return segments_of(asked) == segments_of(shown) and {*query_of(asked)} <= {*query_of(shown)} and has_route
