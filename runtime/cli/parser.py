"""The commands and their arguments."""

import math
import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer
from collections.abc import Sequence
from pathlib import Path

from webmorph import __version__
from webmorph.runtime.sessions import SESSION_NAME

DEFAULT_MAX_PAGES = 50
DEFAULT_DELAY = 0.25
DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8765
CLIENTS = ("claude-code", "claude-desktop", "cursor", "vscode", "codex")
_BUDGETS = (
    ("turns", 40, "replies"),
    ("fetches", 30, "pages and endpoints read"),
    ("inspections", 20, "steps in the browser"),
    ("proposals", 10, "proposed tools"),
    ("tokens", 1_000_000, "tokens in and out, cached ones too"),
)


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**62:
        raise ArgumentTypeError(f"give a whole number above 0, not {text!r}")
    return int(text)


def _count(text: str) -> int:
    return 0 if text == "0" else _positive(text)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"give a port from 0 to 65535, not {text!r}")
    return int(text)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= 3600:
        raise ArgumentTypeError(f"give seconds from 0 to 3600, such as 0.5, not {text!r}")
    return seconds


def _interval(text: str) -> float:
    units = {"s": 1, "m": 60, "h": 3600, "d": 86400}
    given = re.fullmatch(r"(\d{1,6}(?:\.\d+)?) ?([smhd])", text.strip().lower())
    if not given or not 1 <= (seconds := float(given[1]) * units[given[2]]) <= 366 * units["d"]:
        raise ArgumentTypeError(f"give a time from 1s to 366d with its unit, such as 30m or 6h, not {text!r}")
    return seconds


def _text(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ArgumentTypeError("it is not valid text in this terminal's encoding") from None
    return text


def _session(text: str) -> str:
    if not SESSION_NAME.fullmatch(text):
        raise ArgumentTypeError(f"give up to 32 lower-case letters, digits, - and _, such as work, not {text!r}")
    return text


def _add_session(command: ArgumentParser) -> None:
    summary = "the site as it is seen signed in, which has a log of its own; see `login`"
    command.add_argument("--session", metavar="NAME", type=_session, default=SUPPRESS, help=summary)


class _Commands:
    def __init__(self, parser: ArgumentParser, dest: str = "command") -> None:
        self._commands = parser.add_subparsers(dest=dest, metavar=dest.upper(), required=True)

    def group(self, name: str, summary: str) -> "_Commands":
        return _Commands(self._parser(name, summary), "action")

    def add(self, name: str, module: str, summary: str, *, site: bool = True, report: bool = True) -> ArgumentParser:
        command = self._parser(name, summary)
        command.set_defaults(module=module, session="")
        if site:
            command.add_argument("site", metavar="SITE", help="a site's id, or the URL that was run")
            _add_session(command)
        store = "the store (default: WEBMORPH_HOME, else the user's data folder)"
        command.add_argument("--out", metavar="DIR", type=Path, help=store)
        if report:
            command.add_argument("--json", action="store_true", help="print JSON")
        command.add_argument("-v", "--verbose", action="store_true", help="write diagnostics to stderr")
        return command

    def _parser(self, name: str, summary: str) -> ArgumentParser:
        return self._commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="webmorph",
        description="Turn a website into validated tools for AI agents, served over MCP.",
        epilog="Start with `webmorph demo`, or `webmorph run example.com --publish`.",
    )
    parser.add_argument("--version", action="version", version=f"webmorph {__version__}")
    commands = _Commands(parser)
    commands.add("demo", "runs", "see it work on a small bundled site, with no network", site=False, report=False)
    _add_run(commands.add("run", "runs", "study a site, then make and validate its tools", site=False))
    commands.add("resume", "runs", "go on with a run that was stopped")
    _add_harness(commands)
    _add_record(commands.add("record", "teaching", "show a job in a browser, and get a tool that does it", site=False))
    _add_inspect(commands.add("inspect", "inspecting", "show what WebMorph reads on a page", site=False))
    _add_tool_commands(commands)
    _add_upkeep_commands(commands)
    _add_workflow_commands(commands.group("workflow", "chain a site's tools, from a JSON or YAML file"))
    _add_credential_commands(commands.group("credentials", "keep the keys that APIs ask for"))
    _add_session_commands(commands)
    commands.add("sites", "reports", "list the sites in the store", site=False)
    commands.add("runs", "reports", "list a site's runs")
    commands.add("show", "reports", "show what is known of a site, and the gaps")
    graph = commands.add("graph", "graphs", "show what can be done with each entity, and what leads to what")
    graph.add_argument("--mermaid", action="store_true", help="print a Mermaid flowchart")
    why = commands.add("why", "reports", "walk from a tool back to the probes and pages behind it")
    why.add_argument("tool", metavar="TOOL")
    diff = commands.add("diff", "diffs", "show how the site's model and tools changed between two runs")
    diff.add_argument("words", metavar="RUN", nargs="*", help="two runs' numbers; default: the last two that finished")
    _add_log_commands(commands)
    _add_import(commands.add("import", "importing", "validate the tools in a file from export", site=False))
    _add_housekeeping(commands)
    doctor = commands.add("doctor", "doctor", "check that a browser starts, and say how to get one", site=False)
    doctor.add_argument("--install", action="store_true", help="download Playwright's Chromium")
    commands.add("schema", "reports", "print JSON Schema for every event and for tools", site=False)
    return parser


def _add_run(run: ArgumentParser) -> None:
    run.add_argument(
        "url", metavar="URL", type=_text, help="where to start; a path such as /docs/ keeps the crawl there"
    )
    _add_max_pages(run)
    _add_access(run)
    for flag, metavar, summary in (
        ("--include", "P", "crawl only paths that match this glob"),
        ("--exclude", "P", "never request paths that match this glob"),
        ("--openapi", "FILE|URL", "also use this OpenAPI description"),
    ):
        run.add_argument(flag, metavar=metavar, type=_text, action="append", default=[], help=f"{summary}; repeatable")
    har = "also learn from the requests in this HAR file; repeatable"
    run.add_argument("--har", metavar="FILE", type=Path, action="append", default=[], help=har)
    for flag, summary in (
        ("--post-search", "submit search forms that use POST"),
        ("--publish", "publish the tools that pass validation"),
    ):
        run.add_argument(flag, action="store_true", help=summary)
    _add_model(run)


def _add_max_pages(command: ArgumentParser) -> None:
    budget = "the most pages to crawl; probes and validation come on top (default: %(default)s)"
    command.add_argument("--max-pages", metavar="N", type=_positive, default=DEFAULT_MAX_PAGES, help=budget)


def _add_model(run: ArgumentParser) -> None:
    model = run.add_argument_group("the language model")
    model.add_argument("--model-id", metavar="ID", type=_text, help="default: claude-opus-5-5 or gpt-5.5, by your key")
    model.add_argument("--model-provider", choices=["anthropic", "openai"], help="default: told by the id or your key")
    model.add_argument("--model-base-url", metavar="URL", type=_text, help="an OpenAI-compatible endpoint")
    model.add_argument("--no-model", action="store_true", help="use none")
    model.add_argument("--no-harness", action="store_true", help="keep to one call that names and describes")
    _add_terms(model)


def _add_terms(command: _ActionsContainer) -> None:
    command.add_argument("--goal", metavar="TEXT", type=_text, default="", help="what you want to do on the site")
    sharing = "with --session, let the model or agent read the pages that are seen signed in"
    command.add_argument("--share-signed-in", action="store_true", help=sharing)
    for name, default, what in _BUDGETS:
        kind, summary = _positive if name in ("turns", "tokens") else _count, f"the most {what} (default: %(default)s)"
        command.add_argument(f"--agent-{name}", metavar="N", type=kind, default=default, help=summary)


def _add_harness(commands: _Commands) -> None:
    summary = "let your own agent improve a site's tools, over MCP on stdio"
    harness = commands.add("harness", "agents", summary, site=False, report=False)
    site = "a site's id or a URL; without one, the agent may start a run on any public site"
    harness.add_argument("site", metavar="SITE", nargs="?", type=_text, help=site)
    _add_terms(harness)
    _add_max_pages(harness)
    _add_access(harness)


def _add_record(record: ArgumentParser) -> None:
    record.add_argument("url", metavar="URL", type=_text, help="the page where the job starts")
    record.add_argument("--again", action="store_true", help="go on from where the site's last recording ended")
    _add_access(record)
    never = "never request paths that match this glob; repeatable"
    record.add_argument("--exclude", metavar="P", type=_text, action="append", default=[], help=never)
    record.add_argument("--post-search", action="store_true", help="submit search forms that use POST")


def _add_inspect(inspect: ArgumentParser) -> None:
    source = "a page to fetch, or an HTML or HAR file to read offline"
    inspect.add_argument("source", metavar="URL|FILE", type=_text, help=source)
    _add_access(inspect)


def _add_access(command: ArgumentParser) -> None:
    """The flags of every command that fetches pages."""
    _add_session(command)
    delay = "seconds between requests to a host (default: %(default)s)"
    command.add_argument("--delay", metavar="S", type=_seconds, default=DEFAULT_DELAY, help=delay)
    host = "count this host, host:port or origin as part of the site; repeatable"
    command.add_argument("--allow-host", metavar="H", type=_text, action="append", default=[], help=host)
    command.add_argument("--ca-bundle", metavar="F", type=Path, help="also trust the authorities in this PEM file")
    for flag, summary in (
        ("--allow-private", "let the hosts that you typed be at private addresses"),
        ("--strict-methods", "stop what a page's own scripts send, unless it is a GET"),
        ("--ignore-robots", "disregard robots.txt; for a site's owner"),
    ):
        command.add_argument(flag, action="store_true", help=summary)


def _add_tool_commands(commands: _Commands) -> None:
    tools = commands.add("tools", "reports", "list a site's tools, or show one check by check")
    tools.add_argument("words", metavar="NAME", nargs="*")
    tools.add_argument("--candidates", action="store_true", help="list the API operations that have no tool yet")
    call = commands.add("call", "calls", "call a tool, and print its result as JSON")
    call.add_argument("tool", metavar="TOOL")
    call.add_argument("words", metavar="key=value", nargs="*", help="an input")
    call.add_argument("--input", metavar="JSON", help="the inputs as one object")
    _add_allow_actions(call)
    commands.add("actions", "actions", "list the forms and controls that write, and each use of one")
    approve = commands.add("approve", "actions", "let an action be served, exactly as it is now")
    approve.add_argument("tool", metavar="NAME")
    approve.add_argument("--yes", action="store_true", help="do not ask first")
    publish = commands.add("publish", "decisions", "let tools be served")
    publish.add_argument(
        "words", metavar="NAME", nargs="*", help="a tool or a candidate; default: the best 25 that passed"
    )
    publish.add_argument("--input", metavar="JSON", help="for a candidate, values to try its inputs with")
    unpublish = commands.add("unpublish", "decisions", "stop serving tools")
    unpublish.add_argument("words", metavar="NAME", nargs="*", help="default: all")
    edit = commands.add("edit", "decisions", "rename or describe a tool; later runs keep it")
    edit.add_argument("tool", metavar="TOOL")
    edit.add_argument("--name", type=_text, help="its new name")
    edit.add_argument(
        "--description", metavar="TEXT", type=_text, help="its description; '' restores the generated one"
    )
    _add_serve(commands.add("serve", "serving", "serve published tools over MCP", site=False, report=False))
    connect = commands.add("connect", "connecting", "set an MCP client up to use a site's tools")
    connect.add_argument("--client", choices=CLIENTS, required=True)
    connect.add_argument("--write", action="store_true", help="add it to the client's settings, and install the skill")
    skill = commands.add("skill", "skills", "write a skill that teaches an agent a site's tools")
    skill.add_argument("--to", metavar="DIR", type=Path, default=Path(), help="make its folder here (default: .)")


def _add_serve(serve: ArgumentParser) -> None:
    _add_session(serve)
    serve.add_argument("words", metavar="SITE", nargs="*", help="with several, tools' names get a prefix")
    serve.add_argument("--all", action="store_true", help="every site that is not signed in, as they come and go")
    transport = "http is streamable HTTP (default: %(default)s)"
    serve.add_argument("--transport", choices=["stdio", "http", "sse"], default="stdio", help=transport)
    serve.add_argument("--host", help=f"the address to listen on (default: {DEFAULT_HOST}); others need a token")
    serve.add_argument("--port", type=_port, help=f"0 takes any that is free (default: {DEFAULT_PORT})")
    token = "holds the bearer token that clients must send (default: WEBMORPH_TOKEN)"
    serve.add_argument("--token-file", metavar="F", type=Path, help=token)
    at_once = "the most calls to one site at once (default: %(default)s)"
    serve.add_argument("--concurrency", metavar="N", type=_positive, default=4, help=at_once)
    _add_allow_actions(serve)


def _add_allow_actions(command: ArgumentParser) -> None:
    summary = "let approved actions write to the site; a person confirms each call"
    command.add_argument("--allow-actions", action="store_true", help=summary)


def _serving_mistake(options: Namespace) -> str | None:
    if options.all == bool(options.words):
        return "serve takes either the sites to serve, or --all"
    if options.all and options.session:
        return "--all serves no signed-in site. With --session, name the sites to serve"
    if options.transport == "stdio" and (options.host, options.port, options.token_file) != (None, None, None):
        return "--host, --port and --token-file need --transport http or sse"
    return None


def _add_upkeep_commands(commands: _Commands) -> None:
    revalidate = commands.add("revalidate", "upkeep", "validate published tools again, and restore those that pass")
    every = "go on, at this interval: 30m, 6h or 1d"
    revalidate.add_argument("--every", metavar="TIME", type=_interval, help=every)
    revalidate.add_argument("--repair", action="store_true", help="repair broken tools, and publish the repairs")
    repair = commands.add("repair", "upkeep", "give broken tools a new program under the same name and contract")
    repair.add_argument("--publish", action="store_true", help="publish the repairs that pass validation")
    for command in (revalidate, repair):
        command.add_argument("words", metavar="TOOL", nargs="*", help="default: all that are published")
    rollback = commands.add("rollback", "decisions", "serve a tool's earlier version again")
    rollback.add_argument("words", metavar="TOOL", nargs="*", help="default: those of the latest change")


def _add_workflow_commands(commands: _Commands) -> None:
    check = commands.add("check", "workflows", "look for mistakes in the file, with no network", site=False)
    run = commands.add("run", "workflows", "take its steps, and print its output as JSON", site=False)
    validate = commands.add("validate", "workflows", "try it with its examples, and keep it as a tool", site=False)
    for command in (check, run, validate):
        command.add_argument("file", metavar="FILE", type=Path)
        command.add_argument("--site", help="a site's id, or the URL that was run (default: as the file says)")
        _add_session(command)
    run.add_argument("words", metavar="key=value", nargs="*", help="an input")
    run.add_argument("--input", metavar="JSON", help="the inputs as one object")
    _add_allow_actions(run)
    validate.add_argument("--publish", action="store_true", help="publish it if it passes")


def _add_credential_commands(commands: _Commands) -> None:
    setting = commands.add(
        "set", "credentials", "bind a key to a host; it is asked for, or read from stdin", site=False
    )
    kind = setting.add_mutually_exclusive_group()
    header = "send the value as it is, in this header (default: Authorization, after Bearer)"
    kind.add_argument("--header", metavar="NAME", help=header)
    kind.add_argument("--basic", action="store_true", help="the value is user:password, for HTTP Basic")
    setting.add_argument("--env", metavar="NAME", help="read the value from this environment variable")
    commands.add("list", "credentials", "list the credentials, without their values", site=False)
    removing = commands.add("remove", "credentials", "forget a host's credential", site=False)
    for command in (setting, removing):
        command.add_argument("host", metavar="HOST", type=_text, help="a host or origin, such as api.example.com")


def _add_session_commands(commands: _Commands) -> None:
    login = commands.add("login", "sessions", "sign in to a site in a browser, and keep the session", site=False)
    login.add_argument("url", metavar="URL", type=_text, help="the site, or a page of it that takes a sign-in")
    source = "open no browser, and take the session from a Playwright storage state or a cookies.txt"
    login.add_argument("--from", metavar="FILE", dest="source", type=Path, help=source)
    _add_access(login)
    sessions = commands.add("sessions", "sessions", "list the sessions without their values, or remove one", site=False)
    sessions.add_argument("words", metavar="list | remove NAME", nargs="*", help="default: list")


def _add_log_commands(commands: _Commands) -> None:
    tail = commands.add("tail", "history", "print a site's log as JSON Lines")
    tail.add_argument("-f", "--follow", action="store_true", help="wait for more; with --run, until that run stops")
    tail.add_argument("--type", metavar="T", action="append", help="a tag such as page.fetched, or page; repeatable")
    tail.add_argument("--from", metavar="N", dest="first", type=_count, default=1, help="the first position")
    export = commands.add("export", "exporting", "print a site's tools as one JSON file, or its log", report=False)
    formats = "tools, for import; or the log with its pages, for a bug report (default: %(default)s)"
    export.add_argument("--format", choices=["tools", "log"], default="tools", help=formats)
    replay = commands.add("replay", "history", "show the site and its tools as they stood, with no network", site=False)
    replay.add_argument("site", metavar="SITE|FILE", help="a site, or a file that export or tail wrote")
    _add_session(replay)
    when = replay.add_mutually_exclusive_group()
    when.add_argument("--until", metavar="N", type=_count, help="the last position")
    when.add_argument(
        "--rerun", action="store_true", help="compare with what today's actors make of the same responses"
    )
    for command in (tail, export, replay):
        command.add_argument("--run", metavar="R", type=_positive, help="this run")


def _add_import(command: ArgumentParser) -> None:
    command.set_defaults(function="import_tools")
    command.add_argument("file", metavar="FILE", type=Path, help="what `webmorph export` wrote; it is not trusted")
    command.add_argument("url", metavar="URL", nargs="?", type=_text, help="the site (default: as the file says)")
    _add_access(command)
    exclude = "never request paths that match this glob; repeatable"
    command.add_argument("--exclude", metavar="P", type=_text, action="append", default=[], help=exclude)
    for flag, summary in (
        ("--post-search", "let its searches use POST"),
        ("--use-credentials", "let its tools send your keys for the site"),
        ("--publish", "publish the tools that pass validation"),
    ):
        command.add_argument(flag, action="store_true", help=summary)


def _add_housekeeping(commands: _Commands) -> None:
    forget = commands.add("forget", "housekeeping", "delete a site's log, with its runs and tools")
    forget.add_argument("--yes", action="store_true", help="do not ask")
    prune = commands.add("prune", "housekeeping", "drop the pages of old runs that no tool needs", site=False)
    prune.add_argument("site", metavar="SITE", nargs="?", help="default: every site")
    _add_session(prune)
    prune.add_argument("--dry-run", action="store_true", help="only say what would go")


def parse(argv: Sequence[str] | None) -> Namespace:
    parser = build_parser()
    options, rest = parser.parse_known_args(argv)
    if rest and options.command == "credentials":  # They are not repeated, because one may be the secret.
        parser.error("unrecognized arguments. A value is never an argument: type it when asked, pipe it, or use --env")
    if len(rest) == 1 and options.command == "import" and options.url is None and not rest[0].startswith("-"):
        options.url = rest.pop()
    # argparse gives up on a list of words once a flag has come before it.
    if rest and ("words" not in options or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    options.words = [*getattr(options, "words", []), *rest]
    if options.command == "login" and not options.session:
        parser.error("login needs a name for the session, such as --session work")
    if options.command == "sessions" and options.words not in ([], ["list"], ["remove", *options.words[-1:]]):
        parser.error("sessions takes `list`, or `remove NAME`")
    if options.command == "serve" and (mistake := _serving_mistake(options)):
        parser.error(mistake)
    return options
