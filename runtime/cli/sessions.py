"""Commands that get, list and remove signed-in sessions. None of them shows a value."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from webmorph.events.base import Json
from webmorph.events.errors import StoreError, WebMorphError
from webmorph.events.settings import Settings
from webmorph.events.urls import origin_of
from webmorph.runtime.cli.sites import store_of
from webmorph.runtime.cli.terminal import command_line, complain, counted, say, say_json, say_table
from webmorph.runtime.log.store import Store, session_of, start_url
from webmorph.runtime.sessions.sources import State, read_state


def login(options: Namespace) -> None:
    # Slow to import, and `sessions` needs none of them.
    from webmorph.runtime.cli.access import allowed_settings
    from webmorph.runtime.cli.loop import run_async
    from webmorph.runtime.redaction import storable
    from webmorph.runtime.sessions import adopting

    store, name = store_of(options), options.session
    settings = allowed_settings(storable(start_url(options.url)), options)
    _check_name_is_free(options, store, settings)
    check = partial(run_async, options, partial(adopting.check_reachable, settings))
    if options.source:
        state = read_state(options.source)
        check()
    else:
        state = _by_hand(settings.url, check)
    session = adopting.narrowed(state, settings, _flags(settings))
    store.sessions.save(name, run_async(options, partial(adopting.proven, session, settings, store.sessions)))
    kept = _session_json(store, name)
    if options.json:
        return say_json(kept)
    say(f"Signed in. The session {name} is in {kept['file']}, and goes only to {', '.join(session.origins)}.")
    if options.source:
        say(f"{options.source} is no longer needed, and lets anyone in who can read it.")
    if not kept["sites"]:
        words = ["run", adopting.home_of(settings.url), "--session", name, *session.flags]
        say(f"\nNext: {command_line(options, *words)}")
    return None


def _by_hand(url: str, check: Callable[[], None]) -> State:
    import asyncio

    from webmorph.runtime.sessions.window import sign_in_by_hand, visible_browser

    browser = visible_browser()
    check()
    advice = "Sign in, in the window that has opened. Then close it, or press Enter here. Nothing you type is recorded."
    return asyncio.run(sign_in_by_hand(browser, url, partial(complain, advice)))


def _check_name_is_free(options: Namespace, store: Store, settings: Settings) -> None:
    with suppress(StoreError):  # Signing in again is what mends a damaged file.
        if (old := store.sessions.read(settings.session)) and not old.covers(settings.url):
            removal = command_line(options, "sessions", "remove", settings.session)
            raise WebMorphError(
                f"The session {settings.session} is for {origin_of(old.url)}. Choose another name, or run `{removal}`."
            )


def _flags(settings: Settings) -> list[str]:
    flags = [word for origin in settings.allow_origins for word in ("--allow-host", origin)]
    flags += ["--ca-bundle", settings.ca_bundle] if settings.ca_bundle else []
    switches = ("allow_private", "ignore_robots")
    return [*flags, *(f"--{name.replace('_', '-')}" for name in switches if getattr(settings, name))]


def sessions(options: Namespace) -> None:
    store = store_of(options)
    if options.words[:1] == ["remove"]:
        return _remove(options, store, options.words[1])
    found = [_session_json(store, name) for name in store.sessions.names()]
    if options.json:
        say_json(found)
    elif found:
        say_table((each["name"], *_in_words(each)) for each in found)
    else:
        say(f"There are no sessions in {store.folder}. Add one with `webmorph login URL --session NAME`.")
    return None


def _remove(options: Namespace, store: Store, name: str) -> None:
    if name not in (names := store.sessions.names()):
        known = f"It has: {', '.join(names)}." if names else "It has none."
        raise WebMorphError(f"There is no session {name!r} in {store.folder}. {known}")
    store.sessions.remove(name)
    if options.json:
        return say_json({"removed": name, "sites_kept": _sites(store, name)})
    say(f"Removed the session {name}. The site has not been told, so sign out there if a copy may exist.")
    for site in _sites(store, name):
        say(f"The pages that it saw are still in a log. To delete them: {command_line(options, 'forget', site)}")
    return None


def _sites(store: Store, name: str) -> list[str]:
    return [site for site in store.sites() if session_of(site) == name]


def _session_json(store: Store, name: str) -> Json:
    known = {"name": name, "file": str(store.sessions.path_of(name)), "sites": _sites(store, name)}
    try:
        session = store.sessions.read(name)
    except StoreError as error:  # One damaged file must not hide the others.
        return known | {"error": str(error)}
    if session is None:
        return known | {"error": "It has just been removed."}
    counts = {"cookies": len(session.cookies), "stored": sum(map(len, session.storage.values()))}
    return known | {"url": session.url, "origins": session.origins, "since": session.since} | counts


def _in_words(session: Json) -> tuple[str, str, str]:
    if "error" in session:
        return "", "", session["error"]
    held = f"{counted(session['cookies'], 'cookie')}, {counted(session['stored'], 'stored value')}"
    return origin_of(session["url"]), f"since {session['since']:%Y-%m-%d %H:%M} UTC", held
