"""One running site: its folders, ports and processes, and ways to install its software."""

import fcntl
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from kit.catalog import Item

Word = str | Path | int
POLICY = Path("/usr/sbin/policy-rc.d")


def run(*command: Word, cwd: Path | None = None, env: Mapping[str, str] = {}, stdin: str = "") -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, env={**os.environ, **env}, input=stdin, text=True, capture_output=True)
    if done.returncode:
        raise RuntimeError(f"{' '.join(words)} failed:\n{(done.stdout + done.stderr)[-3000:]}")
    return done.stdout


def apt(*packages: str) -> None:
    states = subprocess.run(["dpkg-query", "-Wf", "${Status}\n", *packages], text=True, capture_output=True)
    if states.stdout.count("install ok installed") == len(packages):
        return
    subprocess.run(["apt-get", "update"], capture_output=True)
    quiet = {"DEBIAN_FRONTEND": "noninteractive"}
    options = ["-o", "DPkg::Lock::Timeout=900", "-y", "--no-install-recommends", "--no-remove"]
    with _no_services():
        run("apt-get", "install", *options, *packages, env=quiet)


@contextmanager
def _no_services() -> Iterator[None]:
    """Forbid packages to start their services, and put the machine's own policy back afterwards."""
    deny = b"#!/bin/sh\n# Written by `ground` while it installs packages.\nexit 101\n"
    kept = POLICY.with_name(f"{POLICY.name}.before-ground")
    lock = os.open(POLICY.parent, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if POLICY.is_symlink() or (POLICY.exists() and POLICY.read_bytes() != deny):  # else left by a killed run
            POLICY.rename(kept)
        try:
            POLICY.write_bytes(deny)
            POLICY.chmod(0o755)
            yield
        finally:
            POLICY.unlink(missing_ok=True)
            with suppress(FileNotFoundError):
                kept.rename(POLICY)
    finally:
        os.close(lock)


def venv(folder: Path, *packages: str) -> None:
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin/pip", "install", "-q", *packages)


def npm(folder: Path, *packages: str) -> None:
    (folder / "package.json").write_text('{"private": true}')
    run("npm", "install", "--no-audit", "--no-fund", *packages, cwd=folder)


def conda(folder: Path, *packages: str) -> None:
    run("micromamba", "create", "-y", "-q", "-p", folder, "-c", "conda-forge", *packages)


@dataclass(frozen=True)
class Site:
    name: str
    port: int  # nginx listens here and logs every request
    tools: Path  # the installed software; kept
    data: Path  # the content; made anew at every start
    items: list[Item]

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def app_port(self) -> int:
        return self.port + 100

    @property
    def access_log(self) -> Path:
        return self.data / "access.log"

    def pick(self, index: int) -> Item:
        return self.items[index % len(self.items)]

    def like(self, item: Item, attribute: str) -> list[Item]:
        return [other for other in self.items if getattr(other, attribute) == getattr(item, attribute)]

    def spawn(self, *command: Word, cwd: Path | None = None, env: Mapping[str, str] = {}) -> None:
        with (self.data / "server.log").open("a") as log:
            process = subprocess.Popen(
                [str(word) for word in command],
                cwd=cwd or self.data,
                env={**os.environ, **env},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        with (self.data / "pids").open("a") as pids:
            pids.write(f"{process.pid} {_birth(process.pid)}\n")

    def wait_for(self, port: int, seconds: float = 120) -> None:
        deadline = time.monotonic() + seconds
        while not listening(port):
            if time.monotonic() > deadline:
                raise RuntimeError(f"{self.name}: nothing listens on {port}; see {self.data / 'server.log'}")
            time.sleep(0.1)

    def stop(self) -> None:
        pids = self.data / "pids"
        if not pids.exists():
            return
        recorded = [line.split() for line in pids.read_text().splitlines()]
        for how in (signal.SIGTERM, signal.SIGKILL):
            for pid, birth in recorded:
                if _birth(int(pid)) == birth:
                    with suppress(ProcessLookupError):
                        os.killpg(int(pid), how)
            deadline = time.monotonic() + 5
            while time.monotonic() < deadline and any(_birth(int(pid)) == birth for pid, birth in recorded):
                time.sleep(0.1)
        pids.unlink()


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _birth(pid: int) -> str:
    """A live process's start time, which tells it from a later one with the same id."""
    try:
        state, *rest = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return "gone"
    return "gone" if state == "Z" else rest[18]
