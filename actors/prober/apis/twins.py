"""Where a list for people and one for programs are the same, each tells something of the other."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from webmorph.actors.prober.site import CrawledSite
from webmorph.events.api import Operation
from webmorph.events.discovery import SourceProbed, Subject
from webmorph.events.model import Endpoint, Parameter
from webmorph.events.urls import identity
from webmorph.projections.page.addresses.parameters import same_page

_AS_JSON = (("accept", "application/json"),)
_MOST_LISTS_NEGOTIATED = 2


def list_twins(studied: Sequence[tuple[Subject, SourceProbed]], site: CrawledSite) -> Iterator[Operation]:
    """Each list that the server draws, where its page says that it is JSON too or else by content negotiation."""
    served = [(s, probed.source) for s, probed in studied if not probed.source.endpoint.drawn and s.page in site.pages]
    lists = [(s, source) for s, source in served if s.endpoint == source.endpoint and not (source.query or s.siblings)]
    for rank, (subject, source) in enumerate(lists):
        pointers = (each.url for each in site.pages[subject.page].outline.pointers if each.kind == "json")
        url = next((url for url in pointers if url in site.scope), "")
        if (url or rank < _MOST_LISTS_NEGOTIATED) and source.records.syntax == "html":
            queries = (own.query for _, own in served if own.query and same_page(own.endpoint, source.endpoint))
            inputs = [*islice(queries, 1), *(each for each in source.parameters if each.role in ("filter", "sort"))]
            yield Operation("", "twin", Endpoint(url or subject.page, headers=_AS_JSON), tuple(map(_untried, inputs)))


def with_form_inputs(operation: Operation, site: CrawledSite) -> Operation:
    """An index names no parameters, but the same URL may show people a search form."""
    if operation.origin != "index" or operation.parameters:
        return operation
    forms = (form for page in site.pages.values() for form in page.outline.forms if form.query and form.risk == "read")
    own = [form for form in forms if form.method == "GET" and identity(form.action) == identity(operation.endpoint.url)]
    return replace(operation, parameters=tuple(Parameter("query", form.query, "search") for form in own[:1]))


def _untried(parameter: Parameter) -> Parameter:
    return replace(parameter, tried=(), role="search" if parameter.role == "search" else "nothing")
