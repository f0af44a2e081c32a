"""Which widgets a tool leaves out of a thing's content. Their words vary, so comparing pages misses them."""

from collections.abc import Collection, Iterable

from webmorph.projections.page.markup.dom import Document, Node
from webmorph.projections.page.markup.selectors import id_of, names_of
from webmorph.projections.page.text.words import words_of
from webmorph.projections.page.things.article import Article
from webmorph.projections.page.things.clutter import is_widget, widget_words


def widgets_in(document: Document, title: Node, article: Article | None) -> set[Node]:
    """With all that is inside them. Replies and bylines are not among them: a thread needs both."""
    if article is None:
        return set()
    kept = {*title.lineage(), *article.element.lineage()}
    # On a board of small ads, "ad" is the site's word for its thing.
    own_words = {word for node in kept if node.tag not in ("html", "body") for word in widget_words(node)}
    return {
        part
        for node in document.body.shown()
        if node not in kept and node.tag not in ("td", "dd") and len(node.text) < article.prose
        if is_widget(node) and own_words.isdisjoint(widget_words(node))
        for part in node.walk()
    }


def widget_selectors(contents: Iterable[Node], widgets: Collection[Node], documents: Iterable[Document]) -> list[str]:
    """By the name that gives a widget away, and never by its place, where another page may have a paragraph."""
    inside = [node for content in contents for node in content.shown() if node.text]
    outermost = (node for node in inside if node in widgets and node.parent not in widgets)
    selectors = dict.fromkeys(filter(None, map(_selector_of, outermost)))
    wanted, pages = set(inside).difference(widgets), list(documents)
    return [each for each in selectors if all(wanted.isdisjoint(page.select(each)) for page in pages)]


def _selector_of(widget: Node) -> str:
    if widget.tag == "figcaption":
        return widget.tag
    marks = [*(f".{name}" for name in names_of(widget)), f"#{id_of(widget)}"]
    return next((mark for mark in marks if widget_words(widget).intersection(words_of(mark))), "")
