"""What the model may not ask for or write down. The policy then checks each request again, as it does everybody's."""

import re
from collections.abc import Collection

from webmorph.events.base import Entry
from webmorph.events.discovery import HostAdopted
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.http import REDACTED
from webmorph.events.lifecycle import RunStarted
from webmorph.events.settings import Scope
from webmorph.events.tool import BROWSER_SUFFIX, MAX_PLAIN_NAME_LENGTH
from webmorph.events.urls import absolute, query_of
from webmorph.projections.page.addresses.acting import ActingAddresses
from webmorph.projections.page.addresses.foreign import own_sentences
from webmorph.projections.page.secrets import redact_text
from webmorph.projections.page.secrets.names import is_secret, is_serial_number, marks_place
from webmorph.projections.page.text.instructions import without_instructions
from webmorph.projections.page.text.words import tidy, vocabulary, words_of

_IDENTIFIER = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")
_LOOKS_LIKE_KEY = re.compile(r"(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16,}", re.I)
_NAMES_A_THING = vocabulary("commit guid hash id ref rev sha uuid")


def invalid(finding: str) -> CallError:
    return CallError(ErrorCode.INPUT_INVALID, finding)


def forbidden(finding: str) -> CallError:
    return CallError(ErrorCode.PERMISSION_DENIED, finding)


class Guard:
    def __init__(self) -> None:
        self._home, self.scope = "", Scope()
        self._acting = ActingAddresses()

    def apply(self, entry: Entry) -> None:
        self._acting.apply(entry)
        match entry.event:
            case RunStarted(settings=settings):
                self._home, self.scope = settings.url, Scope.typed_in(settings)
            case HostAdopted(origin=origin):
                self.scope = self.scope.including(origin)

    def url(self, typed: str) -> str:
        """The absolute URL, if the model may ask for it."""
        url = absolute(typed.strip(), self._home)
        if url is None or "@" in url.split("/")[2]:
            raise invalid(f"{typed!r} is no http or https address without a user name.")
        if url not in self.scope:
            raise CallError(ErrorCode.OUT_OF_SCOPE, f"{url} is on another host, which only the operator can allow.")
        check_no_credential("", url, is_address=True)
        for key, value in query_of(url):
            check_no_credential(key, value)
        if url in self._acting:
            raise forbidden(f"The site uses {url}, or addresses like it, to change something. WebMorph only reads.")
        return url

    def prose(self, text: str) -> str:
        """Words that later agents will read, less instructions to them and sentences that name another host."""
        return " ".join(own_sentences(tidy(without_instructions(text)), self._home, self.scope))


def check_no_credential(key: str, value: str, *, is_address: bool = False) -> None:
    """Pages reach the model redacted. This stops a secret that redaction missed, or that an agent knew already."""
    may_be_opaque = is_address or marks_place(key) or not _NAMES_A_THING.isdisjoint(words_of(key)[-1:])
    is_key = bool(_LOOKS_LIKE_KEY.search(value)) and not may_be_opaque
    is_named_so = is_secret(key) and not is_serial_number(key, value)
    if is_key or is_named_so or REDACTED in value or redact_text(value) != value:
        raise forbidden(f"{f'The value of {key!r}' if key else 'That'} looks like a credential, which you may not use.")


def checked_identifier(text: str, what: str) -> str:
    if not _IDENTIFIER.fullmatch(text) or without_instructions(words := text.replace("_", " ")) != words:
        raise invalid(f"{what} must be a few lower-case words in snake_case, and {text!r} is not.")
    return text


def tool_name(text: str, taken: Collection[str], verbs: Collection[str] = ("search", "list", "get")) -> str:
    """Without the ending of a browser tool, which code adds."""
    name = checked_identifier(text.removesuffix(BROWSER_SUFFIX), "A tool's name")
    verb, _, noun = name.partition("_")
    if verb not in verbs or not noun or len(name) > MAX_PLAIN_NAME_LENGTH:
        starts = " or ".join(f"{each}_" for each in verbs)
        raise invalid(f"The name must start with {starts}, and have at most {MAX_PLAIN_NAME_LENGTH} characters.")
    if name in taken:
        raise invalid(f"The name {name} is taken, or was another tool's. Choose another.")
    return name
