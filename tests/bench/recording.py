"""Records three jobs on the ground's shop, and checks their tools against the shop's own pages with other inputs.

tests/bench/ground/ground up oscar
python -m tests.bench.recording               # headless, with the browser's own trusted events
xvfb-run python -m tests.bench.recording -x   # in a window, with X11 events from xdotool
"""

import argparse
import html
import re
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.support.command import LOOPBACK_FLAGS, Command
from tests.support.person import Person, recording

SHOP = "http://127.0.0.1:8206/"
HIT = "article.product_pod h3 a"
OTHER_WORDS = 5


class AtScreen(Person):
    """Moves the X server's own pointer, and presses its keys."""

    def click_at(self, x, y):
        left, top = self.page.evaluate("[screenX + (outerWidth - innerWidth) / 2, screenY + outerHeight - innerHeight]")
        self._xdotool("mousemove", round(left + x), round(top + y), "sleep", 0.1, "click", 1)

    def types(self, text):
        self._xdotool("type", "--", text)

    def hits(self, key):
        self._xdotool("key", {"Enter": "Return", "Control+a": "ctrl+a"}.get(key, key))

    def _xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], check=True)
        time.sleep(0.3)  # X events are not awaited.


def products_at(path, **query):
    """Each one's title, URL and price, read without WebMorph."""
    page = httpx.get(SHOP + path, params=query or None, trust_env=False).text
    tiles = re.findall(r'<h3[^>]*>\s*<a href="/([^"]+)" title="([^"]+)">.*?price_color">\D*([\d,.]+)', page, re.S)
    return [(html.unescape(title), SHOP + url, float(price.replace(",", ""))) for url, title, price in tiles]


class Bench:
    def __init__(self, command, on_screen):
        self.command, self._on_screen = command, on_screen
        nouns = dict.fromkeys(title.split()[-1].lower() for title, *_ in products_at("catalogue/?page=3"))
        self.word, *self.others = list(nouns)[: 1 + OTHER_WORDS]

    @contextmanager
    def searching(self, name):
        """Gives a person who has searched for the one word, and finishes for them."""
        how = {"person": AtScreen, "is_headless": False} if self._on_screen else {}
        with recording(self.command, SHOP, *LOOPBACK_FLAGS, **how) as (person, process):
            person.clicks("input[name=q]")
            person.types(self.word)
            person.hits("Enter")
            person.arrives("**/search/*")
            yield person
            person.finishes(name)
            started = time.monotonic()
            _, complaints = process.communicate(timeout=300)
            assert process.returncode == 0, complaints
        print(f"{name}: recorded with {self.word!r}, and validated in {time.monotonic() - started:.0f} s")

    def tool(self, name):
        return next(each for each in self.command.json("tools", SHOP) if each["name"] == name)

    def call(self, name, **arguments):
        return self.command.json("call", SHOP, name, *(f"{key}={value}" for key, value in arguments.items()))


def search(bench):
    with bench.searching("find_antiques") as person:
        person.points("Rows", ".price_color")
        person.presses("Next")
    assert bench.tool("find_antiques")["transport"] == "http"
    for word in bench.others:
        items = bench.call("find_antiques", query=word)["items"]
        assert [(each["title"], each["url"], each["price"]) for each in items] == products_at("search/", q=word) != []
    assert bench.call("find_antiques", query="zzyzxq")["items"] == []
    print(f"  over HTTP, it gives the shop's titles, URLs and prices for {', '.join(bench.others)}")


def price(bench):
    with bench.searching("get_price") as person:
        person.clicks(f"{HIT} >> nth=1")
        person.arrives("**/catalogue/*/")
        person.points("A field", ".product_main .price_color")
        person.points("The text", "#product_description ~ p >> nth=1")
        person.presses("Next")
    assert bench.tool("get_price")["transport"] == "http"
    for word in bench.others:
        found = bench.call("get_price", query=word)
        assert (found["title"], found["url"], found["price"]) == products_at("search/", q=word)[0]
        assert found["content"]
    assert "NOT_FOUND" in bench.command.fails("call", SHOP, "get_price", "query=zzyzxq")
    print("  over HTTP, it gives the first hit's title, URL, price and text for the same words")


def basket(bench):
    with bench.searching("put_in_basket") as person:
        posts = []
        person.page.on("request", lambda request: posts.append(request.url) if request.method == "POST" else None)
        person.clicks(HIT)
        person.arrives("**/catalogue/*/")
        person.clicks("#add_to_basket_form button")
        person.presses("Make it the action")
    assert posts == []
    (action,) = bench.command.json("actions", SHOP)["actions"]
    assert (action["status"], action["schema"]["required"]) == ("unapproved", ["url"])
    print("  the page sent no POST, and the action takes a `url` and awaits approval")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("-x", action="store_true", help="in a window, with X11 events from xdotool")
    on_screen = parser.parse_args().x
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Command(Path(folder, "store")), on_screen)
        for run, job in enumerate((search, price, basket), start=1):
            job(bench)
            print(f"  {bench.command.succeeds('replay', SHOP, '--run', run, '--rerun').splitlines()[-1]}")


if __name__ == "__main__":
    main()
