"""The command that lets the operator's own agent be the model."""

from argparse import Namespace
from contextlib import suppress
from functools import partial

import trio
from msgspec.structs import replace

from webmorph.events.dialogue import ModelChoice
from webmorph.events.errors import WebMorphError
from webmorph.runtime.cli.access import access_settings
from webmorph.runtime.cli.loop import run_async
from webmorph.runtime.cli.models import terms_for
from webmorph.runtime.cli.sites import store_of
from webmorph.runtime.cli.terminal import command_line
from webmorph.runtime.harness.desk import Desk, Remit
from webmorph.runtime.harness.server import build_server
from webmorph.runtime.log.store import Store, UnknownSiteError, session_of, start_url
from webmorph.runtime.operator.operations import progress_of
from webmorph.runtime.redaction import storable
from webmorph.runtime.serving.stdio import serve_stdio


def harness(options: Namespace) -> None:
    store = store_of(options)
    options.session = options.session or (session_of(options.site) if options.site in store.sites() else "")
    if options.session and not (options.site and options.share_signed_in):
        raise WebMorphError(
            "Your agent, and the model behind it, would read the pages that are seen signed in. "
            "If you want that, name the site and add --share-signed-in."
        )
    settings = replace(
        access_settings(_url_of(options.site, options.session, store), options), max_pages=options.max_pages
    )
    remit = Remit(terms_for(ModelChoice("agent", "mcp"), options), settings, partial(command_line, options, "publish"))

    async def work() -> None:
        async with trio.open_nursery() as nursery:
            desk = Desk(store, remit, nursery)
            await serve_stdio(build_server(desk))
            await desk.close()
            nursery.cancel_scope.cancel()

    run_async(options, work)


def _url_of(site: str | None, session: str, store: Store) -> str:
    """A site that is not in the store yet is taken for a URL."""
    if site is None:
        return ""
    with suppress(UnknownSiteError), store.open(store.find(site, session)) as log:
        if run := progress_of(log).standing:
            return run.settings.url
    return storable(start_url(site))
