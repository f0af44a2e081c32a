"""`webmorph doctor`: whether this machine has what WebMorph needs, and how to get what it lacks."""

import re
import subprocess
import sys
import urllib.request
from argparse import Namespace
from collections.abc import Sequence

import msgspec

from webmorph.events.errors import CallError, WebMorphError
from webmorph.events.settings import Settings
from webmorph.runtime.browser.chromium import Chromium
from webmorph.runtime.browser.finding import ADVICE, SETTING, find_browser, is_sandboxed
from webmorph.runtime.cli.loop import run_async
from webmorph.runtime.cli.sites import store_of
from webmorph.runtime.cli.terminal import complain, say, say_json, say_table
from webmorph.runtime.policy import Policy
from webmorph.runtime.web.client import HttpClient

INSTALLER: Sequence[str] = (sys.executable, "-m", "playwright", "install", "--only-shell", "chromium")
_PACKAGE_COMMANDS = {"darwin": "brew install --cask google-chrome", "win32": "winget install Google.Chrome"}
_CREDENTIALS = re.compile(r"(?P<before>^(?:\w+://)?|\w+://)(?P<user>[^:/@\s]*)(?P<password>:\S*)?@")


class BrowserReport(msgspec.Struct):
    path: str | None = None
    starts: bool = False
    version: str | None = None
    sandboxed: bool = False
    problem: str | None = None


class Report(msgspec.Struct):
    browser: BrowserReport
    store: str
    proxies: dict[str, str]
    advice: list[str]


def doctor(options: Namespace) -> int:
    """The status is 0 if a browser starts."""
    if options.install:
        _install()
    browser = run_async(options, _try_browser)
    proxies = urllib.request.getproxies_environment()
    report = Report(
        browser,
        store_of(options).name,
        {
            f"{scheme.upper()}_PROXY": _without_secrets(proxies[scheme])
            for scheme in ("https", "http", "all", "no")
            if scheme in proxies
        },
        [] if browser.starts else _ways_to_a_browser(),
    )
    if options.json:
        say_json(report)
    else:
        _show(report)
    return 0 if browser.starts else 1


async def _try_browser() -> BrowserReport:
    """It opens a blank page, and requests nothing."""
    report = BrowserReport()
    policy = Policy(Settings("https://site.invalid/", max_pages=0, delay=0))
    try:
        report.path = find_browser()
        async with HttpClient(policy) as client, Chromium(policy, client) as browser:
            report.version = await browser.warm()
        report.starts, report.sandboxed = True, is_sandboxed()
    except CallError as error:
        report.problem = error.failure.message.removesuffix(ADVICE).strip()
    return report


def _install() -> None:
    complain("Downloading Chromium with Playwright's installer. This can take some minutes.")
    try:
        done = subprocess.run(
            INSTALLER, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace"
        )
    except OSError as error:
        raise WebMorphError(f"Playwright's installer could not be run: {error}") from error
    if done.returncode:
        lines = (line for line in done.stdout.splitlines() if line.strip() and not line.lstrip().startswith("at "))
        said = [f"  {_without_secrets(line)}" for line in dict.fromkeys(lines)][-8:]
        heading = f"The browser was not installed: Playwright's installer ended with status {done.returncode}."
        way_out = "It needs the internet, through HTTPS_PROXY if you have a proxy. Other ways to get a browser:"
        raise WebMorphError("\n".join([heading, *said, way_out, *(f"  {way}" for way in _ways_to_a_browser()[1:])]))


def _ways_to_a_browser() -> list[str]:
    command = _PACKAGE_COMMANDS.get(sys.platform, "apt-get install chromium")
    return [
        "Run `webmorph doctor --install`, which downloads Playwright's Chromium.",
        f"Install Chromium, Chrome or Edge, as with `{command}`.",
        f"Set {SETTING} to the path of one that you have.",
    ]


def _without_secrets(text: str) -> str:
    """A user name that stands alone is a token."""
    return _CREDENTIALS.sub(lambda url: f"{url['before']}{url['user'] + ':' if url['password'] else ''}***@", text)


def _show(report: Report) -> None:
    browser = report.browser
    sandbox = "sandboxed" if browser.sandboxed else "not sandboxed, because you are root"
    finding = f"{browser.path} starts (version {browser.version}, {sandbox})" if browser.starts else browser.problem
    say_table([("browser", finding), ("store", report.store), *(report.proxies.items() or [("proxy", "none")])])
    if report.advice:
        say("\nWithout a browser, what a site draws with scripts is missed, and reported as gaps. To get one:")
        for way in report.advice:
            say(f"  {way}")
