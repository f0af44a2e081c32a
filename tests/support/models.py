"""A scripted language model on loopback, for the real SDKs to talk to in any of three formats.

    with model_server("anthropic", [calls(("read_page", {"url": url})), says("Done.")]) as server:
        webmorph.env |= server.environment
        webmorph.run(site.url, *server.flags)
    assert server.heard[1].results == [("...", False)]

A request that the provider would reject fails the test, as does a reply that the SDK's types do not describe.
"""

import json
import os
import threading
from contextlib import contextmanager
from importlib import import_module
from unittest.mock import patch

from tests.support.server import Reply, serving
from tests.support.wires import CACHED_TOKENS, INPUT_TOKENS, OUTPUT_TOKENS, Said
from webmorph.events.dialogue import ModelChoice, Usage

WIRES = ("anthropic", "responses", "chat")
USAGE = Usage(INPUT_TOKENS, CACHED_TOKENS, OUTPUT_TOKENS)  # Of every turn.
KEYS = {"anthropic": "anthropic-test-key", "responses": "openai-test-key", "chat": "endpoint-test-key"}
_JSON = {"Content-Type": "application/json"}


def calls(*wanted, text=""):
    """Each is (name, arguments). A string is sent as it is, or to Anthropic's SDK as an object with an unknown key."""
    return Said(text, tuple((name, given if isinstance(given, str) else json.dumps(given)) for name, given in wanted))


def says(text):
    return Said(text)


def cut_off(*wanted):
    """Out of tokens, in the middle of these calls or of a nameless one."""
    return Said("I will now", calls(*wanted or [("half_a_call", '{"url": "ht')]).calls, "cut_off")


def refusal():
    return Said("I cannot help with that.", ending="refused")


def status(code, message="Scripted failure.", retry_after="0"):
    """A client tries 429 and 5xx again at once, and each attempt takes a turn of the script."""
    body = json.dumps({"type": "error", "error": {"type": "api_error", "message": message}})
    return Reply(body, code, _JSON | {"Retry-After": retry_after})


def malformed(body="<!doctype html><title>Sign in to the network</title>"):
    """Status 200 with this text, or with this value as JSON."""
    return Reply(body) if isinstance(body, str) else Reply(json.dumps(body), headers=_JSON)


class ModelServer:
    """`script` is a list of turns whose last one repeats, or a function from a `Heard` to a turn.

    A turn may also be a `Reply` of the HTTP server, which is sent unchecked.
    """

    def __init__(self, wire, script):
        self.wire = wire
        self.script = script
        self.heard = []
        self.faults = []
        self.origin = ""
        self._format = import_module(f"tests.support.wires.{'messages' if wire == 'anthropic' else wire}")
        self._lock = threading.Lock()

    @property
    def choice(self):
        return {
            "anthropic": ModelChoice("anthropic", "claude-opus-5-5"),
            "responses": ModelChoice("openai", "gpt-5.5"),
            "chat": ModelChoice("openai", "small-model", f"{self.origin}/v1"),
        }[self.wire]

    @property
    def flags(self):
        choice = self.choice
        endpoint = ("--model-base-url", choice.base_url) if choice.base_url else ()
        return ("--model-id", choice.id, "--model-provider", choice.provider, *endpoint)

    @property
    def environment(self):
        """Both SDKs are pointed here, and only this format has a key, whatever the developer's own shell holds."""
        names = {"anthropic": "ANTHROPIC_API_KEY", "responses": "OPENAI_API_KEY", "chat": "WEBMORPH_MODEL_KEY"}
        keys = {name: KEYS[wire] if wire == self.wire else "" for wire, name in names.items()}
        addresses = {"ANTHROPIC_BASE_URL": self.origin, "OPENAI_BASE_URL": f"{self.origin}/v1"}
        return keys | addresses | {"ANTHROPIC_AUTH_TOKEN": ""}

    def __call__(self, asked):
        try:
            return self._answer(asked)
        except Exception as fault:  # This is the server's thread. The test hears of it when the server closes.
            self.faults.append(fault)
            return status(400, "The test's server found a fault.")

    def _answer(self, asked):
        assert (asked.method, asked.path) == ("POST", self._format.PATH)
        heard = self._format.hear(json.loads(asked.body))
        heard.headers = asked.headers
        with self._lock:
            number = len(self.heard)
            self.heard.append(heard)
        turn = self.script(heard) if callable(self.script) else self.script[min(number, len(self.script) - 1)]
        if isinstance(turn, Reply):
            return turn
        body = self._format.answer(turn, heard)
        with self._lock:  # The SDKs build their validators on first use.
            self._format.ANSWER.model_validate(body, strict=True, extra="forbid")
        return Reply(json.dumps(body), headers=_JSON)


@contextmanager
def model_server(wire, script):
    """While it runs, this process has its `environment` too, so `open_model(server.choice)` reaches it."""
    server = ModelServer(wire, script)
    with serving(server) as site:
        server.origin = site.origin
        try:
            with patch.dict(os.environ, server.environment):
                yield server
        finally:
            if server.faults:
                raise server.faults[0]
