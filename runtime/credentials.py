"""The file that holds the values of keys. Logs and tools know them by name alone."""

import base64
import os
import shlex
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import msgspec

from webmorph.events.errors import StoreError
from webmorph.events.settings import Credential
from webmorph.runtime.files import decoded
from webmorph.runtime.sessions.files import SessionFiles

_PATIENCE = 3.0  # For another writer, which needs milliseconds.
_POLL_SECONDS = 0.02
_SHORTEST_PASSWORD = 4
_LONGEST_USER = 15


class Secret(msgspec.Struct, frozen=True):
    """A header that goes to one origin."""

    origin: str
    header: str
    value: str
    scheme: str = ""  # Such as `Bearer`. It goes before the value, and is no secret.

    def __repr__(self) -> str:
        return f"<the secret for {self.origin}>"

    @property
    def credential(self) -> Credential:
        return Credential(self.origin.removeprefix("https://"), self.origin, self.header)

    @property
    def header_value(self) -> str:
        return f"{self.scheme} {self.value}".lstrip()

    @property
    def revealing(self) -> list[str]:
        """Each text that would give it away."""
        return revealing_parts(self.header_value)


def revealing_any(secrets: Iterable[Secret]) -> list[str]:
    return [part for secret in secrets for part in secret.revealing]


def revealing_parts(header_value: str) -> list[str]:
    """A credential header's value, and what a server makes of it: without its scheme, and decoded if it is Basic."""
    scheme, _, value = header_value.rpartition(" ")
    parts = [header_value] if len(value) < _SHORTEST_PASSWORD else []
    parts += [value, value.rstrip("=")]
    if scheme.lower() != "basic":
        return parts
    try:
        pair = base64.b64decode(value).decode()
    except ValueError:
        return parts
    user, _, password = pair.partition(":")
    # Many APIs take their key as the user, with no password to speak of.
    is_key = len(password) < _SHORTEST_PASSWORD or len(user) > _LONGEST_USER
    return [*parts, pair, password, *([user] if is_key else [])]


class CredentialFile:
    """Every method reads the file afresh, so a change needs no restart. All raise `StoreError`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.sessions = SessionFiles(path.with_name("sessions"))  # Whoever may use the keys may use these.

    def secrets(self) -> list[Secret]:
        try:
            with self.path.open("rb") as file:
                self._check_private(os.fstat(file.fileno()))
                return msgspec.json.decode(decoded(file.read()).strip() or "[]", type=list[Secret])
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            raise self._unusable(error) from error
        except (msgspec.DecodeError, RecursionError):
            # The parser's own words could quote a value.
            raise StoreError(f"{self.path} is damaged. Mend it, or delete it and set each credential again.") from None

    def set(self, secret: Secret) -> None:
        """It replaces the one that its origin had."""
        with self._editing() as by_origin:
            by_origin[secret.origin] = secret

    def remove(self, origin: str) -> None:
        with self._editing() as by_origin:
            by_origin.pop(origin, None)

    def _check_private(self, status: os.stat_result) -> None:
        if os.name == "posix" and status.st_mode & 0o077:
            raise StoreError(
                f"{self.path} is open to other users, so it is not used. "
                f"Run `chmod 600 {shlex.quote(str(self.path))}`, and replace any key that they may have read."
            )

    @contextmanager
    def _editing(self) -> Iterator[dict[str, Secret]]:
        """As in git, the draft is the lock: one writer can create it, and renaming it commits and unlocks at once."""
        draft = self.path.with_name(f"{self.path.name}.lock")
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            file = _created(draft)
            try:
                with file:
                    by_origin = {secret.origin: secret for secret in self.secrets()}
                    yield by_origin
                    file.write(msgspec.json.format(msgspec.json.encode([by_origin[key] for key in sorted(by_origin)])))
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self.path)
            except (OSError, StoreError, KeyboardInterrupt):
                draft.unlink(missing_ok=True)
                raise
        except OSError as error:
            raise self._unusable(error) from error

    def _unusable(self, error: OSError) -> StoreError:
        return StoreError(
            f"{self.path} cannot be used: {error.strerror}. "
            "Check its permissions and the free space, or choose another store with --out."
        )


def _created(draft: Path) -> BinaryIO:
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        try:
            return open(draft, "xb", opener=lambda path, flags: os.open(path, flags, 0o600))
        except FileExistsError:
            time.sleep(_POLL_SECONDS)
    raise StoreError(f"Another command is changing the credentials, or was killed at it. If none runs, delete {draft}")
