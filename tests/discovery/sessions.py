"""Sites that remember their visitors: by a cookie, a token or a view state."""

import secrets
from email.message import Message
from html import escape

from tests.discovery.recipes import PAGE_SIZE, layout, listing
from tests.support.server import Asked, Reply


def with_sessions(app):
    """`app` also takes its visitor's session, a dictionary."""
    sessions = {}

    def site(asked):
        visitor = asked.headers.get("Cookie", "").partition("=")[2] or secrets.token_hex(8)
        reply = app(asked, sessions.setdefault(visitor, {}))
        if reply is not None:
            reply = reply if isinstance(reply, Reply) else Reply(reply)
            reply.headers["Set-Cookie"] = f"visitor={visitor}; Path=/"
        return reply

    return site


def minted(session):
    """A token that `spends` takes once."""
    session["token"] = f"a1{secrets.token_hex(12)}"
    return session["token"]


def spends(session, token):
    return token == session.pop("token", object())


def rows(recipes, page):
    """One page of the table, without a link to the next."""
    return listing(Asked("GET", "/", Message(), b""), recipes[(page - 1) * PAGE_SIZE : page * PAGE_SIZE])


def script_pager(page, last):
    def cell(number):
        call = escape(f"javascript:__doPostBack('ctl00$grid','Page${number}')")
        return f"<td><span>{number}</span>" if number == page else f'<td><a href="{call}">{number}</a>'

    return f"<table><tr>{''.join(map(cell, range(1, last + 1)))}</table>"


def web_form(asked, session, recipes, controls):
    """A page that is one form, and that turns only with the view state that it last gave out."""
    page = 1
    if asked.method == "POST":
        if not spends(session, asked.form.get("__VIEWSTATE")):
            return Reply("<h1>Validation of view state failed</h1>", 500)
        page = int(asked.form.get("__EVENTARGUMENT", "Page$1")[5:])
    state = {"__EVENTTARGET": "", "__EVENTARGUMENT": "", "__VIEWSTATE": minted(session)}
    hidden = "".join(f'<input type="hidden" name="{name}" value="{value}">' for name, value in state.items())
    content = controls + rows(recipes, page) + (script_pager(page, -(-len(recipes) // PAGE_SIZE)) if recipes else "")
    return f'<form method="post" action="./">{hidden}{layout("Recipes", content)}</form>'
