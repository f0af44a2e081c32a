"""A suite's file. It may be a stranger's, so it can only narrow what the operator's flags allow."""

import unicodedata
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias, get_args

from msgspec.structs import replace

from webmorph.events.errors import WebMorphError
from webmorph.events.settings import Settings
from webmorph.runtime.documents.parts import Part, choices, named, read_document
from webmorph.runtime.log.store import site_id
from webmorph.runtime.operator.permissions import path_patterns
from webmorph.runtime.site_list.entries import url_of

Tier: TypeAlias = Literal["sandbox", "open", "guarded", "walled"]
TIERS: tuple[Tier, ...] = get_args(Tier)

_LONGEST_DELAY = 60
_LONGEST_NAME = 80
_KEYS = ("url", "tier", "name", "max_pages", "delay", "include", "exclude")
_GRANTS = ("allow-private", "allow-host", "ca-bundle", "ignore-robots", "post-search")
_SITE = "{url: example.com, tier: open}"


class Site(NamedTuple):
    name: str  # By which a later report finds it, wherever it is by then.
    tier: Tier
    url: str
    max_pages: int | None = None
    delay: float = 0
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()

    def narrowing(self, allowed: Settings) -> Settings:
        return replace(
            allowed,
            max_pages=min(allowed.max_pages, self.max_pages or allowed.max_pages),
            delay=max(allowed.delay, self.delay),
            include=self.include,
            exclude=allowed.exclude + self.exclude,
        )


def read_suite(path: Path) -> list[Site]:
    document = read_document(path, "suite")
    listed = _members(document, f"sites: [{_SITE}]", ("sites",)).get("sites")
    if listed is None or not listed.value:
        raise (listed or document).mistake(f"The suite has no sites. List them, as in `sites: [{_SITE}]`.")
    sites: list[Site] = []
    lines: dict[str, int] = {}
    for part in listed.elements(f"sites: [{_SITE}]"):
        site = _site(part)
        if site.name in lines:
            raise part.mistake(f"{named(site.name)} is on line {lines[site.name]} too. Keep one, or give it a `name`.")
        lines[site.name] = part.line
        sites.append(site)
    return sites


def _members(part: Part, example: str, allowed: tuple[str, ...]) -> dict[str, Part]:
    for key, member in part.members(example).items():
        if (flag := key.replace("_", "-").lstrip("-")) in _GRANTS:
            raise member.misnamed(f"A suite cannot grant itself {member.key}. Remove it; if you agree, give --{flag}.")
    return part.members(example, allowed)


def _site(part: Part) -> Site:
    given = {key: member for key, member in _members(part, _SITE, _KEYS).items() if member.value is not None}
    if missing := next((key for key in ("url", "tier") if key not in given), None):
        raise part.mistake(f"This site has no `{missing}`. Each takes a URL and a tier, as in `{_SITE}`.")
    url = _url(given["url"])
    return Site(
        name=_name(given["name"]) if "name" in given else site_id(url),
        tier=_tier(given["tier"]),
        url=url,
        max_pages=_pages(given["max_pages"]) if "max_pages" in given else None,
        delay=_delay(given["delay"]) if "delay" in given else 0,
        include=_patterns(given.get("include")),
        exclude=_patterns(given.get("exclude")),
    )


def _url(part: Part) -> str:
    text = part.text()
    try:
        return url_of(text)
    except WebMorphError as error:
        raise part.mistake(str(error)) from error


def _name(part: Part) -> str:
    name = " ".join(unicodedata.normalize("NFC", str(part.scalar())).split())
    if not 0 < len(name) <= _LONGEST_NAME:
        raise part.mistake(f"{part.key} takes 1 to {_LONGEST_NAME} characters. Without one, the site's id is its name.")
    return name


def _tier(part: Part) -> Tier:
    text = str(part.scalar()).strip().lower()
    if tier := next((tier for tier in TIERS if tier == text), None):
        return tier
    raise part.mistake(f"{named(text)} is no tier. {choices(text, TIERS)}")


def _pages(part: Part) -> int:
    pages = _number(part)
    if not (pages >= 1 and pages.is_integer()):
        raise part.mistake(f"{part.key} takes a whole number above 0, such as 20.")
    return int(pages)


def _delay(part: Part) -> float:
    seconds = _number(part)
    if not 0 <= seconds <= _LONGEST_DELAY:
        raise part.mistake(f"{part.key} takes seconds from 0 to {_LONGEST_DELAY}, such as 0.5.")
    return seconds


def _number(part: Part) -> float:
    """NaN if it is none. The document leaves `1.0` and `.5` as text."""
    try:
        return float(str(part.value))
    except ValueError:
        return float("nan")


def _patterns(part: Part | None) -> tuple[str, ...]:
    if part is None:
        return ()
    return path_patterns(each.text() for each in (part.value if isinstance(part.value, list) else [part]))
