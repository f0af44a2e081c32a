"""The study of a search form, whose hidden values may hold for one visitor or one use only."""

from contextlib import suppress

from msgspec.structs import replace

from webmorph.actors.prober.experiments.lab import Lab
from webmorph.actors.prober.searches.hits import Leads
from webmorph.actors.prober.searches.words import probe_search
from webmorph.events.discovery import SourceProbed, SubjectDismissed
from webmorph.events.errors import CallError
from webmorph.events.http import Request
from webmorph.events.outline import Form
from webmorph.projections.page.forms.tokens import hidden_values, is_token, looks_minted


async def probe_form(lab: Lab, form: Form, leads: Leads) -> SourceProbed | SubjectDismissed:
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
