"""A page of markup, written anew from a few harmless tags and its text.

None of its attributes is copied. Without the site's style sheets its menus would bury its content, so they are folded.
"""

from collections.abc import Iterator
from html import escape

from webmorph.events.extractor import Detail, Records
from webmorph.projections.page.extract import omitted_from
from webmorph.projections.page.markup.dom import CONTROLS, INLINE, Document, Node
from webmorph.projections.page.markup.markdown import left_out
from webmorph.projections.page.taking import take_rows, take_values
from webmorph.projections.page.text.words import shorten, vocabulary
from webmorph.runtime.studio.exhibits.marks import Marks

_TABLE_PARTS = vocabulary("caption tbody td tfoot th thead tr")
_KEPT = _TABLE_PARTS | vocabulary(
    "b blockquote code dd del dl dt em h1 h2 h3 h4 h5 h6 i li ol p pre s small strong sub sup table ul"
)
_EMPTY = vocabulary("br hr")
_MEDIA = vocabulary("audio img video")
_LONGEST_HINT = 70


def mark_records(document: Document, records: Records, marks: Marks) -> None:
    for taken in take_rows(records, document):
        marks.record(taken.parts, taken.values)
        for name, nodes in taken.sources.items():
            marks.field(name, nodes)


def mark_thing(document: Document, detail: Detail, marks: Marks) -> None:
    for name, nodes in take_values(detail.fields, document).sources.items():
        marks.field(name, nodes)
    content = [] if detail.embedded else document.select(detail.content)
    marks.field("content", content)
    marks.start_at(document.body.walk())
    for node in content:
        marks.style(node, "content")
    for node in left_out(content, omitted_from(detail, document), document):
        if not (node.hidden or node in marks.places):
            marks.style(node, "omitted")


def written(document: Document, marks: Marks) -> str:
    marked = (place for place in marks.places if isinstance(place, Node))
    needed = {above for node in marked for above in node.lineage()}

    def write(node: Node, is_folded: bool) -> Iterator[str]:
        is_spare = node not in needed
        if is_spare and (node.hidden or node.get("type").lower() == "hidden"):
            return
        if node.tag in _EMPTY:
            yield f"<{node.tag}>"
        elif node.tag in CONTROLS | _MEDIA:
            yield f"<span{marks.attributes(node, 'stand-in')}>{escape(_hint(node) or node.tag)}</span>"
        elif is_spare and node.furniture and not (is_folded or node.tag in INLINE | _TABLE_PARTS):
            if node.text:
                yield f"<details><summary>{escape(_hint(node))}</summary>"
                yield from write(node, is_folded=True)
                yield "</details>"
        else:
            tag = node.tag if node.tag in _KEPT else "span" if node.tag in INLINE or node.tag == "label" else "div"
            yield f"<{tag}{marks.attributes(node, 'link' * (node.tag == 'a'))}{_spans(node)}>"
            for child in node.children:
                yield from [escape(child)] if isinstance(child, str) else write(child, is_folded)
            yield f"</{tag}>"

    return "".join(write(document.body, is_folded=False))


def _hint(node: Node) -> str:
    return shorten(node.accessible_name or node.get("placeholder") or node.get("value"), _LONGEST_HINT)


def _spans(node: Node) -> str:
    """Numbers that we write ourselves, without which a table's columns would slip."""
    spans = {name: node.get(name)[:3] for name in ("colspan", "rowspan")}
    return "".join(f" {name}={int(value)}" for name, value in spans.items() if value.isdecimal())
