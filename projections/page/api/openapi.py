"""The reads in an OpenAPI description, of version 2, 3.0 or 3.1."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from webmorph.events.api import Operation
from webmorph.events.base import Pairs
from webmorph.events.model import Endpoint, Parameter
from webmorph.events.settings import Scope
from webmorph.events.urls import absolute, origin_of, path_of, without_query
from webmorph.projections.page.api.inputs import parameter_of, prose, query_parameters
from webmorph.projections.page.api.operations import (
    LONGEST_PATH,
    MOST_PARAMETERS,
    MOST_PLACES,
    PLACE,
    finished,
    json_format,
    name_from_path,
    name_of,
)
from webmorph.projections.page.api.parsing import DescriptionError
from webmorph.projections.page.api.references import Part
from webmorph.projections.page.api.shapes import Shape, noun_of
from webmorph.projections.page.api.uri_templates import resolve_template
from webmorph.projections.page.secrets.names import is_secret
from webmorph.projections.page.text.words import free_name, identifier

_JSON = "application/json"
_JSON_TYPE = re.compile(r"(application|text)/([\w.+-]+\+)?json([ ;][ -~]*)?", re.I | re.ASCII)
_HEADER_NAME = re.compile(r"[\w-]{1,60}", re.ASCII)
_MOST_SERVERS = 20


class Site(NamedTuple):
    """Where a description's operations may lead."""

    scope: Scope
    home: str = ""  # If set, it stands in for a server that is out of scope.


def is_openapi(root: Part) -> bool:
    return (root["openapi"].text or root["swagger"].text)[:1] in ("2", "3")


def operations_in_openapi(root: Part, site: Site) -> tuple[Operation, ...]:
    if not (isinstance(root["paths"].value, dict) or root["paths"].name or "webhooks" in root):
        raise DescriptionError("It has no `paths`.")
    reads = (_operation(root, path, item, site) for path, item in root["paths"].entries() if _is_path(path))
    return finished(filter(None, reads))


def _is_path(key: str) -> bool:
    return key.startswith("/") and len(key) <= LONGEST_PATH and key.count("{") <= MOST_PLACES


def _operation(root: Part, path: str, item: Part, site: Site) -> Operation | None:
    get = item["get"]
    if not get or get["deprecated"].value is True or get["requestBody"]["required"].value is True:
        return None
    media_type, schema = _answer(root, get)
    declared = _declared([item, get])
    route, places = _route(path.partition("#")[0], declared["path"])
    url = resolve_template(_server(root, [get, item, root], site) + route, None)
    if not (media_type and url):
        return None
    headers, key_header = _headers(declared["header"])
    query = (each for key, part in declared["query"].items() for each in query_parameters(part, key))
    return Operation(
        name=_name(get["operationId"].text, path),
        origin="openapi",
        endpoint=Endpoint(url, headers=(("accept", media_type), *headers)),
        parameters=(*places, *query),
        summary=prose(get["summary"].text or get["description"].text or item["summary"].text),
        noun=noun_of(schema),
        key_header=_key_header(root, get) or key_header,
    )


def _name(operation_id: str, path: str) -> str:
    # Generators make an id unique by adding the path and the method to it.
    return name_of(operation_id.removesuffix(re.sub(r"\W", "_", path) + "_get")) or name_from_path(path)


def _answer(root: Part, get: Part) -> tuple[str, Part]:
    """Its JSON media type, or nothing if it has none; and its schema. An answer that is not described may be JSON."""
    responses = dict(get["responses"].entries())
    status = next((code for code in ("200", "2XX", "203", "206", "default") if code in responses), "")
    response = get["responses"][status]
    if not status and any(code.startswith(("2", "3")) for code in responses):
        return "", response  # It answers with no content, or with a redirect.
    produced = dict.fromkeys(get["produces"].texts or root["produces"].texts or [_JSON], response["schema"])
    offered = {name: media["schema"] for name, media in response["content"].entries()} or produced
    for name in sorted(offered, key=lambda name: (name != _JSON, "*" in name)):
        shape = Shape(offered[name])
        is_binary = shape.type == "file" or shape["format"].text == "binary"
        if not is_binary and (_JSON_TYPE.fullmatch(name) or name in ("*/*", "application/*")):
            return _JSON if "*" in name else name, offered[name]
    return "", response


def _declared(holders: Sequence[Part]) -> dict[str, dict[str, Part]]:
    """Parameters by where they go and their name. An operation's own replace those of its path."""
    declared: dict[str, dict[str, Part]] = {"path": {}, "query": {}, "header": {}}
    for holder in holders:
        for part in islice(holder["parameters"].elements(), MOST_PARAMETERS):
            is_retired = part["deprecated"].value is True and part["required"].value is not True
            if part["in"].text in declared and part["name"].text and not is_retired:
                declared[part["in"].text][part["name"].text] = part
    return declared


def _route(path: str, declared: dict[str, Part]) -> tuple[str, list[Parameter]]:
    """The path with our names in its places, and a parameter for each, whether it is declared or not."""
    places: dict[str, Parameter] = {}

    def written(place: re.Match[str]) -> str:
        name = free_name(identifier(place[1]) or "id", places)
        if place[1] not in declared:
            places[name] = Parameter(name, f"{{{name}}}", spelling="as_is", required=True)
            return f"{{{name}}}"
        part = declared[place[1]]
        prefix = {"label": ".", "matrix": f";{quote(place[1])}="}.get(part["style"].text, "")
        parameter = parameter_of(part, f"{{{name}}}", (part["explode"].value is True and prefix) or ",", True)
        if only := json_format(parameter) or (len(parameter.options) == 1 and parameter.options[0].value):
            return prefix + quote(only)
        places[name] = parameter
        return prefix + parameter.key

    return PLACE.sub(written, path), list(places.values())


def _server(root: Part, holders: Sequence[Part], site: Site) -> str:
    """The first that is in scope, without a slash at its end."""
    listed = next((holder["servers"] for holder in holders if holder["servers"]), root["servers"])
    addresses = [address for server in islice(listed.elements(), _MOST_SERVERS) for address in _addresses(server)]
    urls = [url for address in addresses or [_base_path(root)] if (url := absolute(address, root.url))]
    # Behind a proxy that ends TLS, a server takes itself for plain http.
    own = urlsplit(root.url).netloc
    urls = [origin_of(root.url) + path_of(url) if urlsplit(url).netloc == own else url for url in urls]
    first = urls[0] if urls else origin_of(root.url)
    otherwise = origin_of(site.home) + path_of(first) if site.home else first
    return without_query(next((url for url in urls if url in site.scope), otherwise)).rstrip("/")


def _addresses(server: Part) -> Iterator[str]:
    """With the defaults of its variables, and then with each other value of one of them."""
    template, variables = server["url"].text, dict(islice(server["variables"].entries(), _MOST_SERVERS))
    defaults = {name: variable["default"].text for name, variable in variables.items()}
    others = ({name: value} for name, variable in variables.items() for value in variable["enum"].texts)
    for changed in ({}, *islice(others, _MOST_SERVERS)):
        yield _filled(template, defaults | changed) or "/"


def _filled(template: str, values: dict[str, str]) -> str:
    return PLACE.sub(lambda place: values.get(place[1], "")[:200], template)


def _base_path(root: Part) -> str:
    """OpenAPI 2 says in three fields what a server's URL says."""
    schemes, own = root["schemes"].texts, urlsplit(root.url).scheme
    scheme = own if own in schemes or not schemes else "https" if "https" in schemes else "http"
    host = f"{scheme}://{root['host'].text}" if root["host"].text else ""
    return f"{host}/{root['basePath'].text.lstrip('/')}"


def _headers(declared: dict[str, Part]) -> tuple[Pairs, str]:
    """The required ones whose value is given, and the name of one that holds a key."""
    headers, key_header = [], ""
    for name, part in declared.items():
        if part["required"].value is not True or not _HEADER_NAME.fullmatch(name) or name.lower() == "accept":
            continue
        header = parameter_of(part, name, ",", True)
        value = header.default or next(iter([*header.examples, *(option.value for option in header.options)]), "")
        if is_secret(name) or name.lower().endswith("-key"):
            key_header = name.lower()
        elif value and value.isascii() and value.isprintable():
            headers.append((name.lower(), value))
    return tuple(headers), key_header


def _key_header(root: Part, get: Part) -> str:
    """Nothing if one of the alternatives is to send no credential."""
    alternatives = list((get if "security" in get else root)["security"].elements())
    if not all(alternatives):
        return ""
    schemes = root["components"]["securitySchemes"] or root["securityDefinitions"]
    for scheme in (schemes[name] for alternative in alternatives for name, _ in alternative.entries()):
        if scheme["type"].text in ("http", "basic", "oauth2", "openIdConnect"):
            return "authorization"
        if scheme["in"].text == "header" and _HEADER_NAME.fullmatch(scheme["name"].text):
            return scheme["name"].text.lower()
    return ""
