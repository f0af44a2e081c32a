"""The command that runs a suite of sites."""

import tempfile
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from msgspec.structs import asdict

from webmorph import __version__
from webmorph.events.errors import WebMorphError
from webmorph.events.harness import ModelEngaged, ModelForgone
from webmorph.events.settings import Settings
from webmorph.runtime.bench.loopback import loopback_suite
from webmorph.runtime.bench.results import FORMAT, VERSION, Report, SiteResult, TierResult, by_tier
from webmorph.runtime.bench.stability import compared, read_earlier
from webmorph.runtime.bench.suite import Site, read_suite
from webmorph.runtime.bench.trial import Bench
from webmorph.runtime.cli import models
from webmorph.runtime.cli.access import study_settings
from webmorph.runtime.cli.dialogues import name_of
from webmorph.runtime.cli.live import live_progress
from webmorph.runtime.cli.loop import run_async
from webmorph.runtime.cli.sites import store_of
from webmorph.runtime.cli.terminal import complain, counted, say, say_json, say_table
from webmorph.runtime.defaults import DEFAULT_DELAY
from webmorph.runtime.log.store import Store
from webmorph.runtime.readers.pool import Readers

_BUNDLED = "loopback"
_COLUMNS = (
    "tier",
    "right",
    "blocked",
    "made",
    "validated",
    "over HTTP",
    "answered",
    "gaps",
    "time",
    "requests",
    "tokens",
)


def bench(options: Namespace) -> None:
    started = datetime.now(UTC).replace(microsecond=0)
    with _suite(options) as suite, tempfile.TemporaryDirectory(prefix="webmorph-bench-") as scratch:
        earlier = read_earlier(options.against, suite) if options.against else {}
        if not (options.out or options.store):
            options.store = scratch
        # A mistake in the flags comes before any request.
        plans = [(site, site.narrowing(study_settings(site.url, options))) for site in suite]
        models.announce(engagement := models.engagement(plans[0][1], options), options)
        results = run_async(options, partial(_try_each, store_of(options), engagement, plans))
    model = name_of(engagement.terms.model) if isinstance(engagement, ModelEngaged) else None
    sites = tuple(compared(site, earlier.get(site.name)) for site in results)
    report = Report(FORMAT, VERSION, __version__, Path(options.suite).name, started, by_tier(sites), sites, model)
    if options.json:
        say_json(report)
    else:
        _say_report(report)
    if faults := list(_faults(report.tiers)):
        raise WebMorphError(f"The suite did not pass: {'; '.join(faults)}. The report has the reasons.")


@contextmanager
def _suite(options: Namespace) -> Iterator[list[Site]]:
    is_bundled = options.suite == _BUNDLED
    if options.delay is None:
        options.delay = 0.0 if is_bundled else DEFAULT_DELAY
    if is_bundled:
        options.allow_private = True  # Its addresses are those of the servers that we start.
        with loopback_suite() as suite:
            yield suite
    elif (path := Path(options.suite)).expanduser().exists():
        yield read_suite(path)
    else:
        raise WebMorphError(f"There is no file {path}. Give a suite's YAML or JSON file, or `{_BUNDLED}`.")


async def _try_each(
    store: Store, engagement: ModelEngaged | ModelForgone, plans: Sequence[tuple[Site, Settings]]
) -> list[SiteResult]:
    """One at a time, so that no site's time holds another's work."""
    results = []
    async with Readers() as read:
        try_site = Bench(store, engagement, read).try_site
        for number, (site, settings) in enumerate(plans, start=1):
            with live_progress() as watch:
                results.append(result := await try_site(site, settings, watch))
            complain(f"[{number}/{len(plans)}] {site.name}: {result.outcome}", "info")
    return results


def _faults(tiers: Sequence[TierResult]) -> Iterator[str]:
    for tier in tiers:
        if wrong := tier.sites - tier.right:
            yield f"{counted(wrong, f'{tier.tier} site')} came out wrong"
        if broken := tier.stability and tier.stability["lost"] + tier.stability["changed"]:
            yield f"{tier.tier} sites lost or changed {counted(broken, 'tool')}"


def _say_report(report: Report) -> None:
    say_table([_COLUMNS, *map(_tier_row, report.tiers)])
    if stable := [(tier.tier, *tier.stability.values()) for tier in report.tiers if tier.stability]:
        say("\nTools, against the earlier report")
        say_table([("tier", "kept", "contract changed", "lost", "new"), *stable], "  ")
    say("\nSites")
    sites = (site for tier in report.tiers for site in report.sites if site.tier == tier.tier)
    say_table((_site_row(site, is_compared=bool(stable)) for site in sites), "  ")


def _tier_row(tier: TierResult) -> tuple[object, ...]:
    return (
        tier.tier,
        f"{tier.right} of {tier.sites}",
        tier.blocked,
        tier.made,
        tier.validated,
        f"{tier.over_http * 100 // tier.validated}%" if tier.validated else "-",
        tier.answered,
        tier.gaps,
        f"{tier.seconds:.1f} s",
        f"{tier.requests:,}",
        f"{tier.tokens:,}",
    )


def _site_row(site: SiteResult, is_compared: bool) -> tuple[str, ...]:
    notes = [site.reason or f"{', '.join(tool.name for tool in site.validated)}."]
    if site.model_failure:
        notes.append(f"The model failed: {site.model_failure}")
    if site.stability:
        fates = asdict(site.stability).items()
        notes += [f"{fate.title()}: {', '.join(names)}." for fate, names in fates if names and fate != "kept"]
    elif is_compared:
        notes.append("It is not in the earlier report.")
    return site.tier, site.name, "right" if site.right else "WRONG", site.outcome, " ".join(notes)
