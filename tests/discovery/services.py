"""A museum with a described API, in which each test changes what it is about."""

import json
from urllib.parse import parse_qs, urlsplit

from tests.support.server import Reply

ROOMS = ["Maps", "Clocks", "Pottery"]
MAKERS = [{"id": 70 + n, "name": name} for n, name in enumerate(["Ada Marsh", "Bruno Novak", "Clara Petit"])]
EXHIBITS = [
    {
        "id": number,
        "name": f"{look} {thing}",
        "room": ROOMS[number % 3],
        "maker": MAKERS[number % 2] | {"avatar_url": f"/avatars/{number}.png"},
        "price": f"{10 + number}.50",
        "acquired": f"2024-03-{1 + number % 28:02}",
        "story": f"<p>This {thing.lower()} came from a house by the sea, with <b>serial S{number}</b>.</p>",
        "permissions": {"edit": False},
    }
    for number, (look, thing) in enumerate(
        (
            (look, thing)
            for thing in ("Globe", "Compass", "Teapot", "Sundial", "Lantern", "Sextant")
            for look in ("Amber", "Brass", "Cedar", "Ivory")
        ),
        start=1,
    )
]
TITLES = [exhibit["name"] for exhibit in EXHIBITS]
SIZE = 10


def as_json(value, status=200, **headers):
    return Reply(json.dumps(value), status, {"Content-Type": "application/json"} | headers)


def in_query(name, description="", **schema):
    return {"name": name, "in": "query", "description": description, "schema": {"type": "string"} | schema}


def in_path(name, kind="integer"):
    return {"name": name, "in": "path", "required": True, "schema": {"type": kind}}


def read(name, *parameters):
    answer = {"200": {"description": "", "content": {"application/json": {}}}}
    return {"get": {"operationId": name, "summary": f"About {name}.", "parameters": parameters, "responses": answer}}


class Museum:
    """With `pages`, people can see the exhibits too: by name alone, or with a `curator` that the API lacks."""

    paging = (in_query("page", type="integer"),)
    pages = False
    curator = False
    unused = 0  # Further operations.

    def __init__(self, **changes):
        vars(self).update(changes)

    def description(self):
        rooms = in_query("room", "Where it stands.", type="array", items={"type": "string"})
        filters = (
            in_query("q"),
            rooms | {"explode": False, "style": "pipeDelimited"},
            in_query("mood", enum=["a", "b"]),
        )
        paths = {
            "/exhibits": read("listExhibits", *filters, in_query("maker_id", type="integer"), *self.paging),
            "/exhibits/{id}": read("getExhibit", in_path("id")) | {"delete": {"operationId": "deleteExhibit"}},
            "/exhibits/{id}/loans": read("listLoans", in_path("id")),
            "/makers": read("listMakers"),
            "/hours/{day}": read("getHours", in_path("day", "string")),
        }
        paths |= {f"/ledger{n}": read(f"readLedger{n}") for n in range(self.unused)}
        return {"openapi": "3.1.0", "servers": [{"url": "/api"}], "paths": paths}

    def page_of(self, hits, query):
        start = (int(query.get("page", 1)) - 1) * SIZE
        return as_json({"data": hits[start : start + SIZE], "meta": {"total": len(hits)}})

    def __call__(self, asked):
        match asked.path.strip("/").split("/"):
            case ["openapi.json"]:
                return as_json(self.description())
            case ["api", *path]:
                return self.api(path, asked)
            case [""]:
                return self._home(int(asked.query.get("page", 1)))
            case ["exhibits", number] if self.pages and (exhibit := _exhibit(number)):
                return f"<main><h1>{exhibit['name']}</h1>{self._byline(exhibit)}<div>{exhibit['story']}</div></main>"
        return None

    def api(self, path, asked):
        match path:
            case ["exhibits"]:
                rooms = parse_qs(urlsplit(asked.target).query).get("room", ["|".join(ROOMS)])[0].split("|")
                hits = [
                    each
                    for each in EXHIBITS
                    if asked.query.get("q", "").lower() in each["name"].lower() and each["room"] in rooms
                    if asked.query.get("maker_id") in (None, str(each["maker"]["id"]))
                ]
                return self.page_of(hits, asked.query)
            case ["exhibits", number] if exhibit := _exhibit(number):
                return as_json({"data": exhibit})
            case ["exhibits", number, "loans"] if _exhibit(number):
                return as_json([{"title": f"Loan {n} of {number}", "weeks": n} for n in range(1, 4)])
            case ["makers"]:
                return as_json(MAKERS)
            case ["hours", "monday" | "friday" as day]:
                return as_json({"opens": len(day), "closes": 17})
        return as_json({"detail": "Not found"}, 404)

    def _byline(self, exhibit):
        return f"<p class=author>Keeper{exhibit['id'] % 5} Quist</p>" if self.curator else ""

    def _home(self, number):
        head = "<!DOCTYPE html><title>Museum</title><link rel=service-desc href=/openapi.json><main><h1>Exhibits</h1>"
        if not self.pages:
            return head
        rows = "".join(
            f"<li><h2><a href=/exhibits/{each['id']}>{each['name']}</a></h2>{self._byline(each)}</li>"
            for each in EXHIBITS[(number - 1) * SIZE : number * SIZE]
        )
        more = f"<a rel=next href=/?page={number + 1}>Next</a>" if number * SIZE < len(EXHIBITS) else ""
        return f"{head}<ul>{rows}</ul>{more}</main>"


def _exhibit(number):
    return next((each for each in EXHIBITS if str(each["id"]) == number), None)
