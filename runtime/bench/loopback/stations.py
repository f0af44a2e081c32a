"""A JSON API of made-up weather stations, with an OpenAPI description and no pages."""

import json

from webmorph.runtime.demo.server import Answer, Asked

_NAMES = ("Gull Point", "Heather Ridge", "Mill Ford", "Gull Sands", "Cairn Top", "Mill Moor")
_STATIONS = [{"id": number, "name": name, "altitude": 35 * number} for number, name in enumerate(_NAMES, start=1)]
_ANSWERS = {"200": {"description": "Found."}}
_SEARCH = {"name": "q", "in": "query", "description": "Words of the name.", "schema": {"type": "string"}}
_ID = {"name": "id", "in": "path", "required": True, "schema": {"type": "integer"}}
_DESCRIPTION = {
    "openapi": "3.0.3",
    "info": {"title": "Weather stations", "version": "1"},
    "paths": {
        "/stations": {"get": {"summary": "List stations.", "parameters": [_SEARCH], "responses": _ANSWERS}},
        "/stations/{id}": {"get": {"summary": "Get a station.", "parameters": [_ID], "responses": _ANSWERS}},
    },
}


def stations(asked: Asked) -> Answer:
    wanted = asked.query.get("q", "").lower()
    resources: dict[str, object] = {
        "/openapi.json": _DESCRIPTION,
        "/stations": [each for each in _STATIONS if wanted in str(each["name"]).lower()],
        **{f"/stations/{each['id']}": each for each in _STATIONS},
    }
    status = 200 if asked.path in resources else 404
    return Answer(json.dumps(resources.get(asked.path, {"error": "Not found"})), status, "application/json")
