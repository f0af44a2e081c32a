"""What the operator allowed for a run."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from urllib.parse import unquote

from webmorph.events.base import Value
from webmorph.events.urls import authority_of, origin_of, path_of, target_of


class Credential(Value, frozen=True):
    """What may be known of a secret. Its value is in the credential file alone."""

    name: str
    origin: str
    header: str


class Settings(Value, frozen=True):
    """Stored with the run, so that they hold when it is resumed or its tools are served."""

    url: str
    max_pages: int
    delay: float
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    allow_origins: tuple[str, ...] = ()
    allow_private: bool = False
    post_search: bool = False
    ignore_robots: bool = False
    ca_bundle: str | None = None
    no_model: bool = False
    publish: bool = False
    strict_methods: bool = False
    credentials: tuple[Credential, ...] = ()  # Those that were set when the run started.
    openapi_urls: tuple[str, ...] = ()
    session: str = ""  # The name of the one through which the site is seen signed in.

    def credential_for(self, url: str) -> str:
        """The name of the one that is bound to this URL's origin, if any is."""
        return next((each.name for each in self.credentials if each.origin == origin_of(url)), "")

    def below_start(self, url: str) -> str:
        """Without the folder that the run started in, which the operator chose, whatever it is called."""
        home = path_of(self.url).rstrip("/") + "/"
        return url.replace(home, "/", 1) if home != "/" and path_of(url).startswith(home) else url

    def includes(self, url: str) -> bool:
        return not self.include or _matches(url, self.include)

    def excludes(self, url: str) -> bool:
        return _matches(url, self.exclude)


def _matches(url: str, patterns: Iterable[str]) -> bool:
    """A pattern is a shell glob that matches the start of the path, or anywhere if it does not begin with a slash."""
    target = unquote(target_of(url))
    globs = (unquote(pattern).replace("?", "[?]") for pattern in patterns)
    return any(fnmatchcase(target, f"{glob}*" if glob.startswith("/") else f"*{glob}*") for glob in globs)


class Scope(Value, frozen=True):
    """The exact hosts and ports that belong to a site."""

    authorities: frozenset[tuple[str, int]] = frozenset()

    @classmethod
    def typed_in(cls, settings: Settings) -> "Scope":
        return cls().including(settings.url, *settings.allow_origins)

    def including(self, *urls: str) -> "Scope":
        return Scope(self.authorities | {authority_of(url) for url in urls})

    def __contains__(self, url: str) -> bool:
        return authority_of(url) in self.authorities
