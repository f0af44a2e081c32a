"""Adding a site's server to an MCP client's settings, and changing nothing else in them."""

import os
import shlex
import subprocess
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from webmorph.events.base import Json
from webmorph.events.errors import WebMorphError
from webmorph.runtime.connecting.clients import Client
from webmorph.runtime.documents import jsonc, toml
from webmorph.runtime.files import replace_whole
from webmorph.runtime.log.store import Store, default_folder
from webmorph.runtime.serving.names import short_name
from webmorph.runtime.skills.commands import Commands

_BOM = "\ufeff"
_ATTEMPTS = 3


class Connection(NamedTuple):
    server: str
    outcome: Literal["added", "updated", "unchanged"]


class Setup(NamedTuple):
    """How a person adds the server by hand."""

    server: str
    entry: Json
    command: str | None  # The client's own, if it has one.
    text: str  # To paste: that command, or else what to merge into its settings.


class _Syntax(Protocol):
    """Both raise `ValueError` for a text that is not well formed."""

    def parse(self, text: str) -> Json: ...

    def with_value(self, text: str, keys: Sequence[str], value: object) -> str: ...


def commands_for_clients(site: str, store: Store) -> Commands:
    """Even the default store is named, because it depends on an environment that clients do not pass on."""
    return Commands.here(site, store)._replace(flags=store.flags)


def entry_for(client: Client, commands: Commands) -> Json:
    kind = {"type": "stdio"} if client.names_transport else {}
    return kind | commands.server


def setup_for(client: Client, commands: Commands) -> Setup:
    server, entry = short_name(commands.site), entry_for(client, commands)
    words = [*client.adder, server, "--", entry["command"], *entry["args"]]
    command = (subprocess.list2cmdline if os.name == "nt" else shlex.join)(words) if client.adder else None
    return Setup(server, entry, command, command or snippet(client, server, entry).rstrip())


def snippet(client: Client, server: str, entry: Json) -> str:
    """The settings of a client that had none."""
    return _syntax(client).with_value("", (client.section, server), entry)


def install(client: Client, commands: Commands) -> Connection:
    """Raises `WebMorphError`, with the file as it was, if it cannot be sure of keeping everything in it."""
    path = client.settings
    try:
        for _ in range(_ATTEMPTS):
            before = _read(path)
            text, connection = _edited(before.removeprefix(_BOM), client, commands)
            if connection.outcome == "unchanged":
                return connection
            if path.exists() and not os.access(path, os.W_OK):
                raise _refusal(path, "it is read-only")
            path.parent.mkdir(parents=True, exist_ok=True)
            if _read(path) == before:  # A running client saves its own state there.
                replace_whole(path, (_BOM * before.startswith(_BOM) + text).encode(), new_mode=0o600)
                return connection
    except OSError as error:
        raise _refusal(path, error.strerror) from error
    except UnicodeError as error:
        raise _refusal(path, "it is not UTF-8") from error
    except (ValueError, RecursionError) as error:
        raise _refusal(path, error) from error
    raise _refusal(path, f"{client.title} keeps writing to it")


def _read(path: Path) -> str:
    return path.read_bytes().decode() if path.exists() else ""


def _refusal(path: Path, reason: object) -> WebMorphError:
    return WebMorphError(
        f"{path} was left as it is: {reason}. Put that right, or leave out --write and add the entry yourself."
    )


def _syntax(client: Client) -> _Syntax:
    return toml if client.settings.suffix == ".toml" else jsonc


def _edited(text: str, client: Client, commands: Commands) -> tuple[str, Connection]:
    syntax, entry = _syntax(client), entry_for(client, commands)
    settings = syntax.parse(text)
    servers = settings.setdefault(client.section, {})
    if not isinstance(servers, dict):
        raise ValueError(f"its {client.section} is not a table of servers")
    if server := next((name for name, other in servers.items() if _served_by(other) == _served_by(entry)), None):
        # Its name, its environment and any further flags are the person's. Only our own place may have changed.
        if servers[server]["command"] == entry["command"]:
            return text, Connection(server, "unchanged")
        servers[server]["command"] = entry["command"]
        edited = syntax.with_value(text, (client.section, server, "command"), entry["command"])
        connection = Connection(server, "updated")
    else:
        server = short_name(commands.site, taken=servers)
        servers[server] = entry
        edited = syntax.with_value(text, (client.section, server), entry)
        connection = Connection(server, "added")
    if syntax.parse(edited) != settings:
        raise ValueError("the entry cannot be added without changing something else")
    return edited, connection


def _served_by(entry: object) -> tuple[object, ...] | None:
    """The site and the store, if the entry starts a server of ours."""
    match entry:
        case {"command": str(command), "args": ["serve", site, *flags]} if Path(command).stem == "webmorph":
            values = {flag: value for flag, value in pairwise(flags) if flag in ("--out", "--store")}
            return site, values.get("--out", str(default_folder())), values.get("--store")
    return None
