"""Finding a browser, and what is said when there is none."""

import json
import os
import re
import sys

import pytest

from tests.browser.visiting import browsing, visit
from webmorph.events.errors import NoBrowserError
from webmorph.runtime.browser import finding
from webmorph.runtime.browser.finding import find_browser
from webmorph.runtime.cli import doctor


def program(path, script="exit 0"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


@pytest.fixture
def warm_browsers():
    """Not here, where a browser's start is tested."""


@pytest.fixture
def bare_machine(monkeypatch, tmp_path):
    """Its home is the test's folder, and it has no browser."""
    monkeypatch.setattr(finding, "_LINUX", ())
    for name in ("WEBMORPH_BROWSER", "PLAYWRIGHT_BROWSERS_PATH", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    for name in ("HOME", "PATH", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    return tmp_path


@pytest.mark.parametrize(
    ("platform", "path"),
    [
        ("linux", "microsoft-edge"),
        ("linux", ".cache/ms-playwright/chromium-1200/chrome-linux64/chrome"),
        ("darwin", "Applications/Chromium.app/Contents/MacOS/Chromium"),
        ("win32", "Google/Chrome/Application/chrome.exe"),
    ],
)
def test_a_browser_is_found_on_the_path_or_in_a_usual_place(bare_machine, platform, path):
    assert program(bare_machine / path) == find_browser(platform)


def test_the_setting_comes_first_and_is_never_passed_over(bare_machine, monkeypatch):
    program(bare_machine / "chromium")
    monkeypatch.setenv("WEBMORPH_BROWSER", "~/own/browser")
    with pytest.raises(NoBrowserError, match="WEBMORPH_BROWSER"):
        find_browser()

    assert program(bare_machine / "own/browser") == find_browser()


async def test_an_errand_without_a_browser_names_the_doctor(bare_machine):
    async with browsing("http://shop.example/") as browser:
        with pytest.raises(NoBrowserError, match=r"RUNTIME_ERROR: .*`webmorph doctor`"):
            await visit(browser, "http://shop.example/")


def test_the_doctor_starts_the_browser_and_keeps_passwords_to_itself(inside, monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HTTPS_PROXY", "http://ann:hunter@2/x@proxy.example:3128")
    monkeypatch.setenv("HTTP_PROXY", "token@proxy.example")

    status, output, _ = inside("doctor", "--json")

    report = json.loads(output)
    assert (status, report["browser"]["starts"], report["store"]) == (0, True, str(tmp_path / "store"))
    assert report["proxies"] == {"HTTPS_PROXY": "http://ann:***@proxy.example:3128", "HTTP_PROXY": "***@proxy.example"}


def test_the_doctor_says_why_a_browser_does_not_start(inside, monkeypatch, tmp_path):
    monkeypatch.setenv("WEBMORPH_BROWSER", program(tmp_path / "broken", "echo 'libnss3.so is missing' >&2; exit 127"))

    status, output, _ = inside("doctor")

    assert status == 1
    assert "did not start: libnss3.so is missing" in output
    assert "webmorph doctor --install" in output


def test_the_doctor_looks_again_after_installing(inside, monkeypatch, tmp_path):
    real, wanted = find_browser(), tmp_path / "browser"
    monkeypatch.setenv("WEBMORPH_BROWSER", str(wanted))
    monkeypatch.setattr(doctor, "INSTALLER", ["cp", program(tmp_path / "download", f'exec "{real}" "$@"'), wanted])

    assert inside("doctor").status == 1
    assert inside("doctor", "--install").status == 0


def test_an_installer_that_fails_is_quoted_with_other_ways(inside, monkeypatch):
    monkeypatch.setattr(doctor, "INSTALLER", [sys.executable, "-c", "raise SystemExit('Download failed')"])

    assert re.search(
        r"(?s)not installed.*status 1.*Download failed.*WEBMORPH_BROWSER", inside.fails("doctor", "--install")
    )
