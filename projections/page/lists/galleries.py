"""Lists of linked pictures without captions, such as covers, whose names only their alternative texts give."""

from msgspec.structs import replace

from webmorph.events.extractor import Field, Records
from webmorph.projections.page.lists.columns import Column
from webmorph.projections.page.lists.endings import with_endings
from webmorph.projections.page.markup.dom import Document, Node
from webmorph.projections.page.markup.selectors import shortest
from webmorph.projections.page.markup.slots import Slot

_FEWEST = 8  # Fewer may be a row of partners' logos.
_MOST_OTHER_TEXT = 0.25  # Beside the names' own length. On a page that says more, the pictures only illustrate.


def gallery_in(document: Document) -> Records | None:
    """The page's gallery, if it shows little else."""
    tiles = max(_tile_slots(Slot.over([document.body]), document), key=lambda slot: len(slot.nodes), default=None)
    if tiles is None:
        return None
    pictures = [node.find_all("img")[0] for node in tiles.nodes]
    names = Column(Slot.over(pictures), [document] * len(pictures), "alt")
    other_text = document.body.shown_length
    if len(set(names.present)) < 0.8 * len(pictures) or other_text > _MOST_OTHER_TEXT * sum(map(len, names.present)):
        return None
    title, *endings = with_endings(Field("title", "img", attribute="alt"), names)
    link = Field("url", attribute="href", type="url")
    selector = shortest(tiles.steps, tiles.nodes, [document], least=2)
    return Records(selector, (title, link, *endings, replace(link, name="image", selector="img", attribute="src")))


def _tile_slots(slot: Slot, document: Document) -> list[Slot]:
    if slot.nodes[0].furniture or slot.nodes[0].hidden:
        return []
    if slot.tag == "a":
        return [slot] if len(slot.nodes) >= _FEWEST and all(_is_tile(node, document) for node in slot.nodes) else []
    return [found for below in slot.runs for found in _tile_slots(below, document)]


def _is_tile(link: Node, document: Document) -> bool:
    return not link.text and len(link.find_all("img")) == 1 and document.link_of(link) is not None
