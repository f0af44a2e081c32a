"""Where this machine keeps a Chromium, Chrome or Edge."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from webmorph.events.errors import ErrorCode, NoBrowserError

SETTING = "WEBMORPH_BROWSER"
ADVICE = "`webmorph doctor` says how to get a browser."
_COMMANDS = (
    *("chromium-headless-shell", "chrome-headless-shell"),  # These open a page in a third of the time.
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    *("microsoft-edge", "microsoft-edge-stable", "msedge"),
)
_LINUX = ("/usr/bin/chromium", "/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge", "/snap/bin/chromium")
_MACOS = ("Chromium", "Google Chrome", "Microsoft Edge")
_WINDOWS = (
    "Chromium/Application/chrome.exe",
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
_DOWNLOADED = (
    "chromium_headless_shell-*/*/chrome-headless-shell",
    "chromium_headless_shell-*/*/chrome-headless-shell.exe",
    "chromium-*/*/chrome",
    "chromium-*/*/chrome.exe",
    "chromium-*/*/*.app/Contents/MacOS/*",
)


def has_screen() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def find_browser(platform: str = sys.platform, *, visible: bool = False) -> str:
    """The path of its executable. A setting that names none is an error, and no reason to use another browser."""
    if chosen := os.environ.get(SETTING):
        if found := shutil.which(str(Path(chosen).expanduser())):
            return found
        raise no_browser(f"{SETTING} is {chosen}, which is not a program.")
    for candidate in map(str, (*_COMMANDS, *usual_places(platform), *_downloads(platform))):
        if not (visible and "headless" in Path(candidate).name) and (found := shutil.which(candidate)):
            return found
    raise no_browser("This needs Chromium, Chrome or Edge, and none was found.")


def no_browser(finding: str) -> NoBrowserError:
    return NoBrowserError(ErrorCode.RUNTIME_ERROR, f"{finding} {ADVICE}")


def is_sandboxed() -> bool:
    """Chromium refuses to start its sandbox as root."""
    return sys.platform == "win32" or os.geteuid() != 0


def usual_places(platform: str) -> list[Path]:
    if platform == "darwin":
        folders = [Path("/Applications"), Path.home() / "Applications"]
        return [folder / f"{name}.app/Contents/MacOS/{name}" for name in _MACOS for folder in folders]
    if platform == "win32":
        roots = filter(None, map(os.environ.get, ("LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)")))
        return [Path(root, path) for root in roots for path in _WINDOWS]
    return [Path(path) for path in _LINUX]


def _downloads(platform: str) -> Iterator[Path]:
    """Playwright's own, the newest first. Asking Playwright would mean starting its driver."""
    caches = {
        "darwin": Path.home() / "Library/Caches",
        "win32": os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local",
    }
    cache = caches.get(platform) or os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    folder = Path(os.environ.get("PLAYWRIGHT_BROWSERS_PATH") or Path(cache, "ms-playwright"))
    for pattern in _DOWNLOADED:
        yield from sorted(folder.glob(pattern), reverse=True)
