"""What might change a list: the parameters of its links and the fields of its forms."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from webmorph.actors.prober.experiments.options import MOST_OPTIONS, distinct_labels, spelling_of
from webmorph.events.base import Json, Pairs
from webmorph.events.model import Parameter
from webmorph.events.outline import TEXT_TYPES, Control, Form, Link, Option
from webmorph.events.urls import identity, is_address, query_of, with_query
from webmorph.projections.page.addresses.parameters import changes_view, routes, sizes_pages, sorts, turns_pages
from webmorph.projections.page.secrets.names import is_secret
from webmorph.projections.page.sets import group_by
from webmorph.projections.page.text.words import identifier, plain, singular, stem, without_count, words_of

MOST_OFFERS = 8
_LONGEST_OPTION = 60
_FACET = re.compile(r"(\w+):.")
_READABLE = re.compile(r"-?[^\W\d_]{3,}([-_ ][^\W\d_]+)*")
_ANY = re.compile(
    r"\W*((any|all|every)(thing|where|one)?|(please )?(select|choose)|alles?|beliebig|tou(s|tes)|tod[oa]s|tutt[ei]|все"
    r"|wszystkie|no preference|don.t care)\b|[-–—]{2}|\W*(すべて|全て|全部|所有|전체|$)",
    re.I,
)
_SORT_BY = re.compile(r"^(sort|order)(ed)? by:? +(?=\S)", re.I)


def offered_parameters(url: str, links: Iterable[Link], forms: Iterable[Form], rows: Sequence[Json]) -> list[Parameter]:
    """The likeliest first. Each has in `examples` the labels that are best to try."""
    columns = columns_of(rows)
    found = [each for form in forms if _submits_to(form, url) for each in _from_form(form, columns)]
    keys = {parameter.key for parameter in found}
    found += [parameter for parameter in _from_links(url, links) if parameter.key not in keys]
    usable = [named(parameter, rows) for parameter in found if not _is_plumbing(parameter.key)]
    # Two ways to sort would contradict each other.
    sort = max((each for each in usable if sorts(each.key)), key=lambda each: len(each.options), default=None)
    usable = [each for each in usable if each is sort or not sorts(each.key)]
    usable.sort(key=lambda each: (not each.examples, each is not sort, -min(len(each.options), 5)))
    return list({(each.key, each.name): each for each in usable}.values())[:MOST_OFFERS]


def _is_plumbing(key: str) -> bool:
    is_route = key == "id" or (routes(key) and key not in ("title", "view"))
    return turns_pages(key) or sizes_pages(key) or changes_view(key) or is_secret(key) or is_route


def columns_of(rows: Sequence[Json]) -> dict[str, Counter[str]]:
    columns: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        for name, value in row.items():
            values = value if isinstance(value, list) else [] if value is None else [value]
            columns[name].update(map(str, values))
    return {name: values for name, values in columns.items() if values and name != "url"}


def _submits_to(form: Form, url: str) -> bool:
    if form.risk != "read" or identity(form.action)[0] != identity(url)[0]:
        return False
    ours, theirs = dict(query_of(url)), dict(query_of(with_query(form.action, form.defaults)))
    return all(theirs.get(key, value) == value for key, value in ours.items() if routes(key))


def _from_form(form: Form, columns: dict[str, Counter[str]]) -> Iterator[Parameter]:
    # What the form always sends may be what makes the site look at its fields at all.
    fixed = tuple(
        pair for pair in form.defaults for c in form.controls if c.name == pair[0] and c.type in ("hidden", "submit")
    )
    controls = [control for control in form.controls if control.name != form.query and not control.secret]
    while controls:
        if chooser := _column_chooser(controls, columns):
            yield from _column_filters(chooser, columns, fixed)
        elif parameter := _from_control(controls[0], columns):
            yield replace(parameter, companions=fixed)
        del controls[: len(chooser) or 1]


def _column_chooser(controls: Sequence[Control], columns: dict[str, Counter[str]]) -> Sequence[Control]:
    """The first controls, if they are a menu of the list's own columns, perhaps an operator, and a box for a value."""
    menu = controls[0]
    named = {identifier(option.label) for option in menu.options} & columns.keys()
    ends = [index for index, control in enumerate(controls[:3]) if control.type in TEXT_TYPES]
    return controls[: ends[0] + 1] if ends and len(named) > 1 and not sorts(menu.name) else []


def _column_filters(chooser: Sequence[Control], columns: dict[str, Counter[str]], fixed: Pairs) -> Iterator[Parameter]:
    menu, *operators, box = chooser
    for option in menu.options:
        name = identifier(option.label)
        if name in columns and _is_categorical(columns[name]):
            values = tuple(Option(value, value) for value in sorted(columns[name]))
            others = ((menu.name, option.value), *((each.name, each.default or "") for each in operators))
            yield Parameter(name, box.name, options=values, spelling="as_is", companions=(*fixed, *others))


def _is_categorical(values: Counter[str]) -> bool:
    return 1 < len(values) <= values.total() / 2 and max(map(len, values)) <= 40


def _choices_of(control: Control) -> list[Option]:
    """Choosing "Any" is leaving the input out, unless the site narrows its list by default."""
    is_open = not control.default or any(o.value == control.default and _ANY.match(o.label) for o in control.options)
    if is_open:
        return [each for each in control.options if each.value and not _is_any(each, control)]
    return [each for each in control.options if each.value or _ANY.match(each.label)]


def _is_any(option: Option, control: Control) -> bool:
    # "All Saints" further down is a name.
    stands_first = option.value == control.default or (control.default is None and option is control.options[0])
    return stands_first and bool(_ANY.match(option.label))


def _from_control(control: Control, columns: dict[str, Counter[str]]) -> Parameter | None:
    key = control.name
    own = identifier(key.replace("[]", "").rpartition("[")[2]) or identifier(key)  # `filter[colour][]`
    name = own if len(own) > 3 or not control.label else identifier(control.label, 3)
    options = [option for option in _choices_of(control) if option.value != control.default]
    if control.type == "checkbox" and len(control.options) == 1:
        box = Parameter(name, key, type="boolean", options=(Option(control.options[0].value, "true"),))
        return box if options else None
    if options and not any(is_address(option.value) for option in options):  # Those count as links.
        choices = labelled(_choices_of(control))
        return Parameter(name, key, options=choices, default=_label_of(control.default, choices))
    if control.type not in (*TEXT_TYPES, "number", "date"):
        return None
    words = set(map(stem, words_of(f"{key} {control.label}")))
    column = next((values for own, values in columns.items() if set(map(stem, words_of(own))) <= words), None)
    if not column:
        return None
    if all(re.fullmatch(r"-?\d+(\.\d+)?", value) for value in column):
        middle = sorted(column, key=float)[len(column) // 2]
        return Parameter(name, key, type="number", spelling="as_is", examples=(middle,))
    if control.type == "date":
        return Parameter(name, key, type="date", spelling="as_is", examples=(sorted(column)[len(column) // 2][:10],))
    return Parameter(name, key, spelling="as_is", examples=tuple(value for value, _ in column.most_common(2)))


def _from_links(url: str, links: Iterable[Link]) -> Iterator[Parameter]:
    path, own = identity(url)
    route = {pair for pair in own if routes(pair[0])}
    variants: dict[Pairs, str] = {}
    for link in links:
        link_path, pairs = identity(link.url)
        if link_path == path and link.place != "item" and {pair for pair in pairs if routes(pair[0])} == route:
            variants[pairs] = variants.get(pairs) or without_count(link.text)
    # Links carry the page's whole state. A pair that most of them have is not what any of them is about.
    common = Counter(pair for pairs in variants for pair in pairs)
    state = {pair for pair, count in common.items() if count > len(variants) / 2 and count > 1} | set(own)
    about: dict[str, dict[str, str]] = defaultdict(dict)
    for pairs, text in sorted(variants.items(), key=lambda variant: len(variant[0])):
        new = [pair for pair in pairs if pair not in state and pair[1] != "0"] or list(set(pairs) - state)
        if len(new) == 1 and len(new[0][1]) <= _LONGEST_OPTION:
            about[new[0][0]].setdefault(new[0][1], text)
    for key, values in sorted(about.items()):
        values |= {value: value for own_key, value in sorted(state) if own_key == key and _READABLE.fullmatch(value)}
        carried = [set(pairs) for pairs in variants if any(pair[0] == key for pair in pairs)]
        companions = tuple(sorted(pair for pair in set.intersection(*carried) - set(own) if pair[0] != key))
        # One key can serve several facets: `f=colour:red` and `f=size:9`.
        for group in group_by((Option(*pair) for pair in values.items()), partial(_facet_of, key)):
            name, options = identifier(_facet_of(key, group[0]) or key), labelled(group)
            default = _label_of(dict(sorted(state)).get(key), options)
            yield Parameter(name, key, options=options, companions=companions, default=default)


def _facet_of(key: str, option: Option) -> str:
    return match[1] if (match := _FACET.match(option.value)) and not sorts(key) else ""


def _label_of(value: str | None, options: Sequence[Option]) -> str:
    return next((option.label for option in options if option.value == value), "")


def labelled(options: Sequence[Option]) -> tuple[Option, ...]:
    """By the site's own values where they are words, and by label where they are opaque."""
    is_readable = all(_READABLE.fullmatch(option.value) for option in options)
    is_spelt = all(plain(option.value) == plain(option.label) for option in options)
    named = [Option(o.value, o.value if (is_readable and not is_spelt) or not o.label else o.label) for o in options]
    return distinct_labels(list({option.value: option for option in named}.values())[:MOST_OPTIONS])


def named(parameter: Parameter, rows: Sequence[Json]) -> Parameter:
    """A parameter whose options are a column's values takes that column's name, and tries those values first."""
    if sorts(parameter.key):
        options = distinct_labels([Option(each.value, _SORT_BY.sub("", each.label)) for each in parameter.options])
        return replace(parameter, name="sort", options=options, default=_SORT_BY.sub("", parameter.default))
    labels = {plain(option.label): option.label for option in parameter.options}
    for name, values in columns_of(rows).items():
        seen = [labels[plain(value)] for value, _ in values.most_common() if plain(value) in labels]
        if seen and len(seen) >= len(values) / 2 and not all(map(str.isdigit, seen)):
            spelling = parameter.spelling or spelling_of(parameter.options)
            return replace(parameter, name=singular(name), examples=tuple(seen[:2]), spelling=spelling)
    if parameter.options and parameter.name in ("search", "query"):  # The menu beside a search box.
        return replace(parameter, name="search_in")
    # A caller gives an option's label, and never its id.
    return replace(parameter, name=parameter.name.removesuffix("_id")) if parameter.options else parameter
