"""The commands work on a database as on a folder, and no secret gets into it."""

import json
import zlib

import webmorph as library
from tests.sessions.club import NOTES, Club
from tests.sessions.conftest import ACCESS, cookies_txt
from tests.stores.conftest import in_postgres
from tests.support.command import LOOPBACK_FLAGS
from tests.support.postgres import PASSWORD, sql
from tests.system.aids import TOOLS, by_name, essence, rewritten

pytestmark = in_postgres


def all_text_in(database):
    tables = sql(database, "SELECT tablename FROM pg_tables WHERE schemaname = 'webmorph'")
    rows = [str(sql(database, f"SELECT {table}::text FROM {table}")) for [table] in tables]
    return "".join([*rows, *(str(zlib.decompress(data)) for [data] in sql(database, "SELECT data FROM blobs"))])


def test_a_site_from_its_first_run_to_its_end(on_store, studied, shop, store, place, tmp_path):
    site = on_store.json("run", shop.url, *LOOPBACK_FLAGS, "--publish")["site"]
    in_folder = on_store.json("tools", site, "--store", studied.store.name)
    assert essence(on_store.json("tools", site)) == essence(in_folder)

    (exported := tmp_path / "tools.json").write_text(on_store.succeeds("export", site))
    said = [
        on_store.succeeds(*words)
        for words in (
            *([command] for command in ("sites", "status", "prune")),
            *([command, site] for command in ("runs", "show", "graph", "tail", "replay", "actions", "revalidate")),
            ("why", site, "get_book"),
            ("replay", site, "--rerun", "--run", 1),
            ("export", site, "--format", "log"),
            ("export", site, "--format", "webmcp", "--to", tmp_path),
            ("edit", site, "list_books", "--name", "browse_books"),
            ("unpublish", site, "get_book"),
            ("import", exported, shop.url, *LOOPBACK_FLAGS),
            ("diff", site),
            ("publish", site, "get_book"),
            ("skill", site, "--to", tmp_path / "skills"),
            ("connect", site, "--client", "cursor"),
        )
    ]
    assert store.name in said[-1]
    assert PASSWORD not in "".join([*said, *(path.read_text() for path in tmp_path.glob("skills/*/*"))])
    assert set(by_name(on_store.json("tools", site))) == TOOLS - {"list_books"} | {"browse_books"}

    hits = json.loads(on_store.succeeds("call", site, "search_books", "query=harbour"))["items"]
    shop.app = rewritten("shelf", "grid")
    on_store.succeeds("repair", site, "search_books", "--publish")
    with library.Site(shop.url, store=place) as opened:
        assert opened.call("search_books", {"query": "harbour"})["items"] == hits != []
    on_store.succeeds("rollback", site)

    assert store.files.sites() == []
    on_store.succeeds("forget", site, "--yes")
    assert sql(place, "SELECT site FROM events UNION SELECT site FROM blobs") == []
    assert "127.0.0.1" not in all_text_in(place)


def test_keys_sessions_and_what_a_session_saw_stay_on_this_machine(on_store, shop, serve, place, tmp_path, monkeypatch):
    monkeypatch.setenv("SHOP_KEY", "PLANTED-key-1234")
    on_store.succeeds("credentials", "set", shop.origin, "--env", "SHOP_KEY")
    on_store.succeeds("run", shop.url, *LOOPBACK_FLAGS, "--max-pages", 3)
    private = serve(club := Club())
    (cookies := tmp_path / "cookies.txt").write_text(cookies_txt(club.admit()))
    on_store.succeeds("login", private.url, "--from", cookies, *ACCESS)
    signed_in = on_store.json("run", private.url, *ACCESS)["site"]

    assert "never enters a database" in on_store.fails("copy", signed_in, "--store", on_store.store, "--to", place)
    assert "this machine alone" in on_store.fails("run", private.url, *ACCESS, "--detach")
    assert "this machine alone" in on_store.fails("schedule", signed_in, "--every", "1h")
    assert signed_in in on_store.succeeds("sites")
    stored = all_text_in(place)
    assert "search_books" in stored
    assert [text for text in ("PLANTED", signed_in, *club.issued, *NOTES.values()) if text in stored] == []
