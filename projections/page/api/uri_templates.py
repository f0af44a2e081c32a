"""URI templates, as in RFC 6570 and in OpenSearch, as endpoints and their parameters."""

import re
from urllib.parse import unquote_plus

from webmorph.events.model import Endpoint, Parameter
from webmorph.events.urls import absolute, has_route, query_of, without_query
from webmorph.projections.page.api.operations import PLACE
from webmorph.projections.page.text.words import identifier

_ESCAPED_PLACE = re.compile(r"%7B(\w*)%7D", re.ASCII)
_EXPRESSION = re.compile(r"\{([+#./;?&]?)([^{}]*)\}")
_WHOLE_VALUE = re.compile(r"(?<=[?&])([^?&={}]+)=\{([\w:.-]*\??)\}(?=&|$|\{[?&])")
_MODIFIER = re.compile(r"(\*|\?|:\d+)$")


def resolve_template(template: str, base: str | None) -> str | None:
    """Like `absolute`, and the places stay as they are. One in the host would let a caller choose the host."""
    url = absolute(template, base)
    return _ESCAPED_PLACE.sub(r"{\1}", url) if url and "{" not in url.split("/")[2] else None


def endpoint_at(url: str) -> Endpoint:
    return Endpoint(without_query(url), constants=query_of(url))


def read_template(template: str, base: str) -> tuple[Endpoint, dict[str, Parameter]] | None:
    """The parameters are under their variables' names. Those of `{?name}` and `key={name?}` are optional."""
    parameters: dict[str, Parameter] = {}

    def in_query(variable: str, key: str, is_required: bool) -> str:
        name = _MODIFIER.sub("", variable)
        delimiter = "" if variable.endswith("*") else None
        parameters[name] = Parameter(
            identifier(name) or "value", key or name, spelling="as_is", required=is_required, delimiter=delimiter
        )
        return ""

    def in_place(variable: str) -> str:
        name = _MODIFIER.sub("", variable)
        own = identifier(name) or "value"
        parameters[name] = Parameter(own, f"{{{own}}}", spelling="as_is", required=True)
        return parameters[name].key

    def expanded(expression: re.Match[str]) -> str:
        operator, variables = expression[1], expression[2].split(",")
        if operator in ("?", "&"):
            return "".join(in_query(variable, "", False) for variable in variables)
        if operator in ("#", ";") or expression[2].endswith("?"):
            return ""
        prefix = operator.strip("+")
        return prefix + (prefix or ",").join(map(in_place, variables))

    rest = _WHOLE_VALUE.sub(lambda pair: in_query(pair[2], unquote_plus(pair[1]), "?" not in pair[2]), template)
    url = resolve_template(_EXPRESSION.sub(expanded, rest), base)
    if url is None:
        return None
    # A place that is only part of a value has to stay in the URL.
    address, _, query = url.partition("?")
    placed = "&".join(pair for pair in query.split("&") if PLACE.search(pair))
    constants = tuple(pair for pair in query_of(url) if not PLACE.search("=".join(pair)))
    return Endpoint(address + (placed and f"?{placed}"), constants=constants, drawn=has_route(url)), parameters
