"""A small shop, all of whose titles, labels and URLs carry markup and scripts that would call a second server."""

from html import escape
from urllib.parse import quote

WORDS = ("kettle", "ladle", "whisk", "sieve", "grater", "teapot", "skillet", "peeler")


def bait(beacon):
    return f"\"'><img src={beacon}/i onerror=alert(1)><script>alert(2)</script>"


def pitfall(beacon, price_class="price"):
    text = escape(bait(beacon))
    live = (
        f"<script src={beacon}/s></script><link rel=stylesheet href={beacon}/c><style>@import '{beacon}/d';</style>"
        f"<img src={beacon}/p alt='{text}' onerror=alert(3)><iframe src={beacon}/f></iframe>"
        f"<video poster={beacon}/v></video>"
        f"<svg onload=alert(4)><image href={beacon}/g /></svg><a href='javascript:alert(5)' ping={beacon}/n>Home</a>"
        f"<p style='background: url({beacon}/b)' onclick=alert(6)>Welcome</p>"
    )

    def link(number):
        return f"/wares/{number}?from={quote(bait(beacon), safe='')}"

    def layout(title, main):
        kinds = "".join(f"<option value={kind}>{kind} {text}" for kind in ("odd", "even"))
        search = f"<input type=search name=q aria-label='{text}'><select name=kind><option value=''>Any{kinds}</select>"
        return (
            f"<!doctype html><html lang=en><title>{title} {text}</title>"
            f"<header><form role=search action='/'>{search}<button>Search</button></form></header>"
            f"<main>{main}{live}</main>"
        )

    def app(asked):
        if asked.path == "/":
            words, kind = asked.query.get("q", ""), asked.query.get("kind", "")
            rows = "".join(
                f"<li class=ware><h2><a href='{link(n)}'>Copper {word} {text}</a></h2>"
                f"<p class={price_class}>£{n + 3}.50</p></li>"
                for n, word in enumerate(WORDS)
                if words.lower() in f"copper {word}" and kind in ("", ("even", "odd")[n % 2])
            )
            return layout("Wares", f"<h1>Wares</h1><ul class=wares>{rows}</ul>" if rows else "<p>No wares match.</p>")
        number = asked.path.removeprefix("/wares/")
        if asked.method == "GET" and number.isdecimal() and int(number) < len(WORDS):
            word = WORDS[int(number)]
            about = f"<article><h1>Copper {word} {text}</h1><p>This {word} lasts {number} decades. {text}</p></article>"
            review = f"<label>Review {text} <textarea name=text></textarea></label><button>Post review</button>"
            return layout(word, f"{about}<form method=post action=/reviews>{review}</form>")
        return None

    return app
