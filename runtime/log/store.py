"""The folder that holds each site's log and the credentials, and how a site is named."""

import os
import re
from contextlib import suppress
from pathlib import Path

import platformdirs

from webmorph.events.base import fingerprint
from webmorph.events.errors import StoreError, WebMorphError
from webmorph.events.urls import resolve, target_of
from webmorph.runtime.credentials import CredentialFile
from webmorph.runtime.log.sqlite import SqliteLog
from webmorph.runtime.sessions.files import checked_name

_SUFFIX = ".sqlite"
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
    def __init__(self, folder: Path | None = None) -> None:
        chosen = folder or os.environ.get("WEBMORPH_HOME") or default_folder()
        self.folder = Path(chosen).expanduser().absolute()
        self.credentials = CredentialFile(self.folder / "credentials.json")
        self.sessions = self.credentials.sessions

    def sites(self) -> list[str]:
        return sorted(path.name.removesuffix(_SUFFIX) for path in self.folder.glob(f"*{_SUFFIX}"))

    def path_of(self, site: str) -> Path:
        return self.folder / f"{site}{_SUFFIX}"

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
            f"There is no site {id_or_url!r} in {self.folder}. {known} "
            "Add one with `webmorph run URL`, or name another store with --out."
        )

    def delete(self, site: str) -> list[Path]:
        """Returns the files that were there. The log goes last, or a new one could take up an old one's side files."""
        paths = [self.folder / f"{site}{_SUFFIX}{ending}" for ending in ("-wal", "-shm", "-journal", "")]
        found = [path for path in paths if path.exists()]
        for path in found:
            path.unlink(missing_ok=True)
        return found

    def open(self, site: str) -> SqliteLog:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(
                f"{self.folder} cannot be used as a store: {error.strerror}. Choose another with --out."
            ) from error
        return SqliteLog(self.path_of(site))
