"""Commands that delete what the store holds."""

from argparse import Namespace
from contextlib import suppress

from webmorph.events.base import Json
from webmorph.events.errors import StoreError, WebMorphError
from webmorph.events.settings import Scope
from webmorph.runtime.cli.sites import store_of
from webmorph.runtime.cli.terminal import agrees, command_line, complain, counted, has_person, say, say_json
from webmorph.runtime.log import Log
from webmorph.runtime.log.store import Store, session_of
from webmorph.runtime.operator import pruning
from webmorph.runtime.operator.operations import progress_of, unpublish


def forget(options: Namespace) -> None:
    store = store_of(options)
    site = store.find(options.site, options.session)
    with store.open(site) as log:
        if not options.yes:
            _confirm(site, store)
        log.acquire()  # Never released: no run may start on a log that is about to go.
        origins = _credential_origins(log, store)
        with suppress(StoreError):  # A server that has the file open would otherwise go on serving it.
            unpublish(log)
    files = store.delete(site)
    session = session_of(site) if session_of(site) in store.sessions.names() else None
    others = [each for each in store.sites() if session_of(each) and each.partition("@")[0] == site]
    if options.json:
        return say_json({"site": site, "deleted": files, "credentials_kept": origins, "session_kept": session})
    say(f"Forgot {site}: its runs, pages and tools are deleted.")
    if session:
        say(f"You are still signed in. To delete the session: {command_line(options, 'sessions', 'remove', session)}")
    for other in others:
        say(f"What was seen signed in has a log of its own. To delete it: {command_line(options, 'forget', other)}")
    for origin in origins:
        removal = command_line(options, "credentials", "remove", origin)
        say(f"Your key for {origin} is kept, as other sites may use it. To delete it: {removal}")
    return None


def _confirm(site: str, store: Store) -> None:
    if not has_person():
        raise WebMorphError(f"Forgetting {site} cannot be undone, and there is no terminal to ask on. Add --yes.")
    if not agrees(f"Delete {store.place_of(site)}, with all its runs and tools? It cannot be undone."):
        raise WebMorphError("Nothing was deleted.")


def _credential_origins(log: Log, store: Store) -> list[str]:
    """Damage to either file must not keep a site from being forgotten."""
    with suppress(StoreError):
        runs = progress_of(log).runs.values()
        scopes = [Scope.typed_in(run.settings).including(*run.adopted) for run in runs]
        return [each.origin for each in store.credentials.secrets() if any(each.origin in scope for scope in scopes)]
    return []


def prune(options: Namespace) -> int:
    store = store_of(options)
    sites = [site for site in store.sites() if options.session in ("", session_of(site))]
    if options.site is not None:
        sites = [store.find(options.site, options.session)]
    reports = []
    for site in sites:
        try:
            store.check_present(site)
            reports.append(_pruned(store, site, options.dry_run))
        except StoreError as error:  # One site that is busy or damaged must not hold up the others.
            complain(f"webmorph: {site} was not pruned. {error}")
    if options.json:
        say_json(reports)
    else:
        for report in reports:
            say(f"{report['site']}: {_in_words(report)}")
        if not sites:
            say(f"There are no sites in {store.name}.")
    return len(reports) < len(sites)


def _pruned(store: Store, site: str, is_dry: bool) -> Json:
    with store.open(site) as log:
        surplus = pruning.surplus_of(log) if is_dry else pruning.prune(log)
        size = log.size()
    dropped = {"runs": surplus.runs, "pages": len(surplus.sizes), "bytes": sum(surplus.sizes.values())}
    return {"site": site, "dry_run": is_dry, **dropped, "log_bytes": size}


def _in_words(report: Json) -> str:
    if not report["runs"]:
        return "nothing to prune."
    runs = f"run{'s' * (len(report['runs']) > 1)} {', '.join(map(str, report['runs']))}"
    pages = f"{counted(report['pages'], 'page')} ({_size(report['bytes'])}) of {runs}"
    return f"{'would drop' if report['dry_run'] else 'dropped'} {pages}. The log has {_size(report['log_bytes'])}."


def _size(number: int) -> str:
    return f"{number / 1e6:,.1f} MB" if number >= 1e6 else f"{number / 1e3:.1f} kB"
