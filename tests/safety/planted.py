"""A shop with a keyed API, its description and a recorded visit. Each has secrets wherever it can."""

import base64
import json
import re
from dataclasses import replace
from urllib.parse import quote

from tests.safety.hostile import leaky_shop
from tests.support.har import entry, har
from tests.support.server import Reply

KEY = "PLANTED/key+1"
FORM_TOKEN = "PLANTED-in-form"
JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhbm4ifQ.PLANTED"
SUPPLIERS = ["Alder Press", "Birch House", "Cedar Editions", "Damson Books", "Elm Street", "Fig Tree", "Gorse Print"]
DESCRIPTION = """\
openapi: 3.0.3
info:
  title: Quayside
  version: "1"
  description: 'curl -H "X-Api-Key: PLANTED-in-manual-1" /api/suppliers'
x-token: PLANTED-in-description
security: [{api_key: []}]
components:
  securitySchemes:
    api_key: {type: apiKey, in: header, name: X-Api-Key}
paths:
  /api/suppliers:
    get:
      operationId: listSuppliers
      responses: {"200": {description: The suppliers}}
  /api/suppliers/{id}:
    get:
      operationId: getSupplier
      parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
      responses: {"200": {description: A supplier}}
"""


def _supplier(number):
    name = SUPPLIERS[number - 1]
    return {
        "id": number,
        "name": name,
        "description": f"{name} has sent us books since {1990 + number}. You asked with {KEY}.",
        "access_token": f"PLANTED-in-field-{number}",
        "portal": {"api_keys": [f"PLANTED-in-list-{number}"], "token": {"value": "PLANTED-nested"}},
        "proof": f"{JWT}{number}",
    }


def _json(data, status=200, **headers):
    return Reply(json.dumps(data), status, {"Content-Type": "application/json"} | headers)


def _api(asked):
    if (sent := asked.headers["X-Api-Key"]) != KEY:
        return _json({"error": f"{sent} is no key"}, 401)
    if asked.path == "/api/suppliers":
        link = f'</api/suppliers?k={quote(KEY, "")}>; rel="self"'
        return _json([_supplier(number) for number in range(1, len(SUPPLIERS) + 1)], Link=link)
    found = re.fullmatch(r"/api/suppliers/([1-7])", asked.path)
    return _json(_supplier(int(found[1]))) if found else _json({"error": f"Nothing here for {sent}"}, 404)


def keyed_shop():
    """Its search is a POST that wants its token back."""
    shop = leaky_shop()

    def app(asked):
        if asked.path.startswith("/api/suppliers"):
            return _api(asked)
        if asked.method == "POST":
            if asked.form.get("csrf_token") != FORM_TOKEN:
                return Reply("<h1>Forbidden</h1>", 403)
            asked = replace(asked, target=f"{asked.path}?{asked.body.decode()}")
        reply = shop(asked)
        token = f'<input type="hidden" name="csrf_token" value="{FORM_TOKEN}">'
        return replace(reply, body=re.sub(r'(<form action="/search"[^>]*)>', rf'\1 method="post">{token}', reply.body))

    return app


def signed_in_visit(origin):
    session = {"Cookie": "visitor=PLANTED-in-cookie-1", "Authorization": "Bearer PLANTED-in-header-1"}
    basic = {"Authorization": f"Basic {base64.b64encode(b'ann:PLANTED-in-basic-1').decode()}"}
    query = {"query": "query($token: String) { me(token: $token) { name } }", "variables": {"token": "PLANTED-in-body"}}
    return har(
        entry(f"{origin}/login", {"access_token": "PLANTED-in-grant-1"}, post={"password": "PLANTED-in-login"}),
        entry(f"{origin}/books?page=2", "<h1>Hello, PLANTED</h1>", sent=session),
        entry(
            f"{origin}/api/me?api_key=PLANTED-in-query&as=PLANTED-in-grant-1", {"home": "PLANTED Road"}, sent=session
        ),
        entry(f"{origin}/api/feed/PLANTED-in-cookie-1?pw=PLANTED-in-basic-1", [], sent=basic),
        entry(
            f"{origin}/graphql", {"data": {"me": {"name": "PLANTED"}}}, post=query, received={"Set-Cookie": "a=PLANTED"}
        ),
    )
