"""Settling which of a tool's fields is the price, by what each page says when it is read alone."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.extractor import Field
from webmorph.projections.page.lists.columns import Column, columns_of, typed
from webmorph.projections.page.lists.hints import name_of_sum
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.markup.selectors import path_to_each
from webmorph.projections.page.markup.slots import Slot
from webmorph.projections.page.prices.current import current_price_text
from webmorph.projections.page.prices.own import Price, find_price
from webmorph.projections.page.taking import read_values
from webmorph.projections.page.text.values import numerals_in
from webmorph.projections.page.things.detail_fields import field_selector


def with_own_price(
    fields: Sequence[Field], root: Slot, title: Column, heading: Field, rows: Sequence[Json]
) -> list[Field]:
    """Comparing pages calls the first sum the price, though it may be a saving, a charge, or the price before tax."""
    documents = title.documents

    def values_of(field: Field) -> list[object]:
        return [read_values([heading, field], document)[field.name] for document in documents]

    fields = [field for field in fields if not (field.name == "price" and _is_caption(values_of(field)))]
    prices = [find_price(document, nodes[0]) for document, nodes in zip(documents, title.slot.by_owner, strict=True)]
    exact = [price for price in prices if price and price.highest is None]
    amounts = [price.amount for price in exact]
    if len(exact) < len(documents) or _differ([row.get("price") for row in rows], amounts):
        return fields
    named = next((field for field in fields if field.name == "price"), None)
    is_wrong = named is not None and not named.label and _differ(values_of(named), amounts)
    if named and named.type == "money" and not is_wrong:
        return fields
    others = [field for field in fields if field is not named]
    if twin := next((field for field in others if field.type == "money" and values_of(field) == amounts), None):
        return [replace(field, name="price") if named and field is twin else field for field in others]
    aligned = (field for field in _fields_at(exact, root, documents) if values_of(field) == amounts)
    if found := next(aligned, None) or price_field(exact, documents):
        return [found, *others]
    return others if is_wrong else fields


def price_field(prices: Sequence[Price], documents: Sequence[Document]) -> Field | None:
    """A field that reads each page's price where it was found, for pages whose prices do not align."""
    nodes = [price.node for price in prices if price.node and price.highest is None]
    if len(nodes) < len(documents) or not (selector := path_to_each(nodes, documents)):
        return None
    texts = [current_price_text(node, node.text) for node in nodes]
    field = typed(Field(name_of_sum(documents[0]), selector), texts, documents[0].language)
    amounts = [read_values([field], document)[field.name] for document in documents]
    return field if field.type == "money" and amounts == [price.amount for price in prices] else None


def _is_caption(values: Iterable[object]) -> bool:
    return not any(numerals_in(str(value)) for value in values)


def _differ(values: Sequence[object], amounts: Sequence[float]) -> bool:
    """On most pages: one page alone can be misread."""
    pairs = zip(values, amounts, strict=True)
    return sum(isinstance(value, int | float) and value != amount for value, amount in pairs) > len(amounts) / 2


def _fields_at(prices: Sequence[Price], root: Slot, documents: Sequence[Document]) -> Iterator[Field]:
    places = {above for price in prices if price.node for above in price.node.lineage()}
    for column in columns_of(root, documents):
        if not places.isdisjoint(column.slot.nodes) and column.field.type == "money":
            field = replace(column.field, name=name_of_sum(documents[0]), selector=field_selector(column, documents))
            # A page that does not name its language leaves "1.299" open.
            yield from (field, replace(field, notation="decimal_comma"))
