"""The installed `webmorph` command, run as a user runs it."""

import json
import os
import subprocess
import sysconfig
from pathlib import Path

EXECUTABLE = str(Path(sysconfig.get_path("scripts"), "webmorph"))
LOOPBACK_FLAGS = ("--allow-private", "--delay", "0")


class Command:
    """Calling it runs `webmorph` on a store of the test's own."""

    def __init__(self, store):
        self.store = store
        self.env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        self.env["WEBMORPH_HOME"] = str(store)

    def __call__(self, *words, **options):
        options = {"env": self.env, "capture_output": True, "text": True, "timeout": 120} | options
        return subprocess.run([EXECUTABLE, *map(str, words)], **options)

    def start(self, *words, **options):
        options = {"env": self.env, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        return subprocess.Popen([EXECUTABLE, *map(str, words)], **options)

    def succeeds(self, *words):
        done = self(*words)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def fails(self, *words):
        """What it said, which must be a plain message."""
        done = self(*words)
        assert done.returncode != 0, done.stdout
        assert "Traceback" not in done.stderr
        assert "internal error" not in done.stderr
        return done.stderr

    def json(self, *words):
        return json.loads(self.succeeds(*words, "--json"))

    def run(self, url, *flags):
        return self.json("run", url, *LOOPBACK_FLAGS, *flags)
