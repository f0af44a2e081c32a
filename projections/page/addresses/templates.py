"""URL templates: which URLs are the same kind of page. Path segments and query values are treated alike."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, Set

from webmorph.events.base import Pairs
from webmorph.events.escaping import escape, unescape
from webmorph.events.program import UrlRule
from webmorph.events.urls import is_query_route, origin_of, path_of, query_of, segments_of, stem_of, with_query
from webmorph.events.wire import fill
from webmorph.projections.page.addresses.parameters import routes, turns_pages
from webmorph.projections.page.sets import group_by

_NAMESPACE = re.compile(r"[^\W\d_]+:(?=.)|[@~](?=.)|#(?=[^!])")
_ENDING = re.compile(r"\.(html?|php|aspx?|jsp|xml|gz|txt|json)$")
_NUMBER_IN_PAIRS = re.compile(r"(?<==)\d+(?=&|$)")
_PLACEHOLDER = re.compile(r"(\{n\}|\{\}|\{\.\.\.\})")
_PATTERNS = {"{n}": r"\d+", "{}": "[^/]+", "{...}": ".+"}


def affixes(value: str) -> tuple[str, str, str]:
    """A value's namespace ("Category:"), its stem, and its file ending. A route of pairs has its number for a stem."""
    if is_query_route(value) and (number := _NUMBER_IN_PAIRS.search(value)):
        return value[: number.start()], number[0], value[number.end() :]
    namespace = match[0] if (match := _NAMESPACE.match(value)) else ""
    ending = match[0] if (match := _ENDING.search(value)) else ""
    return namespace, value[len(namespace) : len(value) - len(ending)], ending


def _literal(text: str) -> str:
    return escape(text, safe=":@~,;+#!" + "=&" * text.startswith("#"))


def _abstract(value: str, always: bool = False) -> str:
    """A placeholder for a value that looks as if it named one thing of many."""
    namespace, stem, ending = affixes(value)
    if stem.isdecimal():
        return f"{_literal(namespace)}{{n}}{ending}"
    if always or re.search(r"\d", stem) or len(re.split(r"[-_ +]", stem)) > 2:
        return f"{_literal(namespace)}{{}}{ending}"
    return _literal(value)


def _parts(url: str) -> tuple[list[str], dict[str, str]]:
    segments = [unescape(segment) for segment in path_of(url).rstrip("/").split("/")[1:]]
    return segments, {key: value for key, value in sorted(query_of(url)) if value}


def _join(url: str, segments: Iterable[str], query: dict[str, str]) -> str:
    pairs = "&".join(f"{_literal(key)}={value}" for key, value in query.items())
    return f"{origin_of(url)}/{'/'.join(segments)}" + (f"?{pairs}" if pairs else "")


def template_of(url: str) -> str:
    """The template that one URL suggests by its looks."""
    segments, query = _parts(url)
    return _join(url, map(_abstract, segments), {key: _abstract(value) for key, value in query.items()})


def family_of(url: str) -> str:
    """A wider template, which takes in the URL's siblings whatever they are called."""
    segments, query = _parts(url)
    path = [
        _abstract(segment, always=not query and index == len(segments) - 1) for index, segment in enumerate(segments)
    ]
    return _join(url, path, {key: _abstract(value, always=True) for key, value in query.items()})


def kind_of(urls: Iterable[str]) -> str:
    """The commonest family among these URLs; nothing if there are none."""
    families = Counter(family_of(url) for url in urls if url)
    return max(sorted(families), key=families.__getitem__, default="")


def paging_rule(url: str, constants: Pairs, turns: Sequence[str], keys: Set[str], segments: Sequence[str]) -> UrlRule:
    """Where a list's pages are: at `url`, and wherever its "next" links went. `segments` are what `{}` stands for."""

    def opened(value: str) -> str:
        namespace, stem, ending = affixes(value)
        return f"{_literal(namespace)}{{}}{ending}" if stem == "{}" or stem in segments else _literal(value)

    def template(page: str, is_turn: bool) -> str:
        parts, query = _parts(page)
        path = [opened(part) for part in parts]
        if is_turn and path and path[-1] not in map(opened, _parts(url)[0]):
            path[-1] = re.sub(r"(?<!%)(?<!%.)\d+", "{n}", path[-1])
        pinned = {k: opened(v) for k, v in query.items() if routes(k) and not (v.isdigit() and turns_pages(k))}
        return _join(url, path, pinned)

    first = with_query(url, tuple(pair for pair in constants if routes(pair[0])))
    seen = {key for page in (url, *turns) for key, _ in query_of(page)}
    templates = dict.fromkeys([template(first, False), *(template(turn, True) for turn in turns)])
    return UrlRule(tuple(templates), tuple(sorted(seen | keys)))


def generalise(urls: Iterable[str]) -> UrlRule:
    """The narrowest rule that fits these URLs and their kin. The commonest template is first."""
    groups = group_by(sorted(set(urls)), _layout)
    groups.sort(key=len, reverse=True)
    templates = [_common_template(group) for group in groups]
    optional = {
        key
        for template, group in zip(templates, groups, strict=True)
        for key in {key for url in group for key, _ in query_of(url)} - dict(query_of(template)).keys()
    }
    return UrlRule(tuple(dict.fromkeys(_with_any_depth(_with_any_namespace(templates)))), tuple(sorted(optional)))


def _layout(url: str) -> object:
    """Equal for URLs that may share a template."""
    segments, query = _parts(url)
    namespaces = tuple(filter(None, (affixes(value)[0] for value in [*segments, *query.values()])))
    return origin_of(url), tuple(map(bool, segments)), bool(query), namespaces


def _common_template(urls: Sequence[str]) -> str:
    paths, queries = zip(*map(_parts, urls), strict=True)
    keys = [key for key in queries[0] if all(key in query for query in queries)]
    segments = [_common_value(values) for values in zip(*paths, strict=True)]
    return _join(urls[0], segments, {key: _common_value([query[key] for query in queries]) for key in keys})


def _common_value(values: Sequence[str]) -> str:
    if len(set(values)) == 1:
        return _abstract(values[0])
    shapes = {_abstract(value, always=True) for value in values}
    if len(shapes) > 1:
        shapes = {shape.replace("{n}", "{}") for shape in shapes}
    return shapes.pop() if len(shapes) == 1 else "{}"


def _with_any_namespace(templates: list[str]) -> list[str]:
    """Where things stand in many namespaces, none is the kind's own."""
    opened = [re.sub(r"[^\W\d_]+:\{n?\}", "{}", template) for template in templates]
    return [wide if opened.count(wide) > 2 else own for own, wide in zip(templates, opened, strict=True)]


def _with_any_depth(templates: list[str]) -> list[str]:
    """Pages of one section at several depths form a tree, which may go deeper than we saw."""
    merged = []
    for kin in group_by(templates, lambda template: (origin_of(template), *_parts(template)[0][:1])):
        depths = {len(_parts(template)[0]) for template in kin if "?" not in template}
        section = path_of(kin[0]).split("/")[1]
        is_tree = len(depths) > 1 and min(depths) > 1 and "{" not in section
        merged += [kin[0], f"{origin_of(kin[0])}/{section}/{{...}}"] if is_tree else kin
    return merged


def with_opening(url: str, value: str) -> str | None:
    """The URL with `{}` for the last whole segment or parameter that is this value."""
    spellings = "|".join(map(re.escape, {value, escape(value, safe=""), escape(value, safe="").replace("%20", "+")}))
    start = url.find("/", len("https://"))
    matches = list(re.compile(rf"(?<=[/=])({spellings})(?=$|[/?&]|\.[a-z]+($|\?))").finditer(url, start))
    return f"{url[: matches[-1].start()]}{{}}{url[matches[-1].end() :]}" if matches else None


def key_in(url: str, rule: UrlRule) -> str | None:
    """What stands for the last placeholder of the first template that the URL fits: the name of its one thing."""
    template = next((each for each in rule.templates if _fits(url, each, rule.keys)), "")
    segments, query = _parts(url)
    pairs = (pair.partition("=") for pair in reversed(template.partition("?")[2].split("&")))
    places = [(value, query.get(unescape(key), "")) for key, _, value in pairs]
    places += reversed(list(zip(path_of(template).split("/")[1:], segments, strict=False)))
    return next((affixes(value)[1] for pattern, value in places if "{" in pattern), None)


def twin_of(url: str, rule: UrlRule, template: str) -> str:
    """The URL that a template makes of a page's. `CallerUrl.becomes` says how."""
    twin = fill(template, "", key_in(url, rule) or "")
    for number, segment in enumerate(segments_of(url), start=1):
        twin = fill(twin, str(number), segment)
    return twin.replace("{page}", stem_of(url)) or url


def fits(url: str, rule: UrlRule) -> bool:
    return any(_fits(url, template, rule.keys) for template in rule.templates)


def _fits(url: str, template: str, free_keys: Sequence[str]) -> bool:
    segments, _ = _parts(url)
    # Servers differ on whether an escaped slash or a dot segment climbs out of a folder.
    if origin_of(url) != origin_of(template) or any(".." in re.split(r"[/\\;]", segment) for segment in segments):
        return False
    path = "/".join(segment.replace("/", "\0") for segment in segments)
    if not _pattern(path_of(template)[1:].rstrip("/")).fullmatch(path):
        return False
    pinned = dict(pair.partition("=")[::2] for pair in template.partition("?")[2].split("&") if pair)
    pinned = {unescape(key): value for key, value in pinned.items()}
    given = [(key, value) for key, value in query_of(url) if value or key in pinned]
    return pinned.keys() <= {key for key, _ in given} and all(
        _pattern(pinned[key]).fullmatch(value.replace("/", "\0")) if key in pinned else key in free_keys
        for key, value in given
    )


def _pattern(template: str) -> re.Pattern[str]:
    def literal(text: str) -> str:
        return re.escape("/".join(unescape(segment).replace("/", "\0") for segment in text.split("/")))

    return re.compile("".join(_PATTERNS.get(piece) or literal(piece) for piece in _PLACEHOLDER.split(template)))


def url_of_nothing(rule: UrlRule, like: str, word: str) -> str | None:
    """One that fits the rule and names no thing, written as `like` is. None if the rule leaves no place open."""
    template = rule.templates[0]
    url = re.sub(r"\{\}|\{\.\.\.\}", word, template).replace("{n}", "987654321")
    return None if url == template else url + "/" * (like.endswith("/") and "?" not in url)
