"""The Chrome extension, put together from the modules here and the inspector's own scanner."""

import json
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from webmorph import __version__
from webmorph.events.errors import WebMorphError
from webmorph.runtime.browser.scripts import bundle
from webmorph.runtime.files import replace_whole
from webmorph.runtime.inspection.readiness import SIGNALS

_MANIFEST = "manifest.json"
# A content script cannot be a module, so each entry is joined with what it imports.
_ENTRIES = {
    "content.js": "content/main.js",
    "page.js": "page/main.js",
    "panel.js": "panel/main.js",
    "prompt.js": "panel/prompt.js",
    "worker.js": "worker/main.js",
}


def write_extension(folder: Path) -> list[Path]:
    """Into a new or empty folder, or over an earlier copy: a browser keeps an extension's decisions by its folder."""
    contents = _contents()
    if folder.exists() and not _is_free(folder, json.loads(contents[_MANIFEST])["name"]):
        raise WebMorphError(f"{folder} holds something else, so nothing was written. Name a new or empty folder.")
    for name, data in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        replace_whole(folder / name, data)
    return [folder / name for name in sorted(contents)]


def _contents() -> dict[str, bytes]:
    static = dict(_files_in(files(__name__) / "static"))
    signals = [signal._asdict() for signal in SIGNALS]
    data = {_MANIFEST: json.loads(static.pop(_MANIFEST)) | {"version": __version__}, "readiness.json": signals}
    made = {name: json.dumps(value, indent=2) for name, value in data.items()}
    made |= {name: f"void {bundle(entry, 'extension')};" for name, entry in _ENTRIES.items()}
    return {name: f"{text}\n".encode() for name, text in made.items()} | static


def _files_in(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _files_in(entry, f"{prefix}{entry.name}/")
        else:
            yield f"{prefix}{entry.name}", entry.read_bytes()


def _is_free(folder: Path, our_name: str) -> bool:
    if folder.is_dir() and not any(folder.iterdir()):
        return True
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
    except (OSError, ValueError):
        return False
    return isinstance(manifest, dict) and manifest.get("name") == our_name
