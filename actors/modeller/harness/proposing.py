"""From what the model proposes to mechanics that the prober can try."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from webmorph.actors.modeller.harness import acts
from webmorph.actors.modeller.harness.browsing import Browsing, option_for
from webmorph.actors.modeller.harness.catalogue import Catalogue
from webmorph.actors.modeller.harness.editing import sentence_of
from webmorph.actors.modeller.harness.guards import Guard, check_no_credential, checked_identifier, invalid, tool_name
from webmorph.events.base import Positions
from webmorph.events.browser import Action, Fill, OnlyRead, Select
from webmorph.events.extractor import Field
from webmorph.events.harness import Proposal
from webmorph.events.http import Request
from webmorph.events.model import Endpoint, Parameter, Verb
from webmorph.events.outline import Option
from webmorph.events.tool import BROWSER_SUFFIX
from webmorph.events.urls import has_route, identity, query_of, with_query, without_keys
from webmorph.events.wire import is_place, submission

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
# A placeholder passes through the URL parser as this, since that would escape its braces.
_STAND_IN = re.compile(r"~\.(\w+)\.~")
_VERBS: dict[str, Verb] = {"search": "search", "list": "list", "get": "get"}
_VALUES = {"string": r".+", "number": r"-?(0|[1-9]\d{0,14})(\.\d{1,9})?", "date": r"\d{4}-\d\d-\d\d"}
_RESERVED = ("content", "currency", "next_cursor")


def proposal_of(act: acts.ProposeCapability, catalogue: Catalogue) -> Proposal:
    endpoint, keys = _endpoint(act.url, catalogue.guard)
    if has_route(endpoint.url):
        raise invalid("Only a browser can follow a route after `#`. Open it, and use propose_workflow.")
    _check_names([each.name for each in act.inputs], keys)
    options = {each.name: tuple(Option(value, value) for value in each.choices) for each in act.inputs}
    parameters = [_parameter(each, keys[each.name], options[each.name], catalogue.guard) for each in act.inputs]
    proposal = _checked(act, endpoint, parameters, catalogue.cited(act.evidence), catalogue)
    _check_is_new(proposal, catalogue)
    return proposal


def workflow_of(act: acts.ProposeWorkflow, browsing: Browsing, catalogue: Catalogue) -> Proposal:
    steps: list[Action] = list(browsing.steps)
    endpoint, keys = _endpoint(act.url, catalogue.guard) if act.url else (Endpoint(browsing.url), {})
    _check_names([each.name for each in act.inputs if not each.step], keys)
    parameters = [_parameter(each, keys[each.name], (), catalogue.guard) for each in act.inputs if not each.step]
    for each in (each for each in act.inputs if each.step):
        step = steps[each.step - 1] if 0 < each.step <= len(steps) else None
        if not isinstance(step, Fill | Select) or step.input:
            raise invalid(f"Step {each.step} is no fill or select step, or another input has it.")
        options = browsing.options.get(step.target, ()) if isinstance(step, Select) else ()
        values = dict.fromkeys(option_for(v, options).label if options else v for v in (step.value, *each.examples))
        parameters.append(
            _parameter(replace(each, examples=tuple(values)), f"step {each.step}", options, catalogue.guard)
        )
        steps[each.step - 1] = replace(step, input=parameters[-1].key, value="")
    if steps and act.name.startswith("get_"):
        raise invalid("A get_ tool only opens a URL. Open one thing's page, and give `url` with a placeholder.")
    endpoint = replace(endpoint, drawn=True, actions=(OnlyRead(), *steps) if steps else ())
    return _checked(act, endpoint, parameters, (browsing.position,), catalogue)


def _endpoint(template: str, guard: Guard) -> tuple[Endpoint, dict[str, str]]:
    """With the key of each placeholder: a parameter's if it is all of its value, or else its place in the URL."""
    url = guard.url(_PLACEHOLDER.sub(r"~.\1.~", template))
    query = () if has_route(url) else query_of(url)
    keys = {match[1]: key for key, value in query if (match := _STAND_IN.fullmatch(value))}
    constants = tuple(pair for pair in query if not _STAND_IN.search("=".join(pair)))
    rest = _STAND_IN.sub(r"{\1}", without_keys(url, [*keys.values(), *dict(constants)]))
    return Endpoint(rest, constants=constants), keys | {name: f"{{{name}}}" for name in _PLACEHOLDER.findall(rest)}


def _check_names(inputs: Sequence[str], placeholders: dict[str, str]) -> None:
    if sorted(inputs) != sorted(placeholders):
        raise invalid(
            f"The URL's placeholders are {sorted(placeholders)}, and their inputs {sorted(inputs)}. Match them."
        )


def _parameter(given: acts.Input | acts.StepInput, key: str, options: tuple[Option, ...], guard: Guard) -> Parameter:
    examples = tuple(dict.fromkeys(filter(None, given.examples or [option.label for option in options[:3]])))
    is_needed = given.required or is_place(key) or given.role in ("search", "id")
    if len(examples) < 1 + is_needed or not all(example.isprintable() for example in examples):
        raise invalid(f"The input {given.name} needs {'two or more examples' if is_needed else 'an example'}.")
    for value in (*examples, *(option.value for option in options)):
        check_no_credential("id" if is_place(key) and given.role == "id" else key, value)
    kind = "string" if options or given.role == "search" else given.type
    if not all(re.fullmatch(_VALUES[kind], example) for example in examples):
        raise invalid(f"The examples of {given.name} are not all of its type, {kind}.")
    return Parameter(
        name="sort" if given.role == "sort" else checked_identifier(given.name, "An input's name"),
        key=key,
        role="search" if given.role == "search" else "filter" if is_needed else "nothing",
        type=kind,
        options=tuple(option for option in options if option.value),
        spelling=None if options else "as_is",
        examples=examples,
        required=is_needed,
        hint=guard.prose(given.description),
    )


def _checked(
    act: acts.ProposeCapability | acts.ProposeWorkflow,
    endpoint: Endpoint,
    parameters: Sequence[Parameter],
    evidence: Positions,
    catalogue: Catalogue,
) -> Proposal:
    name = tool_name(act.name, catalogue.names_besides())
    verb, roles = _VERBS[name.partition("_")[0]], [each.role for each in act.inputs]
    if roles.count("search") != (verb == "search"):
        raise invalid("A search_ tool has one input with the role `search`, and no other tool has any.")
    if (verb == "get") != (set(roles) == {"id"}) or (verb != "get" and "id" in roles):
        raise invalid("A get_ tool has one or more inputs, all with the role `id`, and no other tool has any.")
    if not (act.entity or parameters):
        raise invalid("A tool must list an entity, or take inputs. One fixed page needs no tool.")
    _check_calls(endpoint, parameters, catalogue.guard)
    return Proposal(
        name=name + BROWSER_SUFFIX * endpoint.drawn,
        verb=verb,
        entity=act.entity and catalogue.entity(act.entity).name,
        summary=sentence_of(act.summary, catalogue),
        endpoint=endpoint,
        parameters=tuple(parameters),
        selector=act.selector.strip(),
        fields=_fields(act.fields),
        evidence=evidence,
    )


def _check_calls(endpoint: Endpoint, parameters: Sequence[Parameter], guard: Guard) -> None:
    """Each request that its study will make is one that the model could have made itself."""
    sent = [each for each in parameters if each.key not in endpoint.typed_keys]
    needed = {each.key: each.examples[0] for each in sent if each.required}
    for each in sent:
        for value in (*each.examples, *(option.value for option in each.options)):
            guard.url(
                submission(Request(endpoint.url), (*endpoint.constants, *(needed | {each.key: value}).items())).url
            )


def _fields(given: Sequence[acts.FieldSource]) -> tuple[Field, ...]:
    names = [checked_identifier(each.name, "A field's name") for each in given]
    if given and ("title" not in names or len(set(names)) < len(names) or set(names) & set(_RESERVED)):
        raise invalid(f"Fields must have different names: `title` among them, and none of {', '.join(_RESERVED)}.")
    return tuple(Field(each.name, each.selector.strip(), attribute=each.attribute) for each in given)


def _check_is_new(proposal: Proposal, catalogue: Catalogue) -> None:
    """Selectors may read the same page better."""

    def place_of(endpoint: Endpoint) -> object:
        return identity(_PLACEHOLDER.sub("{}", with_query(endpoint.url, endpoint.constants)))

    keys = {each.key for each in proposal.parameters if not is_place(each.key)}
    for listed in () if proposal.selector or proposal.fields else catalogue.working:
        capability = catalogue.capability_of(listed)
        for source in capability.sources if capability.verb == proposal.verb and not capability.needs_browser else ():
            covered = {each.key for each in source.parameters if each.role != "nothing"}
            if place_of(source.endpoint) == place_of(proposal.endpoint) and keys <= covered:
                raise invalid(f"{listed.name} makes that request already. revise_capability changes its wording.")
