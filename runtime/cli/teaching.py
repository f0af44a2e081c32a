"""The command that makes a tool of a job that a person shows."""

from argparse import Namespace
from functools import partial

from msgspec.structs import replace

from webmorph.events.discovery import SubjectDismissed
from webmorph.events.errors import WebMorphError
from webmorph.events.settings import Settings
from webmorph.events.teaching import Demonstration
from webmorph.events.urls import origin_of
from webmorph.projections.website import Website
from webmorph.runtime import recorder
from webmorph.runtime.cli import views
from webmorph.runtime.cli.access import access_settings
from webmorph.runtime.cli.live import live_progress
from webmorph.runtime.cli.loop import run_async
from webmorph.runtime.cli.sites import store_of
from webmorph.runtime.cli.terminal import command_line, complain, say, say_json
from webmorph.runtime.log import Log, fold
from webmorph.runtime.log.store import Store, site_id, start_url
from webmorph.runtime.operator import operations
from webmorph.runtime.operator.permissions import path_patterns, with_credentials
from webmorph.runtime.policy import Policy
from webmorph.runtime.redaction import storable
from webmorph.runtime.runs import teaching
from webmorph.runtime.summaries.tools import tool_json


def record(options: Namespace) -> None:
    store, url = store_of(options), storable(start_url(options.url))
    recorder.check_screen()
    given = _settings(url, options, store)
    own, home = (site_id(each, given.session) for each in (url, f"{origin_of(url)}/"))
    site = home if own not in store.sites() and home in store.sites() else own
    if site not in store.sites():
        Policy(given).check_navigation(url)  # A refused site gets no log.
    with store.open(site) as log:
        settings = teaching.settings_for(log, given)
        begun = teaching.last_shown(log) if options.again else Demonstration(url)
        complain("Opening a browser. Do the job there, point at the results that you want, and press Finish.")
        try:
            shown = run_async(options, partial(teaching.take_down, log, settings, begun, store.credentials))
            complain(f"Recorded. Trying {shown.name} on the site.")
            with live_progress() as watch:
                number = run_async(options, partial(teaching.learn, log, settings, shown, watch, store.credentials))
        except KeyboardInterrupt:
            complain(f"Stopped. {teaching.KEPT}")
            raise
        report(options, site, log, number)


def _settings(url: str, options: Namespace, store: Store) -> Settings:
    own = replace(
        access_settings(url, options), exclude=path_patterns(options.exclude), post_search=options.post_search
    )
    return with_credentials(own, store.credentials)


def report(options: Namespace, site: str, log: Log, number: int) -> None:
    """Raises unless the run's tool passed validation."""
    entries, registry = list(log.read(run=number)), operations.registry_of(log)
    made = next((each for each in registry.tools if each.latest.run == number), None)
    gaps = fold(Website(), entries).gaps
    if made is None or not made.passes:
        for dismissed in (entry.event for entry in entries if isinstance(entry.event, SubjectDismissed)):
            for seen in dismissed.observations:
                complain(f"  {seen.question}: {seen.url} -> {seen.outcome}")
        reasons = " ".join(gap.reason for gap in gaps if gap.kind in ("unproven", "failed"))
        raise WebMorphError(f"The recording gave no tool. {reasons}\n{teaching.KEPT}")
    is_action = made.latest.tool.effect != "read"
    if options.json:
        return say_json({"site": site, "run": number, "tool": tool_json(made, registry), "gaps": gaps})
    views.say_tool(views.at_latest(made), registry)
    views.say_gaps(gaps)
    return say(f"\nNext: {command_line(options, 'approve' if is_action else 'publish', site, made.name)}")
