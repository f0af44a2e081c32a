"""Reading a page about one thing, with no others of its kind to compare it with."""

from webmorph.events.base import Json
from webmorph.events.http import Page
from webmorph.projections.page.embedded.sections import embedded_data
from webmorph.projections.page.furniture import main_heading, read
from webmorph.projections.page.markdown import to_markdown


def read_alone(page: Page) -> Json:
    """The typed `fields` of the page's own thing, and its main `content` as Markdown or None."""
    document = read(page)
    title = main_heading(document)
    facts = {"title": title or None} | embedded_data(page, "/own", title=title).get("own", {})
    fields = {name: value for name, value in facts.items() if value is not None and name not in ("content", "url")}
    return {"fields": fields, "content": to_markdown([document.body], (), document) or None}
