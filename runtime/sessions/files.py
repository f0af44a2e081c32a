"""The folder of sessions. Each is an owner-only file, which logs and tools know by name alone."""

import os
import shlex
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from webmorph.events.errors import StoreError, WebMorphError
from webmorph.runtime.files import replace_whole
from webmorph.runtime.sessions import SESSION_NAME
from webmorph.runtime.sessions.locks import POLL_SECONDS, Lock
from webmorph.runtime.sessions.session import Session


def checked_name(name: object) -> str:
    if not (isinstance(name, str) and SESSION_NAME.fullmatch(name)):
        raise WebMorphError(
            f"A session's name is up to 32 lower-case letters, digits, - and _, such as work, and not {name!a:.60}."
        )
    return name


class SessionFiles:
    """Every method reads afresh, so a running server follows a new `login` at once. All raise `StoreError`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def names(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob("*.json") if SESSION_NAME.fullmatch(path.stem))

    def path_of(self, name: str) -> Path:
        return self.folder / f"{checked_name(name)}.json"

    def read(self, name: str) -> Session | None:
        path = self.path_of(name)
        try:
            with path.open("rb") as file:
                if os.name == "posix" and os.fstat(file.fileno()).st_mode & 0o077:
                    raise StoreError(
                        f"{path} is open to other users, so it is not used. "
                        f"Run `chmod 600 {shlex.quote(str(path))}`, and sign out on the site if they may have read it."
                    )
                return msgspec.json.decode(file.read(), type=Session)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise self._unusable(error) from error
        except (ValueError, msgspec.DecodeError, RecursionError):
            # The parser's own words could quote a value.
            raise StoreError(f"{path} is damaged. Sign in again with `webmorph login URL --session {name}`.") from None

    def save(self, name: str, session: Session) -> None:
        with self._locked(name):
            with suppress(FileNotFoundError):  # The new file takes the old one's permissions.
                self.path_of(name).chmod(0o600)
            self._write(name, session)

    def change(self, name: str, changed: Callable[[Session], Session]) -> None:
        """Of the session as it stands under the lock. One that has been removed is not brought back."""
        with self._locked(name):
            if (old := self.read(name)) and (new := changed(old)) != old:
                self._write(name, new)

    def remove(self, name: str) -> None:
        with self._locked(name):
            self.path_of(name).unlink(missing_ok=True)

    def make_folder(self) -> None:
        try:
            self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise self._unusable(error) from error

    def _write(self, name: str, session: Session) -> None:
        replace_whole(self.path_of(name), msgspec.json.encode(session), new_mode=0o600)

    @contextmanager
    def _locked(self, name: str) -> Iterator[None]:
        self.make_folder()
        lock = Lock(self.path_of(name).with_suffix(".lock"))
        try:
            while not lock.take():
                time.sleep(POLL_SECONDS)
            yield
        except OSError as error:
            raise self._unusable(error) from error
        finally:
            lock.release()

    def _unusable(self, error: OSError) -> StoreError:
        return StoreError(
            f"{self.folder} cannot be used: {error.strerror}. "
            "Check its permissions and the free space, or choose another store with --out."
        )
