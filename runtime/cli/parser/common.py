"""What many commands share: the store, the site, and the flags that grant access."""

from argparse import SUPPRESS, ArgumentParser
from pathlib import Path

from webmorph.runtime.cli.parser.values import seconds_of, session_name, valid_text
from webmorph.runtime.defaults import DEFAULT_DELAY


def add_session(command: ArgumentParser) -> None:
    summary = "the site as it is seen signed in, which has a log of its own; see `login`"
    command.add_argument("--session", metavar="NAME", type=session_name, default=SUPPRESS, help=summary)


class Commands:
    def __init__(self, parser: ArgumentParser, dest: str = "command") -> None:
        self._commands = parser.add_subparsers(dest=dest, metavar=dest.upper(), required=True)

    def group(self, name: str, summary: str) -> "Commands":
        return Commands(self._parser(name, summary), "action")

    def add(self, name: str, module: str, summary: str, *, site: bool = True, report: bool = True) -> ArgumentParser:
        command = self._parser(name, summary)
        command.set_defaults(parser=command, module=module, session="", log_format="text", informs=False)
        if site:
            command.add_argument("site", metavar="SITE", help="a site's id, or the URL that was run")
            add_session(command)
        folder = "the folder for logs, keys and sessions (default: WEBMORPH_HOME, else the user's data folder)"
        command.add_argument("--out", metavar="DIR", type=Path, help=folder)
        store = "keep the logs in this PostgreSQL database, or in this folder (default: WEBMORPH_STORE)"
        command.add_argument("--store", metavar="URL|DIR", type=valid_text, help=store)
        if report:
            command.add_argument("--json", action="store_true", help="print JSON")
        command.add_argument("-v", "--verbose", action="store_true", help="write diagnostics to stderr")
        return command

    def _parser(self, name: str, summary: str) -> ArgumentParser:
        return self._commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")


def add_access(command: ArgumentParser) -> None:
    """The flags of every command that fetches pages."""
    add_session(command)
    delay = "seconds between requests to a host (default: %(default)s)"
    command.add_argument("--delay", metavar="S", type=seconds_of, default=DEFAULT_DELAY, help=delay)
    add_grants(command)


def add_grants(command: ArgumentParser) -> None:
    host = "count this host, host:port or origin as part of the site; repeatable"
    command.add_argument("--allow-host", metavar="H", type=valid_text, action="append", default=[], help=host)
    command.add_argument("--ca-bundle", metavar="F", type=Path, help="also trust the authorities in this PEM file")
    for flag, summary in (
        ("--allow-private", "let the hosts that you typed be at private addresses"),
        ("--strict-methods", "stop what a page's own scripts send, unless it is a GET"),
        ("--ignore-robots", "disregard robots.txt; for a site's owner"),
    ):
        command.add_argument(flag, action="store_true", help=summary)


def add_log_format(command: ArgumentParser, *, informs: bool = False) -> None:
    """JSON logs always tell what the command does. If it `informs`, text does too."""
    summary = "json writes one object a line to stderr (default: %(default)s)"
    command.add_argument("--log-format", choices=["text", "json"], default="text", help=summary)
    command.set_defaults(informs=informs)


def add_allow_actions(command: ArgumentParser) -> None:
    summary = "let approved actions write to the site; a person confirms each call"
    command.add_argument("--allow-actions", action="store_true", help=summary)
