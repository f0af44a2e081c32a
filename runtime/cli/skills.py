"""The command that writes a site's skill."""

from argparse import Namespace

from webmorph.runtime.cli.sites import opened, store_of
from webmorph.runtime.cli.terminal import command_line, complain, counted, say, say_json
from webmorph.runtime.skills import skill_of
from webmorph.runtime.skills.commands import Commands
from webmorph.runtime.skills.folder import write_skill


def skill(options: Namespace) -> None:
    with opened(options) as (site, log):
        found = skill_of(log)
    files = write_skill(found, Commands.here(site, store_of(options)), options.to)
    folder, names = files[0].parent, [tool.name for tool in found.tools.values()]
    if options.json:
        say_json({"site": site, "folder": str(folder), "files": [str(path) for path in files], "tools": names})
    else:
        say(f"Wrote a skill of {counted(len(names), 'tool')} to {folder}: {', '.join(path.name for path in files)}")
    if not found.is_published:
        publish = command_line(options, "publish", site)
        complain(f"webmorph: MCP serves none of these tools yet. Run `{publish}`, then write the skill again.")
