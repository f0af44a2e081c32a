"""Open Graph and kindred meta properties."""

from selectolax.lexbor import LexborHTMLParser

from webmorph.events.base import Json

# Open Graph's properties under the schema.org names that say the same.
_OF_THING = {
    "og:title": "name",
    "og:description": "description",
    "og:image": "image",
    "article:published_time": "datePublished",
    "article:modified_time": "dateModified",
    "article:section": "articleSection",
    "article:author": "author",
    "article:tag": "keywords",
    "book:author": "author",
    "book:isbn": "isbn",
    "book:release_date": "datePublished",
    "product:brand": "brand",
}
_OF_OFFER = {
    "og:price:amount": "price",
    "og:price:currency": "priceCurrency",
    "og:availability": "availability",
    "product:price:amount": "price",
    "product:price:currency": "priceCurrency",
    "product:availability": "availability",
    "product:sale_price:amount": "price",
}
_REPEATABLE = ("article:tag", "article:author", "book:author")


def meta_of(tree: LexborHTMLParser) -> Json:
    """A property that may repeat is always an array. Of any other, the first counts."""
    found: Json = {}
    for node in tree.css("meta[content]"):
        attributes = node.attributes
        name = (attributes.get("property") or attributes.get("name") or "").strip().lower()
        if name and (content := (attributes["content"] or "").strip()):
            if name in _REPEATABLE:
                found.setdefault(name, []).append(content)
            else:
                found.setdefault(name, content)
    return found


def as_thing(meta: Json) -> Json:
    thing, offer = (
        {own: meta[name] for name, own in names.items() if name in meta} for names in (_OF_THING, _OF_OFFER)
    )
    return thing | {"offers": offer}
