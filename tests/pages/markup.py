"""Pages to read, made from a line of markup."""

from webmorph.events.http import Page, Response
from webmorph.projections.page.extract import extract_records
from webmorph.projections.page.outline import outline_of

NAMES = ["Copper kettle", "Oak stool", "Linen apron", "Tin lantern", "Slate board", "Wool blanket"]
SITE = "https://shop.example"


def page(body, url=f"{SITE}/things", status=200, language="en", head=""):
    text = f'<!doctype html><html lang="{language}"><head><title>Shop</title>{head}</head><body>{body}</body></html>'
    return Page(Response(url, status, (("content-type", "text/html; charset=utf-8"),), "", 0), text.encode())


def each(template):
    """The template once for each name, with `{n}` and `{name}` filled in."""
    return "".join(template.format(n=n, name=name) for n, name in enumerate(NAMES, start=1))


def records_of(body, **options):
    return outline_of(page(body, **options)).listings[0].records


def items_of(body, **options):
    """What a tool made from this page would return for it."""
    return extract_records(page(body, **options), records_of(body, **options)).items
