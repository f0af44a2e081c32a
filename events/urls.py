"""URLs as browsers read them, and the one definition of when two are the same.

A fragment that starts with `#/` or `#!`, or reads like `#view=book&id=7`, is a script's route to a page, and counts
here as more of the path.
"""

import re
from collections.abc import Iterable
from urllib.parse import SplitResult, quote, unquote, urlsplit

import ada_url

from webmorph.events.base import Pairs
from webmorph.events.escaping import escape, escape_plus, transcoded, unescape, unescape_plus

MAX_URL_LENGTH = 4000
_DEFAULT_PORTS = {"http": 80, "https": 443}
# These name the visitor or the campaign, never the page.
_VISITOR_KEY = re.compile(
    r"(utm|mtm)_\w+|(fb|g|d|y|tt|tw)clid|msclkid|[gw]braid|srsltid|_g[al]|_hs(enc|mi)|mc_[ce]id|mkt_tok|igshid"
    r"|phpsessid|jsessionid|cf(id|token)|sess(ion)?_?id",
    re.I,
)
_VISITOR_PAIR = re.compile(r"s(id)?=([0-9a-f]{32}|REDACTED)", re.I)
_PAIRS = re.compile(r"#\w+=[^&?/]*(&\w+=[^&?/]*)+")
_VIEW_PAIR = re.compile(r"[#&](action|mode|module|page|panel|route|screen|section|view)=(?!Fit)[^\W\d]")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
_PATH_SESSION = re.compile(r"^(\w+://[^/]*)|;jsessionid=[^/]*", re.I)  # The group keeps the host as it is.


def absolute(href: str, base: str | None = None) -> str | None:
    """The web address that `href` names, without its fragment; None if it names none."""
    try:
        url = ada_url.normalize_url(href) if base is None else ada_url.join_url(base, href)
        if "[" in url or "]" in url:  # Python is stricter about these than a browser.
            urlsplit(url)
    except ValueError:
        return None
    address, _, fragment = url.partition("#")
    url = url if is_route(f"#{fragment}") else address
    return url if url.startswith(("http://", "https://")) and len(url) <= MAX_URL_LENGTH else None


def with_name(url: str, fragment: str) -> str:
    """The URL of what a page's scripts show under a plain name, as in `#Some%20note`."""
    return f"{url.partition('#')[0]}#{quote(unquote(fragment), safe=':')}"


def with_query_in(encoding: str, href: str) -> str:
    """A browser writes a link's query in its page's encoding, and the rest of it in UTF-8."""
    if href.isascii() or encoding == "utf-8":
        return href
    address, hash_mark, fragment = href.partition("#")
    path, mark, query = address.partition("?")
    query = _BEYOND_ASCII.sub(lambda run: escape(transcoded(run[0], encoding)), query)
    return f"{path}{mark}{query}{hash_mark}{fragment}"


def is_address(text: str) -> bool:
    return text.startswith(("http://", "https://", "/", "?"))


def is_route(href: str) -> bool:
    return bool(re.match(r"#(/|!/?)[^/]", href)) or is_query_route(href)


def is_query_route(href: str) -> bool:
    """Campaign marks and places in a video or a PDF are pairs too, but name no view of an application."""
    return bool(_PAIRS.fullmatch(href) and _VIEW_PAIR.search(href))


def has_route(url: str) -> bool:
    """Whether only a browser can reach the page: the server never sees a fragment."""
    return "#" in url


def _split(url: str) -> SplitResult:
    return urlsplit(url, allow_fragments=False)


def resolve(href: str, base: str | None = None) -> str | None:
    """Like `absolute`, and without the parameters that mark a visitor."""
    url = absolute(href, base)
    if url is None:
        return None
    address, _, query = url.partition("?")
    kept = [pair for pair in query.split("&") if pair and not _marks_visitor(pair)]
    bare = _PATH_SESSION.sub(r"\1", address) + ("?" + "&".join(kept) if kept else "")
    return url if bare == url else resolve(bare)  # What is left of a segment may be `..`.


def _marks_visitor(pair: str) -> bool:
    return bool(_VISITOR_KEY.fullmatch(pair.partition("=")[0]) or _VISITOR_PAIR.fullmatch(pair))


def identity(url: str) -> tuple[str, Pairs]:
    """Equal for URLs that differ only in escaping, parameter order, empty parameters or a trailing slash."""
    return unescape(without_query(url)).rstrip("/"), tuple(sorted(pair for pair in query_of(url) if pair[1]))


def origin_of(url: str) -> str:
    parts = _split(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


def authority_of(url: str) -> tuple[str, int]:
    """The host and port that a request for `url` dials."""
    parts = _split(url)
    return parts.hostname or "", parts.port or _DEFAULT_PORTS[parts.scheme]


def path_of(url: str) -> str:
    return _split(url).path


def target_of(url: str) -> str:
    """The path and query."""
    parts = _split(url)
    return parts.path + (f"?{parts.query}" if parts.query else "")


def segments_of(url: str) -> list[str]:
    return [unescape(segment) for segment in path_of(url).split("/") if segment]


def query_of(url: str) -> Pairs:
    pairs = (pair.partition("=") for pair in _split(url).query.split("&") if pair)
    return tuple((unescape_plus(key), unescape_plus(value)) for key, _, value in pairs)


def without_query(url: str) -> str:
    return url.partition("?")[0]


def stem_of(url: str) -> str:
    """What a page's twins start with: its URL without a query, a closing slash or an ending for HTML."""
    return re.sub(r"/$|\.html?$", "", without_query(url))


def encode_pairs(pairs: Iterable[tuple[str, str]]) -> str:
    return "&".join(f"{escape_plus(key, ':')}={escape_plus(value, ':')}" for key, value in pairs)


def without_keys(url: str, keys: Iterable[str]) -> str:
    """`url` less these parameters. The others keep the site's own spelling."""
    address, _, query = url.partition("?")
    dropped = set(keys)
    kept = [pair for pair in query.split("&") if pair and unescape_plus(pair.partition("=")[0]) not in dropped]
    return address + ("?" + "&".join(kept) if kept else "")


def with_query(url: str, pairs: Pairs) -> str:
    """`url` with these parameters, which replace any of the same name."""
    if not pairs:
        return url
    rest = without_keys(url, (key for key, _ in pairs))
    return rest + ("&" if "?" in rest else "?") + encode_pairs(pairs)
