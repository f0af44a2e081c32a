"""The live `Web`: redirects, robots.txt, credentials and retries, under the policy."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from http.cookiejar import CookieJar
from typing import NamedTuple, Self

import structlog
import trio
from msgspec.structs import replace
from protego import Protego

from webmorph.events.base import digest_of
from webmorph.events.errors import ROBOTS_DOWN, CallError, ErrorCode
from webmorph.events.http import Page, Request, Response
from webmorph.events.settings import Settings
from webmorph.events.urls import absolute, authority_of, origin_of
from webmorph.projections.page.addresses.risk import leads_to_sign_in
from webmorph.projections.page.secrets import redact_text
from webmorph.runtime.credentials import CredentialFile
from webmorph.runtime.policy import Policy
from webmorph.runtime.sessions.carrier import Carrier, SignedOutError
from webmorph.runtime.sessions.presence import Presence
from webmorph.runtime.sessions.secrecy import clean_page, clean_text
from webmorph.runtime.web.exchange import DroppedError, Exchanged, exchange
from webmorph.runtime.web.keys import Keyring, accepted, with_secret, without_placeholders
from webmorph.runtime.web.pacing import BUSY, LONGEST_WAIT, Pacer, retry_after
from webmorph.runtime.web.robots import ROBOTS_NAME, parse_robots
from webmorph.runtime.web.transport import Network, Transport

MAX_REDIRECTS = 10
_ROBOTS_SECONDS = 24 * 3600  # RFC 9309, section 2.4.
REDIRECTS = (301, 302, 303, 307, 308)
_KEPT_HEADERS = ("content-type", "content-language", "last-modified", "retry-after")
_LONGEST_LINKS = 8000
_COUNTING_HEADER = re.compile(
    r"([a-z]+-){0,3}(total|count)(-[a-z]+)?: \d{1,12}|content-range: (?!bytes)[a-z\d */-]{1,50}"
)

diagnostics = structlog.get_logger()


class _Robots(NamedTuple):
    page: Page | None
    cookies: CookieJar  # Those that came with the page, which may repeat them.
    rules: Protego
    expires: float


class HttpClient:
    def __init__(
        self,
        policy: Policy,
        network: Network | None = None,
        credentials: CredentialFile | None = None,
        pacer: Pacer | None = None,
    ) -> None:
        self._policy = policy
        self._carrier = carrier = _carrier_for(policy.settings, credentials)
        self.presence = Presence(carrier, self.look) if carrier else None
        self.keyring = Keyring(credentials, policy.settings.credentials, carrier)
        self.network = network or Network()
        self._transport = Transport(policy, self.network, carry=carrier.send if carrier else None)
        self.pacer = pacer or Pacer(policy.settings.delay)
        self._robots: dict[str, _Robots] = {}
        self._robots_locks: dict[str, trio.Lock] = defaultdict(trio.Lock)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        with trio.CancelScope(shield=True):
            await self._transport.aclose()

    async def fetch(self, request: Request, cookies: CookieJar | None = None) -> Page:
        request = without_placeholders(request)
        self._policy.check(request)
        if self.presence is None:
            return await self._fetch(request, cookies)
        page = await self.presence.attested(partial(self._fetch, request, cookies), lambda page: [page])
        return await trio.to_thread.run_sync(clean_page, page, self.presence.carrier.revealing())

    async def look(self, request: Request) -> Page | None:
        """For the request that tells whether we are signed in, which the operator chose. None if it is turned away."""

        hops: list[str] = []

        def admit(hop: Request) -> None:
            hops.append(hop.url)
            try:
                self._policy.check_sign_redirect(request.url, hop.url)
            except CallError as error:
                raise _UnavailableError from error

        try:
            page = await self._follow(request, CookieJar(), admit, is_robots=False)
        except (_UnavailableError, _RedirectError):
            return None
        except CallError as error:
            if error.failure.code == ErrorCode.BLOCKED and any(map(leads_to_sign_in, hops)):  # By robots.txt.
                return None
            raise
        return None if hops and leads_to_sign_in(page.response.url) else page

    async def _fetch(self, request: Request, cookies: CookieJar | None) -> Page:
        origin, jar = origin_of(request.url), CookieJar() if cookies is None else cookies
        if request.url == f"{origin}/robots.txt" and (known := self._robots.get(origin)) and known.page:
            for cookie in known.cookies:
                jar.set_cookie(cookie)
            return known.page

        def admit(hop: Request) -> None:
            self._policy.note_redirect(request.url, hop.url)
            self._policy.check(hop)

        return await self._follow(request, jar, admit, is_robots=False)

    async def check_robots(self, url: str) -> None:
        """Raises `CallError` if the robots.txt of its origin, which is fetched if need be, forbids `url`."""
        if self._policy.obeys_robots(url):
            self._policy.check_robots(url, await self._rules_at(origin_of(url)))

    async def _follow(
        self, request: Request, cookies: CookieJar, admit: Callable[[Request], None], is_robots: bool
    ) -> Page:
        trail: list[str] = []
        seconds = 0.0
        while True:
            if not is_robots:
                await self.check_robots(request.url)
            answer = await self._send(request, cookies, is_robots)
            seconds += answer.seconds
            if answer.status not in REDIRECTS or "location" not in answer.headers:
                return page_of(request.url, answer, seconds, trail)
            trail.append(request.url)
            request = _redirected(request, answer, trail)
            try:
                admit(request)
            except CallError as error:
                raise CallError(error.failure.code, f"{trail[0]} redirects, and {error.failure.message}") from error

    async def _send(self, request: Request, cookies: CookieJar, is_robots: bool) -> Exchanged:
        """Tries a second time if the connection broke, or if the site is busy and will not be for long."""
        try:
            answer = await self._send_once(request, cookies, is_robots)
        except DroppedError:
            return await self._send_once(request, cookies, is_robots)
        if answer.status in BUSY and (retry_after(answer.headers.get("retry-after", "")) or 0) <= LONGEST_WAIT:
            return await self._send_once(request, cookies, is_robots)
        return answer

    async def _send_once(self, request: Request, cookies: CookieJar, is_robots: bool) -> Exchanged:
        host = authority_of(request.url)[0]
        async with self.pacer.turn(host) as leave:
            secret = self.keyring.secret_for(request)
            outgoing = with_secret(request, secret) if secret else request
            answer = await exchange(self._transport, outgoing, cookies, is_robots, leave)
        diagnostics.debug(
            "request", url=self.showable(request.url), status=answer.status, ms=round(answer.seconds * 1000)
        )
        await self.pacer.note_answer(host, answer.status, answer.headers.get("retry-after", ""))
        # Seeking a secret in a large body takes seconds, which other calls must not wait for.
        return await trio.to_thread.run_sync(accepted, answer, secret, request.url) if secret else answer

    def showable(self, url: str) -> str:
        return redact_text(clean_text(url, self._carrier.revealing()) if self._carrier else url)

    async def _rules_at(self, origin: str) -> Protego:
        async with self._robots_locks[origin]:
            if origin not in self._robots or self._robots[origin].expires < trio.current_time():
                cookies = CookieJar()
                page = await self._fetch_robots(f"{origin}/robots.txt", cookies)
                rules = parse_robots(page.body if page and page.response.ok else b"")
                self.pacer.note_crawl_delay(authority_of(origin)[0], rules.crawl_delay(ROBOTS_NAME))
                self._robots[origin] = _Robots(page, cookies, rules, trio.current_time() + _ROBOTS_SECONDS)
            return self._robots[origin].rules

    async def _fetch_robots(self, url: str, cookies: CookieJar) -> Page | None:
        """RFC 9309, section 2.3.1: a file that is not there allows everything, and a server error nothing."""

        def admit(hop: Request) -> None:
            try:
                self._policy.check_robots_redirect(url, hop.url)
            except CallError as error:
                raise _UnavailableError from error

        try:
            page = await self._follow(Request(url), cookies, admit, is_robots=True)
        except (_UnavailableError, _RedirectError):
            return None
        if page.response.status >= 500 or page.response.status == 429:
            meaning = ROBOTS_DOWN if page.response.status >= 500 else "so the site wants no robots now"
            raise CallError(
                ErrorCode.BLOCKED,
                f"{url} answered with status {page.response.status}, {meaning}. "
                "Try again later; if the site is yours, --ignore-robots goes on without it.",
            )
        return page


class _UnavailableError(Exception):
    """It redirects to where we do not go."""


class _RedirectError(CallError):
    """A redirect leads nowhere."""


def _carrier_for(settings: Settings, credentials: CredentialFile | None) -> Carrier | None:
    if settings.session and credentials is None:
        raise SignedOutError(ErrorCode.PERMISSION_DENIED, f"The session {settings.session} cannot be used here.")
    return Carrier(credentials.sessions, settings) if settings.session and credentials else None


def _redirected(request: Request, answer: Exchanged, trail: list[str]) -> Request:
    target = absolute(answer.headers["location"], request.url)
    if target is None:
        raise _RedirectError(ErrorCode.OUT_OF_SCOPE, f"{request.url} redirects to something that is no web address.")
    # A page may redirect to itself once, to see whether its cookie comes back.
    if len(trail) > MAX_REDIRECTS or trail.count(target) > 1:
        raise _RedirectError(ErrorCode.RUNTIME_ERROR, f"{trail[0]} redirects without end. That is the site's to mend.")
    if request.method == "POST" and answer.status not in (307, 308):
        request = Request(request.url, purpose=request.purpose, credential=request.credential)
    if origin_of(target) != origin_of(request.url):
        # They may hold a key that was meant for the first origin alone.
        return replace(request, url=target, headers=(), body="", credential="")
    return replace(request, url=target)


def page_of(url: str, answer: Exchanged, seconds: float, trail: Sequence[str]) -> Page:
    headers = [(name, answer.headers[name][:200]) for name in _KEPT_HEADERS if name in answer.headers]
    headers += [("link", redact_text(value[:_LONGEST_LINKS])) for value in answer.headers.get_list("link")[:20]]
    headers += [pair for pair in answer.headers.items() if _COUNTING_HEADER.fullmatch(": ".join(pair))][:8]
    # A cookie may have no name, and then it starts with its value.
    pairs = [cookie.partition(";")[0] for cookie in answer.headers.get_list("set-cookie")]
    headers += [("set-cookie", pair.partition("=")[0][:80]) for pair in pairs if "=" in pair]
    response = Response(url, answer.status, tuple(headers), digest_of(answer.body), round(seconds, 4), tuple(trail))
    return Page(response, answer.body)
