import pytest

from tests.stores.conftest import in_postgres
from webmorph.events.decisions import ToolUnpublished
from webmorph.events.errors import StoreError
from webmorph.runtime.log import Batch
from webmorph.runtime.log.postgres.log import PostgresLog
from webmorph.runtime.log.store import Store
from webmorph.runtime.operator.copying import copy_site

DECISION = Batch([ToolUnpublished(tool="get_book")], "operator")


def whole(store, site):
    with store.open(site) as log:
        return list(log.read()), {digest: log.blob(digest) for digest in log.blob_sizes()}


@in_postgres
def test_a_site_goes_to_a_database_and_back_whole(inside, studied, store, place, tmp_path):
    inside.succeeds("copy", studied.shop.url, "--store", studied.store.name, "--to", place)
    [copied] = inside.json("copy", "--all", "--store", place, "--to", tmp_path / "back")

    entries, pages = original = whole(studied.store, studied.site)
    assert (copied["events"], copied["pages"]) == (len(entries), len(pages))
    assert pages
    assert whole(store, studied.site) == whole(Store(tmp_path / "back"), studied.site) == original


def test_an_earlier_copy_is_brought_up_to_date_and_one_that_went_its_own_way_is_kept(on_store, store, site, tmp_path):
    words, target = ("copy", site, "--to", tmp_path / "target"), Store(place=str(tmp_path / "target"))
    on_store.succeeds(*words)
    on_store.succeeds("unpublish", site, "list_books")

    assert on_store.json(*words) == [{"site": site, "events": 1, "pages": 0}]
    assert "already up to date" in on_store.succeeds(*words)

    with target.open(site) as log:
        log.append(DECISION)
    kept = whole(target, site)
    assert "`webmorph forget` it there first" in on_store.fails(*words)
    assert whole(target, site) == kept


def test_a_damaged_site_leaves_nothing_in_the_target_and_stops_no_other(inside, studied, store, place, tmp_path):
    source = Store(tmp_path / "source")
    inside.succeeds("copy", "--all", "--store", studied.store.name, "--to", source.name)
    source.files.path_of("0.example").write_text("not a log" * 100)

    said = inside.fails("copy", "--all", "--store", source.name, "--to", place)

    assert "0.example was not copied" in said
    assert store.sites() == [studied.site]


@pytest.mark.parametrize("is_blank", [False, True])
def test_a_store_is_not_copied_onto_itself(on_store, site, place, is_blank):
    assert "another store" in on_store.fails("copy", site, "--to", "" if is_blank else place)


@in_postgres
def test_a_site_that_is_forgotten_while_it_is_read_is_not_copied_in_part(store, site, tmp_path, monkeypatch):
    target, blob_sizes = Store(place=str(tmp_path / "target")), PostgresLog.blob_sizes
    monkeypatch.setattr(PostgresLog, "blob_sizes", lambda log: store.delete(site) and blob_sizes(log))

    with pytest.raises(StoreError, match="forgotten meanwhile"):
        copy_site(site, store, target)

    assert target.sites() == []


@pytest.mark.parametrize(
    "words", [["copy", "--all", "--to", "copy"], ["schedule", "--all", "--every", "1h"], ["prune"]]
)
def test_a_site_that_is_forgotten_after_it_was_listed_is_not_brought_back(
    on_store, store, words, tmp_path, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.chdir(tmp_path)
        patch.setattr(Store, "sites", lambda _: ["gone.example"])
        assert "forgotten meanwhile" in on_store.fails(*words)

    assert store.sites() == []
