"""Operations from a GraphQL schema. Every generated document is run by a real server."""

import json
import time

import pytest
from graphql import build_schema, get_named_type, get_nullable_type, graphql_sync, is_leaf_type, is_list_type

from tests.safety.internet import settings_for
from tests.support.graph import AUTHORS, BOOKS, Library
from webmorph.events.extractor import Records, Turning
from webmorph.events.http import Page, Request, Response
from webmorph.events.wire import SEVERAL, overlaid, submission
from webmorph.projections.page.api.graphql.effects import graphql_effect
from webmorph.projections.page.api.graphql.introspection import introspection_request, operations_in_schema
from webmorph.projections.page.data.answers import json_of
from webmorph.projections.page.data.json_pointers import at
from webmorph.projections.page.lists.turning import following
from webmorph.runtime.policy import Policy
from webmorph.runtime.web.client import HttpClient
from webmorph.runtime.web.transport import Network

URL = "https://shop.example/graphql"
SHOP = """
    scalar Date
    enum Colour { RED BLUE OLD @deprecated }
    enum Direction { ASC DESC }
    enum Key { NAME PRICE }
    interface Node { id: ID! }
    type Money { amount: Float! currency: String! }
    type Maker implements Node { id: ID! name: String founded: Int parent: Maker products: [Product!]! title: Int }
    type Product implements Node {
        sku: String  id: ID!  title: String!  colours: [Colour!]  price: Money  maker: Maker  similar: [Hit]
        image(width: Int!): String  old: String @deprecated  accessToken: String  reviews(first: Int): Products
    }
    type Article implements Node { id: ID! title: String maker: Product }
    union Hit = Product | Maker | Article
    type PageInfo { hasNextPage: Boolean! hasPreviousPage: Boolean! endCursor: String }
    type Products { nodes: [Product] pageInfo: PageInfo! }
    type Meta { hasMore: Boolean total: Int }
    type ArticlePage { tags: [Maker] items: [Article!]! meta: Meta }
    type Feed { posts: [Article] nextToken: String }
    type Entry { id: ID attributes: Maker }
    input Range { min: Float max: Float deeper: Range }
    input Filter { colour: Colour price: Range and: [Filter!] not: Filter inStock: Boolean = true }
    input Order { field: Key! direction: Direction! }
    input Pagination { page: Int = 0 size: Int }
    type Blog { articles(pagination: Pagination!): ArticlePage  product(slug: String!): Product  version: String }
    type Query {
        "All that is for sale."
        products(first: Int, after: String, last: Int, before: String, filter: Filter, orderBy: Order): Products
        product(id: ID!, "As in ISO 639." language: String! = "en"): Product
        search(text: String!, ids: [Int!], size: Int, after: Date, page: Int!, perPage: Int!): [Hit!]!
        node(id: ID!): Node
        feed(limit: Int, nextToken: String): Feed
        entries: [Entry]
        blog: Blog
        query: Query
        count: Int
        legacy: [Product] @deprecated
        quote(lines: [Order!]!): Money
        signIn(user: String!, password: String!): Maker
    }
    type Mutation { buy(id: ID!): Product }
"""
SAMPLES = {"string": "x", "number": "3", "boolean": "true", "date": "2020-01-02"}


def page_of(value):
    body = value if isinstance(value, bytes) else json.dumps(value).encode()
    return Page(Response(URL, 200, (("content-type", "application/json"),), "", 0), body)


def request_for(operation, values=()):
    endpoint = operation.endpoint
    return submission(Request(endpoint.url, endpoint.method, headers=endpoint.headers, body=endpoint.body), values)


class Server:
    """Gives a value for every field, and notes the arguments that it got."""

    def __init__(self, definition):
        self.schema, self.arguments = build_schema(definition), {}
        page = page_of(self.run(introspection_request(URL)))
        self.operations = {each.name: each for each in operations_in_schema(page, URL)}

    def run(self, request):
        call = json.loads(request.body)
        result = graphql_sync(
            self.schema,
            call["query"],
            variable_values=call.get("variables"),
            field_resolver=self._resolve,
            type_resolver=lambda _, __, abstract: self.schema.get_possible_types(abstract)[0].name,
        )
        assert (result.errors, graphql_effect(request)) == (None, "query")
        return result.formatted

    def ask(self, name, **inputs):
        operation = self.operations[name]
        given = [each for each in operation.parameters if each.name in inputs]
        companions = tuple(pair for each in given for pair in each.companions)
        values = overlaid(companions, tuple((each.key, inputs[each.name]) for each in given))
        return at(self.run(request_for(operation, values)), operation.answer)

    def _resolve(self, _, info, **arguments):
        self.arguments[info.field_name] = arguments
        named = get_named_type(info.return_type)
        value = {"Boolean": True, "Colour": "RED"}.get(named.name, 1) if is_leaf_type(named) else {}
        return [value] if is_list_type(get_nullable_type(info.return_type)) else value


@pytest.fixture(scope="module")
def shop():
    return Server(SHOP)


def test_each_field_that_gives_things_and_can_be_asked_is_an_operation(shop):
    assert {name: (each.noun, each.answer) for name, each in shop.operations.items()} == {
        "products": ("product", "/data/products"),
        "product": ("product", "/data/product"),
        "search": ("hit", "/data/search"),
        "node": ("node", "/data/node"),
        "feed": ("article", "/data/feed"),
        "entries": ("entry", "/data/entries"),
        "articles": ("article", "/data/blog/articles"),
        "blog_product": ("product", "/data/blog/product"),
    }
    assert shop.operations["products"].summary == "All that is for sale."


def test_every_document_runs_with_its_required_inputs_and_with_each_other_one(shop):
    for name, operation in shop.operations.items():
        values = {p.name: p.options[0].value if p.options else SAMPLES[p.type] for p in operation.parameters}
        required = {each.name: values[each.name] for each in operation.parameters if each.required}
        assert shop.ask(name, **required)
        for key, value in values.items():
            assert shop.ask(name, **required | {key: value})


def test_a_thing_comes_with_its_values_and_the_names_of_what_it_refers_to(shop):
    assert shop.ask("product", id="7") == {
        "id": "1",
        "title": "1",
        "sku": "1",
        "colours": ["RED"],
        "price": {"amount": 1, "currency": "1"},
        "maker": {"id": "1", "name": "1", "title": 1},
        "similar": [{"__typename": "Product", "id": "1", "title": "1"}],
    }
    assert "founded" in shop.ask("entries")[0]["attributes"]
    assert "article_title: title" in shop.operations["search"].endpoint.body


def test_arguments_are_flat_typed_parameters(shop):
    inputs = {each.name: each for name in ("products", "product") for each in shop.operations[name].parameters}

    assert {name: each.key.removeprefix("#/variables/") for name, each in inputs.items()} == {
        "colour": "filter/colour",
        "in_stock": "filter/inStock|literal",
        "order_by_field": "orderBy/field",
        "order_by_direction": "orderBy/direction",
        "price_min": "filter/price/min|literal",
        "price_max": "filter/price/max|literal",
        "id": "id",
        "language": "language",
    }
    assert [name for name, each in inputs.items() if each.required] == ["id"]
    assert ([each.value for each in inputs["colour"].options], inputs["colour"].spelling) == (["RED", "BLUE"], None)
    assert (inputs["language"].default, inputs["language"].description) == ("en", "As in ISO 639.")

    shop.ask("products", price_max="9.5", in_stock="false", order_by_field="PRICE")
    shop.ask("search", text="12", ids=f"1{SEVERAL}2", size="44", after="2020-01-02")

    assert shop.arguments["products"] == {
        "first": 20,
        "filter": {"price": {"max": 9.5}, "inStock": False},
        "orderBy": {"field": "PRICE", "direction": "ASC"},
    }
    search = {"text": "12", "ids": [1, 2], "size": 44, "after": "2020-01-02", "page": 1, "perPage": 20}
    assert shop.arguments["search"] == search


def test_paging_arguments_become_a_way_to_turn_pages(shop):
    info, more = "/data/products/pageInfo", "/data/blog/articles/meta/hasMore"

    assert {name: each.turning for name, each in shop.operations.items() if each.turning} == {
        "products": Turning(
            "token", "#/variables/after", f"{info}/endCursor", more=f"{info}/hasNextPage", carried=True
        ),
        "feed": Turning("token", "#/variables/nextToken", "/data/feed/nextToken", carried=True),
        "search": Turning("page", "#/variables/page|literal", first=1, size=20, carried=True),
        "articles": Turning("page", "#/variables/pagination/page|literal", size=20, more=more, carried=True),
    }


def client_of(site):
    return HttpClient(Policy(settings_for(site.url, allow_private=True)), Network(proxies={}))


async def test_a_real_servers_lists_are_read_to_their_ends(serve):
    site = serve(library := Library())
    url = f"{site.url}graphql"

    async def everything(operation, pointer):
        found, place, records = [], "", Records("", (), syntax="json", turning=operation.turning)
        while place is not None:
            page = await client.fetch(request_for(operation, ((operation.turning.key, place),) if place else ()))
            rows = at(json_of(page), operation.answer + pointer)
            found, place = found + rows, following(page, records, len(rows), place)
        return found

    async with client_of(site) as client:
        books, search, book, authors = operations_in_schema(await client.fetch(introspection_request(url)), url)

        assert await everything(books, "/edges/*/node/title") == [each.title for each in BOOKS]
        assert await everything(authors, "/*/name") == [each.name for each in AUTHORS]
    assert (search.name, book.name) == ("search_books", "book")
    assert [document[:5] for document in library.documents] == ["query"] * 6


async def test_closed_introspection_gives_nothing(serve):
    site = serve(Library(introspection=False))

    async with client_of(site) as client:
        page = await client.fetch(introspection_request(f"{site.url}graphql"))

    assert b"introspection" in page.body
    assert operations_in_schema(page, URL) == []


def schema_with(*types):
    return {"data": {"__schema": {"queryType": {"name": "Query"}, "types": [{"kind": "SCALAR", "name": "ID"}, *types]}}}


def holder(name, fields, kind="OBJECT", **more):
    members = [{"name": key, "type": {"name": given}, **more} for key, given in fields.items()]
    return {"kind": kind, "name": name, "fields" if kind == "OBJECT" else "inputFields": members}


@pytest.mark.parametrize(
    "answer",
    [
        b"<h1>Not found</h1>",
        b"[" * 100_000,
        b'{"data": {"__schema": {"types": [], "queryType": ' + b'{"ofType": ' * 100_000,
        {"data": None},
        schema_with(),
        schema_with(holder("Query", {"a": "Missing"})),
        schema_with(holder("Query", {"a { id } } mutation { b": "A"}), holder("A", {"id": "ID"})),
    ],
    ids=range(7),
)
def test_a_broken_schema_gives_nothing(answer):
    assert operations_in_schema(page_of(answer), URL) == []


def test_a_huge_tangled_schema_costs_little():
    def wide(prefix):
        return {f"f{n}": f"{prefix}{n % 100}" if n % 2 else "ID" for n in range(200)}

    arguments = [{"name": f"a{n}", "type": {"name": f"I{n}"}} for n in range(50)]
    root = holder("Query", {f"q{n}": f"T{n % 100}" for n in range(500)}, args=arguments)
    types = [holder(f"T{n}", wide("T")) for n in range(100)]
    inputs = [holder(f"I{n}", wide("I"), "INPUT_OBJECT") for n in range(100)]
    page, started = page_of(schema_with(root, *types, *inputs)), time.process_time()

    operations = operations_in_schema(page, URL)

    assert len(operations) == 300
    assert time.process_time() - started < 5
