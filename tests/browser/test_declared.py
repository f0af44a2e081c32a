"""Calling the tools that a page declares through WebMCP."""

import json

import pytest

from tests.browser.visiting import browsing, observe, page, routes, visit
from webmorph.events.browser import Invoke
from webmorph.events.errors import CallError
from webmorph.runtime.browser.declared import data_in

SCHEMA = {
    "type": "object",
    "properties": {
        "size": {"type": "integer", "default": 2, "examples": [4], "description": "How many eat."},
        "tags": {"type": "array", "items": {"type": "string", "enum": ["hot", "cold"]}},
    },
    "required": ["size"],
}
SCRIPT = f"""const tools = {{
        echo: (given) => ({{content: [{{type: "text", text: JSON.stringify({{given}})}}]}}),
        greet: () => "Good morning",
        refuse: () => ({{isError: true, content: [{{type: "text", text: "No such dish"}}]}}),
        crash: () => {{ throw new Error("Burnt") }},
    }};
    for (const [name, execute] of Object.entries(tools)) document.modelContext.registerTool(
        {{name, description: name, inputSchema: {json.dumps(SCHEMA)}, execute, annotations: {{readOnlyHint: true}}}})"""


def texts(*parts):
    return {"content": [{"type": "text", "text": part} for part in parts]}


async def test_schemas_and_arguments_keep_their_types_and_failures_are_errors(serve):
    site = serve(routes({"/": page(SCRIPT)}))
    arguments = {"size": 3, "share": 0.5, "vegan": False, "tags": ["hot"], "code": "7"}

    async with browsing(site.url) as browser:
        calls = (Invoke("echo", arguments), Invoke("echo", {}), Invoke("greet", {}))
        loaded, *answers = await observe(browser, site.url, *calls)
        with pytest.raises(CallError, match=r"^RUNTIME_ERROR.*No such dish"):
            await visit(browser, site.url, Invoke("refuse", {}))
        with pytest.raises(CallError, match=r"^RUNTIME_ERROR"):
            await visit(browser, site.url, Invoke("crash", {}))

    assert [widget.schema for widget in loaded.widgets] == [SCHEMA] * 4
    assert [json.loads(scene.page.body) for scene in answers] == [
        {"given": arguments},
        {"given": {}},
        {"content": "Good morning"},
    ]


@pytest.mark.parametrize(
    ("answer", "data"),
    [
        (texts("Two dishes") | {"structuredContent": {"count": 2}}, {"count": 2}),
        (texts("One.", "Two."), {"content": "One.\n\nTwo."}),
        (texts('{"id": 1}', '{"id": 2}'), [{"id": 1}, {"id": 2}]),
        (texts("12"), {"content": "12"}),
        (True, {"content": "true"}),
        ({"content": [{"type": "image", "title": "Soup"}]}, {"content": [{"type": "image", "title": "Soup"}]}),
        ([{"id": 1}], [{"id": 1}]),
        (None, None),
    ],
)
def test_an_answer_is_taken_out_of_its_envelope(answer, data):
    assert data_in(answer, "find") == data


def test_an_answer_that_is_only_a_picture_is_no_success():
    with pytest.raises(CallError, match=r"^OUTPUT_INVALID"):
        data_in({"content": [{"type": "image", "data": "AA==", "mimeType": "image/png"}]}, "draw")
