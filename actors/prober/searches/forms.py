"""The study of a search form, whose hidden values may hold for one visitor or one use only."""

from contextlib import suppress

from msgspec.structs import replace

from webmorph.actors.prober.experiments.conclusions import conclude
from webmorph.actors.prober.experiments.lab import Lab
from webmorph.actors.prober.experiments.turns import turn_page
from webmorph.actors.prober.searches.hits import Leads
from webmorph.actors.prober.searches.words import probe_search
from webmorph.events.discovery import SourceProbed, SubjectDismissed
from webmorph.events.errors import CallError
from webmorph.events.http import Request
from webmorph.events.outline import Form, Listing, Outline
from webmorph.projections.page.forms.tokens import hidden_values, is_token, looks_minted


async def probe_form(lab: Lab, form: Form, leads: Leads) -> SourceProbed | SubjectDismissed:
    outcome = await _with_words(lab, form, leads)
    if isinstance(outcome, SubjectDismissed):
        return outcome
    return replace(outcome, unworded=await _without_words(outcome, lab))


async def _with_words(lab: Lab, form: Form, leads: Leads) -> SourceProbed | SubjectDismissed:
    named = tuple(control.name for control in form.controls if control.secret and control.type == "hidden")
    unnamed = await _unnamed_tokens(lab, form)
    if form.method == "GET" and named and not unnamed:
        # Most sites check no token on a GET, and a call is one request shorter without it.
        if isinstance(outcome := await probe_search(lab, form.query, leads), SourceProbed):
            return outcome
        lab.empty.clear()
    if tokens := (*named, *unnamed):
        constants = tuple(pair for pair in lab.endpoint.constants if not is_token(pair[0], tokens))
        lab.endpoint = replace(lab.endpoint, constants=constants, tokens=tokens, token_page=lab.subject.page)
    return await probe_search(lab, form.query, leads)


async def _without_words(search: SourceProbed, searched: Lab) -> SourceProbed | None:
    """Many sites have their filters in the search form alone, and list everything if it has no words."""
    source, lab = search.source, searched.at(searched.endpoint)
    inputs = [each for each in source.parameters if each.role in ("filter", "sort")]
    if not any(each.role == "filter" and each.options for each in inputs):
        return None
    control = await lab.see("no words", (), source.records)
    if control is None or len(control.survey.rows) < max(len(each.survey.rows) for each in searched.full):
        return None
    lab.full, lab.empty = [control], searched.empty
    second = await turn_page(lab, control, source.records)
    listing = replace(Listing.of(replace(source.records, distinct=False)), markup_words=search.markup_words)
    return await conclude(lab, Outline(source.endpoint.url), listing, inputs, paged=second is not None)


async def _unnamed_tokens(lab: Lab, form: Form) -> tuple[str, ...]:
    """Those that only their values give away. The name "" stands for any whose name is itself the token."""
    hidden = {each.name: each.default for each in form.controls if each.type == "hidden" and each.default}
    tokens = {"" for name in hidden if looks_minted(name)}
    tokens |= {name for name, value in hidden.items() if looks_minted(value) and not looks_minted(name)}
    if doubtful := [name for name, value in hidden.items() if _may_change(value) and not is_token(name, (*tokens,))]:
        with suppress(CallError):
            page = await lab.ports.web.fetch(Request(lab.subject.page))
            again = await lab.ports.read(hidden_values, page, [form.query])
            tokens |= {name for name in doubtful if again.get(name, hidden[name]) != hidden[name]}
    return tuple(sorted(tokens))


def _may_change(value: str) -> bool:
    return len(value) > 1 and not (value.isalpha() and value.islower() and len(value) < 12)
