"""`/health` and `/metrics`."""

from collections.abc import Callable
from typing import NoReturn

from prometheus_client import CollectorRegistry, Gauge, GCCollector, Info, PlatformCollector, ProcessCollector
from prometheus_client.exposition import choose_encoder
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route, Router

from webmorph import __version__
from webmorph.runtime.serving.asgi import serve_app
from webmorph.runtime.serving.door import Door

_HEALTH, _METRICS = "/health", "/metrics"
WITHOUT_TOKEN = (_HEALTH,)  # A load balancer has none.
_FRESH = {"Cache-Control": "no-store"}


def new_registry() -> CollectorRegistry:
    """With the process's own metrics."""
    registry = CollectorRegistry()
    for collector in (ProcessCollector, PlatformCollector, GCCollector):
        collector(registry=registry)
    Info("webmorph_build", "The version that is running.", registry=registry).info({"version": __version__})
    return registry


def monitoring_routes(registry: CollectorRegistry, is_store_reachable: Callable[[], bool]) -> list[Route]:
    """Adds the store's gauge to the registry. It and every collector are read on the event loop, so none may wait."""
    reachable = Gauge("webmorph_store_reachable", "1 while the store answers, else 0.", registry=registry)
    reachable.set_function(is_store_reachable)

    async def tell_health(_: Request) -> Response:
        """Always 200. A restart would not bring the store back, and would lose the tools that are still served."""
        store = "reachable" if is_store_reachable() else "unreachable"
        return JSONResponse({"status": "ok", "store": store}, headers=_FRESH)

    async def tell_metrics(request: Request) -> Response:
        encode, content_type = choose_encoder(request.headers.get("accept", ""))
        return Response(encode(registry), headers=_FRESH | {"Content-Type": content_type})

    return [Route(_HEALTH, tell_health), Route(_METRICS, tell_metrics)]


async def serve_monitor(door: Door, registry: CollectorRegistry, is_store_reachable: Callable[[], bool]) -> NoReturn:
    """For a process that has no other routes. Until it is cancelled."""
    elsewhere = PlainTextResponse(f"This port has only {_HEALTH} and {_METRICS}.\n", 404)
    await serve_app(Router(monitoring_routes(registry, is_store_reachable), default=elsewhere), door, WITHOUT_TOKEN)
