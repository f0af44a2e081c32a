"""The arguments of the commands that review, call, serve and keep up tools."""

from argparse import ArgumentParser
from pathlib import Path

from webmorph.runtime.cli.parser.common import Commands, add_allow_actions, add_log_format, add_session
from webmorph.runtime.cli.parser.values import interval_of, port_number, positive, valid_text
from webmorph.runtime.defaults import CLIENTS, DEFAULT_HOST, DEFAULT_PORT

STUDIO_PORT = 4848


def add_tool_commands(commands: Commands) -> None:
    tools = commands.add("tools", "reports", "list a site's tools, or show one check by check")
    tools.add_argument("words", metavar="NAME", nargs="*")
    tools.add_argument("--candidates", action="store_true", help="list the API operations that have no tool yet")
    call = commands.add("call", "calls", "call a tool, and print its result as JSON")
    call.add_argument("tool", metavar="TOOL")
    call.add_argument("words", metavar="key=value", nargs="*", help="an input")
    call.add_argument("--input", metavar="JSON", help="the inputs as one object")
    add_allow_actions(call)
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
    edit.add_argument("--name", type=valid_text, help="its new name")
    edit.add_argument(
        "--description", metavar="TEXT", type=valid_text, help="its description; '' restores the generated one"
    )
    _add_serve(commands.add("serve", "serving", "serve published tools over MCP", site=False, report=False))
    connect = commands.add("connect", "connecting", "set an MCP client up to use a site's tools")
    connect.add_argument("--client", choices=CLIENTS, required=True)
    connect.add_argument("--write", action="store_true", help="add it to the client's settings, and install the skill")
    skill = commands.add("skill", "skills", "write a skill that teaches an agent a site's tools")
    skill.add_argument("--to", metavar="DIR", type=Path, default=Path(), help="make its folder here (default: .)")


def _add_serve(serve: ArgumentParser) -> None:
    add_session(serve)
    serve.add_argument("words", metavar="SITE", nargs="*", help="with several, tools' names get a prefix")
    serve.add_argument("--all", action="store_true", help="every site that is not signed in, as they come and go")
    catalog = "offer a few tools that search for, describe and call the sites' tools"
    serve.add_argument("--catalog", action="store_true", help=catalog)
    transport = "http is streamable HTTP (default: %(default)s)"
    serve.add_argument("--transport", choices=["stdio", "http", "sse"], default="stdio", help=transport)
    add_door(serve, f"0 takes any that is free (default: {DEFAULT_PORT})")
    at_once = "the most calls to one site at once (default: %(default)s)"
    serve.add_argument("--concurrency", metavar="N", type=positive, default=4, help=at_once)
    add_allow_actions(serve)
    add_log_format(serve)


def add_door(command: ArgumentParser, port: str) -> None:
    command.add_argument("--host", help=f"the address to listen on (default: {DEFAULT_HOST}); others need a token")
    command.add_argument("--port", type=port_number, help=port)
    token = "holds the bearer token that clients must send (default: WEBMORPH_TOKEN)"
    command.add_argument("--token-file", metavar="F", type=Path, help=token)


def add_studio(studio: ArgumentParser) -> None:
    port = "on 127.0.0.1; 0 takes any that is free (default: %(default)s)"
    studio.add_argument("--port", type=port_number, default=STUDIO_PORT, help=port)


def add_upkeep_commands(commands: Commands) -> None:
    revalidate = commands.add("revalidate", "upkeep", "validate published tools again, and restore those that pass")
    every = "go on, at this interval: 30m, 6h or 1d"
    revalidate.add_argument("--every", metavar="TIME", type=interval_of, help=every)
    revalidate.add_argument("--repair", action="store_true", help="repair broken tools, and publish the repairs")
    repair = commands.add("repair", "upkeep", "give broken tools a new program under the same name and contract")
    repair.add_argument("--publish", action="store_true", help="publish the repairs that pass validation")
    for command in (revalidate, repair):
        command.add_argument("words", metavar="TOOL", nargs="*", help="default: all that are published")
    rollback = commands.add("rollback", "decisions", "serve a tool's earlier version again")
    rollback.add_argument("words", metavar="TOOL", nargs="*", help="default: those of the latest change")


def add_workflow_commands(commands: Commands) -> None:
    check = commands.add("check", "workflows", "look for mistakes in the file, with no network", site=False)
    run = commands.add("run", "workflows", "take its steps, and print its output as JSON", site=False)
    validate = commands.add("validate", "workflows", "try it with its examples, and keep it as a tool", site=False)
    for command in (check, run, validate):
        command.add_argument("file", metavar="FILE", type=Path)
        command.add_argument("--site", help="a site's id, or the URL that was run (default: as the file says)")
        add_session(command)
    run.add_argument("words", metavar="key=value", nargs="*", help="an input")
    run.add_argument("--input", metavar="JSON", help="the inputs as one object")
    add_allow_actions(run)
    validate.add_argument("--publish", action="store_true", help="publish it if it passes")
