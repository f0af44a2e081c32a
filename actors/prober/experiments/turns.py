"""The experiment that turns a list's page, and finds what a later call needs in order to do so."""

from http.cookiejar import CookieJar

from msgspec.structs import replace

from webmorph.actors.prober.experiments.lab import Lab, Sighting
from webmorph.events.base import Pairs
from webmorph.events.extractor import Records, Turning
from webmorph.events.http import Request
from webmorph.events.program import Resuming
from webmorph.events.urls import identity, query_of, without_keys
from webmorph.projections.page.addresses.parameters import turns_pages
from webmorph.projections.page.addresses.resuming import repeats
from webmorph.projections.page.data.paging import speaks_of_more
from webmorph.projections.page.forms.tokens import is_token

_QUESTION = "the next page"


async def turn_page(lab: Lab, control: Sighting, records: Records, base: Pairs = (), usual: int = 0) -> Sighting | None:
    """The list's second page, if it has one with other records.

    `base` asks for a control that the crawl brought. `usual` is how many records the site's full pages have.
    """
    values = lab.values_behind(control.page) or base
    if lab.is_plain and records.syntax == "html" and not records.turning and _may_need_session(lab, control, values):
        second = await _in_session(lab, control, records, values)
    elif control.survey.next:
        second = await _following(lab, control.survey.next, records, values)
    else:
        if records.syntax in ("json", "embedded") and records.turning in (None, Turning("header")):
            is_cut = len(control.survey.rows) == lab.page_size
            lab.follows_next &= not (is_cut or await lab.ports.read(speaks_of_more, control.page, records))
        return None
    if second and set(second.survey.keys) - set(control.survey.keys):
        lab.note(f"{len(second.survey.rows)} records, new ones among them")
        lab.full.append(second)
        lab.turned = (control, second)
        return second
    if second and second.survey.keys == control.survey.keys and len(control.survey.rows) < usual:
        lab.note("the same again, as a last page may be")
        return None
    if second and second.is_empty_beside(control):  # Some sites link one page too far.
        lab.note("no records")
        lab.empty.append(second.page)
    elif not (second and second.page.response.status in (400, 404) and await _is_whole(lab, control, records)):
        lab.follows_next = False
        return None
    lab.last_status = second.page.response.status
    return None


async def _following(lab: Lab, following: str, records: Records, values: Pairs) -> Sighting | None:
    if records.turning and records.turning.carried:
        return await lab.look(await lab.ask(_QUESTION, (*values, (records.turning.key, following))), records)
    return await lab.look(await lab.open(_QUESTION, following), records)


async def _is_whole(lab: Lab, control: Sighting, records: Records) -> bool:
    """Whether only our own counting spoke of another page."""
    is_counted = records.syntax == "json" and records.turning and records.turning.by in ("page", "offset")
    return bool(is_counted) and not await lab.ports.read(speaks_of_more, control.page, records)


def _tokens_in(link: str, lab: Lab) -> tuple[str, ...]:
    return tuple(key for key, _ in query_of(link) if is_token(key, lab.endpoint.tokens))


def _may_need_session(lab: Lab, control: Sighting, values: Pairs) -> bool:
    if (link := control.survey.next) is None:
        return control.survey.postback is not None
    return bool(_tokens_in(link, lab)) or not repeats(link, (value for key, value in values if key))


async def _in_session(lab: Lab, control: Sighting, records: Records, values: Pairs) -> Sighting | None:
    """Ask again and turn the page, as one visitor."""
    cookies = CookieJar()
    first = await lab.look(await lab.ask("the same again, to turn its page", values, cookies), records)
    link = first.survey.next if first else None
    request = Request(link, tokens=_tokens_in(link, lab)) if link else first.survey.postback if first else None
    if request is None:
        return None
    second = await lab.look(await lab.send(_QUESTION, request, cookies), records)
    if second is None:
        lab.needs_post = lab.error is not None and lab.error.failure.is_of_posting
    elif link and second.survey.rows:
        lab.note(f"{len(second.survey.rows)} records")
        lab.resuming = await _resuming(lab, request, control, second, records)
    else:
        lab.resuming = "walk"
    return second


async def _resuming(lab: Lab, turn: Request, control: Sighting, second: Sighting, records: Records) -> Resuming:
    bare = replace(turn, url=without_keys(turn.url, turn.tokens), tokens=())
    if not _is_every_searchs(bare.url, lab):
        stranger = await lab.look(await lab.send(f"{_QUESTION}, as another visitor", bare), records)
        if stranger and stranger.survey.keys == second.survey.keys:
            return "link"
    return "resubmit" if turn.url == control.survey.next and not turn.tokens else "walk"


def _is_every_searchs(link: str, lab: Lab) -> bool:
    """A stranger may be shown everything there, which for a very common word looks just like its hits."""
    path, query = identity(link)
    unpaged = (path, tuple(pair for pair in query if not turns_pages(pair[0])))
    return any(identity(page.response.url) == unpaged for page in lab.empty)
