"""A server's metrics. Every label's values are fixed, so there are as many series for one site as for a million."""

from itertools import product
from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

from webmorph.runtime.serving.metering import OUTCOMES, Kind

_SECONDS = (0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


class CallMetrics:
    """The `Meter` that Prometheus reads."""

    def __init__(self, registry: CollectorRegistry) -> None:
        self._calls = Counter("webmorph_calls", "Calls that have ended.", ["kind", "code"], registry=registry)
        self._seconds = Histogram(
            "webmorph_call_duration_seconds",
            "A call's time, with its waits.",
            ["kind"],
            buckets=_SECONDS,
            registry=registry,
        )
        self._sites = Gauge("webmorph_served_sites", "Sites that have published tools.", registry=registry)
        self._tools = Gauge("webmorph_served_tools", "Their published tools.", registry=registry)
        # A rate misses the first failure of a series that did not exist before it.
        for kind, code in product(get_args(Kind), OUTCOMES):
            self._calls.labels(kind, code)
            self._seconds.labels(kind)

    def note_call(self, kind: Kind, code: str, seconds: float) -> None:
        self._calls.labels(kind, code).inc()
        self._seconds.labels(kind).observe(seconds)

    def note_served(self, sites: int, tools: int) -> None:
        self._sites.set(sites)
        self._tools.set(tools)
