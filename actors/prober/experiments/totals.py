"""What a lab's pages show of how long their lists are, against which a stated total is checked."""

from collections.abc import Sequence

from webmorph.actors.prober.experiments.lab import Lab, Sighting
from webmorph.events.extractor import Records, Total
from webmorph.events.http import Page
from webmorph.events.model import Parameter
from webmorph.projections.page.totals.learning import Seen, learn_total

_MOST_PAGES = 12


async def total_of(lab: Lab, records: Records, parameters: Sequence[Parameter]) -> Total | None:
    """It costs the site no request."""
    narrowing = {each.key for each in parameters if each.role in ("search", "filter")}
    searching = next((each.key for each in parameters if each.role == "search"), None)
    first, second = lab.turned or (None, None)
    # A parameter that turns pages has shown the second page too.
    others = [each for each in lab.full if each.survey.rows and not (second and each.survey.keys == second.survey.keys)]
    firsts = [*filter(None, [first]), *(each for each in others if each is not first)][:_MOST_PAGES]
    fullest = max((len(each.survey.rows) for each in firsts), default=0)

    def seen(page: Page, keys: Sequence[str], goes_on: bool | None) -> Seen:
        values = lab.values_behind(page)
        asked = "".join(value for key, value in values if key == searching)
        return Seen(page, keys, asked, tuple(pair for pair in values if pair[0] in narrowing), goes_on=goes_on)

    pages = [seen(each.page, each.survey.keys, _goes_on(each, records, fullest)) for each in firsts]
    if second:
        goes_on = _goes_on(second, records, fullest)
        pages.append(pages[0]._replace(page=second.page, keys=second.survey.keys, follows=0, goes_on=goes_on))
    # A page past the end of a list is empty too, but no values asked for it.
    pages += [seen(page, (), False) for page in lab.empty[:_MOST_PAGES] if lab.values_behind(page)]
    return await lab.ports.read(learn_total, records, pages)


def _goes_on(sighting: Sighting, records: Records, fullest: int) -> bool | None:
    """Our own counting always offers another page, and a full page without a link may have been cut short."""
    survey, is_counted = sighting.survey, records.turning and records.turning.by in ("page", "offset")
    if (survey.next or survey.postback) and not is_counted:
        return True
    return False if len(survey.rows) < fullest else None
