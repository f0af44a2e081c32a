"""A whole signed-in discovery of the ground's Gitea, by a new member who has a private repository.

tests/bench/ground/ground up gitea && python -m tests.bench.signed_in [--keep DIR]

It adds four accounts to that Gitea, and compares every table of its database before and after.
"""

import argparse
import json
import os
import secrets
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote

import httpx
from playwright.sync_api import sync_playwright

from tests.support.command import Command
from webmorph.runtime.browser.finding import find_browser
from webmorph.runtime.log.store import Store

URL = "http://127.0.0.1:8204"
GITEA = Path(os.environ.get("GROUND_HOME") or Path(tempfile.gettempdir(), "webmorph-ground"), "gitea")
ACCESS = ("--allow-private", "--delay", "0")
SESSION = ("--session", "member")
TOPICS = ["merger", "payroll", "lawsuit", "patent", "audit", "lease"]
PLACES = ["Quillon", "Zarathel", "Vexmoor", "Ondrath"]
TITLES = [f"{place} {topic}" for place in PLACES for topic in TOPICS]


class Member:
    def __init__(self):
        self.name, self.password = f"member{secrets.token_hex(3)}", secrets.token_urlsafe()
        gitea = [GITEA / "tools/env/bin/gitea", "--work-path", GITEA / "data", "--config", GITEA / "data/app.ini"]
        account = [f"--username={self.name}", f"--password={self.password}", f"--email={self.name}@example.invalid"]
        create = [*gitea, "admin", "user", "create", *account, "--must-change-password=false"]
        subprocess.run(create, check=True, capture_output=True)

    def send(self, method, path, **body):
        answer = httpx.request(method, f"{URL}/api/v1/{path}", json=body, auth=(self.name, self.password), timeout=60)
        return answer.raise_for_status()

    def sign_in(self, state):
        """In a real browser, whose storage state is saved."""
        with sync_playwright() as driver, closing(driver.chromium.launch(executable_path=find_browser())) as browser:
            page = browser.new_page()
            page.goto(f"{URL}/user/login")
            page.fill("[name=user_name]", self.name)
            page.fill("[name=password]", self.password)
            page.press("[name=password]", "Enter")
            page.wait_for_url(f"{URL}/")
            return page.context.storage_state(path=state)


def fill_vault(member):
    """A colleague comments on one issue, so that the member has an unread notification."""
    colleague, vault = Member(), f"{member.name}/vault"
    member.send("POST", "user/repos", name="vault", private=True, auto_init=True)
    for title in TITLES:
        member.send("POST", f"repos/{vault}/issues", title=title, body=f"The {title} is confidential. " * 8)
    member.send("PUT", f"repos/{vault}/collaborators/{colleague.name}")
    colleague.send("POST", f"repos/{vault}/issues/2/comments", body=f"@{member.name}, have you seen this?")
    return vault


def tables():
    with closing(sqlite3.connect(GITEA / "data/gitea.db", timeout=30)) as db:
        db.row_factory = sqlite3.Row
        names = [row["name"] for row in db.execute("select name from sqlite_master where type = 'table'")]
        return {name: [dict(row) for row in db.execute(f'select * from "{name}"')] for name in names}


def differences(before, after):
    for name, rows in after.items():
        if len(rows) != len(before[name]):
            yield f"rows of {name}"
        for old, new in zip(before[name], rows, strict=False):
            yield from (f"{name}.{column}" for column in new if old[column] != new[column])


def traces_of_looking(state):
    """The control: what changes when another member merely GETs one issue and one commit."""
    vault = fill_vault(member := Member())
    commit = member.send("GET", f"repos/{vault}/commits").json()[0]["sha"]
    jar = {cookie["name"]: cookie["value"] for cookie in member.sign_in(state)["cookies"]}
    time.sleep(2)  # Gitea makes notifications in the background, and its clocks count whole seconds.
    before = tables()
    for path in ("issues/2", f"commit/{commit}"):
        httpx.get(f"{URL}/{vault}/{path}", cookies=jar).raise_for_status()
    return set(differences(before, tables()))


class Trial:
    def __init__(self, folder):
        self.folder, self._webmorph = folder, Command(folder / "store")
        self.said, self.failed = [], False

    def __call__(self, *words):
        done = self._webmorph(*words, "-v", timeout=None)
        self.said += [done.stdout, done.stderr]
        return done

    def check(self, holds, claim):
        print("ok    " if holds else "FAILED", claim, flush=True)
        self.failed |= not holds

    def titles_found(self, *session):
        """Calls every published tool with each of its examples, and each search with a private word."""
        results = []
        for tool in json.loads(self("tools", URL, *session, "--json").stdout):
            searches = [each | {"query": PLACES[0]} for each in tool["examples"][:1] if "query" in each]
            for arguments in [*tool["examples"][:1], *searches] * (tool["status"] == "published"):
                results.append(self("call", URL, *session, tool["name"], "--input", json.dumps(arguments)).stdout)
        return [title for title in TITLES if title in "".join(results)]

    def stored(self):
        """Every event and page of both logs. Pages are compressed, so the files' own bytes would prove little."""
        store = Store(self.folder / "store")
        for site in store.sites():
            with closing(sqlite3.connect(store.files.path_of(site))) as db, store.open(site) as log:
                yield from (repr(entry) for entry in log.read())
                digests = [digest for (digest,) in db.execute("select digest from blobs")]
                yield from (log.blob(digest).decode(errors="replace") for digest in digests)


def carry_out(trial):
    traces, member = traces_of_looking(trial.folder / "state.json"), Member()
    vault = fill_vault(member)
    issue = f"url={URL}/{vault}/issues/1"
    cookies = member.sign_in(state := trial.folder / "state.json")["cookies"]
    trial.check(not trial("login", URL, *SESSION, "--from", state, *ACCESS).returncode, "login keeps the session")

    trial("run", URL, *ACCESS, "--no-model", "--publish")
    trial.check(trial.titles_found() == [], "an anonymous run's tools give nothing private")
    trial.check("NOT_FOUND" in trial("call", URL, "read_page", issue).stderr, "and do not find a private issue")

    before = tables()
    run = json.loads(trial("run", URL, *SESSION, *ACCESS, "--publish", "--json").stdout)
    changed = set(differences(before, tables()))
    published = [each for each in run["tools"] if each["status"] == "published"]
    print(
        f"       {run['requests']} requests, {run['seconds']} s:", *(f"{t['name']}/{t['transport']}" for t in published)
    )
    print("       looking:", *sorted(traces))
    print("       changed:", *sorted(changed) or ["nothing"])
    trial.check(changed <= traces, f"in {len(before)} tables, a signed-in run changes only what looking does")
    found = trial.titles_found(*SESSION)
    trial.check(found, f"its tools give {len(found)} of the {len(TITLES)} private issues in their first pages")
    trial.check(TITLES[0] in trial("call", URL, *SESSION, "read_page", issue).stdout, "it is still signed in")

    trial("skill", URL, *SESSION, "--to", trial.folder / "skills")
    skill = "".join(path.read_text() for path in (trial.folder / "skills").glob("*/*"))
    trial.check(skill and not any(word in skill for word in (*PLACES, member.name)), "its skill has nothing private")
    exports = [trial("export", URL, *who, "--format", kind) for who in ((), SESSION) for kind in ("tools", "log")]
    trial.check([bool(each.stdout) for each in exports] == [True, True, False, False], "only the public site exports")

    held = Store(trial.folder / "store").sessions.read("member").cookies
    jar = {cookie.name: cookie.value for cookie in held}
    httpx.post(f"{URL}/user/logout", cookies=jar, data={"_csrf": unquote(jar["_csrf"])})
    calls = [(tool["name"], "--input", json.dumps(tool["examples"][0])) for tool in published] * 2
    errors = [trial("call", URL, *SESSION, *call).stderr for call in calls]
    is_refused = all("PERMISSION_DENIED" in error and "webmorph login" in error for error in errors)
    trial.check(is_refused, f"after signing out, all {len(calls)} calls are PERMISSION_DENIED and name `login`")
    cookies += member.sign_in(state)["cookies"]
    trial("login", URL, *SESSION, "--from", state, *ACCESS)
    trial.check(trial.titles_found(*SESSION) == found, "after another login, they give the same as before")

    values = {member.password, *jar.values(), *(cookie["value"] for cookie in cookies)} - {"en-US", "%2F"}
    texts = [*trial.said, skill, *trial.stored()]
    leaks = [value for value in values if any(value in text or unquote(value) in text for text in texts)]
    trial.check(not leaks, f"none of {len(values)} secrets is in a log, an export, the skill, stdout or stderr")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", metavar="DIR", type=Path, help="leave the store here")
    with tempfile.TemporaryDirectory() as scratch:
        (folder := parser.parse_args().keep or Path(scratch)).mkdir(exist_ok=True)
        carry_out(trial := Trial(folder))
    return trial.failed


if __name__ == "__main__":
    sys.exit(main())
