"""Arguments that are each well formed, and do not go together. What needs the store to tell is not judged here."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from typing import TypeAlias

from webmorph.runtime.cli.parser.values import is_url

# Each rule is whether it is broken, and what to say then.
_Rules: TypeAlias = Iterator[tuple[object, str]]


def mistake_in(options: Namespace) -> str | None:
    rules = _RULES[options.command](options) if options.command in _RULES else ()
    return next((message for is_broken, message in rules if is_broken), None)


def _run(options: Namespace) -> _Rules:
    yield (options.url is None) == (options.source is None), "run takes either a URL, or --from and a file of them"
    is_for_one = options.har or options.openapi or options.session
    yield options.source and is_for_one, "--har, --openapi and --session are for one site, and do not go with --from"
    needs_files = options.detach and (options.har or not all(map(is_url, options.openapi)))
    yield needs_files, "a worker cannot read this machine's files. Leave out --detach, or give --openapi a URL"


def _tools(options: Namespace) -> _Rules:
    yield len(options.words) > 1 and not options.candidates, "name one tool, or none to list them all"


def _publish(options: Namespace) -> _Rules:
    yield options.input is not None and not options.words, "--input is for one candidate, which must be named"


def _edit(options: Namespace) -> _Rules:
    yield options.name is None and options.description is None, "give --name, --description or both"


def _serve(options: Namespace) -> _Rules:
    yield options.all == bool(options.words), "serve takes either the sites to serve, or --all"
    yield options.all and options.session, "--all serves no signed-in site. With --session, name the sites to serve"
    has_door = (options.host, options.port, options.token_file) != (None, None, None)
    yield options.transport == "stdio" and has_door, "--host, --port and --token-file need --transport http or sse"


def _login(options: Namespace) -> _Rules:
    yield not options.session, "login needs a name for the session, such as --session work"


def _sessions(options: Namespace) -> _Rules:
    forms: tuple[list[str], ...] = ([], ["list"], ["remove", *options.words[-1:]])
    yield options.words not in forms, "sessions takes `list`, or `remove NAME`"


def _graph(options: Namespace) -> _Rules:
    yield options.json and options.mermaid, "give either --json or --mermaid"


def _diff(options: Namespace) -> _Rules:
    are_numbers = len(options.words) in (0, 2) and all(word.isdecimal() for word in options.words)
    yield not are_numbers, "give the numbers of two runs, or none for the last two. `webmorph runs SITE` lists them"


def _export(options: Namespace) -> _Rules:
    is_printed = options.format != "webmcp"
    yield options.to and is_printed, "--to is for --format webmcp. The others are printed: redirect them to a file"


def _worker(options: Namespace) -> _Rules:
    yield options.port is None and (options.host or options.token_file), "--host and --token-file need --port"


def _some_or_all(options: Namespace) -> _Rules:
    yield options.all == bool(options.words), f"{options.command} takes either the sites, or --all"
    yield options.all and options.session, "--all takes no signed-in site. With --session, name the sites"


def _schedule(options: Namespace) -> _Rules:
    yield from _some_or_all(options)
    yield options.off and options.repair, "--repair goes with --every, and not with --off"


_RULES: dict[str, Callable[[Namespace], _Rules]] = {
    "run": _run,
    "tools": _tools,
    "publish": _publish,
    "edit": _edit,
    "serve": _serve,
    "login": _login,
    "sessions": _sessions,
    "graph": _graph,
    "diff": _diff,
    "export": _export,
    "worker": _worker,
    "schedule": _schedule,
    "copy": _some_or_all,
}
