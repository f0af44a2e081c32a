"""A page's content as Markdown, without its controls and furniture."""

import re
from collections.abc import Collection, Sequence

from webmorph.projections.page.addresses.risk import acting_part
from webmorph.projections.page.markup.dom import CONTROLS, HEADINGS, INLINE, Document, Node
from webmorph.projections.page.markup.tables import cells_of, rows_of
from webmorph.projections.page.text.words import tidy, visible

_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*", "del": "~~", "s": "~~"}
_LABEL = re.compile(r"[^\W\d_][^:：]{0,30}(: |：)\S")
_LINE_BREAK = "\0"  # Cannot occur in parsed HTML, and outlives the folding of white space.


def to_markdown(nodes: Sequence[Node], omitted: Collection[Node], document: Document) -> str:
    outermost, writer = _writing(nodes, omitted, document)
    parts = ("\n\n".join(writer.blocks(node)) for node in outermost)
    return "\n\n---\n\n".join(filter(None, parts))


def left_out(nodes: Sequence[Node], omitted: Collection[Node], document: Document) -> list[Node]:
    """The elements within them that `to_markdown` passes over."""
    outermost, writer = _writing(nodes, omitted, document)
    return [child for node in outermost for part in node.walk() for child in part.elements if writer.skips(child)]


def _writing(nodes: Sequence[Node], omitted: Collection[Node], document: Document) -> tuple[list[Node], "_Writer"]:
    members = set(nodes)
    outermost = [node for node in nodes if not node.parent or members.isdisjoint(node.parent.lineage())]
    return outermost, _Writer(omitted, document, heeds_furniture=not all(node.furniture for node in outermost))


def _verbatim(node: Node) -> str:
    parts = (c if isinstance(c, str) else "\n" if c.tag == "br" else _verbatim(c) for c in node.children)
    return visible("".join(parts))


def _fence(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def _opens_with_label(node: Node) -> bool:
    """Whether a span is a labelled value hard against the one before: only a style sheet keeps them apart."""
    if node.tag != "span" or not node.parent or not node.index or not _LABEL.match(node.text):
        return False
    siblings = node.parent.children
    return not isinstance(siblings[siblings.index(node) - 1], str)


def _stays_in_line(node: Node) -> bool:
    if node.tag in ("span", "font"):  # These often wrap whole paragraphs.
        return not any(part.tag == "p" for part in node.elements)
    return node.tag in INLINE or node.tag in ("br", "img") or ("-" in node.tag and not node.elements)


class _Writer:
    def __init__(self, omitted: Collection[Node], document: Document, *, heeds_furniture: bool) -> None:
        """If the content itself was taken for furniture, then so was all inside it, and the marks say nothing."""
        self._heeds_furniture = heeds_furniture
        self._omitted = omitted
        self._document = document

    def skips(self, node: Node) -> bool:
        is_form = node.tag == "form" and len(node.text) < len(self._document.body.text) / 2
        is_furniture = node.furniture and self._heeds_furniture
        return node.hidden or is_furniture or node.tag in CONTROLS or node in self._omitted or is_form

    def blocks(self, node: Node) -> list[str]:
        """The blocks that an element's children make."""
        blocks: list[str] = []
        run: list[str] = []

        def close_paragraph() -> None:
            lines = (tidy(line) for line in "".join(run).split(_LINE_BREAK))
            blocks.append("\n".join(filter(None, lines)))
            run.clear()

        for child in node.children:
            if isinstance(child, str):
                run.append(child)
            elif self.skips(child):
                continue
            elif _stays_in_line(child):
                run.append(self._inline(child))
            else:
                close_paragraph()
                blocks.extend(self._block(child))
        close_paragraph()
        return list(filter(None, blocks))

    def _block(self, node: Node) -> list[str]:
        if node.tag in HEADINGS:
            text = self._line(node)
            return [f"{'#' * int(node.tag[1])} {text}"] if text else []
        if node.tag == "pre":
            code = _verbatim(node).strip("\n")
            return [f"{_fence(code, 3)}\n{code}\n{_fence(code, 3)}"]
        if node.tag in ("ul", "ol"):
            return [self._list(node)]
        if node.tag == "blockquote":
            return ["\n".join(f"> {line}".rstrip() for line in "\n\n".join(self.blocks(node)).splitlines())]
        if node.tag == "table" and not node.find_all("table", *HEADINGS, "pre")[1:]:
            return [self._table(node)]
        return self.blocks(node)

    def _line(self, node: Node) -> str:
        return tidy(" ".join(self.blocks(node)))

    def _list(self, node: Node) -> str:
        entries = ("\n".join(self.blocks(entry)) for entry in node.elements if not self.skips(entry))
        lines = []
        for number, entry in enumerate(filter(None, entries), start=1):
            bullet = f"{number}. " if node.tag == "ol" else "- "
            lines.append(bullet + entry.replace("\n", "\n" + " " * len(bullet)))
        return "\n".join(lines)

    def _table(self, node: Node) -> str:
        rows = [cells_of(row) for row in rows_of(node) if row.text and not self.skips(row)]
        width = max(map(len, rows), default=0)
        if width < 2 or len(rows) < 2:
            return "\n\n".join(self.blocks(node))
        texts = [[self._line(cell).replace("|", "\\|") for cell in row] for row in rows]
        head = texts.pop(0) if all(cell.tag == "th" for cell in rows[0]) else []
        lines = [head + [""] * (width - len(head)), ["---"] * width, *texts]
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)

    def _inline(self, node: Node) -> str:
        if node.tag == "br":
            return _LINE_BREAK
        if node.tag == "img":
            source, description = self._document.resolve(node.get("src")), tidy(node.get("alt"))
            return f"![{description}]({source})" if source and description else ""
        if node.tag in ("code", "kbd", "tt") and node.text:
            return f"{_fence(node.text, 1)}{node.text}{_fence(node.text, 1)}"
        parts = (c if isinstance(c, str) else "" if self.skips(c) else self._inline(c) for c in node.children)
        inner = "".join(parts) if node.tag in INLINE else f" {''.join(parts)} "
        text = inner.strip()
        if _opens_with_label(node):
            return _LINE_BREAK + inner
        if node.tag == "a":
            url = self._document.link_of(node)
            if not any(map(str.isalnum, text)):
                return ""
            return inner.replace(text, f"[{text}]({url})", 1) if url and not acting_part(url) else inner
        mark = _EMPHASIS.get(node.tag, "")
        return inner.replace(text, f"{mark}{text}{mark}", 1) if text else inner
