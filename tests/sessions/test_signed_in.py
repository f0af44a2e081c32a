import json

import pytest
import trio

import webmorph as library
from tests.sessions.club import BAIT, NOTES, PRIVATE, Club
from tests.sessions.conftest import ACCESS, cookies_txt
from webmorph.projections.page.addresses.personal import personal_part
from webmorph.runtime.calls.limits import Limits
from webmorph.runtime.log.store import Store
from webmorph.runtime.serving.catalogue import open_catalogue


@pytest.fixture(autouse=True)
def _no_browser(inside, monkeypatch):
    monkeypatch.setenv("WEBMORPH_BROWSER", "none")


def served(store, sites):
    async def listed():
        async with open_catalogue(Store(store), sites, Limits()) as catalogue:
            return [site.id for site in await catalogue.sites()]

    return trio.run(listed)


def test_a_signed_in_site_from_its_first_run_to_its_end(inside, serve, login, tmp_path, monkeypatch):
    site = serve(club := Club(rotates=True))
    work = (site.url, "--session", "work")
    login(site.url, cookies_txt(club.admit()))
    monkeypatch.setenv("ANTHROPIC_API_KEY", "unused")
    model = ("--model-id", "any", "--model-base-url", (endpoint := serve(lambda _: None)).url)

    # A run stops when its session does, and goes on after another login.
    site.app = lambda asked: (asked.path.startswith("/notes/") and club.valid.clear()) or club(asked)
    stop = inside.fails("run", site.url, *ACCESS, "--publish", *model)
    assert ("PERMISSION_DENIED: The session work has expired" in stop, "webmorph resume" in stop) == (True, True)
    site.app = club
    login(site.url, cookies_txt(club.admit()))
    club.strangers = 0
    run = inside("resume", *work, "-v")
    assert (run.status, club.strangers, endpoint.asked) == (0, 0, []), run.err
    assert "--share-signed-in" in run.out
    assert set(site.targets).isdisjoint([*BAIT, "/draft/1"])
    assert "Needs: The session work is signed in." in inside.succeeds("tools", *work, "get_note")

    # Its tools reach what is private, and give no value away.
    private = f"url={site.url}notes/9"
    note = inside("call", *work, "get_note", private, "-v")
    assert json.loads(note.out)["title"] == NOTES[9]
    with library.Site(site.url, session="work") as opened:
        assert [item["title"] for item in opened.call("list_notes")["items"]] == list(NOTES.values())
    with Store(inside.store).open(opened.id) as log:
        pages = [log.blob(entry.event.response.body) for entry in log.read() if hasattr(entry.event, "response")]
    told = "".join([run.out, run.err, note.out, note.err, inside.succeeds("tail", *work), *map(bytes.decode, pages)])
    assert f"{NOTES[9]} for REDACTED" in told
    assert [key for key in club.issued if key in told] == []

    # Nothing that it saw goes anywhere unasked.
    inside.succeeds("skill", *work, "--to", tmp_path / "skills")
    skill = "".join(path.read_text() for path in (tmp_path / "skills").glob("*/*"))
    assert ("get_note" in skill, opened.id in skill) == (True, True)
    assert [text for text in (*NOTES.values(), "/notes") if text in skill] == []
    assert "not exported" in inside.fails("export", *work, "--format", "log")
    assert "--share-signed-in" in inside.fails("harness", opened.id)
    assert "It is there with --session work" in inside.fails("tools", site.url)
    assert (served(inside.store, None), served(inside.store, [opened.id])) == ([], [opened.id])

    # A stranger's 404 and a stranger's list are neither answers nor faults.
    club.valid.clear()
    for call in [("get_note", private), ("list_notes",)] * 2:
        refusal = inside.fails("call", *work, *call)
        assert refusal.startswith("PERMISSION_DENIED: The session work has expired")
        assert f"`webmorph login {site.url} --allow-private --session work --out {inside.store}`" in refusal
    assert "closed" in inside("revalidate", *work).out
    login(site.url, cookies_txt(club.admit()))
    assert PRIVATE[0] in inside.succeeds("call", *work, "list_notes")
    assert inside.fails("call", *work, "get_note", f"url={site.url}notes/99").startswith("NOT_FOUND")

    assert "webmorph sessions remove work" in inside.succeeds("forget", *work, "--yes")


@pytest.mark.parametrize(
    ("path", "is_left"),
    [
        *((path, True) for path in ("/user/settings/keys", "/wp-admin/", "/ann/kit/fork", "/index.php?page=inbox")),
        *((path, True) for path in ("/file?access_token=1", "/t/7/mark_as_read", "/signoff")),
        *((path, False) for path in ("/notes-on-security", "/user/ann", "/list?page_token=7", "/search?q=settings")),
    ],
)
def test_an_accounts_own_pages_are_told_from_the_rest(path, is_left):
    assert bool(personal_part(f"https://a.test{path}")) == is_left
