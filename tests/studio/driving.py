"""A running `webmorph studio`, and the ways in which a test reaches it."""

from contextlib import closing, contextmanager
from pathlib import Path

import httpx

from tests.support.person import PATIENCE, until

AXE = Path(__file__).parent.parent / "js/node_modules/axe-core/axe.min.js"
LOOPBACK = {"allow_private": True, "delay": 0}


class Studio:
    def __init__(self, command, process):
        self.command, self._process = command, process
        self.origin, _, code = self.link().partition("/#enter=")
        self.http = httpx.Client(base_url=self.origin, trust_env=False, timeout=PATIENCE)
        self.token = self.http.post("/enter", headers={"X-Code": code}).text

    def link(self):
        """The next that it printed. Whoever takes one must use it, or no other is printed."""
        return self._process.stdout.readline().strip()

    def ask(self, method, path, **options):
        return self.http.request(
            method, f"/api/sites{path}", headers={"Authorization": f"Bearer {self.token}"}, **options
        )

    def get(self, path, **query):
        return self.ask("GET", path, params=query).raise_for_status().json()

    def post(self, path, **body):
        return self.ask("POST", path, json=body).raise_for_status().json()

    def study(self, url):
        site = self.post("", url=url, options=LOOPBACK)["site"]
        until(lambda: not self.get(f"/{site}")["doing"], "the end of the run")
        return site


@contextmanager
def running(command):
    with command.start("studio", "--port", 0) as process:
        try:
            studio = Studio(command, process)
            with closing(studio.http):
                yield studio
        finally:
            process.terminate()


def visit(page, *place):
    page.evaluate("place => { location.hash = place }", "/".join(["#", *map(str, place)]))


def press(scope, name, role="button"):
    scope.get_by_role(role, name=name, exact=True).click()


def serious_violations(page):
    """A sandboxed frame runs no script, and so not axe either."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run({iframes: false, resultTypes: ['violations']})")["violations"]
    serious = (each for each in found if each["impact"] in ("serious", "critical"))
    return [(each["id"], node["html"][:150], node["failureSummary"]) for each in serious for node in each["nodes"]]
