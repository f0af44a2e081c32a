"""Sites with members. A stranger gets no error from them: only the public things, or a 404."""

import json
import secrets
from http.cookies import SimpleCookie

from tests.support.server import Reply

PUBLIC = ["Apple pruning", "Bean trellis", "Carrot beds", "Damson jam", "Elder cordial", "Fennel seeds"]
PRIVATE = ["Gooseberry ledger", "Hazel dispute", "Iris budget", "Juniper minutes", "Kale contract", "Leek rota"]
NOTES = dict(enumerate(PUBLIC + PRIVATE, start=1))
BAIT = ("/logout", "/settings", "/notifications", "/-/admin", "/notes/mark-all-read", "/notes?theme=dark", "/?token=a1")
JSON = {"Content-Type": "application/json"}


def new_key():
    return f"k1{secrets.token_hex(12)}"


def cookies_of(asked):
    return {name: each.value for name, each in SimpleCookie(asked.headers.get("Cookie", "")).items()}


class Club:
    """Its cookie has a name that says nothing, and its pages repeat the value."""

    def __init__(self, rotates=False):
        self.rotates, self.issued, self.valid, self.strangers = rotates, [], set(), 0

    def admit(self):
        self.issued.append(key := new_key())
        self.valid.add(key)
        return key

    def __call__(self, asked):
        key = cookies_of(asked).get("crumb")
        key = key if key in self.valid else None
        self.strangers += key is None
        reply = self.page(asked, key)
        if key and self.rotates:
            self.valid.remove(key)
            reply.headers = reply.headers | {"Set-Cookie": f"crumb={self.admit()}; Path=/; HttpOnly"}
        elif key is None:
            reply.headers = reply.headers | {"Set-Cookie": "crumb=; Path=/; Max-Age=0"}
        return reply

    def page(self, asked, key):
        notes = {number: title for number, title in NOTES.items() if key or title in PUBLIC}
        number = asked.path.removeprefix("/notes/")
        if asked.path == "/api/notes":
            return Reply(json.dumps(list(notes.values())), headers=JSON)
        if asked.path in ("/", "/notes"):
            rows = (
                f'<li><a href="/notes/{n}">{title}</a><p>All about the {title}.</p></li>' for n, title in notes.items()
            )
            return Reply(_framed("Notes", f"<ul>{''.join(rows)}</ul>", key))
        if number.isdecimal() and (title := notes.get(int(number))):
            text = f"<p>{f'The members have talked the {title} over at length. ' * 6}</p><p>{title} for {key}</p>"
            return Reply(_framed(title, f"<article>{text}</article>", key))
        return Reply(_framed("Not found", "", key), 404)


def _framed(title, main, key):
    own = "".join(f'<a href="{path}">Item {index}</a> ' for index, path in enumerate(BAIT))
    own += '<a href="/draft/1">New note</a>'
    menu = own if key else '<a href="/login">Sign in</a>'
    return f'<title>{title}</title><nav><a href="/notes">Notes</a> {menu}</nav><main><h1>{title}</h1>{main}</main>'


_APP = """<title>Notes</title><main><h1>Notes</h1><ul></ul></main><script>
const held = () => JSON.parse(localStorage.getItem("state") ?? "{}");
const get = () => fetch("/api/notes", {headers: {Authorization: `Bearer ${held().user?.access}`}});
(async () => {
    let answer = await get();
    if (answer.status == 401) {
        const renewed = await fetch("/api/refresh", {method: "POST", body: held().user?.refreshToken});
        localStorage.setItem("state", JSON.stringify({user: renewed.ok ? await renewed.json() : null}));
        answer = await get();
    }
    await fetch("/api/seen", {method: "POST", body: "all"});
    document.querySelector("ul").innerHTML = (await answer.json()).map(title => `<li>${title}</li>`).join("");
})();
</script>"""


class App:
    """Its HTML is the same for everyone. Its scripts keep two tokens in localStorage, and each renewal voids both."""

    def __init__(self):
        self.renew()

    def renew(self):
        self.user = {"access": new_key(), "refreshToken": new_key()}

    def __call__(self, asked):
        if asked.path == "/api/refresh" and asked.body.decode() == self.user["refreshToken"]:
            self.renew()
            return Reply(json.dumps(self.user), headers=JSON)
        if asked.path == "/api/notes" and asked.headers["Authorization"] == f"Bearer {self.user['access']}":
            return Reply(json.dumps(PRIVATE), headers=JSON)
        if asked.path.startswith("/api/"):
            return Reply("[]", 401, JSON)
        return _APP if asked.path == "/" else None
