"""Comparing a site's tools with those of an earlier report."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from webmorph.events.errors import WebMorphError
from webmorph.runtime.bench.results import FORMAT, VERSION, Report, SiteResult, Stability
from webmorph.runtime.bench.suite import Site
from webmorph.runtime.files import read_text

_MOST_BYTES = 64 << 20
_WAY_OUT = "--against takes what `webmorph bench SUITE --json` printed."


class _Heading(msgspec.Struct, frozen=True):
    format: str
    version: int


def read_earlier(path: Path, suite: Sequence[Site]) -> dict[str, SiteResult]:
    """By name. Raises `WebMorphError` unless it has one of the suite's sites."""
    earlier = {site.name: site for site in _report_in(path).sites}
    if earlier.keys().isdisjoint(site.name for site in suite):
        raise WebMorphError(
            f"{path} has none of this suite's sites, which are matched by name. Give this suite's report."
        )
    return earlier


def _report_in(path: Path) -> Report:
    try:
        text = read_text(path, _MOST_BYTES)
        heading = msgspec.json.decode(text, type=_Heading)
        if heading.format != FORMAT:
            raise WebMorphError(f"{path} is no report of a suite. {_WAY_OUT}")
        if heading.version > VERSION:
            raise WebMorphError(f"{path} is in version {heading.version} of the format. Upgrade WebMorph to read it.")
        return msgspec.json.decode(text, type=Report)
    except OSError as error:
        raise WebMorphError(f"{path} cannot be read: {error.strerror}. {_WAY_OUT}") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise WebMorphError(f"{path} is no report of a suite ({error}). {_WAY_OUT}") from error


def compared(site: SiteResult, earlier: SiteResult | None) -> SiteResult:
    if earlier is None:
        return site
    before, after = ({tool.name: tool.contract for tool in each.validated} for each in (earlier, site))
    stability = Stability(
        kept=tuple(name for name in after if before.get(name) == after[name]),
        changed=tuple(name for name in after if name in before and before[name] != after[name]),
        lost=tuple(name for name in before if name not in after),
        new=tuple(name for name in after if name not in before),
    )
    return replace(site, stability=stability)
