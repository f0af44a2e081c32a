"""A real GraphQL server gives tools, and is sent no mutation."""

from graphql import OperationType, parse

from tests.support.graph import AUTHORS, BOOKS, Library


async def test_a_schema_gives_search_list_and_detail_tools_and_no_mutation_is_sent(study):
    app = Library()
    library = await study(app)

    assert set(library.tools) == {"search_books", "list_books", "get_book", "list_authors"}
    assert await library.titles("list_books") == [book.title for book in BOOKS]
    assert await library.titles("list_authors") == [author.name for author in AUTHORS]
    assert len(await library.titles("list_books", genre="poetry")) == 15
    assert await library.titles("search_books", query="} mutation { resetCatalogue { id }") == []
    (hit, *others) = (await library.call("search_books", query="crimson"))["items"]
    assert len(others) == 4
    book = await library.call("get_book", id=hit["id"])
    assert (book["title"], book["author"], book["price"]) == ("The Crimson Harbour", "Clara Marsh", 6)
    assert (await library.error("get_book", id="b999")).startswith("NOT_FOUND")
    operations = [
        each.operation
        for document in app.documents
        for each in parse(document).definitions
        if hasattr(each, "operation")
    ]
    assert len(operations) > 20
    assert set(operations) == {OperationType.QUERY}


SHELL = """<!DOCTYPE html><title>The Library</title><main id=app></main><script>
const ask = (query, variables) => fetch("/graphql", {method: "POST", headers: {"content-type": "application/json"},
  body: JSON.stringify({query, variables})}).then((answer) => answer.json());
const id = location.pathname.split("/books/")[1];
ask("mutation { resetCatalogue { id } }").catch(() => {});
if (id) ask("query Book($id: ID!) { book(id: $id) { id title year summary } }", {id}).then(({data: {book}}) =>
  app.innerHTML = book ? `<h1>${book.title}</h1><p>${book.summary}</p>` : "<h1>No such book</h1>");
else ask("query Books { books(first: 50) { edges { node { id title year } } } }").then(({data}) => app.innerHTML =
  `<h1>Books</h1><ul>${data.books.edges.map(({node}) =>
    `<li><a href=/books/${node.id}>${node.title}</a></li>`).join("")}</ul>`);
</script>"""


async def test_without_introspection_the_queries_of_its_pages_give_tools(study):
    app = Library(introspection=False)
    library = await study(lambda asked: SHELL if asked.path == "/" or asked.path.startswith("/books/") else app(asked))

    assert set(library.tools) == {"list_books", "get_book"}
    (*_, last) = (await library.call("list_books"))["items"]
    assert (await library.call("get_book", id=last["id"]))["year"] == BOOKS[-1].year
    assert not any("mutation {" in document for document in app.documents)
