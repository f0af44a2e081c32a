"""A plant nursery with pages and an API, each part of which a test can change."""

import json
from dataclasses import dataclass, field
from html import escape
from itertools import product
from urllib.parse import urlencode

from tests.support.server import Reply, redirect

FAMILIES = ("Ferns", "Grasses", "Shrubs")
GROWERS = ("Alder Farm", "Birch Hollow", "Cedar Row", "Damson Yard", "Elm Acre")
ORIGINS = ("Chile", "Japan", "Kenya", "Norway")
PAGE = 8
_NAMES = product(
    ("Silver", "Dwarf", "Golden", "Creeping", "Giant"), ("sedge", "holly", "bracken", "myrtle", "fescue", "laurel")
)


def plant(number, title):
    return {
        "id": number,
        "title": title,
        "family": FAMILIES[number % 3],
        "grower": GROWERS[number % 5],
        "origin": ORIGINS[number % 4],
        "price": 4.5 + number,
        "text": f"{title} wants watering {number} times a year, and repays a sheltered corner with steady growth.",
    }


PLANTS = [plant(number, " ".join(words)) for number, words in enumerate(_NAMES, start=1)]
_NEW_NAMES = product(("Rare", "Spotted", "Alpine", "Weeping"), ("orchid", "tulip", "aster"))
STRANGERS = [plant(number, " ".join(words)) for number, words in enumerate(_NEW_NAMES, start=101)]
SEEDS = [
    {
        "id": number,
        "name": f"{each['title']} seed",
        "supplier": each["grower"],
        "grams": number * 7,
        "kind": each["family"],
    }
    for number, each in enumerate(PLANTS, start=1)
]


@dataclass
class Nursery:
    plants: list = field(default_factory=lambda: list(PLANTS))
    columns: tuple = ("grower", "origin", "price")
    has_headings: bool = True
    is_redesigned: bool = False
    words_key: str = "q"
    family_key: str | None = "family"
    search_path: str = "/search"
    plants_path: str = "/plants/"
    redirects_old_paths: bool = False
    keys: dict = field(default_factory=dict)  # The API's new names.
    page_key: str = "page"  # The API's.
    price_factor: float = 1
    marks_some: bool = False  # Every other row's link is in bold.
    has_index: bool = True  # Without one, no word finds anything.
    hides_pager: bool = False
    teaser: str = ""  # In place of every plant's text.
    instead: object = None  # The answer to everything.

    def __call__(self, asked):
        if asked.path == "/robots.txt":
            return None
        if self.instead:
            return self.instead
        if asked.path == "/openapi.json" or asked.path.startswith("/api/"):
            return self._api(asked)
        if asked.path in ("/", self.search_path):
            return self._listing(asked)
        if self.redirects_old_paths and asked.path.startswith("/plants/"):
            return redirect(asked.path.replace("/plants/", self.plants_path), 301)
        return next((self._one(each) for each in self.plants if asked.path == self._link(each)), None)

    def _link(self, each):
        return f"{self.plants_path}{each['id']}"

    def _layout(self, title, main):
        options = "".join(f"<option>{family}</option>" for family in FAMILIES)
        choice = f"<select name={self.family_key}><option value=''>Any{options}</select>" if self.family_key else ""
        return (
            f"<!doctype html><html lang=en><title>{title}</title><link rel=service-desc href=/openapi.json>"
            f"<header><a href=/>Nursery</a><form role=search action={self.search_path}>"
            f"<input type=search name={self.words_key}>{choice}<button>Search</button></form></header>"
            f"<main>{main}</main>"
        )

    def _listing(self, asked):
        query = asked.query if asked.path == self.search_path else {"page": asked.query.get("page", "1")}
        words, family = query.get(self.words_key, "").lower(), query.get(self.family_key, "")
        hits = [each for each in self.plants if words in each["text"].lower() and family in ("", each["family"])]
        hits = hits if self.has_index or not words else []
        page = int(query.get("page", 1))
        shown = hits[(page - 1) * PAGE : page * PAGE]
        if not shown:
            notice = "Sorry, nothing here." if self.is_redesigned else "No plants match."
            return self._layout("Plants", f"<h1>Plants</h1><p>{notice}")
        later = f"<a rel=next href='?{escape(urlencode(query | {'page': page + 1}))}'>Next</a>"
        listed = self._cards(shown) if self.is_redesigned else self._table(shown)
        goes_on = page * PAGE < len(hits) and not self.hides_pager
        return self._layout("Plants", f"<h1>Plants</h1>{listed}{later * goes_on}")

    def _value(self, each, name):
        return f"£{each[name] * self.price_factor:.2f}" if name == "price" else each[name]

    def _table(self, shown):
        head = "".join(f"<th>{name.title()}" for name in ("name", *self.columns))
        rows = (
            f"<tr><td>{'<b>' * (self.marks_some and each['id'] % 2)}<a href={self._link(each)}>{each['title']}</a></b>"
            + "".join(f"<td>{self._value(each, name)}" for name in self.columns)
            for each in shown
        )
        return f"<table class=plants>{f'<thead><tr>{head}</thead>' * self.has_headings}<tbody>{''.join(rows)}</table>"

    def _cards(self, shown):
        cards = (
            f"<li class=tile><h2><a href={self._link(each)}>{each['title']}</a></h2>{self._spans(each)}"
            for each in shown
        )
        return f"<ul class=tiles>{''.join(cards)}</ul>"

    def _spans(self, each):
        marks = {"grower": "maker", "origin": "place", "price": "cost"}
        return "".join(f"<div class={marks[name]}>{self._value(each, name)}</div>" for name in reversed(self.columns))

    def _one(self, each):
        title, text = each["title"], self.teaser or each["text"]
        if self.is_redesigned:
            main = f"<section class=hero><h2>{title}</h2>{self._spans(each)}</section><div class=story><p>{text}</div>"
        else:
            facts = "".join(f"<dt>{name.title()}<dd>{self._value(each, name)}" for name in self.columns)
            main = f"<article class=plant><h1>{title}</h1><dl>{facts}</dl><div class=care><p>{text}</div></article>"
        return self._layout(title, main)

    def _api(self, asked):
        def renamed(record):
            return {self.keys.get(key, key): value for key, value in record.items()}

        page = int(asked.query.get(self.page_key, 1))
        answers = {
            "/openapi.json": self._description(),
            "/api/seeds": renamed({"results": [renamed(each) for each in SEEDS[(page - 1) * PAGE : page * PAGE]]}),
            **{f"/api/seeds/{each['id']}": renamed(each) for each in SEEDS},
        }
        answer = answers.get(asked.path)
        return Reply(
            json.dumps(answer or {"error": "not found"}), 200 if answer else 404, {"Content-Type": "application/json"}
        )

    def _description(self):
        def get(name, parameter):
            answer = {"200": {"description": "OK", "content": {"application/json": {"schema": {}}}}}
            return {
                "get": {
                    "operationId": name,
                    "parameters": [parameter | {"schema": {"type": "integer"}}],
                    "responses": answer,
                }
            }

        paths = {
            "/api/seeds": get("listSeeds", {"name": self.page_key, "in": "query"}),
            "/api/seeds/{id}": get("getSeed", {"name": "id", "in": "path", "required": True}),
        }
        return {"openapi": "3.0.3", "info": {"title": "Seeds", "version": "1"}, "paths": paths}
