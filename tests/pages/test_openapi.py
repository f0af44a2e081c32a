import json
import time

import pytest

from tests.pages.markup import SITE
from webmorph.events.http import Page, Response
from webmorph.events.settings import Scope
from webmorph.projections.page.api.descriptions import read_description
from webmorph.projections.page.api.openapi import Site


def file(content, url=f"{SITE}/docs/openapi.json"):
    text = content if isinstance(content, str) else json.dumps(content)
    return Page(Response(url, 200, (), "", 0), text.encode())


def findings(content, files=None, home=""):
    return read_description(file(content), files or {}, Site(Scope().including(SITE), home))


def operations(paths, version="3.1.0", **rest):
    key = "swagger" if version == "2.0" else "openapi"
    return {each.name: each for each in findings({key: version, "paths": paths, **rest}).operations}


def only(path="/books", version="3.1.0", root=None, **get):
    (operation,) = operations({path: {"get": {"summary": "Books", **get}}}, version, **(root or {})).values()
    return operation


def query(name, schema=None, **rest):
    return {"name": name, "in": "query", "schema": schema or {"type": "string"}, **rest}


def answering(media_type, schema=None):
    return {"200": {"content": {media_type: {"schema": schema or {}}}}}


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def test_only_reads_that_may_answer_with_json_are_kept():
    found = operations(
        {
            "/books": {"get": {"operationId": "book_list"}, "post": {"operationId": "addBook"}},
            "/books/{id}": {"get": {"operationId": "read_book_books__id__get"}},
            "/shelves/{id}": {"get": {"responses": answering("application/hal+json")}},
            "/v2/shelves/{id}": {"get": {"summary": "The same name"}},
            "/old": {"get": {"deprecated": True}},
            "/logout": {"get": {"operationId": "leave"}},
            "/cache": {"get": {"operationId": "clearCacheList"}},
            "/mail": {"get": {"operationId": "sendReminder"}},
            "/cover": {"get": {"responses": answering("image/png")}},
            "/dump": {"get": {"responses": answering("*/*", {"type": "string", "format": "binary"})}},
            "/ping": {"get": {"responses": {"204": {}}}},
        }
    )

    assert list(found) == ["book_list", "read_book", "shelves_by_id", "shelves_by_id_2"]
    assert found["shelves_by_id"].endpoint.headers == (("accept", "application/hal+json"),)


@pytest.mark.parametrize(
    ("root", "url"),
    [
        ({}, f"{SITE}/books"),
        ({"servers": [{"url": "v1/"}]}, f"{SITE}/docs/v1/books"),
        ({"servers": [{"url": "https://test.example"}, {"url": "/live"}]}, f"{SITE}/live/books"),
        ({"servers": [{"url": "http://shop.example/api"}]}, f"{SITE}/api/books"),
        ({"servers": [{"url": "/{v}", "variables": {"v": {"default": "v3"}}}]}, f"{SITE}/v3/books"),
        (
            {"servers": [{"url": "https://{h}.example", "variables": {"h": {"default": "a", "enum": ["a", "shop"]}}}]},
            f"{SITE}/books",
        ),
        ({"basePath": "/api/v1", "schemes": ["http", "https"]}, f"{SITE}/api/v1/books"),
        ({"host": "api.example", "schemes": ["http"]}, "http://api.example/books"),
    ],
)
def test_the_server_is_the_first_in_scope(root, url):
    assert only(root=root).endpoint.url == url


def test_the_operators_file_describes_the_site_whatever_server_it_names():
    content = {
        "openapi": "3.0.0",
        "servers": [{"url": "https://staging.example/v2"}],
        "paths": {"/a": {"get": {"": 1}}},
    }

    assert findings(content, home=f"{SITE}/shop").operations[0].endpoint.url == f"{SITE}/v2/a"


def test_parameters_keep_their_types_values_and_words():
    state = {"anyOf": [ref("State"), {"type": "null"}], "default": "new"}
    operation = only(
        root={"components": {"schemas": {"State": {"type": "string", "enum": ["new", "used"]}}}},
        parameters=[
            query("inStock", {"type": ["boolean", "null"]}),
            query("since", {"type": "string", "format": "date"}, examples={"a": {"value": "2020-01-01"}}),
            query("limit", {"type": "integer", "default": 20}, description="At **most** [so](/x) many. " * 30),
            query("state", state, required=True),
            query("loose", {"oneOf": [{"type": "string", "enum": ["a"]}, {"type": "string"}]}),
            query("format", {"enum": ["xml", "json"]}),
            query("api-version", {"const": "7"}, required=True),
            query("access_token"),
            {"name": "X-Shop", "in": "header", "required": True, "example": "north"},
        ],
    )

    in_stock, since, limit, state, loose = operation.parameters
    assert (in_stock.name, in_stock.key, in_stock.type) == ("in_stock", "inStock", "boolean")
    assert (since.type, since.examples) == ("date", ("2020-01-01",))
    assert (limit.type, limit.default, limit.spelling) == ("number", "20", "as_is")
    assert limit.description.startswith("At most so many.")
    assert len(limit.description) <= 200
    assert ([each.value for each in state.options], state.default) == (["new", "used"], "new")
    assert (state.required, state.spelling, loose.options) == (True, None, ())
    assert operation.endpoint.constants == (("format", "json"), ("api-version", "7"))
    assert ("x-shop", "north") in operation.endpoint.headers


@pytest.mark.parametrize(
    ("declared", "delimiter"),
    [
        ({"schema": {"type": "array"}}, ""),
        ({"schema": {"type": "array"}, "explode": False}, ","),
        ({"schema": {"type": "array"}, "style": "pipeDelimited"}, "|"),
        ({"schema": {"type": "string"}, "explode": False}, None),
        ({"type": "array"}, ","),
        ({"type": "array", "collectionFormat": "multi"}, ""),
        ({"type": "array", "collectionFormat": "ssv"}, " "),
    ],
)
def test_several_values_are_written_as_described(declared, delimiter):
    assert only(parameters=[{"name": "tag", "in": "query", **declared}]).parameters[0].delimiter == delimiter


def test_objects_are_flattened():
    shape = {"allOf": [{"properties": {"name": {}}}, {"properties": {"year": {"type": "integer"}}}]}
    parameters = only(parameters=[query("filter", shape, style="deepObject"), query("near", shape)]).parameters

    assert [each.key for each in parameters] == ["filter[name]", "filter[year]", "name", "year"]
    assert parameters[0].name == "filter_name"


def test_places_in_the_path_get_safe_names_and_their_style():
    path = "/shelves/{shelf-id}/books{isbn}/pages{n}/{undeclared}.{format}"
    inherited = [{"name": "shelf-id", "in": "path", "schema": {"type": "integer"}}]
    own = [
        {"name": "isbn", "in": "path", "style": "matrix"},
        {"name": "n", "in": "path", "style": "label"},
        {"name": "format", "in": "path", "schema": {"enum": ["json", "csv"]}},
    ]
    (operation,) = operations({path: {"parameters": inherited, "get": {"parameters": own}}}).values()

    assert operation.endpoint.url == SITE + "/shelves/{shelf_id}/books;isbn={isbn}/pages.{n}/{undeclared}.json"
    assert [each.key for each in operation.parameters if each.required] == [
        "{shelf_id}",
        "{isbn}",
        "{n}",
        "{undeclared}",
    ]
    assert operation.parameters[0].type == "number"


@pytest.mark.parametrize("schema", [ref("Book"), {"items": ref("Book")}, ref("PaginatedBookList"), ref("Found")])
def test_the_noun_is_that_of_the_thing_however_it_is_wrapped(schema):
    schemas = {
        "Book": {"allOf": [ref("Book"), {"properties": {"id": {}, "items": {"items": ref("Chapter")}}}]},
        "PaginatedBookList": {"properties": {"count": {}, "rows": {"items": ref("Book")}}},
        "Found": {"properties": {"data": {"items": ref("Book")}}},
    }

    assert only(root={"components": {"schemas": schemas}}, responses=answering("*/*", schema)).noun == "book"


@pytest.mark.parametrize(
    ("security", "header"),
    [({}, "x-key"), ({"security": [{"user": []}]}, "authorization"), ({"security": [{"key": []}, {}]}, "")],
)
def test_a_key_is_noted_where_it_is_required(security, header):
    schemes = {"key": {"type": "apiKey", "in": "header", "name": "X-Key"}, "user": {"type": "http"}}

    assert (
        only(root={"security": [{"key": []}], "components": {"securitySchemes": schemes}}, **security).key_header
        == header
    )


def test_yaml_is_read_as_the_json_that_it_stands_for():
    (operation,) = findings(
        """\ufeffswagger: 2.0
x-common: &common {in: query, type: string}
paths:
  /books:
    get:
      parameters:
        - {<<: *common, name: since, default: 2020-01-31}
        - {<<: *common, name: country, enum: [no, se]}
      responses:
        200: {schema: {$ref: '#/definitions/Book'}}
"""
    ).operations

    assert operation.parameters[0].default == "2020-01-31"
    assert [option.value for option in operation.parameters[1].options] == ["no", "se"]
    assert operation.noun == "book"


def test_files_are_wanted_from_the_same_host_only():
    references = ["common.yaml#/page", "https://other.example/p.yaml", "#/loop"]
    get = {"parameters": [{"$ref": each} for each in references]}
    content = {"openapi": "3.0.0", "loop": {"$ref": "#/loop"}, "paths": {"/books": {"get": get}}}
    url = f"{SITE}/docs/common.yaml"
    files = {url: file("page: {$ref: '#/real'}\nreal: {name: page, in: query}", url)}

    assert findings(content).wanted == (url,)
    assert [each.key for each in findings(content, files).operations[0].parameters] == ["page"]


BOMB = "openapi: 3.0.0\na0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(BOMB, "aliases", id="bomb"),
        pytest.param("openapi: 3.0.0\npaths: " + "[" * 500 + "]" * 500, "nested too deeply", id="deep yaml"),
        pytest.param('{"openapi": "3.0.0", "paths": ' + "[" * 200_000, "nested too deeply", id="deep json"),
        ('{"openapi": "3.0.0", "paths": {', "not valid JSON"),
        ("openapi: 3.0.0\npaths:\n\t- a", "not valid YAML (line 3)"),
        ({"openapi": "3.0.0", "paths": []}, "no `paths`"),
        ({"openapi": "4.0.0"}, "version 2 or 3"),
    ],
)
def test_a_broken_description_is_quickly_refused_with_its_cause(content, cause):
    started = time.process_time()

    assert cause in findings(content).fault
    assert time.process_time() - started < 2


@pytest.mark.parametrize("junk", [None, 7, True, "\ud800", [[]], {"$ref": 3}, {"$ref": "#/paths/\ud800/9"}])
def test_junk_in_any_place_costs_only_that_part(junk):
    schema = dict.fromkeys(["type", "enum", "items", "allOf", "properties", "default", "examples"], junk)
    parameters = [junk, query(junk), query("a", schema, examples=junk, style=junk, description=junk)]
    get = dict.fromkeys(["operationId", "responses", "security", "requestBody"], junk)

    (found,) = operations({"/a": junk, "/b": {"parameters": junk, "get": get | {"parameters": parameters}}}).values()

    assert "a" in [each.key for each in found.parameters]
    assert repr(found).encode()


def test_at_most_a_thousand_operations_are_taken():
    assert len(operations({f"/t{n}": {"get": {"operationId": "getThing"}} for n in range(1200)})) == 1000
