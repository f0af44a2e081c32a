"""WebMorph as a user installs it. To save minutes and the network, it borrows the tests' own dependencies."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import httpx
import pytest

from webmorph import __version__

ROOT = Path(__file__).parents[2]
SHIPPED = ("__init__.py", "py.typed", "events", "projections", "actors", "runtime")
PIP = ("-m", "pip", "--disable-pip-version-check", "--no-cache-dir")
OFFLINE = ("--no-deps", "--no-index", "--no-build-isolation")


class Machine:
    """An empty environment and folder, from which the checkout cannot be seen."""

    def __init__(self, folder):
        self.folder, self.bin = folder, folder / "env/bin"
        venv.create(folder / "env", symlinks=True)
        [self.packages] = (folder / "env").glob("lib/*/site-packages")
        # Python does not read the .pth files of a folder that is added so, and one of those is the editable WebMorph.
        (self.packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        self.env = {"PATH": os.environ["PATH"], "HOME": str(folder)}

    def run(self, *words, **options):
        options = {"cwd": self.folder, "env": self.env, "capture_output": True, "text": True, "timeout": 180} | options
        done = subprocess.run(list(map(str, words)), **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def pip(self, *words):
        self.run(self.bin / "python", *PIP, *words, *OFFLINE)

    def install(self, source):
        self.pip("install", "--ignore-installed", "--no-compile", source)

    def webmorph(self, *words):
        return self.run(self.bin / "webmorph", *words)


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


@pytest.fixture
def checkout(tmp_path):
    """A copy of the working tree, since a build leaves folders behind."""
    unwanted = shutil.ignore_patterns(".*", "node_modules", "build", "*.egg-info", "__pycache__")
    return shutil.copytree(ROOT, tmp_path / "checkout", ignore=unwanted)


def source_files(root):
    paths = (path for part in SHIPPED for path in (root / part, *(root / part).rglob("*")))
    return {path.relative_to(root).as_posix() for path in paths if path.is_file()}


def check_it_works(machine):
    origin = machine.run(machine.bin / "python", "-c", "import webmorph; print(webmorph.__file__)")
    assert Path(origin.strip()) == machine.packages / "webmorph/__init__.py"
    assert machine.webmorph("--version") == f"webmorph {__version__}\n"

    assert "Calling get_book" in (demo := machine.webmorph("demo", "--out", "store"))
    assert '"price"' in demo.partition("Calling get_book")[2]

    machine.webmorph("extension", "extension")
    manifest = json.loads((machine.folder / "extension/manifest.json").read_text())
    assert manifest["version"] == __version__
    assert (machine.folder / "extension" / manifest["background"]["service_worker"]).read_text().startswith("void ")

    command = [machine.bin / "webmorph", "studio", "--port", "0", "--out", "store"]
    with subprocess.Popen(command, cwd=machine.folder, env=machine.env, stdout=subprocess.PIPE, text=True) as studio:
        try:
            check_the_studio(studio.stdout.readline().strip())
        finally:
            studio.send_signal(signal.SIGTERM)


def check_the_studio(link):
    origin, code = link.split("/#enter=")
    web = ROOT / "runtime/studio/web"
    with httpx.Client(base_url=origin, trust_env=False, timeout=60) as client:
        for asset in (path for path in web.rglob("[!.]*") if path.is_file()):
            address = asset.relative_to(web).as_posix().removesuffix("index.html")
            assert client.get(f"/{address}").content == asset.read_bytes(), address
        token = client.post("/enter", headers={"X-Code": code}).text
        assert "127.0.0.1-" in client.get("/api/sites", headers={"Authorization": f"Bearer {token}"}).text


def test_a_wheel_holds_the_source_alone_and_works(machine, checkout):
    expected = {f"webmorph/{name}" for name in source_files(checkout)}
    (checkout / "runtime/__pycache__").mkdir()
    (checkout / "runtime/__pycache__/files.cpython-311.pyc").touch()

    machine.pip("wheel", checkout)

    [wheel] = machine.folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected
    machine.install(wheel)
    shutil.rmtree(checkout)
    check_it_works(machine)


def test_an_install_from_a_git_url_works(machine, checkout):
    shutil.copy(ROOT / ".gitignore", checkout)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
    for words in (["init"], ["add", "."], [*identity, "commit", "--message", "All"]):
        machine.run("git", *words, cwd=checkout)

    machine.install(f"git+{checkout.as_uri()}")

    assert source_files(machine.packages / "webmorph") == source_files(checkout)
    shutil.rmtree(checkout)
    check_it_works(machine)


def imported_by(path):
    """ruff keeps each import on a line of its own, and parsing all of the source would take seconds."""
    return re.findall(r"(?m)^ *(?:from(?= [\w.]+ import )|import) (\w+)", path.read_text("utf-8"))


def normal(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def test_every_library_that_the_source_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = set(map(normal, project["dependencies"] + project["optional-dependencies"]["postgres"]))
    paths = [ROOT / name for name in source_files(ROOT) if name.endswith(".py")]
    modules = {module for path in paths for module in imported_by(path)} - {*sys.stdlib_module_names, "webmorph"}

    owners = packages_distributions()
    assert "trio" in modules
    assert {module for module in modules if declared.isdisjoint(map(normal, owners[module]))} == set()
