"""Where sites' logs and the credentials are kept, and how a site is named."""

import os
import re
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from webmorph.events.base import fingerprint
from webmorph.events.errors import StoreError, WebMorphError
from webmorph.events.urls import resolve, target_of
from webmorph.runtime.credentials import CredentialFile
from webmorph.runtime.database_urls import database_url, looks_like_url
from webmorph.runtime.log import Log
from webmorph.runtime.log.folder import Folder
from webmorph.runtime.log.queue import Queue
from webmorph.runtime.sessions.files import checked_name

if TYPE_CHECKING:
    from webmorph.runtime.log.postgres import Database

_LONGEST_ID = 80
_PLAIN_HTTP_HOST = re.compile(r"(localhost|127\.[\d.]+|\[::1\])([:/?#]|$)|[^/?#]*:(?!8?443\b)\d+([/?#]|$)", re.I)


class UnknownSiteError(WebMorphError):
    """The store has no site of that id or URL."""


def start_url(typed: str) -> str:
    """The URL that the operator means. Without a scheme it is https, except on loopback or an odd port."""
    text = typed.strip()
    if not re.match(r"[a-z][a-z0-9+.-]*:(?!\d+([/?#]|$))", text, re.I):
        text = f"{'http' if _PLAIN_HTTP_HOST.match(text) else 'https'}://{text}"
    if url := resolve(text):
        return url
    raise WebMorphError(f"{typed!r} is not a web address. Give one such as https://example.com/ or example.com.")


def site_id(url: str, session: str = "") -> str:
    """`example.com`, `example.com_docs`, `127.0.0.1-8000`; and as a session sees it, `example.com@work`."""
    if session:
        return f"{site_id(url)}@{checked_name(session)}"
    host, target = url.split("/")[2], target_of(url).rstrip("/")
    place = host + target
    name = re.sub(r"[^a-z0-9.-]+", "_", place.lower().replace(":", "-")).lstrip("_-.").rstrip("_")  # Never like a flag.
    is_exact = re.sub(r"^([^_]*)-(\d+)(?=_|$)", r"\1:\2", name).replace("_", "/") == place and len(name) <= _LONGEST_ID
    return name if is_exact else f"{name[: _LONGEST_ID - 7]}_{fingerprint(place)[:6]}"


def session_of(site: str) -> str:
    return site.partition("@")[2]


def default_folder() -> Path:
    return platformdirs.user_data_path("webmorph", appauthor=False)


class Store:
    """A folder of this machine, and perhaps a database that takes its logs.

    Secrets never leave the folder. Nor does what was seen signed in, since all who share a database can read all of it.
    """

    def __init__(self, folder: Path | None = None, place: str | None = None) -> None:
        """`place` is that of the logs: a database's URL, or a folder, which is then the default for `folder` too."""
        place = place or os.environ.get("WEBMORPH_STORE", "").strip()
        url = database_url(place)
        logs = None if url or not place else place
        self.folder = _absolute(folder or logs or os.environ.get("WEBMORPH_HOME") or default_folder())
        self.files = Folder(_absolute(logs) if logs else self.folder)
        self.database = _database_at(url) if url else None
        self.name = (self.database or self.files).name  # Without a password.
        self.queue: Queue = (self.database or self.files).queue
        self.credentials = CredentialFile(self.folder / "credentials.json")
        self.sessions = self.credentials.sessions

    @property
    def flags(self) -> tuple[str, ...]:
        """They name it to a process that has another environment."""
        return ("--out", str(self.folder), *(("--store", self.name) if self.name != str(self.folder) else ()))

    def is_in_database(self, site: str) -> bool:
        return self._keeper_of(site) is self.database

    def _keeper_of(self, site: str) -> "Database | Folder":
        return self.database if self.database and not session_of(site) else self.files

    def sites(self) -> list[str]:
        in_files = [site for site in self.files.sites() if not self.is_in_database(site)]
        return sorted([*self.database.sites(), *in_files]) if self.database else in_files

    def place_of(self, site: str) -> str:
        """Where its log is, for a person to read."""
        return self._keeper_of(site).place_of(site)

    def find(self, id_or_url: str, session: str = "") -> str:
        """A signed-in site is found only if its session is named, there or in its id."""
        sites, ending = self.sites(), f"@{checked_name(session)}" if session else ""
        places = [id_or_url.removesuffix(ending)]
        with suppress(WebMorphError):
            if "@" not in (url := start_url(id_or_url)).split("/")[2]:
                places.append(site_id(url))
        if found := next((place + ending for place in places if place + ending in sites), None):
            return found
        if others := [site for site in sites if site.partition("@")[0] in places]:
            ways = (f"with --session {name}" if (name := session_of(site)) else "without --session" for site in others)
            wanted = f"through the session {session}" if session else "without a session"
            raise UnknownSiteError(f"{id_or_url!r} has not been run {wanted}. It is there {' and '.join(ways)}.")
        known = f"It has: {', '.join(sites[:10])}." if sites else "It has no sites."
        raise UnknownSiteError(
            f"There is no site {id_or_url!r} in {self.name}. {known} "
            "Add one with `webmorph run URL`, or name another store with --store."
        )

    def delete(self, site: str) -> list[str]:
        """Returns the places that there were."""
        return self._keeper_of(site).delete(site)

    def check_present(self, site: str) -> None:
        """For a site that was listed a while ago. If it has been forgotten since, `open` would bring it back, empty."""
        if not self._keeper_of(site).has(site):
            raise StoreError("It was forgotten meanwhile. `webmorph run` adds it again.")

    def open(self, site: str) -> AbstractContextManager[Log]:
        """An empty log is made if there is none."""
        return self._keeper_of(site).open(site)


def _absolute(folder: Path | str) -> Path:
    if looks_like_url(str(folder)):
        raise StoreError("--out and WEBMORPH_HOME take a folder. A database's URL goes in --store or WEBMORPH_STORE.")
    return Path(folder).expanduser().absolute()


def _database_at(url: str) -> "Database":
    try:
        from webmorph.runtime.log.postgres import database_at
    except ImportError as error:
        raise StoreError("A store in PostgreSQL needs its driver: pip install 'webmorph[postgres]'") from error
    return database_at(url)
