"""Where a site's API and its pages offer the same, which of the two is tried first."""

from collections.abc import Sequence

from msgspec.structs import replace

from webmorph.events.discovery import SourceProbed
from webmorph.events.model import Capability
from webmorph.projections.page.data.coverage import covers


def best_first(api: Capability, pages: Capability, studies: Sequence[SourceProbed], needs_ids: bool) -> Capability:
    """One capability, with the other as its rival. `needs_ids` if a thing can be read only by what the API gives."""
    is_better = needs_ids or _outdoes(api, pages, studies)
    return replace(api, rival=pages) if is_better else replace(pages, rival=api)


def _outdoes(api: Capability, pages: Capability, studies: Sequence[SourceProbed]) -> bool:
    """A redesign leaves an API as it was, so it wins wherever experiments found it no worse."""
    ours, theirs = api.sources[0], pages.sources[0]
    if ours.follows_next != theirs.follows_next or ours.endpoint.drawn != theirs.endpoint.drawn:
        return ours.follows_next and (theirs.endpoint.drawn or not ours.endpoint.drawn)
    if theirs.paged and not ours.paged and not _reaches(api, pages, studies):
        return False
    more_filters = _filters(api) - _filters(pages)
    if more_filters < 0 and not theirs.selector:
        return False
    return (more_filters > 0 and not _filters(pages)) or _tells_as_much(api, pages, studies)


def _filters(capability: Capability) -> int:
    parameters = (each for source in capability.sources for each in source.parameters)
    return len({each.name for each in parameters if each.role == "filter" and not each.required})


def _study_of(capability: Capability, studies: Sequence[SourceProbed]) -> SourceProbed:
    source = capability.sources[0]
    return next(
        each for each in studies if (each.source.endpoint, each.source.query) == (source.endpoint, source.query)
    )


def _reaches(api: Capability, pages: Capability, studies: Sequence[SourceProbed]) -> bool:
    """Whether the API's one page holds as many as the site's first two."""
    return len(_study_of(api, studies).items) >= len(_study_of(pages, studies).items)


def _tells_as_much(api: Capability, pages: Capability, studies: Sequence[SourceProbed]) -> bool:
    ours, theirs = api.sources[0].records, pages.sources[0].records
    rows = [
        {row["title"]: row for each in studies if each.source.records.fields == records.fields for row in each.rows}
        for records in (ours, theirs)
    ]
    if shared := sorted(rows[0].keys() & rows[1].keys()):
        return covers([rows[0][title] for title in shared], [rows[1][title] for title in shared])
    return {field.name for field in theirs.fields} <= {field.name for field in ours.fields}
