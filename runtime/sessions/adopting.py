"""From all that a browser held to one site's session, proven by experiment."""

import tempfile
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace

from webmorph.events.browser import Errand, Navigate
from webmorph.events.errors import CallError, WebMorphError
from webmorph.events.http import Request
from webmorph.events.settings import Settings
from webmorph.events.urls import authority_of, origin_of
from webmorph.projections.page.addresses.domains import registrable, same_owner
from webmorph.projections.page.addresses.risk import acting_part
from webmorph.projections.page.api.graphql.effects import graphql_effect
from webmorph.runtime.browser.chromium import Chromium
from webmorph.runtime.credentials import CredentialFile
from webmorph.runtime.policy import Policy
from webmorph.runtime.redaction import is_credential
from webmorph.runtime.sessions import signs
from webmorph.runtime.sessions.files import SessionFiles
from webmorph.runtime.sessions.session import Session, Sign
from webmorph.runtime.sessions.sources import State
from webmorph.runtime.web.client import HttpClient

_MOST_FETCHES_TRIED = 8
_TRIALS = 2


def home_of(url: str) -> str:
    """A sign-in page tells nothing once the person is past it."""
    return f"{origin_of(url)}/" if acting_part(url) else url


async def check_reachable(settings: Settings) -> None:
    """Before a person types a password for a site that the policy will then refuse."""
    policy, request = Policy(replace(settings, session="")), Request(home_of(settings.url))
    policy.check_shown(request.url)
    async with HttpClient(policy) as client:
        await client.look(request)


def narrowed(state: State, settings: Settings, flags: Sequence[str]) -> Session:
    """To the hosts that were typed, their https and www twins, and the owner's that the site's pages called."""
    kin = [origin for origin in state.called if same_owner(origin, settings.url)]
    origins = tuple(dict.fromkeys([*_twins(settings.url), *settings.allow_origins, *kin]))
    hosts = {authority_of(origin)[0] for origin in origins}
    own = [cookie for cookie in state.cookies if any(map(cookie.belongs_to, hosts))]
    cookies = {cookie.identity: cookie for cookie in own if not cookie.has_expired}
    storage = {origin: items for origin, items in state.storage.items() if origin in origins}
    if not (cookies or storage):
        finding = "has expired" if own else "is missing"
        raise WebMorphError(
            f"A session for {origin_of(settings.url)} {finding}, so none was kept. Sign in at that very address first."
        )
    return Session(settings.url, origins, datetime.now(UTC), tuple(cookies.values()), storage, flags=tuple(flags))


def _twins(url: str) -> list[str]:
    """Never from https to http, where anyone on the way could read the session."""
    scheme, _, place = origin_of(url).partition("://")
    apex = place.removeprefix("www.")
    places = [place, apex, f"www.{apex}"] if registrable(apex) == apex else [place]
    is_upgradable = authority_of(url)[1] == 80
    return [f"{each}://{host}" for each in (scheme, *["https"] * is_upgradable) for host in places]


async def proven(session: Session, settings: Settings, files: SessionFiles) -> Session:
    """With its sign, and as the experiment has left it. Until then it is kept apart, and replaces no good session."""
    files.make_folder()
    settings = replace(settings, url=home_of(settings.url))
    policy = Policy(settings, session.origins)
    with tempfile.TemporaryDirectory(dir=files.folder) as scratch:
        apart = CredentialFile(Path(scratch, "none"))
        apart.sessions.save(settings.session, session)
        async with (
            HttpClient(policy, None, apart) as member,
            HttpClient(Policy(replace(settings, session=""), session.origins), pacer=member.pacer) as stranger,
            Chromium(policy, member) as browser,
            aclosing(_candidates(settings.url, session, browser)) as candidates,
        ):
            async for request in candidates:
                if sign := await _sign_in_answers(request, member, stranger):
                    return replace(apart.sessions.read(settings.session) or session, sign=sign)
    raise WebMorphError(
        f"{settings.url} shows no sign of being signed in with this session, so it was not kept. Sign in again, "
        "or give the URL of a page that a stranger cannot see."
    )


async def _candidates(url: str, session: Session, browser: Chromium) -> AsyncGenerator[Request, None]:
    """The page first. If its HTML is the same for everyone, then what its scripts ask for."""
    # The browser must go first if there may be a token, to see which header takes it.
    fetches = await _fetches_of(url, browser) if session.storage else None
    yield Request(url)
    for request in (await _fetches_of(url, browser) if fetches is None else fetches)[:_MOST_FETCHES_TRIED]:
        if session.covers(request.url):
            yield replace(request, headers=tuple(pair for pair in request.headers if not is_credential(pair[0])))


async def _fetches_of(url: str, browser: Chromium) -> list[Request]:
    with suppress(CallError):
        traffic = (await browser.run(Errand((Navigate(url),), observe=True)))[-1].traffic
        answered = [request for request, page in traffic if page.response.ok]
        return [request for request in answered if request.method == "GET" or graphql_effect(request) == "query"]
    return []


async def _sign_in_answers(request: Request, member: HttpClient, stranger: HttpClient) -> Sign | None:
    inside, outside = [], []
    for _ in range(_TRIALS):  # In turns, so that news on the site is not taken for a difference.
        outside.append(await stranger.look(request))
        if (page := await member.look(request)) is None:
            return None
        inside.append(page)
    return signs.learn(request, inside, outside)
