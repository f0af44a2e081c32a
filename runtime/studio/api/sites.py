"""The sites, and what is known of one."""

import re
from typing import Literal

from webmorph.events.base import Json
from webmorph.events.errors import StoreError, WebMorphError
from webmorph.projections.graph import GRAPH_EVENTS, Connections
from webmorph.projections.moment import Moment
from webmorph.projections.progress import Run
from webmorph.projections.registry import Listed, Registry
from webmorph.projections.standing import status_of
from webmorph.runtime.connecting import commands_for_clients, setup_for
from webmorph.runtime.connecting.clients import client_named
from webmorph.runtime.defaults import CLIENTS
from webmorph.runtime.log import fold
from webmorph.runtime.operator.operations import progress_of, registry_of
from webmorph.runtime.runs.runner import new_actors
from webmorph.runtime.skills import skill_text
from webmorph.runtime.studio.state import Site, Studio
from webmorph.runtime.summaries.actions import actions_json
from webmorph.runtime.summaries.comparison import compare, comparison_json
from webmorph.runtime.summaries.sites import candidate_json, run_json

ACTORS = tuple(actor.name for actor in new_actors())
_MOST_SITES = 30
_MOST_RUNS = 100
_MOST_PAGES_NAMED = 3


def all_sites(studio: Studio, words: str = "") -> Json:
    """A store may have thousands, so only the first that fit are opened."""
    known = studio.store.sites()
    fitting = [site for site in known if all(word in site for word in re.findall("[a-z0-9.]+", words.lower()))]
    cards = [{"id": site} | _card(studio, site) for site in fitting[:_MOST_SITES]]
    return {"total": len(known), "fitting": len(fitting), "cards": cards}


def _card(studio: Studio, site: str) -> Json:
    try:
        with studio.store.open(site) as log:
            run, registry, is_held = progress_of(log).latest, registry_of(log), log.is_held()
    except StoreError as error:  # One damaged log must not hide the others.
        return {"run": None, "tools": [], "failure": str(error)}
    return {"run": run and run_json(run, is_held), "tools": _tools(registry), "failure": ""}


def overview(site: Site) -> Json:
    tasks, is_held = site.studio.tasks, site.log.is_held()
    # Asked before the log is read, so that a task which has ended is never seen without its last entries.
    task = {"doing": tasks.doing(site.id), "failure": tasks.failure(site.id)}
    with site.chronicle.present(site.log) as (moment, _):
        latest, runs = moment.progress.latest, list(moment.progress.runs.values())[-_MOST_RUNS:]
        shown = latest if latest and not latest.is_over else runs[-1] if runs else None
        facts = moment_json(moment, shown, is_held)
        actions = actions_json(site.log, moment.registry)
        listed = [run_json(run, is_held and run is latest) for run in reversed(runs)]
    return {"id": site.id, "is_held": is_held, "runs": listed, "actions": actions} | task | facts


def moment_json(moment: Moment, run: Run | None, is_running: bool) -> Json:
    website = moment.website
    return {
        "position": moment.position,
        "url": website.url,
        "title": website.title,
        "run": run and run_json(run, is_running) | _activity(moment, run),
        "tools": _tools(moment.registry),
        "gaps": website.gaps[:],
        "entities": [entity.name for entity in website.entities],
        "capabilities": [capability.name for capability in website.capabilities],
        "templates": len(website.templates),
    }


def _activity(moment: Moment, run: Run) -> Json:
    activity = moment.activities[run.number]
    actors = [
        {
            "name": name,
            "doing": [job for actor, job in run.in_flight if actor == name],
            "done": activity.jobs_done[name],
            "is_settled": name in activity.settled,
        }
        for name in ACTORS
    ]
    return {"actors": actors, "recent": [{"status": status, "url": url} for status, url in reversed(activity.pages)]}


def _tools(registry: Registry) -> list[Json]:
    return [_row(listed, registry) for listed in registry.tools]


def _row(listed: Listed, registry: Registry) -> Json:
    front, edition = registry.fronted_by(listed), listed.current
    return {
        "name": listed.name,
        "status": status_of(listed, registry),
        "update": _update_of(listed),
        "effect": edition.tool.effect,
        "is_published": listed.published is not None,
        "fallback_of": front and front.name,
        "run": listed.latest.run,
        "seconds": edition.verdict and edition.verdict.seconds,
    }


def _update_of(listed: Listed) -> Literal["program", "contract"] | None:
    """What is new in a version that has passed, and waits to replace the published one."""
    if not listed.passes or listed.latest.is_rolled_back or listed.latest.tool.version == listed.current.tool.version:
        return None
    return "contract" if listed.awaits_new_contract else "program"


def model(site: Site) -> Json:
    with site.chronicle.present(site.log) as (moment, _):
        website = moment.website
        templates = [
            {"template": template, "pages": len(urls), "examples": urls[:_MOST_PAGES_NAMED]}
            for template, urls in sorted(website.templates.items())
        ]
    return {
        "purpose": website.purpose,
        "hypotheses": website.hypotheses,
        "graph": fold(Connections(), site.log.read(types=GRAPH_EVENTS)).graph(),
        "templates": templates,
        "candidates": [candidate_json(each) for each in website.candidates],
        "skill": _skill(site),
        "clients": [_client(site, name) for name in CLIENTS],
    }


def _skill(site: Site) -> str | None:
    try:
        return skill_text(site.log, site.id, site.studio.store)
    except WebMorphError:  # It has no tool that can be called.
        return None


def _client(site: Site, name: str) -> Json:
    client = client_named(name)
    setup = setup_for(client, commands_for_clients(site.id, site.studio.store))
    return {"title": client.title, "text": setup.text, "file": None if setup.command else str(client.settings)}


def comparison(site: Site, before: str, after: str) -> Json:
    return comparison_json(compare(site.log, [before, after]))
