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
