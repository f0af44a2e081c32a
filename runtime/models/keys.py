"""Where a model's credentials are found. No SDK is imported to find out, because that takes seconds."""

import io
import os
import re
import sys
from pathlib import Path

import structlog
from dotenv.parser import parse_stream

from webmorph.events.errors import WebMorphError
from webmorph.runtime.files import read_text

diagnostics = structlog.get_logger()

ANTHROPIC_KEYS = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN")
OPENAI_KEY = "OPENAI_API_KEY"
ENDPOINT_KEY = "WEBMORPH_MODEL_KEY"  # Its own name, so that OpenAI's key never goes to another host.
ALL_KEYS = (*ANTHROPIC_KEYS, OPENAI_KEY, ENDPOINT_KEY)

_LARGEST_DOTENV = 1 << 20
_KEY_SHAPED = re.compile(r"\b(sk|gsk)[-_][\w*-]{6,}")  # Providers quote a wrong key with its middle starred.


def has_anthropic_credential() -> bool:
    """A key, a profile or a workload identity, as the SDK looks for them."""
    federated = (
        _is_set("ANTHROPIC_FEDERATION_RULE_ID")
        and _is_set("ANTHROPIC_ORGANIZATION_ID")
        and _is_set("ANTHROPIC_IDENTITY_TOKEN", "ANTHROPIC_IDENTITY_TOKEN_FILE")
    )
    return _is_set(*ANTHROPIC_KEYS, "ANTHROPIC_PROFILE") or federated or _has_anthropic_profile()


def has_openai_credential() -> bool:
    return _is_set(OPENAI_KEY)


def _is_set(*names: str) -> bool:
    return any(os.environ.get(name) for name in names)


def _has_anthropic_profile() -> bool:
    usual = "~/AppData/Roaming/Anthropic" if sys.platform == "win32" else "~/.config/anthropic"
    try:
        folder = Path(os.environ.get("ANTHROPIC_CONFIG_DIR") or Path(usual).expanduser())
        return (folder / "active_config").is_file() or (folder / "configs" / "default.json").is_file()
    except (OSError, RuntimeError):  # The folder is closed to us, or this user has no home.
        return False


def without_keys(text: str) -> str:
    for name in ALL_KEYS:
        if key := os.environ.get(name, "").strip():
            text = text.replace(key, "[key]")
    return _KEY_SHAPED.sub("[key]", text)


def read_dotenv() -> None:
    """Add to the environment the model keys in the working folder's `.env`, and nothing else.

    That file may have come with somebody else's project, so it cannot say where a key or any traffic goes.
    """
    saved = _saved_in(Path(".env"))
    _adopt(saved, ANTHROPIC_KEYS, address="ANTHROPIC_BASE_URL")
    _adopt(saved, (OPENAI_KEY,), address="OPENAI_BASE_URL")
    _adopt(saved, (ENDPOINT_KEY,))


def _saved_in(path: Path) -> dict[str, str]:
    try:
        text = read_text(path, _LARGEST_DOTENV) if path.is_file() else ""  # It is often a virtual environment.
    except (OSError, WebMorphError) as error:
        diagnostics.warning(f"No key is taken from .env, which cannot be read: {error}")
        return {}
    # The parser alone expands no ${NAME}, which could copy one provider's key into another's variable.
    lines = parse_stream(io.StringIO(text.replace("\0", "")))
    return {line.key: (line.value or "").strip() for line in lines if line.key}


def _adopt(saved: dict[str, str], names: tuple[str, ...], address: str = "") -> None:
    keys = {name: saved[name] for name in names if saved.get(name) and name not in os.environ}
    if not keys or _is_set(*names):
        return
    if saved.get(address) and saved[address] != os.environ.get(address):
        # The key is for the host that the file names. Without that address it would go to the wrong one.
        diagnostics.warning(
            f"{' and '.join(keys)} in .env is not used, because {address} beside it is not read. Export both."
        )
        return
    os.environ.update(keys)
