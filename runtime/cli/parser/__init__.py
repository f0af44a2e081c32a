"""The commands and their arguments."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from webmorph import __version__
from webmorph.runtime.cli.parser.common import Commands
from webmorph.runtime.cli.parser.crew import add_crew_commands
from webmorph.runtime.cli.parser.mistakes import mistake_in
from webmorph.runtime.cli.parser.store import (
    add_credential_commands,
    add_housekeeping,
    add_log_commands,
    add_session_commands,
)
from webmorph.runtime.cli.parser.studying import add_bench, add_harness, add_import, add_inspect, add_record, add_run
from webmorph.runtime.cli.parser.tools import (
    add_studio,
    add_tool_commands,
    add_upkeep_commands,
    add_workflow_commands,
)
from webmorph.runtime.database_urls import without_passwords


class _Parser(ArgumentParser):
    def __init__(self, **how: Any) -> None:
        # An abbreviation could grant what was not meant, and would break once a later flag began like it.
        super().__init__(allow_abbrev=False, **how)

    def error(self, message: str) -> NoReturn:
        super().error(without_passwords(message))


def build_parser() -> ArgumentParser:
    parser = _Parser(
        prog="webmorph",
        description="Turn a website into validated tools for AI agents, served over MCP.",
        epilog="Start with `webmorph demo`, or `webmorph run example.com --publish`.",
    )
    parser.add_argument("--version", action="version", version=f"webmorph {__version__}")
    commands = Commands(parser)
    demo = commands.add(
        "demo", "demo", "see it work on a small bundled site, with no network", site=False, report=False
    )
    demo.add_argument("--serve", action="store_true", help="only keep the site running, to try the extension on")
    add_run(commands.add("run", "runs", "study a site, then make and validate its tools", site=False))
    commands.add("resume", "runs", "go on with a run that was stopped")
    add_harness(commands)
    add_record(commands.add("record", "teaching", "show a job in a browser, and get a tool that does it", site=False))
    add_inspect(commands.add("inspect", "inspecting", "show what WebMorph reads on a page", site=False))
    add_bench(commands.add("bench", "bench", "run a suite of sites, and report on it by tier", site=False))
    add_tool_commands(commands)
    add_studio(commands.add("studio", "studio", "review sites and tools in a browser", site=False, report=False))
    add_upkeep_commands(commands)
    add_workflow_commands(commands.group("workflow", "chain a site's tools, from a JSON or YAML file"))
    add_credential_commands(commands.group("credentials", "keep the keys that APIs ask for"))
    add_session_commands(commands)
    commands.add("sites", "reports", "list the sites in the store", site=False)
    commands.add("runs", "reports", "list a site's runs")
    commands.add("show", "reports", "show what is known of a site, and the gaps")
    graph = commands.add("graph", "graphs", "show what can be done with each entity, and what leads to what")
    graph.add_argument("--mermaid", action="store_true", help="print a Mermaid flowchart")
    why = commands.add("why", "reports", "walk from a tool back to the probes and pages behind it")
    why.add_argument("tool", metavar="TOOL")
    diff = commands.add("diff", "diffs", "show how the site's model and tools changed between two runs")
    diff.add_argument("words", metavar="RUN", nargs="*", help="two runs' numbers; default: the last two that finished")
    add_log_commands(commands)
    add_import(commands.add("import", "importing", "validate the tools in a file from export", site=False))
    extension = commands.add("extension", "extension", "write the Chrome extension, ready to load", site=False)
    extension.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder, or an earlier copy")
    add_housekeeping(commands)
    add_crew_commands(commands)
    doctor = commands.add("doctor", "doctor", "check that a browser starts, and say how to get one", site=False)
    doctor.add_argument("--install", action="store_true", help="download Playwright's Chromium")
    commands.add("schema", "reports", "print JSON Schema for every event and for tools", site=False)
    completion = commands.add("completion", "completion", "print a shell's completion script", site=False, report=False)
    completion.add_argument("shell", choices=["bash", "zsh", "fish"])
    return parser


def parse(argv: Sequence[str] | None) -> Namespace:
    options, rest = build_parser().parse_known_args(argv)
    parser: ArgumentParser = vars(options).pop("parser")  # The command's own, whose usage goes with a mistake.
    if rest and options.command == "credentials":  # They are not repeated, because one may be the secret.
        parser.error("unrecognized arguments. A value is never an argument: type it when asked, pipe it, or use --env")
    if len(rest) == 1 and options.command == "import" and options.url is None and not rest[0].startswith("-"):
        options.url = rest.pop()
    # argparse gives up on a list of words once a flag has come before it.
    if rest and ("words" not in options or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    options.words = [*getattr(options, "words", []), *rest]
    if mistake := mistake_in(options):
        parser.error(mistake)
    return options
