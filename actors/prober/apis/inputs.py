"""Which of an operation's optional parameters are worth trying, and with what."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from webmorph.actors.prober.apis.signature import identifies, needed_by, nouns_of
from webmorph.actors.prober.apis.values import Known
from webmorph.actors.prober.experiments.offers import MOST_OFFERS, columns_of
from webmorph.actors.prober.experiments.options import MOST_OPTIONS, distinct_labels
from webmorph.events.api import Operation
from webmorph.events.base import Json
from webmorph.events.model import Parameter
from webmorph.events.outline import Option
from webmorph.projections.page.addresses.parameters import changes_view, sizes_pages, sorts, turns_pages
from webmorph.projections.page.secrets.names import is_secret
from webmorph.projections.page.text.words import singular, vocabulary, words_of

# These change how records are written, or take a language of their own.
_PLUMBING = vocabulary(
    """callback context crs debug embed exclude expand f fields geometry include jsonp pretty properties select sudo"""
)
_BOUNDS = vocabulary("after before from gt gte lt lte max maximum min minimum since to until")
_LONGEST_VALUE = 60
_PERSONS = vocabulary("author by creator owner poster user")


def worthy_inputs(operation: Operation, rows: Sequence[Json], lists: Sequence[Known]) -> list[Parameter]:
    """The likeliest first, each with examples that the records suggest."""
    columns, needed = columns_of(rows), needed_by(operation)
    optional = (each for each in operation.parameters if each not in needed and each.role != "search")
    ranked = [found for each in optional if not _is_plumbing(each) and (found := _with_values(each, columns, lists))]
    return [parameter for _, parameter in sorted(ranked, key=lambda pair: pair[0])][:MOST_OFFERS]


def _is_plumbing(parameter: Parameter) -> bool:
    name = parameter.name
    is_paging = (turns_pages(name) and parameter.type != "date" and not parameter.options) or sizes_pages(name)
    return is_paging or changes_view(name) or is_secret(name) or not _PLUMBING.isdisjoint(words_of(name))


def _with_values(
    parameter: Parameter, columns: dict[str, Counter[str]], lists: Sequence[Known]
) -> tuple[int, Parameter] | None:
    """With its rank."""
    words = {singular(word) for word in words_of(parameter.name)}
    column = _column_for(words, columns)
    if parameter.options:
        seen = tuple(option.label for option in parameter.options if option.label in column)
        examples = tuple(label for label in (*seen, *parameter.examples) if label != parameter.default)[:2]
        return 1 + sorts(parameter.name), replace(parameter, examples=examples)
    if parameter.type == "boolean":
        return 4, replace(parameter, examples=("false" if parameter.default == "true" else "true",))
    if listed := _listed_options(parameter, words, column, lists):
        return 0, listed
    if parameter.type == "date" or (words & _BOUNDS and parameter.type == "string"):
        dates = next((own for own in (column, *columns.values()) if own and all(map(_is_date, own))), None)
        return (3, replace(parameter, type="date", examples=(_middle(sorted(dates)),))) if dates else None
    if parameter.type == "number" and column and all(map(_is_number, column)) and words & _BOUNDS:
        return 3, replace(parameter, examples=(_middle(sorted(column, key=float)),))
    if column and max(map(len, column)) <= _LONGEST_VALUE and not identifies(parameter):
        return _by_column(parameter, column)
    return (5, parameter) if parameter.examples else None


def _by_column(parameter: Parameter, column: Counter[str]) -> tuple[int, Parameter] | None:
    """Values that records share make the best filter."""
    are_shared = 1 < len(column) < column.total()
    if parameter.type == "number" and not (are_shared and all(map(_is_number, column))):
        return None
    options = (
        tuple(Option(value, value) for value in sorted(column)) if are_shared and parameter.type == "string" else ()
    )
    examples = tuple(value for value, _ in column.most_common(2))
    return 0 if are_shared else 5, replace(parameter, options=options, examples=examples)


def _column_for(words: set[str], columns: dict[str, Counter[str]]) -> Counter[str]:
    own = {name: {singular(word) for word in words_of(name)} for name in columns}
    same = (name for name in columns if own[name] == words)
    within = (name for name in columns if own[name] <= words - {"id"})
    person = (name for name in columns if own[name] <= _PERSONS and words & _PERSONS)
    return columns.get(next(same, "") or next(within, "") or next(person, ""), Counter())


def _listed_options(
    parameter: Parameter, words: set[str], column: Counter[str], lists: Sequence[Known]
) -> Parameter | None:
    """A filter by things that have a list of their own, which gives all its values and a label for each id."""
    known = next(
        (each for each in lists if each.operation and words - {"id"} == set(nouns_of(each.operation)[:1])), None
    )
    if known is None or not known.is_whole or len(known.rows) > MOST_OPTIONS:
        return None
    takes_ids = parameter.type == "number" or identifies(parameter)
    rows = [row for row in known.rows if row["title"] and (row.get("id") or not takes_ids)]
    options = distinct_labels([Option(str(row["id"]) if takes_ids else row["title"], row["title"]) for row in rows])
    seen = [option.label for option in options if option.label in column or option.value in column]
    named = replace(parameter, name=parameter.name.removesuffix("_id"), type="string", examples=tuple(seen[:2]))
    return replace(named, options=options, spelling=None if takes_ids else "as_is") if options else None


def _is_date(text: str) -> bool:
    return len(text) >= 10 and text[4] == text[7] == "-" and text[:4].isdecimal()


def _is_number(text: str) -> bool:
    return text.isascii() and text.removeprefix("-").replace(".", "", 1).isdecimal()


def _middle(values: Sequence[str]) -> str:
    return values[len(values) // 2]
