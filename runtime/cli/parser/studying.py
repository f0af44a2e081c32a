"""The arguments of the commands that look at a site."""

from argparse import ArgumentParser, _ActionsContainer
from pathlib import Path

from webmorph.runtime.cli.parser.common import Commands, add_access, add_grants
from webmorph.runtime.cli.parser.crew import add_concurrency
from webmorph.runtime.cli.parser.values import positive, seconds_of, valid_text, whole_number
from webmorph.runtime.defaults import DEFAULT_BUDGET, DEFAULT_DELAY, DEFAULT_MAX_PAGES

_BUDGETED = {
    "turns": "replies",
    "fetches": "pages and endpoints read",
    "inspections": "steps in the browser",
    "proposals": "proposed tools",
    "tokens": "tokens in and out, cached ones too",
}


def add_run(run: ArgumentParser) -> None:
    start = "where to start; a path such as /docs/ keeps the crawl there"
    run.add_argument("url", metavar="URL", nargs="?", type=valid_text, help=start)
    many = run.add_argument_group("many sites")
    sites = "a list of sites, one a line or as a column of a CSV file; - is stdin"
    many.add_argument("--from", metavar="FILE", dest="source", type=Path, help=sites)
    many.add_argument("--detach", action="store_true", help="only queue, for `webmorph worker`")
    add_concurrency(many)
    _add_max_pages(run)
    add_access(run)
    for flag, metavar, summary in (
        ("--include", "P", "crawl only paths that match this glob"),
        ("--openapi", "FILE|URL", "also use this OpenAPI description"),
    ):
        run.add_argument(
            flag, metavar=metavar, type=valid_text, action="append", default=[], help=f"{summary}; repeatable"
        )
    har = "also learn from the requests in this HAR file; repeatable"
    run.add_argument("--har", metavar="FILE", type=Path, action="append", default=[], help=har)
    _add_limits_of_requests(run)
    run.add_argument("--publish", action="store_true", help="publish the tools that pass validation")
    _add_sharing(_add_model(run))


def _add_max_pages(command: ArgumentParser) -> None:
    budget = "the most pages to crawl; probes and validation come on top (default: %(default)s)"
    command.add_argument("--max-pages", metavar="N", type=positive, default=DEFAULT_MAX_PAGES, help=budget)


def _add_model(run: ArgumentParser) -> _ActionsContainer:
    model = run.add_argument_group("the language model")
    model.add_argument(
        "--model-id", metavar="ID", type=valid_text, help="default: claude-opus-5-5 or gpt-5.5, by your key"
    )
    model.add_argument("--model-provider", choices=["anthropic", "openai"], help="default: told by the id or your key")
    model.add_argument("--model-base-url", metavar="URL", type=valid_text, help="an OpenAI-compatible endpoint")
    model.add_argument("--no-model", action="store_true", help="use none")
    model.add_argument("--no-harness", action="store_true", help="keep to one call that names and describes")
    _add_terms(model)
    return model


def _add_sharing(command: _ActionsContainer) -> None:
    sharing = "with --session, let the model or agent read the pages that are seen signed in"
    command.add_argument("--share-signed-in", action="store_true", help=sharing)


def _add_terms(command: _ActionsContainer) -> None:
    command.add_argument("--goal", metavar="TEXT", type=valid_text, default="", help="what you want to do on the site")
    for name, default in DEFAULT_BUDGET.items():
        what = _BUDGETED[name]
        kind, summary = (
            positive if name in ("turns", "tokens") else whole_number,
            f"the most {what} (default: %(default)s)",
        )
        command.add_argument(f"--agent-{name}", metavar="N", type=kind, default=default, help=summary)


def add_harness(commands: Commands) -> None:
    summary = "let your own agent improve a site's tools, over MCP on stdio"
    harness = commands.add("harness", "agents", summary, site=False, report=False)
    site = "a site's id or a URL; without one, the agent may start a run on any public site"
    harness.add_argument("site", metavar="SITE", nargs="?", type=valid_text, help=site)
    _add_terms(harness)
    _add_sharing(harness)
    _add_max_pages(harness)
    add_access(harness)


def add_bench(bench: ArgumentParser) -> None:
    bench.set_defaults(include=[], openapi=[], publish=False, share_signed_in=False)  # As `run` has them.
    bench.epilog = "Without --out or --store, the logs are deleted at the end, and no key of yours goes to a site."
    suite = "a YAML or JSON file of sites in tiers, or `loopback` for the bundled sites"
    bench.add_argument("suite", metavar="SUITE", type=valid_text, help=suite)
    bench.add_argument("--against", metavar="FILE", type=Path, help="compare the tools with this earlier --json report")
    _add_max_pages(bench)
    delay = f"seconds between requests to a host (default: {DEFAULT_DELAY}, and 0 for `loopback`)"
    bench.add_argument("--delay", metavar="S", type=seconds_of, help=delay)
    add_grants(bench)
    _add_limits_of_requests(bench)
    _add_model(bench)


def _add_limits_of_requests(command: ArgumentParser) -> None:
    never = "never request paths that match this glob; repeatable"
    command.add_argument("--exclude", metavar="P", type=valid_text, action="append", default=[], help=never)
    command.add_argument("--post-search", action="store_true", help="submit search forms that use POST")


def add_record(record: ArgumentParser) -> None:
    record.add_argument("url", metavar="URL", type=valid_text, help="the page where the job starts")
    record.add_argument("--again", action="store_true", help="go on from where the site's last recording ended")
    add_access(record)
    _add_limits_of_requests(record)


def add_inspect(inspect: ArgumentParser) -> None:
    source = "a page to fetch, or an HTML or HAR file to read offline"
    inspect.add_argument("source", metavar="URL|FILE", type=valid_text, help=source)
    add_access(inspect)


def add_import(command: ArgumentParser) -> None:
    command.set_defaults(function="import_tools")
    command.add_argument("file", metavar="FILE", type=Path, help="what `webmorph export` wrote; it is not trusted")
    command.add_argument("url", metavar="URL", nargs="?", type=valid_text, help="the site (default: as the file says)")
    add_access(command)
    _add_limits_of_requests(command)
    for flag, summary in (
        ("--use-credentials", "let its tools send your keys for the site"),
        ("--publish", "publish the tools that pass validation"),
    ):
        command.add_argument(flag, action="store_true", help=summary)
