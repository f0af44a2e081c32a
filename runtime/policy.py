"""The one place that decides whether a request may be made, for discovery and served calls alike."""

import ipaddress
import re
from collections.abc import Container, Iterable
from typing import Literal, TypeAlias
from urllib.parse import urlsplit

from protego import Protego

from webmorph import __version__
from webmorph.events.errors import POST_ADVICE, SIGN_IN_ADVICE, CallError, ErrorCode
from webmorph.events.http import Request
from webmorph.events.settings import Scope, Settings
from webmorph.events.urls import (
    authority_of,
    is_query_route,
    origin_of,
    path_of,
    segments_of,
    target_of,
    without_keys,
    without_query,
)
from webmorph.projections.page.addresses.domains import same_owner
from webmorph.projections.page.addresses.personal import personal_part
from webmorph.projections.page.addresses.risk import acting_part, is_session_control, is_sign_out, leads_to_sign_in
from webmorph.projections.page.api.graphql.effects import graphql_effect
from webmorph.runtime.web.ranges import Address, reach_of, reach_of_name
from webmorph.runtime.web.robots import ROBOTS_NAME

USER_AGENT = f"{ROBOTS_NAME}/{__version__} (read-only tools for AI agents; obeys robots.txt)"

# What a page wants a URL for: a script or style sheet, data for its scripts, or a WebSocket.
Need: TypeAlias = Literal["asset", "data", "socket"]

_STATIC_ENDINGS = (".js", ".mjs", ".css")
_REFRESH_TOKEN = re.compile(r"refresh_?token", re.I)


class Policy:
    """Every `check` returns, or raises a `CallError` that says what would allow the request."""

    def __init__(self, settings: Settings, adopted: Iterable[str] = (), acting: Container[str] = ()) -> None:
        self.settings = settings
        self._acting = acting  # Addresses that look harmless, and that the site labels as acts.
        self._typed = Scope.typed_in(settings)
        self._scope = self._typed.including(*adopted)

    def check(self, request: Request) -> None:
        """All that can be decided from the request alone. It holds for each hop of a redirect."""
        url = request.url
        self._check_destination(url, self._scope)
        self.check_content(request)
        if request.method != "GET":
            self._check_post(request)
        self._check_target(url := without_keys(url, request.tokens) if request.tokens else url)
        self._check_impersonal(url)

    def check_content(self, request: Request) -> None:
        """No flag lifts this, and it holds for a page's own scripts too, whichever host they call."""
        if graphql_effect(request) == "write":
            raise CallError(
                ErrorCode.PERMISSION_DENIED,
                f"The request to {without_query(request.url)} holds a GraphQL mutation or subscription, "
                "and WebMorph only reads.",
            )

    def check_socket_protocols(self, url: str, protocols: str) -> None:
        """What goes through a WebSocket is not read, so one for GraphQL could carry any mutation."""
        if "graphql" in protocols.lower():
            raise CallError(ErrorCode.PERMISSION_DENIED, f"A GraphQL WebSocket to {url} could write.")

    def _check_post(self, request: Request) -> None:
        if request.purpose == "search" and self.settings.post_search:
            return
        if graphql_effect(request) != "query":
            raise CallError(
                ErrorCode.PERMISSION_DENIED,
                f"A POST to {request.url} could change the site. If it is a search, {POST_ADVICE}",
            )
        self._check_method(request.url, request.method)

    def check_navigation(self, url: str, method: str = "GET") -> None:
        """For a document that a browser is about to load: in its page, a frame or a pop-up."""
        if method != "GET":
            self._check_method(url, method)
        address, _, fragment = url.partition("#")
        self.check(Request(address, "GET" if method == "GET" else "POST", purpose="search"))
        if fragment.startswith(("/", "!")):
            # To the page's scripts, a hash route is a path like any other.
            self._check_target(route := f"{origin_of(address)}/{fragment.lstrip('!/')}")
            self._check_impersonal(route)
        elif is_query_route(f"#{fragment}"):
            self._check_target(f"{origin_of(address)}/?{fragment}")

    def check_page_request(self, url: str, method: str, need: Need) -> None:
        """For all else that a page asks for. Other hosts need only be public."""
        self._check_scheme(url)
        self._check_host(url)
        self._check_method(url, method)
        if need == "socket" and self.settings.strict_methods:
            raise CallError(ErrorCode.PERMISSION_DENIED, f"A WebSocket to {url} could write, under --strict-methods.")
        if url in self._scope:
            self._check_excluded(url)
        if self.guards(url, need):
            self._check_target(url)

    def guards(self, url: str, need: Need) -> bool:
        """Whether robots.txt and the guard on acting URLs hold. `delete.js` does not act, and draws the page."""
        return url in self._scope and not (need == "asset" and path_of(url).endswith(_STATIC_ENDINGS))

    def owns(self, url: str) -> bool:
        return url in self._scope

    def check_permitted(self, url: str) -> None:
        """For what a page sends while an action is carried out. It may write, and no other rule is lifted."""
        self._check_destination(url, self._scope)
        self._check_excluded(url)
        if is_session_control("", url):
            raise CallError(ErrorCode.PERMISSION_DENIED, f"{without_query(url)} is for signing in or out.")

    def check_shown(self, url: str) -> None:
        """A page can leave without any request, for `about:` or `blob:`. What it shows there is not the site."""
        self._check_destination(url, self._scope)

    def _check_method(self, url: str, method: str) -> None:
        if method not in ("GET", "HEAD", "POST"):
            raise CallError(ErrorCode.PERMISSION_DENIED, f"A {method} to {url} would write, and WebMorph only reads.")
        if method == "POST" and self.settings.strict_methods:
            raise CallError(
                ErrorCode.PERMISSION_DENIED, f"A POST to {url} was stopped. Run again without --strict-methods."
            )

    def _check_target(self, url: str) -> None:
        if url != self.settings.url and target_of(url) != "/robots.txt":
            self._check_excluded(url)
            self._check_harmless(url)

    def _check_excluded(self, url: str) -> None:
        if url != self.settings.url and self.settings.excludes(url):
            raise CallError(ErrorCode.OUT_OF_SCOPE, f"{url} matches an --exclude pattern. Run again without it.")

    def _check_harmless(self, url: str) -> None:
        """A caller or a redirect could otherwise log out, buy or delete through a GET."""
        judged = self.settings.below_start(url)
        if leads_to_sign_in(judged):
            raise CallError(ErrorCode.PERMISSION_DENIED, f"{url} is a sign-in page. {SIGN_IN_ADVICE}")
        if part := acting_part(judged):
            raise CallError(
                ErrorCode.PERMISSION_DENIED,
                f"{url} looks as if it acts ({part}), and WebMorph only reads. A person must open it themselves.",
            )
        if url in self._acting:
            raise CallError(ErrorCode.PERMISSION_DENIED, f"{url} acts by its label, and WebMorph only reads.")

    def _check_impersonal(self, url: str) -> None:
        """Not for what a page's scripts fetch: many a page cannot start without its user's settings."""
        if (
            self.settings.session
            and url != self.settings.url
            and (part := personal_part(self.settings.below_start(url)))
        ):
            raise CallError(
                ErrorCode.PERMISSION_DENIED,
                f"{without_query(url)} may show or change the account ({part}), so it is left alone while signed in. "
                "If it only reads, start a run at it.",
            )

    def check_signed_in(self, request: Request, is_socket: bool) -> None:
        """What a page's scripts send in a person's name marks things read, saves drafts or says that they are there."""
        if self.settings.post_search or not (is_socket or request.method == "POST"):
            return
        renews = "refresh" in path_of(request.url).lower() or _REFRESH_TOKEN.search(request.body)
        if is_socket or not (renews or graphql_effect(request) == "query"):
            raise CallError(
                ErrorCode.PERMISSION_DENIED,
                f"What the page sends to {without_query(request.url)} could write in your name. "
                f"If it only reads, {POST_ADVICE}",
            )

    def _check_destination(self, url: str, scope: Scope) -> None:
        self._check_scheme(url)
        if url not in scope:
            raise CallError(
                ErrorCode.OUT_OF_SCOPE,
                f"{url} is on another host than the site. To add it, run again with --allow-host {origin_of(url)}",
            )
        self._check_host(url)

    def _check_scheme(self, url: str) -> None:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or "@" in parts.netloc:
            raise CallError(ErrorCode.OUT_OF_SCOPE, "Only http and https URLs without a user name can be requested.")

    def _check_host(self, url: str) -> None:
        host, port = authority_of(url)
        try:
            self.check_address(host, port, ipaddress.ip_address(host))
        except ValueError:
            self._check_name(host.rstrip("."), port)

    def _check_name(self, host: str, port: int) -> None:
        """Through a proxy this is the only guard, because the proxy resolves the name."""
        if (reach := reach_of_name(host)) == "forbidden":
            raise CallError(ErrorCode.OUT_OF_SCOPE, f"{host} is a cloud metadata service, which is never requested.")
        if reach == "private":
            self._check_private(host, port, "is a local name")

    def check_address(self, host: str, port: int, address: Address) -> None:
        """For the address that is about to be dialled: a public name can resolve to anything."""
        what = "is" if host == str(address) else f"resolves to {address},"
        if (reach := reach_of(address)) == "forbidden":
            raise CallError(
                ErrorCode.OUT_OF_SCOPE,
                f"{host} {what} a link-local, multicast or metadata address, which no flag allows.",
            )
        if reach == "private":
            self._check_private(host, port, f"{what} a private or reserved address")

    def _check_private(self, host: str, port: int, finding: str) -> None:
        is_typed = any(
            (name.rstrip("."), number) == (host.rstrip("."), port) for name, number in self._typed.authorities
        )
        if not (is_typed and self.settings.allow_private):
            flags = "--allow-private" if is_typed else f"--allow-private --allow-host {host}:{port}"
            raise CallError(ErrorCode.OUT_OF_SCOPE, f"{host} {finding}. If it is yours, run again with {flags}")

    def note_redirect(self, first: str, target: str) -> None:
        """The start URL may lead to its https, www or apex twin, which then belongs to the site."""
        if first == self.settings.url and _is_twin(first, target):
            self._scope = self._scope.including(target)

    def adopts(self, origin: str) -> bool:
        """A host that the site's own pages call belongs to the site if it has the same owner. It must be public."""
        is_kin = origin not in self._typed and same_owner(origin, self.settings.url)
        if is_kin:
            self._scope = self._scope.including(origin)
        return is_kin

    def check_robots_redirect(self, first: str, target: str) -> None:
        """robots.txt is asked for before the start URL, and so before its twin can have been adopted."""
        self._check_destination(target, self._scope.including(target) if _is_twin(first, target) else self._scope)
        self._check_target(target)

    def check_sign_redirect(self, first: str, target: str) -> None:
        """For the request that tells whether we are signed in. Its page may be one of the account's own.

        It may pass the sign-in page, where a "remember me" cookie opens a new session.
        """
        self._check_destination(target, self._scope.including(target) if _is_twin(first, target) else self._scope)
        if not leads_to_sign_in(target) or any(map(is_sign_out, segments_of(target))):
            self._check_harmless(target)

    def check_robots(self, url: str, robots: Protego) -> None:
        if not robots.can_fetch(url, ROBOTS_NAME):
            raise CallError(
                ErrorCode.BLOCKED,
                f"The site's robots.txt forbids {url}. If the site is yours, run again with --ignore-robots",
            )

    def obeys_robots(self, url: str) -> bool:
        return not self.settings.ignore_robots and path_of(url) != "/robots.txt"


def _is_twin(url: str, other: str) -> bool:
    (host, port), (other_host, other_port) = authority_of(url), authority_of(other)
    same_scheme = urlsplit(url).scheme == urlsplit(other).scheme
    is_upgrade = (port, other_port) == (80, 443) and other.startswith("https:")
    return host.removeprefix("www.") == other_host.removeprefix("www.") and (
        is_upgrade or (same_scheme and port == other_port)
    )
