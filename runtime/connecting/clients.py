"""Where each MCP client keeps the settings and skills that hold for all of a person's projects."""

import os
import platform
from pathlib import Path
from typing import NamedTuple


class Client(NamedTuple):
    title: str
    settings: Path
    section: str = "mcpServers"
    names_transport: bool = True
    skills: Path | None = None
    adder: tuple[str, ...] = ()  # Its own command, which goes on: NAME -- COMMAND ARGUMENTS...


def client_named(name: str) -> Client:
    home = Path.home()
    match name:
        case "claude-code":
            settings = _folder("CLAUDE_CONFIG_DIR", home) / ".claude.json"
            skills = _folder("CLAUDE_CONFIG_DIR", home / ".claude") / "skills"
            return Client("Claude Code", settings, skills=skills, adder=("claude", "mcp", "add", "--scope", "user"))
        case "claude-desktop":
            return Client("Claude Desktop", _claude_desktop() / "claude_desktop_config.json", names_transport=False)
        case "cursor":
            return Client("Cursor", home / ".cursor/mcp.json", skills=home / ".cursor/skills")
        case "vscode":
            return _vscode(_folder("COPILOT_HOME", home / ".copilot"))
        case "codex":
            settings = _folder("CODEX_HOME", home / ".codex") / "config.toml"
            return Client("Codex", settings, "mcp_servers", False, home / ".agents/skills", ("codex", "mcp", "add"))
    raise LookupError(name)


def _vscode(copilot: Path) -> Client:
    """Every version reads the profile's file. Recent ones prefer Copilot's, so whoever has that gets it."""
    if (portable := copilot / "mcp-config.json").exists():
        return Client("VS Code", portable, skills=copilot / "skills")
    return Client("VS Code", _applications() / "Code/User/mcp.json", "servers", skills=copilot / "skills")


def _claude_desktop() -> Path:
    """As a packaged Windows app, it has a private copy of the roaming folder."""
    packages = _folder("LOCALAPPDATA", Path.home() / "AppData/Local") / "Packages"
    private = sorted(packages.glob("Claude_*/LocalCache/Roaming/Claude")) if platform.system() == "Windows" else []
    return private[0] if private else _applications() / "Claude"


def _applications() -> Path:
    """Where Electron applications keep their settings."""
    match platform.system():
        case "Windows":
            return _folder("APPDATA", Path.home() / "AppData/Roaming")
        case "Darwin":
            return Path.home() / "Library/Application Support"
    return _folder("XDG_CONFIG_HOME", Path.home() / ".config")


def _folder(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().absolute()
