"""A file of tools is checked whole before anything is stored or sent."""

import gzip
import json
from pathlib import Path

import msgspec
import pytest

from webmorph.actors.generator.importing import imported
from webmorph.events.browser import Click, OnlyRead
from webmorph.events.errors import WebMorphError
from webmorph.events.settings import Settings
from webmorph.runtime.transfer.file import MAX_FILE_BYTES, ToolFile, read_tool_file
from webmorph.runtime.transfer.importing import site_url, supplied

HONEST = (Path(__file__).parents[1] / "shipping/samples/version_1/tools.json").read_text()
SITE, OTHER = "https://shop.example", "https://other.example"
SEARCH, DETAIL = "0.tool", "2.tool"
QUERY = f"{SEARCH}.input_schema.properties.query"
ROUTE = f"{SEARCH}.program.routes.0"
REQUEST, EXTRACTOR = f"{ROUTE}.steps.0", f"{ROUTE}.steps.1.extractor"
POST = {f"{REQUEST}.method": "POST"}


def edited(changes):
    file = json.loads(HONEST)
    for place, value in changes.items():
        *path, last = (int(step) if step.isdecimal() else step for step in place.split("."))
        holder = file["tools"]
        for step in path:
            holder = holder[step]
        holder[last] = value
    return file


def constant(key, value):
    return {f"{REQUEST}.parameters": [{"type": "constant", "key": key, "value": value}]}


def in_browser(*actions):
    return {f"{SEARCH}.transport": "browser", f"{REQUEST}.type": "browse", f"{REQUEST}.actions": list(actions)}


def on(kind, label, tag="button", fields=()):
    fingerprint = {"tag": tag, "role": "button", "name": label, "fields": list(fields)}
    return {"type": kind, "target": {"locators": [{"by": "id", "value": "go"}], "fingerprint": fingerprint}}


@pytest.fixture
def vet(tmp_path):
    """What is wrong with a file, which only the checks that use no network see."""

    def run(content, may_use_credentials=False, **settings):
        path = tmp_path / "tools.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        try:
            file = read_tool_file(path)
            allowed = Settings(site_url(path.name, file), 1, 0, **settings)
            supplied(path.name, file, allowed, may_use_credentials=may_use_credentials)
        except WebMorphError as error:
            return str(error)
        return ""

    return run


@pytest.mark.parametrize("encode", [str.encode, lambda text: gzip.compress(text.encode("utf-16"))])
def test_an_honest_file_passes_however_a_shell_saved_it(vet, encode):
    assert vet(encode(HONEST)) == ""


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "is no file of tools"),
        (HONEST[:900].encode(), "line 31"),
        (b'{"position": 1}\n{"position": 2}', "a log is for `webmorph replay`"),
        (b"[" * 100_000, "nested too deeply"),
        (gzip.compress(b" " * (MAX_FILE_BYTES + 1)), "limit of 10 MiB"),
        (HONEST.replace('"version": 1', '"version": 2').encode(), "Upgrade WebMorph"),
        (HONEST.replace('"version": 1', '"version": 1, "url": "x"').encode(), "the key 'url' twice"),
        (HONEST.replace('"version": 1', '"version": 1, "allow_private": true').encode(), "no field 'allow_private'"),
        (HONEST.replace(f'"{SITE}/"', f'"{SITE}/logout/"').encode(), "$.url: It looks as if it acts"),
        (HONEST.replace(f'"{SITE}/"', '"file:///tools"').encode(), "$.url: It is not a web address"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_file_of_tools_is_told_plainly(vet, content, said):
    assert said in vet(content)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({f"{REQUEST}.method": "DELETE"}, "$.tools[0].tool.program.routes[0].steps[0].method: Invalid enum value"),
        ({f"{REQUEST}.script": "x"}, "$.tools[0].tool.program.routes[0].steps[0]: There is no field 'script'"),
        ({f"{SEARCH}.effect": "write"}, "$.tools[0].tool: It writes to the site"),
        ({f"{SEARCH}.timeout": float("nan")}, "must be finite"),
        ({f"{SEARCH}.timeout": 9999}, "at most 120 s"),
        ({f"{SEARCH}.description": "\ud800"}, "valid Unicode"),
        ({f"{SEARCH}.name": "../x"}, "A name is a letter"),
        ({"0.generated_as": "get_book"}, "Two tools have the name get_book"),
        ({f"{SEARCH}.examples": []}, "from 1 to 5 examples"),
        ({f"{SEARCH}.examples": [{}]}, "examples[0]: `query` is required"),
        ({f"{QUERY}.$ref": f"{OTHER}/schema"}, "properties.query: Object contains unknown field `$ref`"),
        ({f"{QUERY}.type": "object"}, "properties.query.type:"),
        ({f"{QUERY}.type": "array"}, "An array has `items`"),
        ({f"{QUERY}.enum": [""]}, "properties.query.enum[0]:"),
        ({f"{QUERY}.examples": []}, "A required input has `examples`"),
        ({f"{SEARCH}.input_schema.properties.a-b": {}}, "input_schema.properties:"),
        ({f"{DETAIL}.output_schema.properties.title.anyOf": []}, "title: Object contains unknown field `anyOf`"),
        ({f"{SEARCH}.output_schema": {"type": "array"}}, "gives an object"),
        ({f"{SEARCH}.program.routes": []}, "has a route"),
        ({f"{ROUTE}.steps": []}, "the last extracts the answer"),
        ({f"{ROUTE}.steps.1.page": "later"}, "only an earlier page"),
        ({f"{REQUEST}.type": "browse"}, 'the `transport` "browser"'),
        ({f"{REQUEST}.url": "https://{query}.shop.example/"}, "not a plain http"),
        ({f"{REQUEST}.url": "https://other.example\\@shop.example/"}, "not a plain http"),
        ({f"{REQUEST}.url": f"{SITE}/search?access_token=a1b2c3d4e5f6"}, "holds a password or token"),
        (constant("api_key", "a1b2c3d4e5f6"), "holds a password or token"),
        ({f"{REQUEST}.headers": [["authorization", "x"]]}, "holds a secret"),
        ({f"{REQUEST}.headers": [["cookie", "x"]]}, "may not set the header"),
        ({f"{REQUEST}.headers": [["x-http-method-override", "DELETE"]]}, "may not set the header"),
        ({f"{REQUEST}.headers": [["accept", "x\r\nhost: y"]]}, "may not set the header"),
        ({f"{REQUEST}.url": f"{SITE}/books/3/delete"}, "looks as if it acts"),
        ({f"{DETAIL}.program.routes.0.steps.0.url.becomes": "{page}/delete"}, "looks as if it acts"),
        (constant("action", "delete"), "looks as if it acts"),
        (constant("_method", "PUT"), "does not only read"),
        (constant("query", "mutation { wipe }"), "GraphQL mutation"),
        (constant("#/a/b", "x"), "does not have"),
        (POST | constant("action", "delete"), "looks as if it acts"),
        (in_browser(on("click", "Delete account")), "looks as if it acts"),
        (in_browser(on("press", "Pay invoice")), "looks as if it acts"),
        (in_browser(on("fill", "Name", "input", ["user", "password"])), "a form for a password"),
        (in_browser({"type": "navigate", "url": f"{SITE}/#/logout"}), "looks as if it acts"),
        (in_browser({"type": "navigate", "url": "javascript:x"}), "not a plain http"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_no_flag_admits_a_tool_that_breaks_the_contract_or_would_act(vet, changes, said):
    assert said in vet(edited(changes), may_use_credentials=True, post_search=True, allow_origins=(OTHER,))


def test_the_sites_folder_cannot_hide_half_of_a_url_that_acts(vet):
    file = edited({f"{REQUEST}.url": f"{SITE}/issues/7/close"}) | {"url": f"{SITE}/issues/7/"}

    assert "looks as if it acts (close)" in vet(file)


def test_a_forms_hidden_command_cannot_pass_for_a_token(vet):
    def taking(name):
        file = edited({f"{REQUEST}.parameters": [{"type": "step", "key": name, "step": "tokens"}]})
        tokens = {"type": "extract", "name": "tokens", "page": "form", "extractor": {"type": "tokens", "names": [name]}}
        file["tools"][0]["tool"]["program"]["routes"][0]["steps"][:0] = [
            {"type": "http", "name": "form", "url": f"{SITE}/"},
            tokens,
        ]
        return file

    assert vet(taking("csrf_token")) == ""
    assert "is no token" in vet(taking("action"))


@pytest.mark.parametrize(
    ("changes", "flag", "grant"),
    [
        *(
            (changes, f"--allow-host {OTHER}", {"allow_origins": (OTHER,)})
            for changes in [
                {f"{REQUEST}.url": f"{OTHER}/search"},
                {f"{ROUTE}.pages.templates": [f"{OTHER}/search"]},
                {f"{EXTRACTOR}.fields.1.template": f"{OTHER}/{{}}"},
                {f"{DETAIL}.program.routes.0.steps.0.url.becomes": f"{OTHER}/{{}}"},
                in_browser({"type": "navigate", "url": f"{OTHER}/"}),
            ]
        ),
        (POST, "--post-search", {"post_search": True}),
        ({f"{REQUEST}.credential": "shop.example"}, "--use-credentials", {"may_use_credentials": True}),
    ],
)
def test_a_right_is_the_operators_to_give(vet, changes, flag, grant):
    assert flag in vet(edited(changes))
    assert vet(edited(changes), **grant) == ""


def test_a_private_site_must_be_typed_and_until_then_nothing_is_stored_or_sent(inside, serve, tmp_path):
    site = serve(lambda _: None)
    (tmp_path / "tools.json").write_text(HONEST.replace(SITE, site.origin))

    assert (
        f"--allow-private, and the site after the file's name: {site.url}"
        in inside("import", tmp_path / "tools.json").err
    )
    assert "only for hosts that you type" in inside("import", tmp_path / "tools.json", "--allow-private").err
    assert (site.asked, inside.json("sites")) == ([], [])


def test_a_page_may_not_post_once_a_file_clicks_in_it(vet):
    content = edited(in_browser(on("fill", "Book title", "input"), on("click", "Apply filters"), on("click", "")))
    portable = msgspec.convert(content, ToolFile).tools[0]

    def actions(may_post):
        (made,) = imported(portable, "tools[0]", {}, may_post)
        return made.tool.program.routes[0].steps[0].actions

    assert vet(content) == ""
    assert isinstance(actions(may_post=True)[-1], Click)
    assert actions(may_post=False) == (OnlyRead(), *actions(may_post=True))
