"""Secrets in JSON and in OpenAPI descriptions go, and the syntax and all else stay."""

import json
import re
import time

import pytest
import yaml

from webmorph.projections.page.secrets import redact

JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhbm4ifQ.PLANTEDsignature"
OPAQUE = "PLANTED0123456789abcdef"
PLANTED = [
    {"data": {"user": {"accessToken": "PLANTED"}}},
    {"otp": 987654},
    {"token": ["PLANTED", "PLANTED too"]},
    {"api_keys": ["PLANTED-one"], "secrets": [{"value": "PLANTED"}]},
    {"token": {"type": "bearer", "value": "PLANTED"}},
    {"credentials": {"aws": {"id": OPAQUE}}},
    {"password": "PLANTED<b>\ud800"},
    [{"name": "api_key", "value": "PLANTED"}],
    {"note": JWT, "link": f"/welcome?t={JWT}", JWT[:3]: [JWT]},
    {"echo": f"Bearer {OPAQUE}"},
    {"refresh_token": OPAQUE, "link": f"/renew/{OPAQUE}"},
    {"inner": json.dumps({"token": "PLANTED"}), "html": '<a href="/a?b=1&amp;token=PLANTED">'},
]
HARMLESS = [
    {"nextPageToken": OPAQUE, "next_token": OPAQUE, "continuationToken": JWT, "prev_token": OPAQUE},
    {"pageInfo": {"endCursor": JWT}, "next": f"/items?after={JWT}", "paging": {"token": OPAQUE}},
    {"total_tokens": 15000, "tokens": ["the", "cat"], "pass": 3, "sid": 123456, "auth": True, "token": None},
    {"session": {"id": 12, "title": "Keynote", "starts": "2026-01-01T10.00.00"}, "sessions": [{"id": OPAQUE}]},
    {"name": "Season pass", "value": 12000, "id": OPAQUE},
    {"description": "Send your token:", "title": "Keys"},
    {"properties": {"token": {"type": "string", "description": "Yours"}}, "required": ["token"]},
    {"api_key": {"type": "apiKey", "name": "api_key", "in": "header"}, "security": [{"api_key": []}]},
]
DESCRIPTION = f"""\
# Café ☕ — api_key: {OPAQUE}a
openapi: 3.0.3
info:
  title: "Send your token:"
  description: |
    curl -H "X-Api-Key: PLANTED-42" https://shop.example/

servers: [{{url: "https://ann:PLANTED@shop.example"}}]
x-token: &key {OPAQUE}  # Ours.
x-again: *key
paths:
  /token:
    get:
      parameters:
        - {{example: PLANTED, name: api_key, in: query, required: true, schema: {{type: string, default: PLANTED}}}}
        - {{name: page_token, in: query, example: abc}}
components:
  securitySchemes:
    api_key: {{type: apiKey, name: X-Api-Key, in: header}}
  schemas:
    Session:
      properties:
        title: {{type: string, example: Keynote}}
        token:
          type: string
          example: >
            PLANTED
"""


@pytest.mark.parametrize("around", ["{}", '<script type="application/json">{}</script>'], ids=["alone", "in a page"])
@pytest.mark.parametrize("data", PLANTED, ids=lambda data: next(iter(data[0] if isinstance(data, list) else data)))
def test_a_secret_in_json_is_replaced_and_a_second_pass_changes_nothing(data, around):
    once, _ = redact(around.format(json.dumps(data).replace("<", "\\u003c")).encode())

    assert b"PLANTED" not in once
    assert b"987654" not in once
    assert len(json.loads(once.removeprefix(b'<script type="application/json">').removesuffix(b"</script>"))) == len(
        data
    )
    assert redact(once)[0] == once


@pytest.mark.parametrize("data", HARMLESS, ids=lambda data: next(iter(data)))
def test_json_without_secrets_keeps_every_byte(data):
    body = json.dumps(data, indent=1).encode()

    assert redact(body)[0] == body


@pytest.mark.parametrize(
    "text",
    [DESCRIPTION, DESCRIPTION.replace("\n", "\r\n"), json.dumps(yaml.safe_load(DESCRIPTION))],
    ids=["YAML", "CRLF", "JSON"],
)
def test_a_description_loses_its_secrets_and_nothing_else(text):
    once, _ = redact(text.encode())

    assert b"PLANTED" not in once
    expected = json.dumps(yaml.safe_load(text))
    assert yaml.safe_load(once) == json.loads(re.sub(r"PLANTED[\w-]*(\\n)?", "REDACTED", expected))
    assert redact(once)[0] == once


@pytest.mark.parametrize("text", [f"openapi: 3.0.0\nx: [\ntoken: {OPAQUE}", f'{{"openapi": "3", "token": "{OPAQUE}", '])
def test_a_broken_description_is_redacted_as_text(text):
    assert redact(text.encode())[0].decode() == text.replace(OPAQUE, "REDACTED")


@pytest.mark.parametrize("unit", ["[", '{"token":', "eyJ", "eyJaaaaaaaaa-", "<script json", "Bearer "])
@pytest.mark.parametrize("start", ["", "openapi: 3.0.0\nx: "], ids=["JSON", "YAML"])
def test_tangled_text_is_read_quickly(start, unit):
    started = time.process_time()

    redact((start + unit * (100_000 // len(unit))).encode())

    assert time.process_time() - started < 2
