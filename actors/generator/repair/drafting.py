"""The two ways to a new program. Each raises `UnfitError`, or `CallError` if the site cannot be asked."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from webmorph.actors.common.baseline import Baseline, records_of
from webmorph.actors.common.baseline.values import is_passing
from webmorph.actors.generator.repair.donors import plain_name
from webmorph.actors.generator.repair.inputs import borrowed
from webmorph.actors.generator.repair.questions import known_questions, listed_questions, void_questions, with_old_urls
from webmorph.actors.generator.repair.refitting import (
    Question,
    Refitting,
    UnfitError,
    ask,
    fields_in,
    routes_in,
)
from webmorph.actors.ports import Ports
from webmorph.events.base import Json
from webmorph.events.extractor import Field
from webmorph.events.tool import Tool, Trials
from webmorph.events.upkeep import Case, RepairDrafted
from webmorph.projections.page.relearning.likeness import paired


async def reread(case: Case, others: Sequence[Case], ports: Ports) -> RepairDrafted:
    """The same requests, with extractors that find the known values in their answers."""
    baseline = Baseline(case)
    questions = [*known_questions(baseline), *listed_questions(case, others), *void_questions(case)]
    answers = await ask(case.tool, questions, ports)
    tool = replace(case.tool, program=await Refitting(case.tool, answers, (), ports).program(case.tool.program))
    if tool.version == case.tool.version:
        raise UnfitError("Its answers are read as well as they can be, so its requests are at fault.")
    return _drafted(baseline, tool, case.trials, "values")


async def rerouted(case: Case, donor: Tool, trials: Trials, links: Mapping[str, str], ports: Ports) -> RepairDrafted:
    """The donor's requests and extractors, under our inputs and fields. `links` has today's URLs, by title."""
    baseline, (program, names, guessed) = Baseline(case), borrowed(case.tool, donor)
    required = case.tool.input_schema["required"]

    def ours(arguments: Json) -> Json:
        usual = {name: case.trials.control[name] for name in required}
        return usual | {names[name]: value for name, value in arguments.items() if name in names}

    tool = replace(case.tool, transport=donor.transport, errors=donor.errors, preconditions=donor.preconditions)
    tool = await with_old_urls(case, replace(tool, program=program), ports)
    known = known_questions(baseline, links if "url" in required else {})
    fresh = [route for route in routes_in(tool.program) if route not in routes_in(case.tool.program)]
    asked = [question.arguments for question in known]
    others = [Question(each, ()) for each in map(ours, donor.examples) if each not in asked]
    answers = await ask(tool, [*known, *others], ports)
    tool = replace(tool, program=await Refitting(case.tool, answers, fresh, ports).program(tool.program))
    await _check_is_same(tool, known, guessed, plain_name(donor) == plain_name(case.tool), ports)
    if donor.input_schema["required"] and not any("enum" in case.tool.input_schema["properties"][n] for n in required):
        tool = tool.with_examples(tuple(map(ours, donor.examples)))
        today = Trials(
            ours(trials.control), case.trials.variations, tuple(map(ours, trials.unseen)), trials.known_words
        )
        return _drafted(baseline, tool, today, "rediscovery")
    return _drafted(baseline, tool, case.trials, "rediscovery")


async def _check_is_same(
    tool: Tool, known: Sequence[Question], guessed: Collection[str], is_namesake: bool, ports: Ports
) -> None:
    """Known calls must give known things. A namesake is let off, since a lively site may have none of them left."""
    plain = [] if is_namesake else known[:1]
    with_guess = (next((each for each in known if name in each.arguments), None) for name in guessed)
    for question in (*plain, *with_guess):
        if question is None or not await _gives_known(tool, question, ports):
            raise UnfitError("Nothing that the site now offers gives the things that it gave.")


async def _gives_known(tool: Tool, question: Question, ports: Ports) -> bool:
    today = records_of((await ports.tools.call(tool, question.arguments)).result)
    shared = len(list(paired(question.known, today)))
    return shared > 0 and shared >= min(len(question.known), len(today)) / 2


def _is_price(field: Field) -> bool:
    return field.type == "money" or "price" in field.name.split("_")


def _drafted(baseline: Baseline, tool: Tool, trials: Trials, by: Literal["values", "rediscovery"]) -> RepairDrafted:
    broken = baseline.case.tool
    had = [
        field for field in fields_in(routes_in(broken.program)) if any(field.name in each for each in baseline.records)
    ]
    found = {field.name for field in fields_in(routes_in(tool.program))}
    gone = [field for field in had if field.name not in found]
    lost = [field for field in gone if not is_passing(field.name)]
    names = ", ".join(field.name for field in lost)
    # The schema lets any other field be null. Without these, or with little else left, it would be another tool.
    is_vital = any(field.name in ("title", "url") or _is_price(field) for field in lost)
    if is_vital or len(lost) > max(1, len(had) / 2):
        raise UnfitError(f"The site no longer shows {names}.")
    description = f"{tool.description} The site no longer shows {names}." if lost else tool.description
    program = replace(tool.program, lost=(*tool.program.lost, *(field.name for field in gone)))
    return RepairDrafted(
        replaces=broken.version,
        tool=replace(tool, description=description, program=program),
        trials=trials,
        by=by,
        lost=tuple(field.name for field in lost),
    )
