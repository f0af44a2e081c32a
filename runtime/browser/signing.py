"""Putting a session into a fresh page, and reading back what its scripts made of it. On the bridge's thread."""

import asyncio
import json
from contextlib import suppress
from typing import TYPE_CHECKING

import msgspec

from webmorph.events.urls import origin_of
from webmorph.runtime.sessions.cookies import Cookie
from webmorph.runtime.sessions.session import Session, Storage

if TYPE_CHECKING:
    from playwright.async_api import Page

_PROMPT_SECONDS = 2
# It runs before each document's own scripts, and only the first of an origin finds the storage empty.
_FILL_STORAGE = """(storage => {
    try {
        if (localStorage.length) return;
        for (const [key, value] of Object.entries(storage[location.origin] ?? {})) localStorage.setItem(key, value);
    } catch {}
})"""


async def sign_in(page: "Page", session: Session) -> None:
    cookies = [msgspec.to_builtins(cookie) for cookie in session.cookies if not cookie.has_expired]
    try:
        await page.context.add_cookies(cookies)
    except Exception:  # The browser refuses them all for one that it dislikes, in words that may quote it.
        for cookie in cookies:
            with suppress(Exception):
                await page.context.add_cookies([cookie])
    if session.storage:
        with suppress(Exception):  # A page that has crashed says so at its first step.
            await page.context.add_init_script(f"{_FILL_STORAGE}({json.dumps(session.storage)})")


async def scripts_state(page: "Page", session: Session) -> tuple[list[Cookie], Storage]:
    """Cookies that only the site can set have passed the proxy, and are kept there."""
    cookies: list[Cookie] = []
    storage: Storage = {}
    with suppress(Exception):
        async with asyncio.timeout(_PROMPT_SECONDS):
            held = {cookie.identity for cookie in session.cookies if not cookie.http_only}
            found = msgspec.convert(await page.context.cookies(), list[Cookie])
            cookies = [cookie for cookie in found if cookie.identity in held and cookie.value]
            if (origin := origin_of(page.url)) in session.storage:
                storage = {origin: msgspec.convert(await page.evaluate("({...localStorage})"), dict[str, str])}
    return cookies, storage
