"""The few experiments that show a proven source to work in another language, and which of its inputs do."""

from collections.abc import Sequence

from msgspec.structs import replace

from webmorph.actors.prober.experiments.conclusions import conclude
from webmorph.actors.prober.experiments.lab import Lab, Sighting
from webmorph.actors.prober.experiments.options import value_for
from webmorph.actors.prober.experiments.turns import turn_page
from webmorph.events.base import Pairs
from webmorph.events.discovery import SourceProbed
from webmorph.events.extractor import Records
from webmorph.events.model import Parameter, Source
from webmorph.events.outline import Listing, Outline
from webmorph.events.urls import with_query
from webmorph.events.wire import overlaid
from webmorph.projections.page.refusals.nothing import NONSENSE


async def probe_again(
    lab: Lab, home: Source, outline: Outline, words: Sequence[str], mark: Pairs
) -> SourceProbed | None:
    """`mark` is the parameter that chooses the language, if one does."""
    records = home.records
    if home.query:
        base, control = await _search(lab, home.query.key, words, records)
    else:
        base = (("", value_for(home.selector, home.selector.examples[0])),) if home.selector else ()
        control = await lab.see("the list", base, records)
    if control is None or not control.survey.rows:
        return None
    lab.full.append(control)
    if control.survey.next:  # A site that keeps the language in a cookie leaves it out of its links.
        control = control._replace(survey=control.survey._replace(next=with_query(control.survey.next, mark)))
    second = await turn_page(lab, control, records)
    parameters = [each for each in home.parameters if await _works(lab, each, base, control, records, outline)]
    if home.selector and home.selector not in parameters:
        return None
    probed = await conclude(lab, outline, Listing.of(records), parameters, paged=second is not None)
    pages = probed.source.pages
    marked = replace(pages, templates=tuple(with_query(template, mark) for template in pages.templates))
    return replace(probed, source=replace(probed.source, pages=marked))


async def _search(lab: Lab, key: str, words: Sequence[str], records: Records) -> tuple[Pairs, Sighting | None]:
    """The word with the most hits, and its hits."""
    blank = await lab.see("a nonsense word", ((key, NONSENSE),), records)
    if blank is None or not (blank.page.response.ok or blank.page.response.status == 404):
        return (), None
    lab.empty.append(blank.page)
    hits: dict[str, Sighting] = {}
    for word in dict.fromkeys(words):
        seen = await lab.see(f"the word {word}", ((key, word),), records)
        if seen and set(seen.survey.keys) - set(blank.survey.keys):
            hits[word] = seen
        if len(hits) == 2:
            break
    best = max(hits, key=lambda word: len(hits[word].survey.rows), default="")
    lab.full += [seen for word, seen in hits.items() if word != best]
    return ((key, best),), hits.get(best)


async def _works(
    lab: Lab, parameter: Parameter, base: Pairs, control: Sighting, records: Records, outline: Outline
) -> bool:
    """A site that translates a filter's values would answer ours with nothing, which must not pass for no hits."""
    if parameter.role not in ("filter", "sort"):
        return parameter.role == "search"
    menus = [each for form in outline.forms for each in form.controls if each.name == parameter.key and each.options]
    if menus and not {each.value for each in parameter.options} <= {o.value for menu in menus for o in menu.options}:
        return False
    changes = []
    for label in parameter.examples[:2]:
        values = overlaid(base, (*parameter.companions, (parameter.key, value_for(parameter, label))))
        seen = await lab.see(f"{parameter.name} = {label}", values, records)
        if seen is None or not seen.survey.rows:
            return False
        changes.append(seen.survey.keys != control.survey.keys)
    return any(changes)
