"""From a site's registry to a file of its tools."""

from collections.abc import Sequence

from msgspec.structs import replace

from webmorph import __version__
from webmorph.events.errors import WebMorphError
from webmorph.events.transfer import Portable
from webmorph.projections.page.secrets.echoes import without_echoes
from webmorph.projections.progress import Run
from webmorph.projections.registry import Listed, Registry
from webmorph.runtime.credentials import Secret, revealing_any
from webmorph.runtime.transfer.file import ToolFile


def tool_file(run: Run, registry: Registry, secrets: Sequence[Secret]) -> ToolFile:
    """Of the published tools; until there are any, of the validated ones. It has none of the run's permissions."""
    reading = [each for each in registry.tools if each.current.tool.effect == "read"]  # An approval does not travel.
    reading = [each for each in reading if not each.is_workflow]
    chosen = [each for each in reading if each.published]
    chosen = chosen or [each for each in reading if each.status == "validated"]
    if not chosen:
        raise WebMorphError("There is no tool to export. `webmorph tools SITE` says why; --format log gives the log.")
    tools = tuple(_portable(registry, each) for each in chosen)
    # Traffic is redacted before it is logged, but what an operator types into a description is not.
    revealing = revealing_any(secrets)
    for each in tools:
        if without_echoes(text := each.tool.description.encode(), revealing) != text:
            raise WebMorphError(f"The description of {each.tool.name} holds a key. Change it with `webmorph edit`.")
    return ToolFile("webmorph-tools", 1, __version__, run.settings.url, tools)


def _portable(registry: Registry, listed: Listed) -> Portable:
    tool = replace(registry.as_served(listed), evidence=())
    return Portable(tool, listed.current.trials, listed.id if listed.id != tool.name else "")
