"""The arguments of the commands for many sites and machines."""

from argparse import _ActionsContainer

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
