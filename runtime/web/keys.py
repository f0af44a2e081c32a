"""Giving a request the credential that it names, and keeping the value out of all that comes back."""

from collections.abc import Sequence
from contextlib import suppress

import httpx
from msgspec.structs import replace

from webmorph.actors.common.advice import command_setting_credential
from webmorph.events.errors import CallError, ErrorCode, StoreError
from webmorph.events.http import REDACTED, Request
from webmorph.events.settings import Credential
from webmorph.events.urls import origin_of, query_of, without_keys
from webmorph.projections.page.secrets.echoes import without_echoes
from webmorph.runtime.credentials import CredentialFile, Secret, revealing_any
from webmorph.runtime.sessions.carrier import Carrier
from webmorph.runtime.web.exchange import Exchanged

_REFUSALS = {401: "It may be wrong or have expired", 403: "It may lack the right to read this"}


class Keyring:
    def __init__(self, file: CredentialFile | None, of_run: Sequence[Credential], carrier: Carrier | None) -> None:
        self._carrier = carrier
        self._file = file
        self._of_run = {credential.name: credential for credential in of_run}

    def secret_for(self, request: Request) -> Secret | None:
        """As the file stands now. None if the request names none, or goes to another origin than the secret's."""
        if not request.credential:
            return None
        try:
            secret = self._by_name().get(request.credential)
        except StoreError as error:
            raise CallError(ErrorCode.PERMISSION_DENIED, str(error)) from error
        if secret is None:
            wanted = self._of_run.get(request.credential) or Credential("", origin_of(request.url), "")
            command = command_setting_credential(wanted.origin, wanted.header)
            message = f"{wanted.origin} takes a credential, and none is set. Set one with `{command}`."
            raise CallError(ErrorCode.PERMISSION_DENIED, message)
        return secret if secret.origin == origin_of(request.url) else None

    def revealing(self) -> list[str]:
        """What would give the run's credentials or session away. A page may hold one without having been sent it."""
        return [*self._keys(), *(self._carrier.revealing() if self._carrier else ())]

    def _keys(self) -> list[str]:
        with suppress(StoreError):  # A request that needs the file will say so.
            secrets = self._by_name() if self._of_run else {}
            return revealing_any(secrets[name] for name in self._of_run if name in secrets)
        return []

    def _by_name(self) -> dict[str, Secret]:
        return {secret.credential.name: secret for secret in (self._file.secrets() if self._file else ())}


def without_placeholders(request: Request) -> Request:
    """A link to the next page may have repeated the key. What stands in its place must not be sent as one."""
    echoed = [key for key, value in query_of(request.url) if value == REDACTED]
    return replace(request, url=without_keys(request.url, echoed)) if request.credential and echoed else request


def with_secret(request: Request, secret: Secret) -> Request:
    return replace(request, headers=(*request.headers, (secret.header, secret.header_value)))


def accepted(answer: Exchanged, secret: Secret, url: str) -> Exchanged:
    """The answer without the secret, so that not even a redirect can pass it on. Raises if the site refused it."""
    if cause := _REFUSALS.get(answer.status):
        command = command_setting_credential(secret.origin, secret.header) + " --basic" * (secret.scheme == "Basic")
        raise CallError(
            ErrorCode.PERMISSION_DENIED,
            f"{url} refused the credential for {secret.origin} with status {answer.status}. "
            f"{cause}. Set another with `{command}`.",
        )
    revealing = secret.revealing
    headers = httpx.Headers([(name, without_echoes(value, revealing)) for name, value in answer.headers.raw])
    return answer._replace(headers=headers, body=without_echoes(answer.body, revealing))
