"""A skill's three files. tools.json keeps their hashes, by which we tell our own work from anyone else's."""

import json
from pathlib import Path

from webmorph.events.base import Json, digest_of, fingerprint
from webmorph.events.errors import WebMorphError
from webmorph.events.tool import Tool
from webmorph.projections.skill import Skill
from webmorph.runtime.files import replace_whole
from webmorph.runtime.skills import vetting
from webmorph.runtime.skills.commands import Commands
from webmorph.runtime.skills.document import document

_CATALOGUE = "tools.json"


def write_skill(skill: Skill, commands: Commands, parent: Path) -> list[Path]:
    """Into a folder of the skill's name, as the format demands. Nothing is written if any file is in the way."""
    folder = parent.expanduser().absolute() / commands.name
    files = _files(skill, commands)
    ours = _written_before(folder / _CATALOGUE, commands.site)
    for name, data in files.items():
        path = folder / name
        if path.is_symlink() or (path.exists() and _digest(path) not in (ours.get(name), digest_of(data))):
            raise WebMorphError(
                f"{path} is not as WebMorph wrote it for this site, so nothing was written. "
                "Move it away, or choose another place with `webmorph skill SITE --to DIR`."
            )
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        replace_whole(folder / name, data)
    return [folder / name for name in files]


def _files(skill: Skill, commands: Commands) -> dict[str, bytes]:
    files = {"SKILL.md": document(skill, commands).encode(), "mcp.json": _encoded(commands.mcp_config())}
    tools = [_definition(tool, skill) for tool in skill.tools.values()]
    written = {name: digest_of(data) for name, data in files.items()}
    catalogue = {"site": commands.site, "url": skill.url, "tools": tools, "written": written}
    return files | {_CATALOGUE: _encoded(catalogue | {"seal": fingerprint(catalogue)})}


def _encoded(value: Json) -> bytes:
    return f"{json.dumps(value, indent=2, ensure_ascii=False)}\n".encode()


def _definition(tool: Tool, skill: Skill) -> Json:
    """As MCP lists it, less the sentences that a skill may not repeat."""
    inputs = {name: _input(schema, skill) for name, schema in tool.input_schema["properties"].items()}
    return {
        "name": tool.name,
        "description": " ".join(vetting.sentences(tool.description, skill)),
        "inputSchema": tool.input_schema | {"properties": inputs},
        "outputSchema": tool.output_schema,
    }


def _input(schema: Json, skill: Skill) -> Json:
    examples = [each for each in schema.get("examples", ()) if vetting.is_showable(each, skill)]
    wording = {"description": " ".join(vetting.sentences(schema.get("description", ""), skill)), "examples": examples}
    return {key: wording.get(key, value) for key, value in schema.items()}


def _digest(path: Path) -> str:
    return digest_of(path.read_bytes()) if path.is_file() else ""


def _written_before(path: Path, site: str) -> dict[str, str]:
    """The hash of each file that an earlier `write_skill` left for this site."""
    try:
        catalogue = json.loads(path.read_bytes()) if path.is_file() else None
    except (ValueError, RecursionError):
        return {}
    if not isinstance(catalogue, dict) or catalogue.pop("seal", None) != fingerprint(catalogue):
        return {}
    return catalogue["written"] | {path.name: _digest(path)} if catalogue["site"] == site else {}
