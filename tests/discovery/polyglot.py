"""A small shop that can speak any language, in any encoding."""

from dataclasses import dataclass, field
from html import escape
from itertools import product
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.support.server import Reply

PAGE_SIZE = 8


class Tongue(NamedTuple):
    tag: str
    words: str  # Heading, price, date, category, next, nothing found, search.
    kinds: str
    things: str
    materials: str
    price: object
    date: object
    joint: str = " "

    def say(self, index):
        return self.words.split("|")[index]

    @property
    def titles(self):
        return [self.joint.join(pair) for pair in product(self.materials.split(), self.things.split())]


ENGLISH = Tongue(
    "en", "Products|Price|Date|Category|Next|Nothing matches|Search", "Kitchen Garden",
    "kettle stool lantern bucket ladle", "Copper Walnut Silver Glass",
    lambda n: f"€{n:,}.50", lambda n: f"March {n}, 2024",
)  # fmt: skip
GERMAN = Tongue(
    "de", "Produkte|Preis|Datum|Kategorie|Weiter|Keine Treffer|Suchen", "Küche Garten",
    "Kessel Hocker Laterne Kübel Löffel", "Kupfer Nussbaum Silber Glas",
    lambda n: f"{n:,}".replace(",", ".") + ",50 €", lambda n: f"{n}. März 2024",
)  # fmt: skip
RUSSIAN = Tongue(
    "ru", "Товары|Цена|Дата|Категория|Далее|Ничего не найдено|Поиск", "Кухня Сад",
    "чайник табурет фонарь ковш половник", "Медный Ореховый Серебряный Стеклянный",
    lambda n: f"{n:,}".replace(",", "\xa0") + ",50 €", lambda n: f"{n} марта 2024 г.",
)  # fmt: skip


def price_of(number):
    return 150 * number


@dataclass
class Shop:
    tongue: Tongue
    encoding: str = "utf-8"
    declared: str = "utf-8"
    root: str = "/"
    carried: dict = field(default_factory=dict)  # On every link and form.
    switch: object = lambda path: ""  # The markup that leads from a path to the other languages.

    def __call__(self, asked):
        query = dict(parse_qsl(urlsplit(asked.target).query, encoding=self.encoding))
        path = asked.path.removeprefix(self.root)
        if path in ("", "s"):
            heading, content = self.tongue.say(0), self._list(path, query)
        elif path.startswith("p/") and path[2:].isdecimal() and 0 < int(path[2:]) <= len(self.tongue.titles):
            heading, content = self._thing(int(path[2:]))
        else:
            return None
        hidden = "".join(f'<input type="hidden" name="{key}" value="{value}">' for key, value in self.carried.items())
        form = f'<form action="{self.root}s">{hidden}<input name="q"><button>{self.tongue.say(6)}</button></form>'
        text = (
            f'<html lang="{self.tongue.tag}"><title>{heading}</title><header>{self.switch(path)}{form}</header>'
            f"<main><h1>{heading}</h1>{content}</main>"
        )
        content_type = f"text/html; charset={self.declared}" if self.declared else "text/html"
        return Reply(text.encode(self.encoding, "xmlcharrefreplace"), headers={"Content-Type": content_type})

    def _link(self, path, **query):
        pairs = urlencode(query | self.carried, encoding=self.encoding)
        return escape(f"{self.root}{path}?{pairs}".rstrip("?"))

    def _values(self, number):
        tongue = self.tongue
        return tongue.price(price_of(number)), tongue.date(number), tongue.kinds.split()[number % 2]

    def _list(self, path, query):
        say, page = self.tongue.say, int(query.get("page", 1))
        found = [
            (n, title)
            for n, title in enumerate(self.tongue.titles, start=1)
            if query.get("q", "").lower() in title.lower() and query.get("k", str(n % 2)) == str(n % 2)
        ]
        rows = "".join(
            f'<tr><td><a href="{self._link(f"p/{n:02}")}">{title}</a><td>{"<td>".join(self._values(n))}'
            for n, title in found[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
        )
        if not rows:
            return f"<p>{say(5)}</p>"
        kinds = enumerate(self.tongue.kinds.split() if not path else ())
        filters = " ".join(f'<a href="{self._link(path, k=n)}">{kind}</a>' for n, kind in kinds)
        kept = {key: value for key, value in query.items() if key != "lang"} | {"page": page + 1}
        more = f'<a rel="next" href="{self._link(path, **kept)}">{say(4)}</a>'
        table = f"<table><tr><th><th>{say(1)}<th>{say(2)}<th>{say(3)}{rows}</table>"
        return f"<nav>{filters}</nav>{table}{more * (page * PAGE_SIZE < len(found))}"

    def _thing(self, number):
        title = self.tongue.titles[number - 1]
        facts = "".join(f"<dt>{self.tongue.say(n)}<dd>{value}" for n, value in enumerate(self._values(number), start=1))
        return title, f'<dl>{facts}</dl><div class="text"><p>{f"{title}, {title.lower()}. " * 4}</p></div>'
