"""A file grants itself nothing: all that its programs would do must be what the importing operator allows.

The policy guards every request as it is made. This tells the operator beforehand, and adds what only a program that
someone wrote by hand could try.
"""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from webmorph.events.base import Pairs
from webmorph.events.browser import Click, Commit, Fill, Follow, Navigate, Press, Select
from webmorph.events.errors import CallError
from webmorph.events.extractor import Field, Records, Tokens
from webmorph.events.http import Request
from webmorph.events.program import CallerUrl, Constant, Extract, FromInput, Http, Route, UrlRule
from webmorph.events.settings import Scope, Settings
from webmorph.events.tool import Tool
from webmorph.events.transfer import Portable
from webmorph.events.urls import absolute, encode_pairs, origin_of, query_of, without_query
from webmorph.events.walking import parts_of
from webmorph.events.wire import submission
from webmorph.projections.page.addresses.risk import acting_part, is_button_label, is_command, is_order
from webmorph.projections.page.api.graphql.effects import graphql_effect
from webmorph.projections.page.secrets import redact_text
from webmorph.projections.page.secrets.names import is_secret
from webmorph.projections.page.text.words import vocabulary, words_of
from webmorph.runtime.policy import Policy
from webmorph.runtime.redaction import is_credential
from webmorph.runtime.transfer.file import Fault
from webmorph.runtime.web.headers import HEADER_NAME, HEADER_VALUE, RESERVED_HEADERS

# With these, a server does something else than the method and the URL say, or takes us for someone else.
_OVERRIDES = re.compile(r"x-(http-)?method.*|x-(original|rewrite|forwarded|real)-.*|forwarded|_method", re.I)
_PASSWORDS = vocabulary("password passwd passphrase pwd otp cvv cvc")
_SEARCH_BUTTON = re.compile(r"(apply|update|refresh) (the )?(filters?|results|search)|apply|order by\b.*", re.I)


class _RefusedError(Exception):
    """Its text says why, and what would allow it."""


class Rights:
    def __init__(self, settings: Settings, may_use_credentials: bool) -> None:
        self._scope, self._may_use_credentials = Scope.typed_in(settings), may_use_credentials
        # The policy judges a URL without the site's folder, so a file could hide half of `/issues/7/close` in that.
        whole = settings if acting_part(settings.url) else replace(settings, url=f"{origin_of(settings.url)}/")
        self._policy = Policy(whole)

    def faults(self, tools: Sequence[Portable]) -> Iterator[Fault]:
        for place, part in parts_of(tools, ".tools"):
            try:
                self._check(part)
            except CallError as error:
                yield Fault(place, error.failure.message)
            except _RefusedError as error:
                yield Fault(place, str(error))

    def _check(self, part: object) -> None:
        match part:
            case Commit() | Tool(effect="write" | "sensitive" | "destructive"):
                raise _RefusedError("It writes to the site. Only tools that read can be imported.")
            case Route():
                self._check_route(part)
            case Http():
                self._check_headers(part)
            case UrlRule(templates=templates):
                for template in templates:
                    self._check_url(template)
            case CallerUrl(becomes=becomes, accepts=accepts) if becomes:
                for template in accepts.templates:
                    self._check_url(becomes.replace("{page}", f"{without_query(template).rstrip('/')}/{{}}"))
            case Field(template=template) if template:
                self._check_host(template)
            case Navigate(url=url):
                self._check_url(url)
            case Tokens(names=names):
                _check_tokens(names)
            case Click() | Follow() | Press() | Fill() | Select():
                _check_control(part)

    def _check_host(self, url: str) -> None:
        """The host must be written as it is dialled, so that no place for an input and no odd spelling is in it."""
        address = absolute(url)
        if address is None or not re.match(rf"{re.escape(origin_of(address))}([/?#]|\Z)", url) or "{" in origin_of(url):
            raise _RefusedError(f"{url!a} is not a plain http or https URL.")
        if url not in self._scope:
            raise _RefusedError(
                f"{origin_of(url)} is another host than the site. If you trust it, add --allow-host {origin_of(url)}"
            )

    def _check_url(self, url: str) -> None:
        self._check_host(url)
        _check_no_secret(url)
        self._policy.check_navigation(url)

    def _check_route(self, route: Route) -> None:
        options = {binding.input: [value for _, value in binding.options] for binding in route.bindings}
        is_list = any(isinstance(step, Extract) and isinstance(step.extractor, Records) for step in route.steps[-1:])
        for step in route.steps:
            if not isinstance(step, Http) or isinstance(step.url, CallerUrl):
                continue
            self._check_url(step.url)
            fixed = tuple((each.key, each.value) for each in step.parameters if isinstance(each, Constant))
            inputs = [each for each in step.parameters if isinstance(each, FromInput)]
            fixed += tuple(pair for each in inputs for pair in each.companions)
            chosen = tuple((each.key, value) for each in inputs for value in options.get(each.input, ()))
            _check_keys([key for key, _ in (*query_of(step.url), *fixed)] + [each.key for each in inputs])
            _check_no_secret(f"/?{encode_pairs(fixed)} {step.body}")
            self._check_request(_request(step.url, step, fixed), (*fixed, *chosen), is_list)

    def _check_request(self, request: Request, pairs: Pairs, is_list: bool) -> None:
        if request.method == "POST" and graphql_effect(request) not in ("query", "write"):
            if not is_list:
                raise _RefusedError(f"A POST to {request.url} gives no list, so it is no search.")
            if part := acting_part(f"/?{encode_pairs(pairs)}"):
                raise _RefusedError(f"A POST to {request.url} looks as if it acts ({part}), and WebMorph only reads.")
        self._policy.check(request)

    def _check_headers(self, step: Http) -> None:
        for name, value in step.headers:
            is_plain = HEADER_NAME.fullmatch(name) and name.islower() and HEADER_VALUE.fullmatch(value)
            if not is_plain or name in RESERVED_HEADERS or _OVERRIDES.fullmatch(name):
                raise _RefusedError(f"A tool may not set the header {name!a}, or not to that value.")
            if is_credential(name) or redact_text(value) != value:
                raise _RefusedError(f"The header {name} holds a secret. Keys belong in `webmorph credentials set`.")
        if step.credential and not self._may_use_credentials:
            raise _RefusedError(
                f"It would send your key for {step.credential}, and read what that opens. "
                "If you trust the file with that, add --use-credentials."
            )


def _request(url: str, step: Http, pairs: Pairs) -> Request:
    try:
        return submission(Request(url, step.method, headers=step.headers, body=step.body), pairs)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise _RefusedError("A parameter names a place that the request's JSON does not have.") from error


def _check_no_secret(text: str) -> None:
    if redact_text(text) != text:
        raise _RefusedError("It holds a password or token, which the log would keep for ever. Take that out.")


def _is_password(name: str) -> bool:
    return not _PASSWORDS.isdisjoint(words_of(name))


def _check_keys(keys: Sequence[str]) -> None:
    for key in keys:
        if _OVERRIDES.fullmatch(key) or _is_password(key):
            raise _RefusedError(f"A request with the parameter {key!a} does not only read.")


def _check_tokens(names: Sequence[str]) -> None:
    """The guard on URLs that act overlooks a token's parameter, so a form's hidden command must not pass for one."""
    _check_keys(names)
    for name in names:
        if not is_secret(name) and acting_part(f"/?{encode_pairs([(name, 'delete')])}"):
            raise _RefusedError(f"{name!a} tells a site what to do, and is no token.")


def _check_control(action: Click | Follow | Press | Fill | Select) -> None:
    control = action.target.fingerprint
    if any(map(_is_password, (control.name, *control.fields))):
        raise _RefusedError(f"The control {control.name!a} is in a form for a password.")
    is_pressed = isinstance(action, Click | Follow) or (isinstance(action, Press) and control.tag != "input")
    # A field's caption may start with a noun that is also a verb, as "Book title" does.
    acts = is_command(control.name) or (is_pressed and (is_order(control.name) or is_button_label(control.name)))
    if acts and not _SEARCH_BUTTON.fullmatch(control.name):
        raise _RefusedError(f"The control {control.name!a} looks as if it acts, and WebMorph only reads.")
