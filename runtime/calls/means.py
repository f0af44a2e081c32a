"""What a site's calls are made with, under one run's settings."""

from contextlib import AsyncExitStack

from webmorph.actors.ports import Browser, Reader
from webmorph.events.settings import Settings
from webmorph.projections.cases import Cases
from webmorph.projections.progress import Run
from webmorph.runtime.actions import Sender
from webmorph.runtime.browser.chromium import Chromium
from webmorph.runtime.credentials import CredentialFile
from webmorph.runtime.health import Ward
from webmorph.runtime.interpreter import Interpreter
from webmorph.runtime.log import Log
from webmorph.runtime.policy import Policy
from webmorph.runtime.web.client import HttpClient
from webmorph.runtime.web.pacing import Pacer
from webmorph.runtime.web.transport import Network


def _as_named(settings: Settings) -> str:
    return f"{settings.url}, signed in as {settings.session}" if settings.session else settings.url


class Means:
    def __init__(
        self,
        log: Log,
        cases: Cases,
        read: Reader,
        clients: AsyncExitStack,
        network: Network | None,
        credentials: CredentialFile | None,
        run: Run,
    ) -> None:
        """`clients` closes its connections and its browser."""
        policy, pacer = Policy(run.settings, run.adopted), Pacer.for_calls(run.settings.delay, log.ledger)
        self._read = read
        self._client = client = clients.push_async_exit(HttpClient(policy, network, credentials, pacer))
        self.browser = clients.push_async_exit(Chromium(policy, client, network))
        self.ward = Ward(log, cases, run.settings.url, self.interpreter(self.browser), client.keyring.revealing)
        self.sender = Sender(log, _as_named(run.settings), client.keyring.revealing)

    def interpreter(self, browser: Browser, read: Reader | None = None) -> Interpreter:
        return Interpreter(self._client, browser, read or self._read)
