"""A lock between processes, for work that is brief. One whose holder was killed frees itself."""

import time
from contextlib import suppress
from pathlib import Path

POLL_SECONDS = 0.01
_STALE_SECONDS = 10.0


class Lock:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._is_held = False

    def take(self) -> bool:
        """It does not wait. Raises `OSError` if the folder cannot be written."""
        try:
            self._path.touch(mode=0o600, exist_ok=False)
        except FileExistsError:
            with suppress(FileNotFoundError):
                if abs(time.time() - self._path.stat().st_mtime) > _STALE_SECONDS:
                    self._path.unlink()
            return False
        self._is_held = True
        return True

    def release(self) -> None:
        if self._is_held:
            self._is_held = False
            self._path.unlink(missing_ok=True)
