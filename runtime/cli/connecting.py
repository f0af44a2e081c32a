"""The command that sets up an MCP client."""

from argparse import Namespace
from pathlib import Path

from webmorph.events.errors import WebMorphError
from webmorph.runtime.cli.sites import opened, store_of
from webmorph.runtime.cli.terminal import command_line, complain, say, say_json
from webmorph.runtime.connecting import commands_for_clients, install, setup_for
from webmorph.runtime.connecting.clients import Client, client_named
from webmorph.runtime.log import Log
from webmorph.runtime.operator.operations import has_published
from webmorph.runtime.skills import skill_of
from webmorph.runtime.skills.commands import Commands
from webmorph.runtime.skills.folder import write_skill

_OUTCOMES = {
    "added": "Added the server {server} to {settings}",
    "updated": "Updated the command of the server {server} in {settings}",
    "unchanged": "The server {server} is already in {settings}",
}


def connect(options: Namespace) -> None:
    client, store = client_named(options.client), store_of(options)
    with opened(options) as (site, log):
        commands = commands_for_clients(site, store)
        if options.write:
            _write(options, client, commands, log)
        else:
            _print(options, client, commands)
        if not has_published(log):
            complain(f"webmorph: {site} has no published tools yet. See `{command_line(options, 'publish', site)}`")


def _print(options: Namespace, client: Client, commands: Commands) -> None:
    """Only what can be pasted goes to stdout."""
    server, entry, command, text = setup_for(client, commands)
    if options.json:
        say_json({"server": server, "entry": entry, "settings": str(client.settings), "command": command})
        return
    step = "Run this" if command else f"Merge this into {client.settings}"
    complain(f"{step}, or add --write to have it done{' and the skill installed' if client.skills else ''}:\n")
    say(text)


def _write(options: Namespace, client: Client, commands: Commands, log: Log) -> None:
    server, outcome = install(client, commands)
    skill = _install_skill(client.skills, commands, log) if client.skills else None
    if options.json:
        say_json({"server": server, "outcome": outcome, "settings": str(client.settings), "skill": skill})
        return
    say(_OUTCOMES[outcome].format(server=server, settings=client.settings))
    if skill:
        say(f"The skill is in {skill}")
    elif not client.skills:
        say(f"{client.title} reads no folder of skills. The server offers the skill as a resource.")
    if outcome != "unchanged":
        say(f"Restart {client.title} if it is running.")


def _install_skill(parent: Path, commands: Commands, log: Log) -> str | None:
    """The server works without it, so a skill that the person has edited stays theirs and is no failure."""
    try:
        return str(write_skill(skill_of(log), commands, parent)[0].parent)
    except WebMorphError as error:
        complain(f"webmorph: The skill was not installed. {error}")
        return None
