"""The fields that one page gives its thing in so many words: by a label, by standard markup, or in its metadata."""

from collections.abc import Iterator

from msgspec.structs import replace

from webmorph.events.extractor import Field
from webmorph.projections.page.embedded.facts import fields_for
from webmorph.projections.page.embedded.sections import embedded_data
from webmorph.projections.page.lists.columns import typed
from webmorph.projections.page.lists.schema import MOST_FIELDS, labelled_fields
from webmorph.projections.page.markup.dom import Document, Node
from webmorph.projections.page.markup.selectors import path_to
from webmorph.projections.page.text.words import vocabulary
from webmorph.projections.page.things.article import Article
from webmorph.projections.page.things.belonging import is_anothers, own_labelled
from webmorph.projections.page.things.clutter import is_reply, is_widget

# A result has the first four anyway, and the price is weighed apart.
_READ_ELSEWHERE = vocabulary("title url content summary price currency")
_LONGEST_VALUE = 200


def own_fields(document: Document, title: Node | None, article: Article | None) -> list[Field]:
    """Where two would have one name, the surer stands."""
    fields: dict[str, Field] = {}
    stated = _stated(document, title)
    byline = _byline(document, title, is_dated=any(field.name == "published" for field in stated)) if title else ()
    for field in (*stated, *byline, *_labelled(document, title, article)):
        if field.name not in _READ_ELSEWHERE:
            fields.setdefault(field.name, field)
    return list(fields.values())[:MOST_FIELDS]


def _stated(document: Document, title: Node | None) -> list[Field]:
    facts = embedded_data(document.page, "/own", title=title.text if title else "").get("own", {})
    return [replace(field, embedded=True) for field in fields_for([facts], "/own")]


def _byline(document: Document, title: Node, *, is_dated: bool) -> Iterator[Field]:
    """Of several dates or authors, nothing says which is the thing's."""

    def sole(selector: str) -> Node | None:
        nodes = (node for node in document.select(selector) if _is_own(node, title, document))
        distinct = {node.get("datetime") or node.text: node for node in nodes}
        return distinct.popitem()[1] if len(distinct) == 1 else None

    if not is_dated and (time := sole("time[datetime]")):
        field = typed(
            Field("date", path_to(time, document), attribute="datetime"), [time.get("datetime")], document.language
        )
        yield from [field] if field.type == "date" else []
    if author := sole("a[rel~=author]"):
        yield Field("author", path_to(author, document))


def _is_own(node: Node, title: Node, document: Document) -> bool:
    trunk = set(title.lineage())
    is_apart = any(is_reply(above) or is_widget(above) for above in node.lineage() if above not in trunk)
    return not (node.furniture or is_apart or is_anothers(node, [title], document))


def _labelled(document: Document, title: Node | None, article: Article | None) -> list[Field]:
    """With no other page to show that it is a label, a word before a colon in the text is only a word."""
    if title is None:
        return []
    values = {
        label: value
        for label, value in own_labelled(document, [title]).items()
        if len(value.text) <= _LONGEST_VALUE and _is_own(value.node, title, document)
        if not (article and value.node.tag == "p" and article.element in value.node.lineage())
    }
    return labelled_fields([values], document.language, least=1, title=[title.text])[0]
