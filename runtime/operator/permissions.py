"""From what an operator types, on the command line or in Python, to the parts of a run's settings."""

import re
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from webmorph.events.errors import WebMorphError
from webmorph.events.settings import Scope, Settings
from webmorph.events.urls import origin_of, path_of
from webmorph.projections.page.addresses.domains import same_owner
from webmorph.runtime.credentials import CredentialFile, Secret
from webmorph.runtime.log.store import start_url
from webmorph.runtime.sessions.carrier import Carrier
from webmorph.runtime.web.transport import trust_store


def origins_of(hosts: Iterable[str]) -> tuple[str, ...]:
    return tuple(origin for host in hosts for origin in _origins(host))


def _origins(host: str) -> list[str]:
    """A host without a port stands for its http and its https port."""
    url = start_url(host)
    if "*" in host or "@" in host or path_of(url) != "/":
        raise WebMorphError(
            f"--allow-host takes one exact host, such as api.example.com or example.com:8443, not {host!r}."
        )
    name = url.split("/")[2]
    return [origin_of(url)] if "://" in host or re.search(r":\d+/?$", host) else [f"https://{name}", f"http://{name}"]


def path_patterns(typed: Iterable[str]) -> tuple[str, ...]:
    """Patterns match the path, but a pasted URL is plain enough."""
    return tuple(re.sub(r"^https?://[^/]*/?", "/", each) for each in typed)


def checked_bundle(path: Path | None) -> str | None:
    """Absolute, because calls are served from any folder."""
    if path is None:
        return None
    trust_store(bundle := str(path.expanduser().absolute()))
    return bundle


def secrets_for(settings: Settings, credentials: CredentialFile) -> list[Secret]:
    """Those that a run may need. A host of the same owner may be adopted as it goes."""
    scope = Scope.typed_in(settings)
    return [each for each in credentials.secrets() if each.origin in scope or same_owner(each.origin, settings.url)]


def with_credentials(settings: Settings, credentials: CredentialFile) -> Settings:
    """By name, which is all that the log may hold of them."""
    return replace(settings, credentials=tuple(secret.credential for secret in secrets_for(settings, credentials)))


def check_session(settings: Settings, credentials: CredentialFile) -> None:
    """Before a log is made for it."""
    url, name = settings.url, settings.session
    if not name:
        return
    session = Carrier(credentials.sessions, settings).current()
    if not session.covers(url):
        raise WebMorphError(
            f"The session {name} is for {origin_of(session.url)}, and goes to no other host. "
            f"Sign in to {origin_of(url)} under another name, with `webmorph login`."
        )
