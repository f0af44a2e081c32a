"""Finding site recipes, and bringing their sites up."""

import importlib.util
import inspect
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from kit import catalog, front
from kit.site import Site, listening

HOME = Path(os.environ.get("GROUND_HOME") or Path(tempfile.gettempdir()) / "webmorph-ground")
FOLDER = Path(os.environ.get("GROUND_SITES") or Path(__file__).parent.parent / "sites")


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("[a-z]*.py"))


def load(name: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"site_{name}", FOLDER / f"{name}.py")
    assert spec
    assert spec.loader
    recipe = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(recipe)
    return recipe


def site_of(name: str, seed: int) -> Site:
    return Site(name, load(name).PORT, HOME / name / "tools", HOME / name / "data", catalog.draw(seed))


def running(name: str) -> Site | None:
    seed = HOME / name / "data" / "seed"
    if seed.exists() and listening(load(name).PORT):
        return site_of(name, int(seed.read_text()))
    return None


def up(name: str, seed: int) -> Site:
    recipe, site = load(name), site_of(name, seed)
    installed = site.tools / ".installed"
    steps = inspect.getsource(recipe.install)
    if not installed.exists() or installed.read_text() != steps:
        site.tools.mkdir(parents=True, exist_ok=True)
        recipe.install(site.tools)
        installed.write_text(steps)
    site.stop()
    shutil.rmtree(site.data, ignore_errors=True)
    site.data.mkdir()
    try:
        front.start(site, recipe.start(site))
    except BaseException:
        site.stop()
        raise
    (site.data / "seed").write_text(str(seed))
    return site


@contextmanager
def borrowed(name: str, seed: int) -> Iterator[Site]:
    """The site as it runs; or a new one, stopped again afterwards."""
    if site := running(name):
        yield site
        return
    site = up(name, seed)
    try:
        yield site
    finally:
        site.stop()
