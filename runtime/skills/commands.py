"""The commands that reach a site's tools. An agent's shell may have another folder, PATH and environment than ours."""

import re
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

from webmorph.events.base import Json, fingerprint
from webmorph.runtime.log.store import Store, default_folder
from webmorph.runtime.serving.names import short_name
from webmorph.runtime.skills.quoting import as_json

_LONGEST_NAME = 64


class Commands(NamedTuple):
    executable: str
    site: str
    flags: tuple[str, ...] = ()

    @classmethod
    def here(cls, site: str, store: Store) -> "Commands":
        started = Path(sys.argv[0])
        installed = shutil.which("webmorph", path=sysconfig.get_path("scripts")) or "webmorph"
        executable = str(started.absolute()) if started.stem == "webmorph" and started.is_file() else installed
        return cls(executable, site, () if store.flags == ("--out", str(default_folder())) else store.flags)

    @property
    def name(self) -> str:
        """Of the skill and its folder."""
        name = "-".join(re.findall("[a-z0-9]+", self.site)) or "site"
        fits = len(name) <= _LONGEST_NAME
        return name if fits else f"{name[: _LONGEST_NAME - 7].rstrip('-')}-{fingerprint(self.site)[:6]}"

    def call(self, tool: str, arguments: Json) -> str:
        return shlex.join([self.executable, "call", self.site, *self.flags, tool, "--input", as_json(arguments)])

    @property
    def server(self) -> Json:
        """As a client's settings start it."""
        return {"command": self.executable, "args": ["serve", self.site, *self.flags]}

    def mcp_config(self) -> Json:
        return {"mcpServers": {short_name(self.site): self.server}}
