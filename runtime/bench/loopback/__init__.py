"""The bundled suite: small sites of every tier, which need no network."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from webmorph.runtime.bench.loopback import guards, walls
from webmorph.runtime.bench.loopback.gazette import gazette
from webmorph.runtime.bench.loopback.stations import stations
from webmorph.runtime.bench.suite import Site, Tier
from webmorph.runtime.demo import demo_site
from webmorph.runtime.demo.server import App, serving


@contextmanager
def loopback_suite() -> Iterator[list[Site]]:
    """The ports differ each time, and the names do not."""
    apps: list[tuple[str, Tier, App]] = [
        ("gazette", "open", gazette),
        ("stations", "open", stations),
        ("robots-rules", "guarded", guards.robots_rules),
        ("rate-limit", "guarded", guards.RateLimit()),
        ("form-token", "guarded", guards.form_token),
        ("bot-check", "walled", walls.bot_check),
        ("forbidden", "walled", walls.forbidden),
        ("no-robots", "walled", walls.no_robots),
    ]
    with ExitStack() as servers:
        bookshop = Site("bookshop", "sandbox", servers.enter_context(demo_site()))
        yield [bookshop, *(Site(name, tier, servers.enter_context(serving(app))) for name, tier, app in apps)]
