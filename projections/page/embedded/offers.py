"""The prices that a page's metadata states for its thing. They may be stale, or be those of its variants."""

from typing import NamedTuple

from webmorph.events.base import Json
from webmorph.events.http import Page
from webmorph.projections.page.embedded.facts import facts_of, names_of, prices_of
from webmorph.projections.page.embedded.meta import as_thing
from webmorph.projections.page.embedded.sections import embedded_data


class Offer(NamedTuple):
    price: int | float
    currency: str | None
    is_sole: bool = True  # Its source gives the thing no other price.


def stated_offers(page: Page, title: str) -> list[Offer]:
    """That of the thing with this title first. A page's only product counts too, whatever it is called."""
    data = embedded_data(page, "/own", "/things", "/meta", title=title)
    products: list[Json] = [thing for things in data["things"].values() for thing in things if "offers" in thing]
    products = products or [{"offers": offer} for offer in data["things"].get("Offer", [])[:2]]
    is_one_product = len({name for product in products for name in names_of(product)[:1]}) <= 1
    variants = [(price, product) for product in products if is_one_product for price in prices_of(product)]
    is_sole = len({price for price, _ in variants}) == 1
    return [
        *_offer_in(data.get("own", {})),
        *(Offer(price, facts_of(product).get("currency"), is_sole) for price, product in variants[:30]),
        *_offer_in(facts_of(as_thing(data["meta"]))),
    ]


def _offer_in(facts: Json) -> list[Offer]:
    return [Offer(facts["price"], facts.get("currency"))] if facts.get("price") else []
