"""Naming a column in the site's own words: from its header, its label, its markup or where it links."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from webmorph.events.urls import query_of, segments_of
from webmorph.projections.page.languages.glossary import in_english
from webmorph.projections.page.languages.phrases import is_relative_time
from webmorph.projections.page.lists.columns import Column
from webmorph.projections.page.lists.hints import name_of_sum
from webmorph.projections.page.markup.dom import Node
from webmorph.projections.page.prices.captions import name_in
from webmorph.projections.page.text.values import numerals_in, without_numerals
from webmorph.projections.page.text.words import FILLERS, identifier, makes_name, vocabulary, words_of

_SYNONYMS = {
    "author": "author authors byline creator poster",
    "availability": "availability stock instock",
    "category": "category categories cat",
    "labels": "labels",
    "location": "location address city venue",
    "price": "price cost",
    "rating": "rating",
    "status": "status state",
    "summary": "summary excerpt description desc snippet teaser abstract",
    "tags": "tag tags tagged keywords",
}
_SELF_NAMED = "brand comments company duration genre isbn license publisher replies salary sku version views votes year"
_COMMON_FIELDS = {word: name for name, words in _SYNONYMS.items() for word in words.split()} | {
    word: word for word in _SELF_NAMED.split()
}
_DATE_WORDS = vocabulary(
    "added closed created deadline due edited ends joined modified opened posted published released starts updated"
)
_LAYOUT_WORDS = vocabulary(
    """badge block body bold box btn button card cell col column container content data detail details entry field flex
    font footer grey gray group header inline inner item label left link links list main md meta muted primary pull
    pure right row secondary sm small span text ui value wrap wrapper"""
)
_STATE_WORDS = vocabulary("active even first hide hot last negative new none odd positive read responsive unread")
_FIGURES = vocabulary("price replies views votes")  # Without one, such a column is a caption.
_BY = vocabulary("von par por door przez")
_LABEL_TAGS = vocabulary("b strong label dt th")


def sure_name(column: Column) -> str:
    """A name that the page itself gives, or nothing."""
    if column.is_image:
        return "image"
    node, kind = column.slot.nodes[0], column.field.type
    lead = _lead_of(column)
    if kind == "date" or all(map(is_relative_time, column.present)):
        return _date_name(f"{lead} {node.text} {column.present[0]}", node)
    name = _label_name(column.field.prefix or lead) or _count_name(column) or _markup_name(column) or _link_name(column)
    name = name or _any_name(column.field.prefix or lead, node)
    if column.field.former:
        return "old_price"
    if kind == "money":
        return _aside_name(column, lead) or name or name_of_sum(column.documents[0])
    return "" if name in _FIGURES and not any(map(numerals_in, column.present)) else name


def _aside_name(column: Column, lead: str) -> str:
    """A saving is often the first sum in a record, and in markup that speaks of prices."""
    names = {name_in(f"{lead} {text}") for text in column.present}
    return names.pop() if len(names) == 1 else ""


def guessed_name(column: Column) -> str:
    are_sentences = all(text.endswith((".", "!", "?")) and len(text.split()) > 3 for text in column.present)
    are_sentences |= all(text.endswith(("。", "！", "？")) for text in column.present)
    if column.field.type == "text" and (column.length >= 40 or are_sentences):
        return "summary"
    for node in _wrappers(column):
        if words := _telling_words(node):
            return identifier(words[-1])
    return "number" if column.field.type == "number" else "info"


def _telling_words(node: Node) -> list[str]:
    words = (word for word in node.markup_words if word not in _LAYOUT_WORDS and word not in _STATE_WORDS)
    return [word for word in words if word.isalpha() and len(word) > 2]


def part_name(column: Column) -> str:
    """What a record calls the part of it that holds a value, as "Last post" holds a second author and date."""
    parts = list(column.slot.lineage())[:-1][:4]
    for part in parts[1:]:
        firsts = [node.elements[0] for node in part.nodes if node.elements]
        is_label = all(first.tag in (*_LABEL_TAGS, "dfn") or first.text.endswith(":") for first in firsts)
        if is_label and len(labels := {first.text for first in firsts}) == 1:
            return identifier(labels.pop(), most_words=2)
    words = (word for part in parts for word in _telling_words(part.nodes[0]))
    return identifier(next((word for word in words if word not in (*_COMMON_FIELDS, "date", "time", "username")), ""))


def _wrappers(column: Column) -> Iterator[Node]:
    """The value's element, and those around it that hold little else, short of the record or page itself."""
    node = column.slot.nodes[0]
    yield node
    for above in islice(node.lineage(), 1, max(1, min(4, len(list(column.slot.lineage())) - 1))):
        others = [part for part in above.elements if part.text and part.tag != node.tag]
        is_larger = len(above.text) > len(node.text) + 20 and (others or above.own_text.strip(", "))
        if is_larger or above.tag in ("article", "tr"):
            return
        yield above
        node = above


def _lead_of(column: Column) -> str:
    """The words that stand before the value in most records."""
    leads = Counter(_text_before(nodes[0]) for nodes in column.slot.by_owner if nodes)
    lead, count = leads.most_common(1)[0]
    return lead if count > 0.6 * leads.total() else ""


def _text_before(node: Node) -> str:
    text = ""
    for current in islice(node.lineage(), 4):
        siblings = current.parent.children if current.parent else []
        for sibling in reversed(siblings[: siblings.index(current)] if siblings else []):
            text = (sibling if isinstance(sibling, str) else f" {sibling.text}") + text
            if any(map(str.isalnum, text)):
                is_label = isinstance(sibling, str) or sibling.tag in _LABEL_TAGS or text.rstrip().endswith((":", "："))
                return " ".join(text.split()[-4:]) if is_label else ""
    return ""


def _label_name(lead: str) -> str:
    words = words_of(lead)
    if _is_label(lead) and words != ["by"]:
        return identifier(lead) if makes_name(lead) else ""
    return "author" if words[-1:] == ["by"] or (len(words) == 1 and words[0] in _BY) else ""


def _is_label(lead: str) -> bool:
    return lead.rstrip().endswith((":", "：")) and len(words_of(lead)) <= 3


def _any_name(lead: str, node: Node) -> str:
    return name_for(lead, node) if _is_label(lead) else ""


def name_for(label: str, node: Node) -> str:
    """Of the value in this element. Where its label could only be transliterated, the markup may say more."""
    if makes_name(label):
        return identifier(label)
    around = [*islice(node.walk(), 3), *(each for each in islice(node.lineage(), 1, 2) if len(each.elements) <= 2)]
    words = next(filter(None, map(_telling_words, around)), [label])
    return identifier(words[-1])


def _date_name(around: str, node: Node) -> str:
    words = in_english(words_of(around))
    verb = next((word for word in [*words, *node.markup_words] if word in _DATE_WORDS), "date")
    return f"last_{verb}" if "last" in words and verb != "date" else verb


def _count_name(column: Column) -> str:
    """The words around a number: "12 comments"."""
    if column.field.type != "number":
        return ""
    wordings = [without_numerals(text) for text in column.present]
    if all(wording.strip() == "#" for wording in wordings):
        return "number"
    words = [word for word in words_of(max(wordings, key=len)) if word not in FILLERS]
    return identifier(" ".join(words)) if makes_name(" ".join(words)) else ""


def _markup_name(column: Column) -> str:
    node = column.slot.nodes[0]
    if node.get("itemprop"):
        return identifier(node.get("itemprop"))
    for wrapper, slot in zip(_wrappers(column), column.slot.lineage(), strict=False):
        if (
            wrapper is not node
            and _telling_words(node)
            and len({n.own_text for n in slot.nodes}) > max(3, slot.size / 2)
        ):
            break  # It is named for a value of its own.
        for word in in_english([*wrapper.get("rel").split(), *wrapper.markup_words]):
            # "tag" also styles badges of any kind.
            if word in _COMMON_FIELDS and (word != "tag" or any(column.links)):
                return _COMMON_FIELDS[word]
    return ""


def _link_name(column: Column) -> str:
    """From `/author/ann`, `Category:Boots` or `?labels=3`; for a count, from `/ann/followers`."""
    url = next(filter(None, column.links), "")
    if not url:
        return ""
    segments, query = segments_of(url), query_of(url)
    if column.field.type == "number" and segments and not query and segments[-1].isalpha():
        endings = {segment for link in column.links for segment in segments_of(link)[-1:] if link}
        return identifier(segments[-1]) if len(endings) == 1 else "count"
    namespaces = [value.partition(":")[0] for value in [*segments[-1:], *(value for _, value in query)] if ":" in value]
    queries = {pair for link in column.links for pair in query_of(link)}
    varying = [key for key, count in Counter(key for key, _ in queries).items() if count > 1 or len(query) == 1]
    words = map(identifier, [*namespaces, *varying, *segments[-2:-1]])
    return next((_COMMON_FIELDS[word] for word in words if word in _COMMON_FIELDS), "")
