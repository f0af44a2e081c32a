"""The command that serves tools. The MCP library is slow to import, so mistakes are found and a reader starts first."""

from argparse import Namespace
from contextlib import ExitStack

from webmorph.runtime.calls.limits import Limits
from webmorph.runtime.cli.loading import loading
from webmorph.runtime.cli.loop import run_async
from webmorph.runtime.cli.sites import store_of
from webmorph.runtime.cli.terminal import command_line, complain, counted
from webmorph.runtime.defaults import DEFAULT_HOST, DEFAULT_PORT
from webmorph.runtime.log.store import Store
from webmorph.runtime.operator.operations import has_published
from webmorph.runtime.serving.catalogue import Catalogue, open_catalogue
from webmorph.runtime.serving.door import Door, open_door, read_token


def serve(options: Namespace) -> None:
    store = store_of(options)
    sites = None if options.all else _named_sites(store, options)
    with ExitStack() as stack:
        door = None
        if options.transport != "stdio":
            host, port = options.host or DEFAULT_HOST, DEFAULT_PORT if options.port is None else options.port
            door = stack.enter_context(open_door(host, port, read_token(options.token_file)))

        async def work() -> None:
            async with open_catalogue(
                store, sites, Limits(running=options.concurrency), options.allow_actions
            ) as catalogue:
                await _say_what_is_missing(catalogue, store, sites, options)
                await (_serve_http(catalogue, options, door) if door else _serve_stdio(catalogue, options))

        run_async(options, work)


def _named_sites(store: Store, options: Namespace) -> list[str]:
    """A log that cannot be opened is an error here, before anything is served."""
    sites = list(dict.fromkeys(store.find(word, options.session) for word in options.words))
    for site in sites:
        with store.open(site) as log:
            next(log.read(), None)
    return sites


async def _say_what_is_missing(catalogue: Catalogue, store: Store, named: list[str] | None, options: Namespace) -> None:
    served = {site.id for site in await catalogue.sites()}
    if named is None and not served:
        complain(f"webmorph: No site in {store.name} has published tools. They are served when one has.")
    for site in (site for site in named or () if site not in served):
        with store.open(site) as log:
            if not has_published(log):
                complain(f"webmorph: {site} has no published tools yet. See `{command_line(options, 'publish', site)}`")


async def _serve_stdio(catalogue: Catalogue, options: Namespace) -> None:
    with loading():
        from webmorph.runtime.serving.protocol import open_server
        from webmorph.runtime.serving.stdio import serve_stdio

    async with open_server(catalogue, as_catalog=options.catalog) as server:
        await serve_stdio(server)


async def _serve_http(catalogue: Catalogue, options: Namespace, door: Door) -> None:
    with loading():
        from webmorph.runtime.monitoring.calls import CallMetrics
        from webmorph.runtime.monitoring.routes import monitoring_routes, new_registry
        from webmorph.runtime.serving.http import PATHS, serve_http
        from webmorph.runtime.serving.protocol import open_server

    sites = await catalogue.sites()
    tools = counted(sum(len(site.published()) for site in sites), "tool")
    access = ", to bearers of the token" if door.token else ""
    complain(
        f"Serving {tools} of {counted(len(sites), 'site')} at {door.origin}{PATHS[options.transport]}{access}", "info"
    )
    if not door.is_loopback:
        complain("webmorph: This is plain HTTP. Beyond a network that you trust, put a TLS proxy before it.")
    registry = new_registry()
    monitoring = monitoring_routes(registry, lambda: catalogue.is_store_reachable)
    async with open_server(catalogue, as_catalog=options.catalog, meter=CallMetrics(registry)) as server:
        await serve_http(server, options.transport, door, monitoring)
