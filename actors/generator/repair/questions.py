"""The calls whose pages a repair learns from."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from msgspec.structs import replace

from webmorph.actors.common.baseline import Baseline
from webmorph.actors.generator.repair.refitting import Question, ask
from webmorph.actors.ports import Ports
from webmorph.events.program import CallerUrl, Http, Route, UrlRule
from webmorph.events.tool import Tool
from webmorph.events.upkeep import Case
from webmorph.projections.page.addresses.templates import fits, url_of_nothing
from webmorph.projections.page.refusals.nothing import NONSENSE

_MOST_LISTED = 3
_NO_LINKS: Mapping[str, str] = MappingProxyType({})


def known_questions(baseline: Baseline, links: Mapping[str, str] = _NO_LINKS) -> list[Question]:
    """Each known call that gave something, and one for each route of another language. `links` gives new URLs."""
    program, questions = baseline.case.tool.program, []
    for call in (call for call in baseline.case.calls if call.keys and program.language_input not in call.arguments):
        known = baseline.records_in(call)
        moved = links.get(str(known[0].get("title"))) if known else None
        questions.append(Question(call.arguments | ({"url": moved} if moved else {}), known))
    for translation in program.translations if program.language_input else ():
        for route in translation.routes:
            asking = (each for each in questions if route.when in each.arguments) if route.when else iter(questions)
            if (first := next(asking, None)) is not None:
                questions.append(
                    Question(first.arguments | {program.language_input: translation.language}, first.known)
                )
    return questions


def listed_questions(case: Case, others: Sequence[Case]) -> list[Question]:
    """More pages of a thing's kind, of which lists knew the titles. It takes several to tell layout from content."""
    rule = _accepted_by(case.tool.program.routes[0])
    if rule is None:
        return []
    tried = [call.arguments.get("url") for call in case.calls]
    records = (record for other in others for call in other.calls for record in call.records if "url" in record)
    titles = {each["url"]: each["title"] for each in records if "title" in each and fits(each["url"], rule)}
    new = [url for url in titles if url not in tried][:_MOST_LISTED]
    return [Question({"url": url}, [{"title": titles[url]}]) for url in new]


def void_questions(case: Case) -> list[Question]:
    """To learn how the site now says that it has nothing."""
    if case.trials.known_words:
        language = case.tool.program.language_input
        languages = [{}, *({language: each.language} for each in case.tool.program.translations)]
        return [Question(case.trials.control | {"query": NONSENSE} | each, (), is_void=True) for each in languages]
    rule = _accepted_by(case.tool.program.routes[0])
    missing = rule and url_of_nothing(rule, case.trials.control["url"], NONSENSE)
    return [Question({"url": missing}, (), is_void=True)] if missing else []


async def with_old_urls(case: Case, tool: Tool, ports: Ports) -> Tool:
    """Callers have kept URLs. If the site redirects them, the tool goes on taking them."""
    old, route = _accepted_by(case.tool.program.routes[0]), tool.program.routes[0]
    if old is None or (new := _accepted_by(route)) is None or set(old.templates) <= set(new.templates):
        return tool
    both = UrlRule(tuple(dict.fromkeys(new.templates + old.templates)), tuple(dict.fromkeys(new.keys + old.keys)))
    steps = tuple(
        replace(step, url=replace(step.url, accepts=both))
        if isinstance(step, Http) and isinstance(step.url, CallerUrl)
        else step
        for step in route.steps
    )
    wider = replace(tool, program=replace(tool.program, routes=(replace(route, steps=steps),)))
    answers = await ask(wider, [Question(each, ()) for each in case.tool.examples], ports)
    # A site that passes over an old parameter answers too, and always with the same thing.
    arrivals = {
        page.response.url for _, fetched in answers for page in fetched.pages.values() if page.response.redirects
    }
    return wider if answers and sum(fits(url, new) for url in arrivals) >= len(answers) else tool


def _accepted_by(route: Route) -> UrlRule | None:
    first = route.steps[0]
    return first.url.accepts if isinstance(first, Http) and isinstance(first.url, CallerUrl) else None
