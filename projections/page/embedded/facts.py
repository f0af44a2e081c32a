"""A schema.org thing as a flat record of typed values, under the names that tools use."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from webmorph.events.base import Json
from webmorph.events.extractor import Field, FieldType
from webmorph.projections.page.embedded.things import all_of, bare_name, objects_of
from webmorph.projections.page.text.values import read_number
from webmorph.projections.page.text.words import identifier, tidy, vocabulary, words_of

_MOST_PROPERTIES = 80
_MOST_VALUES = 60
_LONGEST_VALUE = 200
_RENAMED = {
    "articleSection": "category",
    "creator": "author",
    "dateCreated": "created",
    "dateModified": "updated",
    "datePosted": "published",
    "datePublished": "published",
    "hiringOrganization": "company",
    "keywords": "tags",
    "numberOfPages": "pages",
    "recipeCategory": "category",
    "recipeCuisine": "cuisine",
    "recipeIngredient": "ingredients",
    "recipeYield": "yield",
    "uploadDate": "published",
}
_BODIES = ("articleBody", "reviewBody", "text")
# Read on their own below, or about the page, the site or some other thing.
_PASSED_OVER = vocabulary(
    """additionalProperty aggregateRating alternateName alternativeHeadline articleBody breadcrumb comment contentUrl
    copyrightHolder copyrightYear description embedUrl hasPart hasVariant headline id image inLanguage
    isAccessoryOrSparePartFor isPartOf isRelatedTo isSimilarTo item itemListElement logo mainEntity mainEntityOfPage
    mentions name offers position potentialAction price priceCurrency primaryImageOfPage recipeInstructions review
    reviewBody reviews sameAs text thumbnail thumbnailUrl title type url video"""
)
_ARRAYS = ("tags", "ingredients")
_TYPES: dict[str, FieldType] = {"url": "url", "image": "url", "price": "money", "currency": "text"}
_ADDRESS = ("streetAddress", "addressLocality", "addressRegion", "postalCode")
_AVAILABILITY = {"instock": "in stock", "oos": "out of stock", "outofstock": "out of stock"}
_DURATION = re.compile(r"P(?:(\d{1,4})D)?T(?=\d)(?:(\d{1,4})H)?(?:(\d{1,6})M)?(?:(\d{1,8})S)?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ].{5,25})?")
_MAIL_DATE = re.compile(r"\w{3}, \d\d? \w{3} \d{4} [\d:]{5,8} \S{1,5}")


def names_of(thing: Json) -> list[str]:
    return [name for key in ("headline", "name", "title") for name in _texts(thing.get(key))[:3]]


def address_of(thing: Json) -> str:
    """The URL that the thing gives as its own."""
    candidates = (each for key in ("url", "mainEntityOfPage", "@id") for each in all_of(thing.get(key))[:1])
    urls = (each.get("@id") if isinstance(each, dict) else each for each in candidates)
    return next((url for url in urls if isinstance(url, str) and url and not url.startswith(("#", "_:"))), "")


def facts_of(thing: Json) -> Json:
    """A fact that is null is one on which the thing contradicts itself, as offers at several prices do."""
    rating = next(iter(objects_of(thing.get("aggregateRating"))), {})
    image = next((each.get("url") if isinstance(each, dict) else each for each in all_of(thing.get("image"))), None)
    stated = {
        "title": next(iter(names_of(thing)), None),
        "url": address_of(thing),
        "rating": _number(rating.get("ratingValue")),
        "rating_count": _number(rating.get("ratingCount")),
        "review_count": _number(rating.get("reviewCount")),
        **dict(_other_properties(thing)),
        "summary": _prose(thing.get("description")),
        "image": image if isinstance(image, str) else None,
        "content": _content_of(thing),
    }
    offered = _offered(objects_of(thing.get("offers"))[:_MOST_VALUES] or [thing])
    return {name: value for name, value in stated.items() if value not in (None, "", [])} | offered


def fields_for(records: list[Json], prefix: str = "") -> list[Field]:
    """A field for each fact that at least half of the records have. `prefix` is where such a record stands."""
    fields = []
    for name in dict.fromkeys(name for record in records for name in record):
        values = [record[name] for record in records if record.get(name) is not None]
        if name != "content" and len(values) >= len(records) / 2:
            kind = _TYPES.get(name) or _type_of(values)
            fields.append(Field(name, f"{prefix}/{name}", type=kind, many=name in _ARRAYS))
    return sorted(fields, key=lambda field: field.name not in ("title", "url", "price", "currency", "availability"))


def _type_of(values: list[Any]) -> FieldType:
    if all(isinstance(value, bool) for value in values):
        return "boolean"
    if all(isinstance(value, int | float) for value in values):
        return "number"
    return (
        "date" if all(_DATE.fullmatch(str(value)) or _MAIL_DATE.fullmatch(str(value)) for value in values) else "text"
    )


def _other_properties(thing: Json) -> Iterator[tuple[str, Any]]:
    additional = (
        (key, each.get("value")) for each in objects_of(thing.get("additionalProperty")) for key in names_of(each)
    )
    for key, value in islice(chain(additional, thing.items()), _MOST_PROPERTIES):
        name = _RENAMED.get(key) or identifier(key)
        if not name or key in _PASSED_OVER or name in (*_TYPES, "title") or key.startswith("@"):
            continue
        texts = [text for text in _texts(value) if not text.startswith(("http:", "https:", "/"))]
        text = ", ".join(dict.fromkeys(texts))
        if name in _ARRAYS:
            yield name, [tag.strip() for tag in text.split(",") if tag.strip()] if name == "tags" else texts
        elif duration := _DURATION.fullmatch(text):
            days, hours, minutes, seconds = (int(part or 0) for part in duration.groups())
            yield f"{name}_minutes", (days * 24 + hours) * 60 + minutes + (round(seconds / 60, 2) if seconds else 0)
        elif name == "pages" or name.endswith("_count"):
            yield name, _number(value)
        elif text and len(text) <= _LONGEST_VALUE:
            # A code is text even when a site writes it as a number.
            is_code = name.startswith(("sku", "gtin", "isbn", "mpn", "identifier")) or name.endswith("_id")
            yield name, value if isinstance(value, int | float) and not is_code else text


def _texts(value: Any) -> list[str]:
    """A person, a brand or a place stands for its name."""
    parts = (_name_of(each) if isinstance(each, dict) else each for each in all_of(value)[:_MOST_VALUES])
    return [text for part in parts if isinstance(part, str | int | float) and (text := tidy(str(part)[:1000]))]


def _name_of(thing: Json) -> Any:
    address = next(iter(objects_of(thing.get("address"))), thing)
    return thing.get("name") or ", ".join(part for key in _ADDRESS if isinstance(part := address.get(key), str))


def _prose(value: Any) -> str:
    return next((each.strip() for each in all_of(value) if isinstance(each, str)), "")


def _content_of(thing: Json) -> str:
    if body := next(filter(None, (_prose(thing.get(key)) for key in _BODIES)), ""):
        return body
    parts = all_of(thing.get("recipeInstructions"))[:_MOST_VALUES]
    steps = (step for part in parts for step in _steps_in(part)[:_MOST_VALUES])
    texts = (_prose(step.get("text") if isinstance(step, dict) else step) for step in steps)
    return "\n\n".join(filter(None, [_prose(thing.get("description")), *islice(texts, _MOST_VALUES)]))


def _steps_in(instruction: Any) -> list[Any]:
    """Steps may come in sections."""
    return (all_of(instruction.get("itemListElement")) if isinstance(instruction, dict) else []) or [instruction]


def _number(value: Any) -> int | float | None:
    """The standard asks for a decimal point, but "12,99" can only mean one thing too."""
    if isinstance(value, str) and len(value) < 30:
        number = read_number(value, "standard")
        return read_number(value, "decimal_comma") if number is None else number
    return value if type(value) in (int, float) and abs(value) < 1e15 and math.isfinite(value) else None


def prices_of(thing: Json) -> list[int | float]:
    """Those of all its offers, and both ends of their ranges."""
    return _prices_in(term for offer in objects_of(thing.get("offers"))[:_MOST_VALUES] for term in _terms_of(offer))


def _prices_in(terms: Iterable[Json]) -> list[int | float]:
    prices = (_number(term.get(key)) for term in terms for key in ("price", "lowPrice", "highPrice"))
    return [price for price in prices if price]  # Shops write 0 for "ask us".


def _offered(offers: list[Json]) -> Json:
    terms = [term for offer in offers for term in _terms_of(offer)]
    currencies = (text.upper() for term in (*offers, *terms) for text in _texts(term.get("priceCurrency")))
    states = (bare_name(text) for offer in offers for text in _texts(offer.get("availability")))
    return (
        _agreed("price", _prices_in(terms))
        | _agreed("currency", (code for code in currencies if re.fullmatch("[A-Z]{3}", code)))
        | _agreed("availability", (_AVAILABILITY.get(state.lower()) or " ".join(words_of(state)) for state in states))
    )


def _terms_of(offer: Json) -> list[Json]:
    """Where an offer's price stands. A specification with a type is of a former or a list price."""
    if offer.keys() & {"price", "lowPrice"}:
        # "From 10" with no upper end is not the price.
        return [offer] if offer.keys() & {"price", "highPrice"} else []
    return [each for each in objects_of(offer.get("priceSpecification"))[:5] if "priceType" not in each]


def _agreed(name: str, values: Iterable[Any]) -> Json:
    distinct = set(values)
    return {name: distinct.pop() if len(distinct) == 1 else None} if distinct else {}
