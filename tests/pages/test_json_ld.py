"""JSON-LD is read as sites write it."""

import pytest

from webmorph.projections.page.embedded.json_ld import json_ld_in

KETTLE = '{"@type": "Product", "name": "Kettle & cup"}'


def script(text: str) -> str:
    return f'<script type="application/ld+json">{text}</script>'


@pytest.mark.parametrize(
    "text",
    [
        KETTLE,
        f"[{KETTLE}]",
        f'{{"@context": "https://schema.org", "@graph": [{KETTLE}]}}',
        f"<!-- {KETTLE} -->",
        f"//<![CDATA[\n{KETTLE}\n//]]>",
        f"/* <![CDATA[ */ {KETTLE}; /* ]]> */",
        '{"@type": "Product", // what it is\n "name": "Kettle & cup",}',
        "{'@type': 'Product', name: 'Kettle \\u0026 cup'}",
        KETTLE.replace("&", "&amp;"),
        KETTLE.replace('"', "&quot;"),
    ],
)
def test_sloppy_spellings_read_alike(text: str) -> None:
    assert json_ld_in(script(text)) == [{"@type": "Product", "name": "Kettle & cup"}]


def test_a_script_may_hold_several_objects_and_raw_newlines() -> None:
    found = json_ld_in(script('{"name": "a\nb"}, {"url": "/?a=1&copy=2"};'))
    assert found == [{"name": "a\nb"}, {"url": "/?a=1&copy=2"}]


@pytest.mark.parametrize(
    "broken", ['{"name": "a, "brand": {"@type": "Brand"}}', "[" * 100_000, '{"a":' * 100_000, ""], ids=len
)
def test_a_broken_script_gives_nothing_and_spoils_no_other(broken: str) -> None:
    assert [each["@type"] for each in json_ld_in(script(broken) + script(KETTLE))] == ["Product"]
