"""The arguments of the commands about logs, keys and sessions."""

from pathlib import Path

from webmorph.runtime.cli.parser.common import Commands, add_access, add_session
from webmorph.runtime.cli.parser.values import positive, valid_text, whole_number


def add_credential_commands(commands: Commands) -> None:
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
        command.add_argument("host", metavar="HOST", type=valid_text, help="a host or origin, such as api.example.com")


def add_session_commands(commands: Commands) -> None:
    login = commands.add("login", "sessions", "sign in to a site in a browser, and keep the session", site=False)
    login.add_argument("url", metavar="URL", type=valid_text, help="the site, or a page of it that takes a sign-in")
    source = "open no browser, and take the session from a Playwright storage state or a cookies.txt"
    login.add_argument("--from", metavar="FILE", dest="source", type=Path, help=source)
    add_access(login)
    sessions = commands.add("sessions", "sessions", "list the sessions without their values, or remove one", site=False)
    sessions.add_argument("words", metavar="list | remove NAME", nargs="*", help="default: list")


def add_log_commands(commands: Commands) -> None:
    tail = commands.add("tail", "history", "print a site's log as JSON Lines")
    tail.add_argument("-f", "--follow", action="store_true", help="wait for more; with --run, until that run stops")
    tail.add_argument("--type", metavar="T", action="append", help="a tag such as page.fetched, or page; repeatable")
    tail.add_argument("--from", metavar="N", dest="first", type=whole_number, default=1, help="the first position")
    export = commands.add(
        "export", "exporting", "give a site's tools as a file or for WebMCP, or its log", report=False
    )
    formats = "tools, for import; webmcp, for the site's pages; or log, for a bug report (default: %(default)s)"
    export.add_argument("--format", choices=["tools", "webmcp", "log"], default="tools", help=formats)
    export.add_argument("--to", metavar="DIR", type=Path, help="write the files of --format webmcp here (default: .)")
    replay = commands.add("replay", "history", "show the site and its tools as they stood, with no network", site=False)
    replay.add_argument("site", metavar="SITE|FILE", help="a site, or a file that export or tail wrote")
    add_session(replay)
    when = replay.add_mutually_exclusive_group()
    when.add_argument("--until", metavar="N", type=whole_number, help="the last position")
    when.add_argument(
        "--rerun", action="store_true", help="compare with what today's actors make of the same responses"
    )
    for command in (tail, export, replay):
        command.add_argument("--run", metavar="R", type=positive, help="this run")


def add_housekeeping(commands: Commands) -> None:
    forget = commands.add("forget", "housekeeping", "delete a site's log, with its runs and tools")
    forget.add_argument("--yes", action="store_true", help="do not ask")
    prune = commands.add("prune", "housekeeping", "drop the pages of old runs that no tool needs", site=False)
    prune.add_argument("site", metavar="SITE", nargs="?", help="default: every site")
    add_session(prune)
    prune.add_argument("--dry-run", action="store_true", help="only say what would go")
