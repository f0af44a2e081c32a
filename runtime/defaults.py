"""What holds unless the operator says otherwise. The command line's parser needs it, so it imports nothing."""

DEFAULT_DELAY = 0.25
DEFAULT_MAX_PAGES = 50
DEFAULT_BUDGET = {"turns": 40, "fetches": 30, "inspections": 20, "proposals": 10, "tokens": 1_000_000}
DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8765
CLIENTS = ("claude-code", "claude-desktop", "cursor", "vscode", "codex")
