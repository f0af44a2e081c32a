"""What `webmorph extension` writes, and where it will not."""

import json
import signal

import httpx


def test_the_extension_asks_for_no_host_and_shows_no_file_to_pages(inside, tmp_path):
    written = inside.json("extension", tmp_path / "new" / "folder")

    manifest = json.loads((tmp_path / "new/folder/manifest.json").read_text())
    assert manifest["permissions"] == ["activeTab", "scripting", "sidePanel", "storage"]
    assert not manifest.keys() & {
        "host_permissions",
        "content_scripts",
        "web_accessible_resources",
        "externally_connectable",
    }
    assert sorted(written["files"]) == sorted(str(path) for path in (tmp_path / "new").rglob("*.*"))


def test_it_replaces_its_own_copy_and_nothing_else(inside, tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    inside.succeeds("extension", ours)
    (ours / "worker.js").write_text("old")
    theirs.mkdir()
    (theirs / "manifest.json").write_text('{"name": "Another"}')

    assert "Load unpacked" in inside.succeeds("extension", ours)
    assert (ours / "worker.js").read_text() != "old"
    for place in (theirs, theirs / "manifest.json"):
        assert "holds something else" in inside.fails("extension", place)
    assert [path.name for path in theirs.iterdir()] == ["manifest.json"]


def test_the_demo_serves_its_service_desk_until_it_is_stopped(webmorph):
    with webmorph.start("demo", "--serve") as demo:
        url = demo.stdout.readline().split()[-1]
        page = httpx.get(url, trust_env=False)
        demo.send_signal(signal.SIGINT)

    assert "Service desk" in page.text
    assert demo.returncode == 130
