"""One way to read a thing's page, out of what its markup shows and what it embeds."""

from collections.abc import Sequence

from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.extractor import Field
from webmorph.projections.page.embedded.details import Embedded, says_the_same
from webmorph.projections.page.lists.schema import MOST_FIELDS
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.markup.furniture import main_lines
from webmorph.projections.page.text.words import plain, vocabulary

# What is worth having from a page's state even if the page does not show it.
_KNOWN = vocabulary("author availability brand category currency isbn rating sku tags")


def without_internals(embedded: Embedded, documents: Sequence[Document]) -> Embedded:
    """Beside markup that shows the thing, state is mostly the site's own bookkeeping, in units of its own."""
    texts = [f" {plain(' '.join(main_lines(document)))} " for document in documents]

    def is_public(field: Field) -> bool:
        if not field.selector.startswith("/state/") or field.name in _KNOWN or field.type == "date":
            return True
        values = [(each[field.name], text) for each, text in zip(embedded.values, texts, strict=True)]
        return all(value is None or f" {plain(str(value))} " in text for value, text in values)

    return embedded._replace(fields=list(filter(is_public, embedded.fields)))


def merged(fields: Sequence[Field], shown: Sequence[Json], embedded: Embedded) -> list[Field]:
    """The markup's fields, whose values are `shown`, with the embedded ones that add something or are sturdier."""
    result = {field.name: field for field in fields}
    for offer in embedded.fields:
        theirs = [values[offer.name] for values in embedded.values]
        columns = {field.name: [values[field.name] for values in shown] for field in fields}
        twins = (name for name, ours in columns.items() if says_the_same(ours, theirs))
        twin = offer.name if offer.name in result else next(twins, None)
        if twin is None:
            result[offer.name] = offer
        elif twin in columns and _gives_way(result[twin], columns[twin], offer, theirs):
            result[twin] = replace(offer, name=twin)
    if "currency" in result and _is_vague_currency(shown, embedded):
        result["currency"] = next(field for field in embedded.fields if field.name == "currency")
    return list(result.values())[: max(MOST_FIELDS, len(fields))]


def _gives_way(field: Field, ours: Sequence[object], offer: Field, theirs: Sequence[object]) -> bool:
    """What the page shows is never stale, so it stays unless it is found by counting, or was not found everywhere."""
    if offer.selector == "/own/price" and field.type == "text":
        return True  # What the markup calls a price is its caption. The page has been searched for the sum itself.
    if field.type in ("money", "currency") or (field.type, field.many) != (offer.type, offer.many):
        return False
    is_frail = ":nth-" in field.selector or None in ours
    return is_frail and None not in theirs and says_the_same(ours, theirs)


def _is_vague_currency(shown: Sequence[Json], embedded: Embedded) -> bool:
    """Whether the page writes a sign that several currencies share, and the data names one for the same price."""
    return any(field.name == "currency" for field in embedded.fields) and all(
        ours.get("currency") in ("$", "¥", "kr") and theirs["currency"] and ours.get("price") == theirs.get("price")
        for ours, theirs in zip(shown, embedded.values, strict=True)
    )
