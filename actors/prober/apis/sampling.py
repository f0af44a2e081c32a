"""A first call of an operation, to see what it gives."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.actors.ports import Ports
from webmorph.actors.prober.apis.extent import measured
from webmorph.actors.prober.apis.pool import Pool, Sample, fillings_of
from webmorph.actors.prober.apis.signature import needed_by, only_searches, search_parameter
from webmorph.actors.prober.apis.values import calls_of
from webmorph.actors.prober.experiments.lab import Lab
from webmorph.events.api import Operation
from webmorph.events.base import Pairs
from webmorph.events.discovery import Subject
from webmorph.events.http import Page
from webmorph.events.settings import Settings
from webmorph.projections.page.data.shaping import shape_records
from webmorph.projections.page.data.things import is_one_thing, shape_thing
from webmorph.projections.page.text.keywords import common_word


class Miss(NamedTuple):
    reason: str
    wants_key: bool = False


def lab_for(operation: Operation, ports: Ports) -> Lab:
    return Lab(Subject(operation.id, operation.endpoint.url, operation.endpoint), ports)


async def ask_with_key(lab: Lab, question: str, values: Pairs, operation: Operation, settings: Settings) -> Page | None:
    """A credential is sent only if the site wants one. The lab's endpoint then names it."""
    page = await lab.ask(question, values)
    name = settings.credential_for(lab.endpoint.url)
    if page and name and not lab.endpoint.credential and _wants_key(page, operation):
        lab.endpoint = replace(lab.endpoint, credential=name)
        page = await lab.ask(f"{question}, with the credential", values)
    return page


def _wants_key(page: Page, operation: Operation) -> bool:
    return page.response.status == 401 or (page.response.status == 403 and bool(operation.key_header))


async def sample_of(operation: Operation, pool: Pool, settings: Settings, ports: Ports) -> Sample | Miss:
    """A sample is also added to the pool."""
    outcome: Sample | Miss = Miss(f"No value is known for {', '.join(each.name for each in needed_by(operation))}.")
    for filled in await ports.read(fillings_of, operation, pool):
        outcome = await _call(filled, pool.shown.links, settings, ports)
        if isinstance(outcome, Sample) or outcome.wants_key:
            break
    pool.samples += [outcome] if isinstance(outcome, Sample) else []
    return outcome


async def _call(operation: Operation, links: Mapping[str, str], settings: Settings, ports: Ports) -> Sample | Miss:
    lab, query = lab_for(operation, ports), search_parameter(operation)
    lab.base = calls_of(operation)[0]
    tries = [((query.key, word),) for word in query.examples] if query and only_searches(operation) else [()]
    for values in tries:
        page = await ask_with_key(lab, "a first call", values, operation, settings)
        if page is None:
            return Miss(f"{str(lab.error).rstrip('.')}.")
        if not (page.response.ok or (values and page.response.status == 404)):
            return Miss(f"It answered with status {page.response.status}.", _wants_key(page, operation))
        if sample := await _shape(replace(operation, endpoint=lab.endpoint), page, links, lab):
            return sample
    return Miss("Its answer holds no records." if tries else "The site has no words to search for.")


async def _shape(operation: Operation, page: Page, links: Mapping[str, str], lab: Lab) -> Sample | None:
    read, within, query = lab.ports.read, operation.answer, search_parameter(operation)
    records = await read(shape_records, page, operation.syntax, links, within)
    may_be_one = operation.syntax == "json" and not only_searches(operation)
    if may_be_one and (records is None or await read(is_one_thing, page, records, within)):
        return Sample(operation) if await read(shape_thing, [page], (), within) else None
    seen = await lab.look(page, records) if records else None
    if not (records and seen and seen.survey.rows):
        return None
    if query and only_searches(operation) and (word := common_word(seen.survey.rows, ())):
        # Only an answer with many hits shows how it pages.
        broad = await lab.see(f"the common word {word}", ((query.key, word),), records)
        seen = broad if broad and len(broad.survey.rows) > len(seen.survey.rows) else seen
    return await measured(operation, records, seen, lab)
