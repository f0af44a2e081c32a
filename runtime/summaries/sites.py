"""Runs and the website model."""

from webmorph.events.api import Candidate
from webmorph.events.base import Json
from webmorph.projections.progress import Run
from webmorph.projections.website import Website


def run_json(run: Run, is_running: bool = False) -> Json:
    return {
        "run": run.number,
        "upkeep": run.is_upkeep,
        "status": "running" if is_running and not run.is_over else run.status,
        "started": run.started,
        "seconds": round((run.updated - run.started).total_seconds(), 1),
        "pages": run.pages,
        "requests": run.requests,
        "validated": len(run.passed),
        "failure": run.failure,
        "imported_from": run.imported_from or None,
        "pruned": run.is_pruned,
        "settings": {name: getattr(run.settings, name) for name in run.settings.__struct_fields__},
    }


def website_json(website: Website) -> Json:
    candidates = [candidate_json(each) for each in website.candidates]
    return vars(website) | {"templates": dict(sorted(website.templates.items())), "candidates": candidates}


def candidate_json(candidate: Candidate) -> Json:
    operation = candidate.operation
    return {
        "name": candidate.name,
        "url": operation.endpoint.url,
        "summary": operation.summary,
        "required": [each.name for each in operation.parameters if each.required],
        "optional": [each.name for each in operation.parameters if not each.required],
    }
