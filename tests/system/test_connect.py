"""`connect`, in a home folder of the test's own."""

import json
import os
import platform
import shlex
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import settings as trials
from hypothesis import strategies as st
from mcp import Client, StdioServerParameters

from tests.system.aids import PATIENCE, TOOLS
from tests.system.served import decide, names
from webmorph.events.errors import WebMorphError
from webmorph.runtime.cli import main
from webmorph.runtime.connecting import install
from webmorph.runtime.connecting.clients import client_named
from webmorph.runtime.documents import jsonc
from webmorph.runtime.operator.operations import publish
from webmorph.runtime.skills.commands import Commands

SHOP = Commands("/opt/my tools/webmorph", "shop.example", ("--out", "/data"))
ENTRY = {"command": "/opt/my tools/webmorph", "args": ["serve", "shop.example", "--out", "/data"]}
COMMENTED = """// Mine.
{
\t"inputs": [], /* "servers": { */
\t"servers": {
\t\t"other": {"url": "http://localhost:1//x,}", "big": 1.10} // The last.
\t\t// "off": {},
\t},
}
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for name in ("XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME", "APPDATA", "LOCALAPPDATA"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture
def connect(webmorph, site, capsys):
    decide(webmorph.store, site, publish)

    def connect(client, *flags):
        assert main(["connect", site, "--out", str(webmorph.store), "--client", client, *flags]) == 0
        return capsys.readouterr()

    return connect


def having(name, content):
    client = client_named(name)
    client.settings.parent.mkdir(parents=True, exist_ok=True)
    client.settings.write_bytes(content.encode() if isinstance(content, str) else content)
    return client


def is_within(old, new):
    """Whether `new` is `old` with insertions only."""
    rest = iter(new)
    return all(character in rest for character in old)


@pytest.mark.parametrize(
    ("client", "file", "section", "skills"),
    [
        ("claude-code", ".claude.json", "mcpServers", ".claude/skills"),
        ("claude-desktop", ".config/Claude/claude_desktop_config.json", "mcpServers", None),
        ("cursor", ".cursor/mcp.json", "mcpServers", ".cursor/skills"),
        ("vscode", ".config/Code/User/mcp.json", "servers", ".copilot/skills"),
        ("codex", ".codex/config.toml", "mcp_servers", ".agents/skills"),
    ],
)
def test_it_writes_only_when_asked_and_just_what_it_printed(connect, home, client, file, section, skills):
    printed = connect(client).out
    assert not home.exists()

    connect(client, "--write")
    written = (home / file).read_text()
    settings = tomllib.loads(written) if client == "codex" else json.loads(written)
    [(server, entry)] = settings[section].items()

    assert Path(entry["command"]).is_absolute()
    if client in ("claude-code", "codex"):
        assert printed.endswith(f" {server} -- {shlex.join([entry['command'], *entry['args']])}\n")
    else:
        assert printed == written
    assert [path.parent.parent for path in home.rglob("SKILL.md")] == ([home / skills] if skills else [])
    assert json.loads(connect(client, "--write", "--json").out)["outcome"] == "unchanged"
    assert (home / file).read_text() == written


async def test_the_entry_starts_the_server_from_anywhere(connect):
    entry = json.loads(connect("cursor", "--json").out)["entry"]
    env = {"PYTHONPATH": os.environ.get("PYTHONPATH", "")}
    server = StdioServerParameters(command=entry["command"], args=entry["args"], cwd="/", env=env)

    async with Client(server, read_timeout_seconds=PATIENCE) as client:
        assert await names(client) == TOOLS


def test_a_skill_that_was_edited_stays(connect, home):
    connect("cursor", "--write")
    [skill] = home.rglob("SKILL.md")
    skill.write_text("Mine.")

    assert "not installed" in connect("cursor", "--write").err
    assert skill.read_text() == "Mine."


@pytest.mark.parametrize(
    "before",
    [COMMENTED, "\ufeff" + COMMENTED.replace("\n", "\r\n"), "// Nothing yet.", '{"a":"é"}', '{"servers":{/**/}}', ""],
)
def test_json_keeps_every_character(before):
    client = having("vscode", before)

    install(client, SHOP)

    after = client.settings.read_bytes().decode()
    assert is_within(before, after)
    assert jsonc.parse(after.removeprefix("\ufeff"))["servers"]["shop"] == {"type": "stdio"} | ENTRY
    assert after.count("\r\n") == (after.count("\n") if "\r" in before else 0)


texts = st.text('a"\\/*,:{}]\n', max_size=5)
values = st.recursive(st.none() | texts, lambda inner: st.lists(inner) | st.dictionaries(texts, inner), max_leaves=5)


@trials(max_examples=25)
@given(
    st.dictionaries(texts, values, max_size=3),
    st.dictionaries(texts, values, max_size=3),
    st.sampled_from([None, 0, 4, "\t"]),
)
def test_strict_json_stays_strict(settings, servers, indent):
    before = json.dumps({"servers": servers} | settings, indent=indent)

    after = jsonc.with_value(before, ["servers", "new"], ENTRY)

    assert json.loads(after) == {"servers": servers | {"new": ENTRY}} | settings


@pytest.mark.parametrize(
    "before",
    [
        '# Mine.\nmodel = "x" # Why.\n\n[mcp_servers.a]\ncommand = "a"\n\n# Trust.\n[projects."/p"]\nlevel = 1\n',
        '[mcp_servers.a]\r\ncommand = "a"\r\n[tui]\r\n[mcp_servers.b]\r\ncommand = "b"\r\n',
        'mcp_servers = { a = { command = "a" } } # Inline.',
        'mcp_servers.a.command = "a"\nmodel = "x"\n',
        "[tui]\nquiet = true",
    ],
)
def test_toml_keeps_every_character(before):
    client, expected = having("codex", before), tomllib.loads(before)
    expected.setdefault("mcp_servers", {})["shop"] = ENTRY

    install(client, SHOP)

    after = client.settings.read_bytes().decode()
    assert is_within(before, after)
    assert tomllib.loads(after) == expected

    install(client, SHOP._replace(executable="/moved/webmorph"))
    assert client.settings.read_bytes().decode() == after.replace(SHOP.executable, "/moved/webmorph")


@pytest.mark.parametrize(
    ("name", "before", "reason"),
    [
        ("cursor", '{\n"mcpServers": {', "line 2"),
        ("cursor", "[]", "no JSON object"),
        ("cursor", '{"mcpServers": []}', "not a table"),
        ("cursor", "{}".encode("utf-16"), "not UTF-8"),
        ("codex", "model = ", "not valid TOML"),
    ],
)
def test_a_file_that_is_not_understood_is_not_touched(name, before, reason):
    client = having(name, before)
    content = client.settings.read_bytes()

    with pytest.raises(WebMorphError, match=f"left as it is: .*{reason}"):
        install(client, SHOP)

    assert client.settings.read_bytes() == content


def test_anothers_entry_keeps_its_name_and_ours_keeps_what_was_added_to_it():
    client = having("cursor", json.dumps({"mcpServers": {"shop": {"command": "npx"}}}))
    assert install(client, SHOP) == ("shopexample", "added")
    assert install(client, SHOP._replace(flags=("--out", "/other"))).outcome == "added"
    settings = json.loads(client.settings.read_text())
    ours = settings["mcpServers"]["shopexample"]
    ours |= {"env": {"A": "b"}, "args": [*ours["args"], "-v"]}
    client.settings.write_text(json.dumps(settings))

    assert install(client, SHOP._replace(executable="/moved/webmorph")) == ("shopexample", "updated")

    ours["command"] = "/moved/webmorph"
    assert json.loads(client.settings.read_text()) == settings
    assert settings["mcpServers"]["shop"] == {"command": "npx"}


def test_a_linked_file_stays_linked_and_as_private_as_it_was(tmp_path):
    client, real = having("cursor", "{}"), tmp_path / "dotfiles.json"
    client.settings.rename(real).chmod(0o640)
    client.settings.symlink_to(real)

    install(client, SHOP)

    assert client.settings.is_symlink()
    assert ("shop" in real.read_text(), real.stat().st_mode & 0o777) == (True, 0o640)


def test_a_full_disk_leaves_the_old_file_and_nothing_else(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    client = having("cursor", "{}")
    monkeypatch.setattr(os, "fsync", full)

    with pytest.raises(WebMorphError, match="No space"):
        install(client, SHOP)

    assert [path.read_text() for path in client.settings.parent.iterdir()] == ["{}"]


def test_settings_are_found_where_the_system_and_the_person_put_them(home, monkeypatch):
    def folder(name):
        return str(client_named(name).settings.parent.relative_to(home))

    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    assert folder("vscode") == "Library/Application Support/Code/User"
    monkeypatch.setattr(platform, "system", lambda: "Windows")
    assert folder("claude-desktop") == "AppData/Roaming/Claude"
    packaged = "AppData/Local/Packages/Claude_abc/LocalCache/Roaming/Claude"
    (home / packaged).mkdir(parents=True)
    assert folder("claude-desktop") == packaged

    for variable in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME"):
        monkeypatch.setenv(variable, str(home))
    (home / "mcp-config.json").touch()
    assert {folder(name) for name in ("claude-code", "codex", "vscode")} == {"."}
    assert client_named("vscode").section == "mcpServers"
