"""Logs as SQLite files in a folder."""

from pathlib import Path

from webmorph.events.errors import StoreError
from webmorph.runtime.log.folder.common import CommonFile
from webmorph.runtime.log.folder.queue import FolderQueue
from webmorph.runtime.log.sqlite import SqliteLog

_SUFFIX = ".sqlite"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path, self.name = path, str(path)
        self._common = CommonFile(path / "common.db")
        self.queue = FolderQueue(self, self._common)

    def sites(self) -> list[str]:
        return sorted(path.name.removesuffix(_SUFFIX) for path in self.path.glob(f"*{_SUFFIX}"))

    def has(self, site: str) -> bool:
        return self.identity_of(site) is not None

    def path_of(self, site: str) -> Path:
        return self.path / f"{site}{_SUFFIX}"

    def place_of(self, site: str) -> str:
        return str(self.path_of(site))

    def identity_of(self, site: str) -> int | None:
        """A site that is forgotten and run again does not share it with its former self."""
        try:
            return self.path_of(site).stat().st_ino
        except OSError:
            return None

    def open(self, site: str) -> SqliteLog:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(
                f"{self.path} cannot be used as a store: {error.strerror}. Choose another with --out."
            ) from error
        return SqliteLog(self.path_of(site), self._common)

    def delete(self, site: str) -> list[str]:
        """The log goes last, or a new one could take up an old one's side files."""
        paths = [self.path / f"{site}{_SUFFIX}{ending}" for ending in ("-wal", "-shm", "-journal", "")]
        found = [path for path in paths if path.exists()]
        for path in found:
            path.unlink(missing_ok=True)
        return list(map(str, found))
