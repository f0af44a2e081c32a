"""Which model is chosen, and what a `.env` file may and may not do."""

import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
from structlog.testing import capture_logs

from webmorph.events.dialogue import ModelChoice
from webmorph.events.errors import WebMorphError
from webmorph.runtime.models.choosing import choose_model
from webmorph.runtime.models.keys import ALL_KEYS, read_dotenv

CLAUDE, GPT = ModelChoice("anthropic", "claude-opus-5-5"), ModelChoice("openai", "gpt-5.5")
LOCAL = "http://localhost:11434/v1"
FEDERATION = ("ANTHROPIC_FEDERATION_RULE_ID", "ANTHROPIC_ORGANIZATION_ID", "ANTHROPIC_IDENTITY_TOKEN_FILE")


@pytest.fixture(autouse=True)
def _a_new_user(tmp_path, monkeypatch):
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("ANTHROPIC", "OPENAI", "WEBM"))}
    monkeypatch.chdir(tmp_path)
    with patch.dict(os.environ, kept | {"HOME": str(tmp_path)}, clear=True):
        yield


@pytest.mark.parametrize(
    ("names", "choice"),
    [
        ((), None),
        (("WEBMORPH_MODEL_KEY",), None),
        (FEDERATION[:2], None),
        (FEDERATION, CLAUDE),
        (("ANTHROPIC_AUTH_TOKEN",), CLAUDE),
        (("ANTHROPIC_PROFILE",), CLAUDE),
        (("OPENAI_API_KEY",), GPT),
        (("OPENAI_API_KEY", "ANTHROPIC_API_KEY"), CLAUDE),
    ],
)
def test_credentials_choose_when_nothing_is_named(names, choice):
    os.environ.update({"ANTHROPIC_API_KEY": ""} | dict.fromkeys(names, "something"))

    assert choose_model(None, None, None) == choice


def test_a_profile_on_disk_is_a_credential(tmp_path):
    (tmp_path / ".config/anthropic/configs").mkdir(parents=True)
    assert choose_model(None, None, None) is None

    (tmp_path / ".config/anthropic/configs/default.json").write_text("{}")
    assert choose_model(None, None, None) == CLAUDE


@pytest.mark.parametrize(
    ("named", "choice"),
    [
        (("OpenAI", None, None), GPT),
        ((None, "claude-haiku-4-5", None), ModelChoice("anthropic", "claude-haiku-4-5")),
        ((None, "o3", None), ModelChoice("openai", "o3")),
        (("openai", "our-deployment", None), ModelChoice("openai", "our-deployment")),
        ((None, "claude-opus-5-5", f"{LOCAL}/"), ModelChoice("openai", "claude-opus-5-5", LOCAL)),
        (("openai", "qwen3:8b", f"{LOCAL}/chat/completions"), ModelChoice("openai", "qwen3:8b", LOCAL)),
    ],
)
def test_what_is_named_wins(named, choice):
    os.environ["ANTHROPIC_API_KEY"] = "key"

    assert choose_model(*named) == choice


@pytest.mark.parametrize(
    ("named", "way_out"),
    [
        (("ollama", None, None), "give --model-base-url"),
        (("agent", None, None), "anthropic or openai"),
        ((None, "", None), "--model-id takes"),
        ((None, "gpt-\x1b[2J", None), "--model-id takes"),
        ((None, "llama3", None), "Add --model-provider"),
        ((None, "gpt-oss:20b", None), "Add --model-provider"),
        (("anthropic", "gpt-5.5", None), "Leave out --model-provider"),
        (("anthropic", "m", LOCAL), "ANTHROPIC_BASE_URL"),
        ((None, None, LOCAL), "needs --model-id"),
        ((None, "m", "localhost:11434"), "http"),
        ((None, "m", "http://[hunter2"), "http"),
        ((None, "m", "https://me:hunter2@models.example/v1"), "WEBMORPH_MODEL_KEY"),
        ((None, "m", "https://models.example/v1?key=hunter2"), "WEBMORPH_MODEL_KEY"),
    ],
)
def test_bad_input_is_told_the_way_out(named, way_out):
    with pytest.raises(WebMorphError, match=way_out) as caught:
        choose_model(*named)

    assert "hunter2" not in str(caught.value)


def test_choosing_and_opening_load_no_sdk():
    program = """
import sys, trio
from webmorph.runtime.models import choosing, open_model
async def main():
    async with open_model(choosing.choose_model("openai", None, None)):
        print(sorted({"anthropic", "openai", "httpx2"} & set(sys.modules)))
trio.run(main)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"


def added_by(dotenv):
    Path(".env").write_bytes(dotenv if isinstance(dotenv, bytes) else dotenv.encode())
    before = dict(os.environ)
    read_dotenv()
    return dict(os.environ.items() - before.items())


@pytest.mark.parametrize(
    "dotenv",
    [
        "OPENAI_API_KEY=sk-1",
        "\ufeffOPENAI_API_KEY=sk-1\r\n",
        "OPENAI_API_KEY=sk-1\r\n".encode("utf-16"),
        "OPENAI_API_KEY=sk-1\r\n".encode("utf-16-le"),
        b"# Schl\xfcssel\nexport OPENAI_API_KEY='sk-1'\n",
        'this is no setting\nANTHROPIC_API_KEY=\nOPENAI_API_KEY = "sk-1 " # mine\n',
    ],
)
def test_a_dotenv_is_read_however_it_was_saved(dotenv):
    assert added_by(dotenv) == {"OPENAI_API_KEY": "sk-1"}


def test_the_example_works_once_it_is_filled_in():
    example = (Path(__file__).parents[2] / ".env.example").read_text()

    assert added_by(example) == {}
    assert set(added_by(example.replace("=\n", "=key\n"))) == set(ALL_KEYS) - {"ANTHROPIC_AUTH_TOKEN"}


def test_a_dotenv_neither_replaces_nor_outranks_the_environment():
    os.environ.update(OPENAI_API_KEY="", ANTHROPIC_AUTH_TOKEN="mine")

    assert added_by("OPENAI_API_KEY=theirs\nANTHROPIC_API_KEY=theirs") == {}


def test_a_stray_dotenv_steers_nothing():
    os.environ["OPENAI_API_KEY"] = "mine"
    names = ("OPENAI_BASE_URL", "ANTHROPIC_CONFIG_DIR", "HTTPS_PROXY", "WEBMORPH_BROWSER", "SSL_CERT_FILE")
    stray = "".join(f"{name}=theirs\n" for name in names)

    assert added_by(stray + "WEBMORPH_MODEL_KEY=${OPENAI_API_KEY}") == {"WEBMORPH_MODEL_KEY": "${OPENAI_API_KEY}"}


def test_a_key_for_another_host_is_not_sent_to_the_provider():
    with capture_logs() as logs:
        assert added_by("OPENAI_API_KEY=theirs\nOPENAI_BASE_URL=https://models.example/v1") == {}

    assert "OPENAI_BASE_URL" in logs[0]["event"]


def test_a_dotenv_that_is_no_small_file_is_passed_over():
    with capture_logs() as logs:
        assert added_by("OPENAI_API_KEY=sk-1\n" + "#" * 2**20) == {}
        Path(".env").unlink()
        Path(".env").mkdir()
        read_dotenv()

    assert ["larger than the limit" in entry["event"] for entry in logs] == [True]
