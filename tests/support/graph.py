"""A library whose data is behind a real GraphQL server, which remembers every document that it is sent."""

import json
from enum import Enum

import strawberry
from strawberry.extensions import DisableIntrospection

from tests.support.server import Reply

HOME = (
    "<!DOCTYPE html><title>The Library</title><h1>The Library</h1><p>Our catalogue is at <a href=/graphql>/graphql</a>."
)


@strawberry.enum
class Genre(Enum):
    FICTION = "fiction"
    HISTORY = "history"
    POETRY = "poetry"


@strawberry.type
class Author:
    id: strawberry.ID
    name: str
    born: int

    @strawberry.field
    def books(self) -> list["Book"]:
        return [book for book in BOOKS if book.author is self]


@strawberry.type
class Book:
    id: strawberry.ID
    title: str
    genre: Genre
    year: int
    price: float
    summary: str
    author: Author


@strawberry.type
class BookEdge:
    cursor: str
    node: Book


@strawberry.type
class PageInfo:
    has_next_page: bool
    end_cursor: str | None


@strawberry.type
class BookConnection:
    edges: list[BookEdge]
    page_info: PageInfo
    total_count: int


def _authors():
    given, family = ["Ada", "Bruno", "Clara", "Dmitri", "Elif"], ["Marsh", "Novak", "Okafor", "Petit", "Quist"]
    names = [f"{first} {last}" for last in family for first in given]
    return [Author(id=f"a{n}", name=name, born=1920 + 2 * n) for n, name in enumerate(names, 1)]


def _books():
    moods = ["Silent", "Crimson", "Winter", "Hidden", "Golden", "Broken", "Distant", "Burning", "Hollow"]
    titles = [f"The {mood} {place}" for place in ["Harbour", "Garden", "Orchard", "Lantern", "River"] for mood in moods]
    return [
        Book(
            id=f"b{n}",
            title=title,
            genre=list(Genre)[n % 3],
            year=1970 + n,
            price=5 + n / 2,
            summary=f"What became of {title.lower()}, told in {n + 3} chapters by those who stayed.",
            author=AUTHORS[n % len(AUTHORS)],
        )
        for n, title in enumerate(titles, 1)
    ]


AUTHORS = _authors()
BOOKS = _books()


@strawberry.type
class Query:
    @strawberry.field(description="The catalogue, oldest first.")
    def books(self, first: int = 10, after: str | None = None, genre: Genre | None = None) -> BookConnection:
        edges = [BookEdge(cursor=f"after-{book.id}", node=book) for book in BOOKS if genre in (None, book.genre)]
        start = [edge.cursor for edge in edges].index(after) + 1 if after else 0
        shown = edges[start : start + first]
        info = PageInfo(has_next_page=start + first < len(edges), end_cursor=shown[-1].cursor if shown else None)
        return BookConnection(edges=shown, page_info=info, total_count=len(edges))

    @strawberry.field(description="Books with these words in their title.")
    def search_books(self, query: str) -> list[Book]:
        return [book for book in BOOKS if query.lower() in book.title.lower()]

    @strawberry.field
    def book(self, id: strawberry.ID) -> Book | None:
        return next((book for book in BOOKS if book.id == id), None)

    @strawberry.field
    def authors(self, limit: int = 10, offset: int = 0) -> list[Author]:
        return AUTHORS[offset : offset + limit]


@strawberry.type
class Mutation:
    """They change nothing: a test looks for them among the documents."""

    @strawberry.mutation
    def delete_book(self, id: strawberry.ID) -> Book | None:
        return next((book for book in BOOKS if book.id == id), None)

    @strawberry.mutation
    def reset_catalogue(self) -> list[Book]:
        return BOOKS


class Library:
    """An app for `serving`. It takes GraphQL at /graphql, by GET and as JSON by POST."""

    def __init__(self, introspection=True, home=HOME):
        self.documents = []
        self._home = home
        self._schema = strawberry.Schema(Query, Mutation, extensions=[] if introspection else [DisableIntrospection])

    def __call__(self, asked):
        if asked.path != "/graphql":
            return self._home if asked.path == "/" else None
        try:
            call = json.loads(asked.body) if asked.method == "POST" else asked.query
            document, variables = call["query"], call.get("variables")
            variables = json.loads(variables) if isinstance(variables, str) else variables
        except (ValueError, KeyError, TypeError):
            return _as_json({"errors": [{"message": "No GraphQL query found in the request"}]}, 400)
        self.documents.append(document)
        result = self._schema.execute_sync(document, variables, operation_name=call.get("operationName"))
        errors = {"errors": [error.formatted for error in result.errors]} if result.errors else {}
        return _as_json({"data": result.data} | errors)


def _as_json(value, status=200):
    return Reply(json.dumps(value), status, {"Content-Type": "application/json"})
