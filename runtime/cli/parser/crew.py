"""The arguments of the commands for many sites and machines."""

from argparse import Namespace, _ActionsContainer

from webmorph.runtime.cli.parser.common import Commands, add_log_format, add_session
from webmorph.runtime.cli.parser.tools import add_door
from webmorph.runtime.cli.parser.values import interval_of, positive, valid_text

DEFAULT_CONCURRENCY = 4


def add_concurrency(command: _ActionsContainer) -> None:
    at_once = "the most sites to work on at once (default: %(default)s)"
    command.add_argument("--concurrency", metavar="N", type=positive, default=DEFAULT_CONCURRENCY, help=at_once)


def add_crew_commands(commands: Commands) -> None:
    worker = commands.add("worker", "working", "take queued runs and scheduled revalidations", site=False, report=False)
    add_concurrency(worker)
    worker.add_argument("--drain", action="store_true", help="stop when nothing is due")
    add_door(worker, "answer /health and /metrics on this port; 0 takes any that is free")
    add_log_format(worker, informs=True)
    commands.add("status", "crew", "show the queue, the workers and the failures", site=False)
    schedule = commands.add("schedule", "crew", "have workers revalidate sites at an interval", site=False)
    when = schedule.add_mutually_exclusive_group(required=True)
    when.add_argument("--every", metavar="TIME", type=interval_of, help="30m, 6h or 1d")
    when.add_argument("--off", action="store_true", help="end the schedule")
    schedule.add_argument("--repair", action="store_true", help="repair broken tools, and publish the repairs")
    copy = commands.add("copy", "crew", "copy sites, whole, to another store", site=False)
    copy.add_argument("--to", metavar="URL|DIR", type=valid_text, required=True, help="a database, or a folder")
    for command in (schedule, copy):
        command.add_argument("words", metavar="SITE", nargs="*")
        command.add_argument("--all", action="store_true", help="every site that is not signed in")
        add_session(command)


def crew_mistake(options: Namespace) -> str | None:
    if options.command in ("schedule", "copy") and options.all == bool(options.words):
        return f"{options.command} takes either the sites, or --all"
    if options.command in ("schedule", "copy") and options.all and options.session:
        return "--all takes no signed-in site. With --session, name the sites"
    if options.command == "schedule" and options.off and options.repair:
        return "--repair goes with --every, and not with --off"
    if options.command == "worker" and options.port is None and (options.host or options.token_file):
        return "--host and --token-file need --port"
    if options.command == "run" and (options.url is None) == (options.source is None):
        return "run takes either a URL, or --from and a file of them"
    if options.command == "run" and options.source and (options.har or options.openapi or options.session):
        return "--har, --openapi and --session are for one site, and do not go with --from"
    return None
