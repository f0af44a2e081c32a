"""Operations from recorded traffic: what a site's own pages were seen to ask for. It must be redacted already."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from urllib.parse import unquote

from webmorph.events.api import Operation
from webmorph.events.base import Pairs
from webmorph.events.http import REDACTED, Page, Request
from webmorph.events.model import Endpoint, Parameter, ParameterType
from webmorph.events.urls import with_query
from webmorph.events.wire import LITERAL, SEVERAL, spread, submission
from webmorph.projections.page.addresses.parameters import changes_view, routes, sorts
from webmorph.projections.page.addresses.templates import affixes
from webmorph.projections.page.api.observed.groups import PLACE, Template, grouped, is_root, segments_in
from webmorph.projections.page.api.observed.paging import is_size, paging_of
from webmorph.projections.page.api.observed.reads import Read, name_in, reads_in, skeleton_of, variables_of
from webmorph.projections.page.data.json_pointers import escaped
from webmorph.projections.page.text.decoding import is_encodable
from webmorph.projections.page.text.words import free_name, identifier, singular, vocabulary

_MOST_READS = 2000
_MOST_OPERATIONS = 300
_MOST_EXAMPLES = 5
_LONGEST_EXAMPLE = 500
_SHAPES_THE_ANSWER = vocabulary("api-version embed expand fields include populate select v version")
_DECLARED_NAME = re.compile(r"query (\w+)")
_MAY_MATTER = re.compile(r"accept|x-.+")
# These are about one visit or one hop, or would make a read something else.
_OF_ONE_VISIT = re.compile(r"trac(e|ing)|request-?id|correlation|x-b3-|forwarded|real-ip|client-data|method")
_NO_KEY = re.compile(r"cookie|[cx]srf|^proxy-")  # Secret, but not what an operator could be given.


def observed_operations(exchanges: Sequence[tuple[Request, Page]]) -> list[Operation]:
    """In an order that does not depend on that of the requests."""
    reads = islice((read for exchange in exchanges for read in reads_in(*exchange)), _MOST_READS)
    groups = {template: sorted(group, key=_rank) for template, group in grouped(sorted(reads, key=_rank)).items()}
    useful = sorted(template for template, group in groups.items() if any(read.says_something for read in group))
    operations: dict[str, Operation] = {}
    for template in useful[:_MOST_OPERATIONS]:
        name = free_name(_name_of(template, groups[template][0]), operations)
        operations[name] = _operation_of(name, template, groups[template])
    return list(operations.values())


def _rank(read: Read) -> tuple[int, str, str, bytes]:
    """Those with the fullest answers give the best examples."""
    return -len(read.shape), read.request.url, read.request.body, read.page.body


def _operation_of(name: str, template: Template, reads: Sequence[Read]) -> Operation:
    url, parameters = _with_places(template, reads)
    paging = paging_of(reads)
    constants = [*template.fixed, *paging.start]
    for key in sorted({key for read in reads for key in read.values} - paging.keys - dict(template.fixed).keys()):
        values = [read.values[key] for read in reads if key in read.values]
        if _is_constant(key, values):
            constants.append((key, values[0]))
            continue
        # A site that always sends it, if only empty, may not do without it.
        if len(values) == len(reads) and "" in values:
            constants.append((key, ""))
        own = free_name(identifier(name_in(key)) or "value", [each.name for each in parameters])
        parameters.append(_parameter_of(own, key, reads))
    return Operation(
        name,
        "observed",
        _endpoint_of(url, constants, reads),
        tuple(parameters),
        answer=_answer_of(reads[0]),
        turning=paging.turning,
        key_header=_key_header_of(reads),
    )


def _with_places(template: Template, reads: Sequence[Read]) -> tuple[str, list[Parameter]]:
    """The URL with a name in each place: `id` for the last, and one such as `author_id` for those before it."""
    segments, parameters = list(template.segments), list[Parameter]()
    places = [index for index, segment in enumerate(segments) if PLACE in segment]
    for index in places:
        owner = identifier(singular(template.segments[index - 1])) if index and index != places[-1] else ""
        name = free_name(f"{owner}_id" if owner else "id", [each.name for each in parameters])
        ending = segments[index].removeprefix(PLACE)
        examples = _examples(unquote(segments_in(read)[index].removesuffix(ending)) for read in reads)
        parameters.append(Parameter(name, f"{{{name}}}", spelling="as_is", examples=examples, required=True))
        segments[index] = f"{{{name}}}{ending}"
    return "/".join([template.origin, *segments]), parameters


def _is_constant(key: str, values: Sequence[str]) -> bool:
    name = name_in(key)
    says_how = sorts(name) or changes_view(name) or name in _SHAPES_THE_ANSWER
    return is_size(key, values[0]) or (says_how and len(set(values)) == 1)


def _parameter_of(name: str, key: str, reads: Sequence[Read]) -> Parameter:
    values = [read.values.get(key, "") for read in reads]
    examples = _examples(part for value in values for part in value.split(SEVERAL))
    kind: ParameterType = "string"
    if key.endswith(LITERAL):
        kind = "boolean" if set(examples) <= {"true", "false"} else "number"
    delimiter = "" if any(key in read.lists for read in reads) else None
    return Parameter(
        name, key, type=kind, spelling="as_is", examples=examples, required=all(values), delimiter=delimiter
    )


def _examples(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(value for value in values if 0 < len(value) <= _LONGEST_EXAMPLE))[:_MOST_EXAMPLES]


def _endpoint_of(url: str, constants: Sequence[tuple[str, str]], reads: Sequence[Read]) -> Endpoint:
    """Constants that are GraphQL variables are written into their JSON."""
    pairs = [pair for key, value in constants for pair in spread(key, value, "")]
    request = submission(_blank(url, reads[0]), tuple(pair for pair in pairs if "#/" in pair[0]))
    plain = tuple(pair for pair in pairs if "#/" not in pair[0])
    headers = tuple(sorted((*_headers_of(reads), *request.headers)))
    return Endpoint(request.url, request.method, plain, headers=headers, body=request.body)


def _blank(url: str, read: Read) -> Request:
    variables = variables_of(read.request)
    skeleton = skeleton_of(variables or {})
    if read.request.method == "GET":
        return Request(url if variables is None else with_query(url, (("variables", json.dumps(skeleton)),)))
    call = {"query": read.document, "variables": skeleton} | (
        {"operationName": read.operation} if read.operation else {}
    )
    return Request(url, "POST", headers=(("content-type", "application/json"),), body=json.dumps(call))


def _headers_of(reads: Sequence[Read]) -> Pairs:
    """Those that every request had, with one value."""
    shared = set(reads[0].request.headers).intersection(*(read.request.headers for read in reads))
    return tuple(
        (name, value)
        for name, value in sorted(shared)
        if _MAY_MATTER.fullmatch(name) and not _OF_ONE_VISIT.search(name)
        if REDACTED not in value and value.isascii() and value.isprintable()
    )


def _key_header_of(reads: Sequence[Read]) -> str:
    """If one request did without it, a tool can."""
    redacted = [{name for name, value in read.request.headers if REDACTED in value} for read in reads]
    return min((name for name in set.intersection(*redacted) if not _NO_KEY.search(name)), default="")


def _answer_of(read: Read) -> str:
    if not read.document:
        return ""
    fields = [key for key in read.answer["data"] if not key.startswith("__") and is_encodable(key)]
    return f"/data/{escaped(fields[0])}" if len(fields) == 1 else "/data"


def _name_of(template: Template, read: Read) -> str:
    fixed = dict(template.fixed)
    if read.document or "operationName" in fixed:
        declared = match[1] if (match := _DECLARED_NAME.match(template.document)) else ""
        words = [read.operation or fixed.get("operationName") or declared or _answer_of(read).rpartition("/")[2]]
    else:
        words = _words_in(template.segments)[-2:] + [value for key, value in template.fixed if routes(key)]
    return identifier(" ".join(words), most_words=6, longest=40) or "data"


def _words_in(segments: Sequence[str]) -> list[str]:
    """`/authors/{}/books` is an author's books."""
    stems = [unquote(segment.removesuffix(affixes(segment)[2])) for segment in segments if segment]
    return [
        singular(stem) if after == PLACE else stem
        for stem, after in zip(stems, [*stems[1:], ""], strict=False)
        if stem != PLACE and not is_root(stem) and not stem.isdecimal()
    ]
