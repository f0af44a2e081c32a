"""Reading a page about one thing, with no others of its kind to compare it with."""

from webmorph.events.base import Json
from webmorph.events.extractor import Field
from webmorph.events.http import Page
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.markup.markdown import to_markdown
from webmorph.projections.page.markup.selectors import path_to
from webmorph.projections.page.prices.own import find_price
from webmorph.projections.page.taking import read_values
from webmorph.projections.page.things.article import find_article
from webmorph.projections.page.things.headline import find_headline
from webmorph.projections.page.things.own_fields import own_fields


def read_alone(page: Page) -> Json:
    """The typed `fields` of the page's own thing, and its main `content` as Markdown or None."""
    document = read(page)
    title = find_headline(document)
    article, price = find_article(document, title), find_price(document, title)
    heading = Field("title", path_to(title, document)) if title else Field("title", "/own/title", embedded=True)
    values = read_values([heading, *own_fields(document, title, article)], document)
    priced = {"price": price.amount, "highest_price": price.highest, "currency": price.currency} if price else {}
    fields = {"title": values["title"], **priced, **values}
    content = to_markdown([article.element], article.clutter, document) if article else ""
    return {
        "fields": {name: value for name, value in fields.items() if value not in (None, [])},
        "content": content or None,
    }
