"""Reading a page about one thing, with no others of its kind to compare it with."""

from webmorph.events.base import Json
from webmorph.events.extractor import Field
from webmorph.events.http import Page
from webmorph.projections.page.article import find_article
from webmorph.projections.page.extract import read_values
from webmorph.projections.page.furniture import read
from webmorph.projections.page.headline import find_headline
from webmorph.projections.page.markdown import to_markdown
from webmorph.projections.page.own_fields import own_fields
from webmorph.projections.page.own_price import find_price
from webmorph.projections.page.selectors import path_to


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
