"""The demo's bookshop: ordinary server-rendered pages about made-up books."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from html import escape
from itertools import product
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

PAGE_SIZE = 8
GENRES = ("History", "Mystery", "Nature", "Travel")
_MOODS = ("Silent", "Northern", "Hidden", "Amber", "Restless", "Patient", "Winter", "Crooked", "Distant")
_PLACES = ("Harbour", "Orchard", "Lighthouse", "Archive", "Meadow", "Bridge", "Island", "Garden", "Valley")
_PUBLISHERS = ("Quay Press", "Larch Books", "Tern Editions")
_STYLE = (
    "body { max-width: 40rem; margin: auto; padding: 1rem; font: 1rem/1.5 system-ui, sans-serif }"
    "header { display: flex; flex-wrap: wrap; gap: .5rem 1rem } input, select, button { font: inherit }"
    "main form { margin-block: 1.5rem; padding-inline: 1rem; border: 1px solid #ccc; border-radius: .5rem }"
)


class Book(NamedTuple):
    number: int
    title: str
    genre: str
    publisher: str
    price: float
    published: date


_TITLES = [
    f"The {mood} {place}"
    for (i, mood), (j, place) in product(enumerate(_MOODS), enumerate(_PLACES))
    if (i + j) % 3 == 0
]
BOOKS = [
    Book(n, title, GENRES[n % 4], _PUBLISHERS[n * n % 5 % 3], 7.5 + n * 37 % 19, date(2021, 1, 4) + timedelta(41 * n))
    for n, title in enumerate(_TITLES, start=1)
]


def page_at(target: str) -> tuple[int, str]:
    parts = urlsplit(target)
    path, query = parts.path, dict(parse_qsl(parts.query))
    if path == "/":
        return 200, layout("Welcome", '<p>Good books, slowly chosen.</p><p><a href="/books">Browse the shelves</a></p>')
    if path == "/books":
        return 200, _shelf("All books", BOOKS, path, query)
    if path == "/search":
        words = query.get("q", "").lower().split()
        hits = [book for book in BOOKS if words and all(word in book.title.lower() for word in words)]
        return 200, _shelf(f"Books matching “{query.get('q', '')}”", hits, path, query)
    if (genre := path.removeprefix("/genre/").title()) in GENRES:
        return 200, _shelf(genre, [book for book in BOOKS if book.genre == genre], path, query)
    if (match := re.fullmatch(r"/books/([1-9]\d?)", path)) and int(match[1]) <= len(BOOKS):
        return 200, _book_page(BOOKS[int(match[1]) - 1])
    return 404, layout("Not found", "<p>We have no such page.</p>")


def layout(heading: str, content: str) -> str:
    genres = "".join(f'<a href="/genre/{genre.lower()}">{genre}</a> ' for genre in GENRES)
    picks = "".join(f'<li><a href="/books/{book.number}">{book.title}</a></li>' for book in BOOKS[3:7])
    return f"""<!doctype html><html lang="en"><title>{escape(heading)} | Quayside</title>
<style>{_STYLE}</style>
<header><a href="/">Quayside</a><nav><a href="/books">All books</a> {genres}</nav>
<form action="/search" role="search"><input name="q" aria-label="Search"><button>Search</button></form></header>
<main><h1>{escape(heading)}</h1>{content}</main><aside><h2>Staff picks</h2><ul>{picks}</ul></aside></html>"""


def _shelf(heading: str, books: Sequence[Book], path: str, query: dict[str, str]) -> str:
    if not books:
        return layout(heading, "<p>No books were found.</p>")
    orders = {"cheapest": lambda book: book.price, "newest": lambda book: -book.published.toordinal()}
    ordered = sorted(books, key=orders.get(query.get("sort", ""), lambda book: book.number))
    page = int(query["page"]) if re.fullmatch(r"[1-9]\d?", query.get("page", "")) else 1

    def link(text: str, **changes: str) -> str:
        return f'<a href="{escape(f"{path}?{urlencode(query | changes)}")}">{text}</a>'

    cards = "".join(
        f'<li class="book"><h2><a href="/books/{book.number}">{book.title}</a></h2>'
        f'<a class="genre" href="/genre/{book.genre.lower()}">{book.genre}</a> '
        f'<b class="price">£{book.price:.2f}</b></li>'
        for book in ordered[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    )
    sorts = " ".join(link(order.title(), sort=order, page="") for order in orders)
    more = link("Next page", page=str(page + 1)) if page * PAGE_SIZE < len(books) else ""
    return layout(heading, f'<p>Sort: {sorts}</p><ul class="shelf">{cards}</ul><p>{more}</p>')


def _book_page(book: Book) -> str:
    _, mood, place = book.title.lower().split()
    return layout(
        book.title,
        f"""<dl><dt>Genre<dd>{book.genre}<dt>Publisher<dd>{book.publisher}
<dt>Published<dd>{book.published:%d %B %Y}<dt>Price<dd>£{book.price:.2f}</dl>
<div class="blurb"><p>A year in the life of one {mood} {place}, told by those who would not leave it.</p>
<p>Number {book.number} in our {book.genre.lower()} series, in a <em>sewn</em> binding.</p></div>
<form method="post" action="/basket"><button>Add to basket</button></form>""",
    )
