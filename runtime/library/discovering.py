"""Studying a site from Python."""

from collections.abc import Sequence
from contextlib import aclosing, closing, nullcontext
from typing import TypedDict, Unpack

from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.harness import ModelForgone
from webmorph.projections.progress import Progress
from webmorph.projections.website import Website
from webmorph.runtime.library.background import Background
from webmorph.runtime.library.errors import public_errors
from webmorph.runtime.library.site import Folder, Site, store_at
from webmorph.runtime.log import Log, fold
from webmorph.runtime.log.store import site_id

_MOST_GAPS_NAMED = 3


class Options(TypedDict, total=False):
    """The flags of `webmorph run`, under their names."""

    publish: bool
    max_pages: int
    delay: float
    include: Sequence[str]
    exclude: Sequence[str]
    allow_hosts: Sequence[str]
    allow_private: bool
    post_search: bool
    strict_methods: bool
    ignore_robots: bool
    ca_bundle: Folder | None
    session: str


def discover(url: str, *, store: Folder | None = None, **options: Unpack[Options]) -> Site:
    """Study a site, then make, validate and publish its tools, with no language model. It takes about a minute.

    Raises `Error` if no tool came of it. After Ctrl-C, `webmorph resume` goes on with the run.
    """
    with public_errors(), closing(Background(nullcontext)) as background:
        return background.run(lambda _: _discover(url, store, options))


async def adiscover(url: str, *, store: Folder | None = None, **options: Unpack[Options]) -> Site:
    """`discover`, for asyncio and trio. If it is cancelled, `webmorph resume` goes on with the run."""
    with public_errors():
        async with aclosing(Background(nullcontext)) as background:
            return await background.arun(lambda _: _discover(url, store, options))


async def _discover(url: str, place: Folder | None, options: Options) -> Site:
    # Slow to import, and here they hold up no loop of the caller's.
    from webmorph.runtime.operator.options import settings_of
    from webmorph.runtime.runs import discovery

    store = store_at(place)
    settings = settings_of(url, options, store.credentials)
    site, forgone = site_id(settings.url, settings.session), ModelForgone(reason="The Python API uses none.")
    with store.open(site) as log:
        number = await discovery.start(log, settings, credentials=store.credentials, engagement=forgone)
        _check_fruitful(log, site, number)
    return Site(site, store=place)


def _check_fruitful(log: Log, site: str, number: int) -> None:
    entries = list(log.read(run=number))
    run = fold(Progress(), entries).runs[number]
    if run.failure:
        raise CallError(run.failure.code, run.failure.message)
    if not run.passed:
        gaps = [f"{gap.subject}: {gap.reason}" for gap in fold(Website(), entries).gaps[:_MOST_GAPS_NAMED]]
        way_out = f"`webmorph show {site}` and `webmorph tools {site}` say more."
        raise CallError(ErrorCode.NOT_FOUND, " ".join(["No tool could be made and validated.", *gaps, way_out]))
