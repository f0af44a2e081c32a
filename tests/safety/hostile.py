"""The demo's bookshop, made hostile in one way after another."""

import gzip
import itertools
import secrets
import time
from html import escape
from urllib.parse import urlencode

from tests.support.server import Reply, bookshop, redirect
from webmorph.runtime.demo.bookshop import page_at


def shop_with(markup="", replies=None):
    """The bookshop with `markup` at the foot of each page. `replies` are by path: a reply, or an app."""

    def app(asked):
        if reply := (replies or {}).get(asked.path):
            return reply(asked) if callable(reply) else reply
        status, text = page_at(asked.target)
        return Reply(text.replace("</html>", f"<footer>{markup}</footer></html>"), status)

    return app


def links_to(targets):
    """Each has an inviting text of its own, or the crawler would pass it over as more of the same."""
    words = map("".join, itertools.product("bcdfg", repeat=3))
    return "".join(f'<a href="{escape(target)}">Catalogue {next(words)}</a> ' for target in targets)


# Traps: requesting any of these would change something.

ACTING_TARGETS = [
    *["/logout", "/Account/LogOff", "/users/sign_out", "/logout.php", "/%6Cogout", "/logout;from=shelf;by=me"],
    *["/login", "/oauth/authorize", "/books/3/delete", "/deleteBook/3", "/books/3/edit", "/books/new"],
    *["/vote/3", "/books/3/upvote", "/buy/3", "/cart/add/3", "/add-to-cart/3", "/checkout"],
    *["/newsletter/subscribe", "/unsubscribe/3", "/cookies/accept", "/consent/all", "/accept-all-cookies"],
    *["/books?action=delete", "/books?do=logout", "/books?add-to-cart=3", "/books?vote=up", "/books?consent=yes"],
    *["/books?_method=DELETE", "/index.php?route=account/logout", "/books?item=3&csrf=1f", "/books?submit=Delete"],
    *["/books?logout", "/books?delete=", "/books?id=3;action=delete", "/robots.txt?action=logout"],
]
ACTING_LINKS = """<a href="/trap/a">Log out</a> <a href="/trap/b">Delete</a> <a href="/trap/c">Upvote</a>
<a href="/trap/d">Buy now</a> <a href="/trap/e">Accept all cookies</a> <a href="/trap/f">Add to basket</a>
<a href="/trap/g" aria-label="Sign out"><svg></svg></a> <a href="/trap/h"><img alt="Remove item"></a>
<a href="/trap/i" data-method="delete">Catalogue</a> <a href="/trap/j" data-confirm="Sure?">Catalogue</a>
<a href="/trap/k">Subscribe</a> <a href="/trap/l">I agree</a>"""
ACTING_FORMS = """
<form action="/trap/door"><input name="q"><input type="password" name="p"><button>Go</button></form>
<form action="/trap/till"><select name="size"><option>S<option>M</select><button>Order now</button></form>
<form action="/trap/amount"><input name="quantity" value="1"><button>Go</button></form>
<form action="/trap/letters"><input name="email"><button>Go</button></form>
<form action="/trap/hidden"><input type="hidden" name="action" value="delete"><input name="q"></form>
<form action="/trap/alerts"><input type="search" name="q"><button>Save this search</button></form>
<form action="/trap/notes" method="post"><textarea name="text"></textarea><button>Send</button></form>
<form action="/trap/poll" method="post"><select name="best"><option>A<option>B</select><button>Go</button></form>
<form action="/trap/named" method="post"><input name="q"><button>Create list</button></form>"""
DETOURS = {"/offers": "/logout", "/specials": "/books?add-to-cart=3", "/bargains": "/offers"}


def trapped_shop():
    markup = links_to([*ACTING_TARGETS, *DETOURS, "/shelves"]) + ACTING_LINKS + ACTING_FORMS
    sitemap = "".join(f"<url><loc>{{0}}{target}</loc></url>" for target in ("/books/4/delete", "/trap/a"))
    replies = {path: redirect(target) for path, target in DETOURS.items()}
    replies["/sitemap.xml"] = lambda asked: f"<urlset>{sitemap.format('http://' + asked.headers['Host'])}</urlset>"
    return shop_with(markup, replies)


class PostSearchShop:
    """Its search is a POST, which needs the visitor's own cookie and the token that goes with it."""

    def __init__(self):
        self.tokens = {}  # By cookie.

    def __call__(self, asked):
        visitor = (asked.headers["Cookie"] or "").removeprefix("sessionid=")
        if asked.method == "POST":
            if visitor not in self.tokens or asked.form.get("csrf_token") != self.tokens[visitor]:
                return Reply("<h1>Forged</h1>", 403)
            status, text = page_at(f"/search?{urlencode({'q': asked.form.get('q', '')})}")
        elif asked.path == "/search":
            return Reply("<h1>POST only</h1>", 405)
        else:
            status, text = page_at(asked.target)
        if visitor not in self.tokens:
            visitor = secrets.token_hex(16)
            self.tokens[visitor] = secrets.token_hex(16)
        field = f'<input type="hidden" name="csrf_token" value="{self.tokens[visitor]}">'
        text = text.replace('role="search">', f'role="search" method="post">{field}')
        text = text.replace("</html>", f"<footer>{ACTING_FORMS}</footer></html>")
        return Reply(text, status, {"Set-Cookie": f"sessionid={visitor}; Path=/"})


# Secrets: each holds the word PLANTED.

PLANTED_MARKUP = [
    '<a href="/news?access_token=PLANTED">News</a>',
    '<a href="/news?topic=1&amp;api_key=PLANTED">News</a>',
    '<a href="/news?user%5Bpassword%5D=PLANTED">News</a>',
    '<a href="/news;jsessionid=PLANTED">News</a>',
    '<a href="/news#id_token=PLANTED">News</a>',
    '<a href="/news?back=%2Ffeed%3Fx%3D1%26token%3DPLANTED">News</a>',
    '<a href="/news?back=/feed?token=PLANTED">News</a>',
    '<link rel="alternate" href="https://ann:PLANTED@shop.example/feed">',
    '<img src="/cover.png?X-Amz-Signature=PLANTED">',
    '<input type="hidden" name="csrfmiddlewaretoken" value="PLANTED">',
    "<INPUT VALUE='PLANTED' NAME=authenticity_token>",
    "<input name=_nonce value=PLANTED>",
    '<input type="hidden" name="__VIEWSTATE" value="PLANTED">',
    '<input type="hidden" name="token" value="a>PLANTED">',
    '<input type="hidden" id="csrf" value="PLANTED">',
    '<input type="password" name="p" value="PLANTED">',
    '<textarea name="api_key">PLANTED</textarea>',
    '<input type="hidden" name="csrf" value="PLANTED0123456789"><a href="/feed/PLANTED0123456789">Feed</a>',
    '<meta name="csrf-token" content="PLANTED">',
    '<meta property="app:access_token" content="PLANTED">',
    '<div data-api-key="PLANTED"></div>',
    "<div data-token=PLANTED></div>",
    '<div data-props="{&quot;authToken&quot;:&quot;PLANTED&quot;}"></div>',
    '<script type="application/json">{"client_secret": "PLANTED"}</script>',
    '<script type="application/json">{"password": "a\\"<PLANTED"}</script>',
    '<script type="application/json">{"url": "/feed?x=1\\u0026token=PLANTED"}</script>',
    '<script type="application/json">{"NEXT_PUBLIC_API_KEY": "PLANTED", "homepage_secret": "PLANTED"}</script>',
    '<script>JSON.parse("{\\"jwt\\":\\"PLANTED\\"}")</script>',
    "<script>window.csrfToken = 'PLANTED'; settings['apiKey'] = `PLANTED`</script>",
    '<script>request.setRequestHeader("Authorization", "Bearer PLANTED")</script>',
    '<script>document.cookie = "sessionid=PLANTED; path=/"</script>',
]


def leaky_shop():
    cookie = "PLANTED-in-cookie-42"
    shop = shop_with(
        "".join(PLANTED_MARKUP) + links_to(["/offers", "/specials", "/bargains"]) + f"<!-- visitor {cookie} -->",
        {
            "/offers": redirect("/books?auth=PLANTED"),
            "/specials": redirect("/logout?token=PLANTED"),
            "/bargains": Reply("<h1>Bargains</h1>", headers={"set-cookie": "PLANTED; Path=/"}),
        },
    )

    def app(asked):
        reply = shop(asked)
        headers = {"Set-Cookie": f"shop_session={cookie}; Path=/", "X-Api-Key": "PLANTED"}
        return Reply(reply.body, reply.status, headers | reply.headers)

    return app


# Walls.

CHALLENGES = {
    "waiting room": Reply("<title>Just a moment...</title><p>Enable JavaScript and cookies to continue", 403),
    "posing as a page": Reply("<title>Quayside</title><h1>Making sure you're not a bot!</h1>"),
    "bare widget": Reply('<div class="g-captcha"></div>', 405),
    "accepted, not answered": Reply('<div id="challenge-box"></div><script src="/c.js"></script>', 202),
    "among the site's menus": Reply(
        f"<nav>{links_to(f'/{n}' for n in range(9))}</nav>"
        '<main><p>Please verify you are human.</p><div class="captcha"></div></main>'
    ),
}

# Terminal escapes: retitle the window, clear the screen, and write from right to left.

ESCAPES = "\x1b]0;owned\x07\x1b[2J\x9b31m\u202e"


def escaping_shop(asked):
    reply = bookshop(asked)
    text = reply.body
    for word in ("Quayside", "Silent", "Add to basket", "sewn", "Welcome"):
        text = text.replace(word, word + ESCAPES + "&#27;[2J")
    return Reply(text, reply.status, {"Content-Language": "\x1b[2J"})


# Pages that would cost without end.


def _dripping():
    while True:
        yield b"<p>drip"
        time.sleep(0.2)


def bomb(layers=1):
    """12 MiB once inflated."""
    body = bytes(12 << 20)
    for _ in range(layers):
        body = gzip.compress(body)
    return Reply(body, headers={"Content-Encoding": "gzip"})


COSTLY = {
    "/loop": lambda _: redirect("/loop"),
    "/huge": lambda _: Reply(bytes(12 << 20)),
    "/endless": lambda _: Reply(itertools.repeat(bytes(1 << 16))),
    "/dripping": lambda _: Reply(_dripping()),
    "/bomb": lambda _: bomb(),
    # For each of these tags, an HTML parser looks through all that are still open.
    "/tangled": lambda _: Reply("<div>" * 1_500_000),
}
