"""`revalidate`, `repair` and `rollback`, as an operator uses them."""

import json
import signal


def statuses(webmorph, site):
    return {tool["name"]: tool["status"] for tool in webmorph.json("tools", site.url)}


def test_a_repair_is_shown_then_published_and_can_be_rolled_back(site, webmorph):
    webmorph.succeeds("edit", site.url, "list_plants", "--name", "browse_plants")
    site.app.is_redesigned = True
    checked = webmorph("revalidate", site.url, "browse_plants", "list_seeds")
    assert checked.returncode == 1
    assert "passed 0 of 1 revalidation since" in checked.stdout
    assert "Next: webmorph repair" in checked.stdout

    shown = webmorph.succeeds("repair", site.url, "browse_plants")
    assert '"table.plants > tbody > tr" -> "ul.tiles > li"' in shown
    assert statuses(webmorph, site)["browse_plants"] == "degraded"

    webmorph.succeeds("publish", site.url)
    assert json.loads(webmorph.succeeds("call", site.url, "browse_plants"))["items"][0]["grower"] == "Birch Hollow"
    assert "repaired the tool list_plants" in webmorph.succeeds("why", site.url, "browse_plants")

    site.app.is_redesigned = False
    assert "browse_plants is back at its version from run 1" in webmorph.succeeds("rollback", site.url)
    webmorph.succeeds("publish", site.url)
    assert json.loads(webmorph.succeeds("call", site.url, "browse_plants"))["items"][0]["grower"] == "Birch Hollow"
    assert "has no earlier version" in webmorph.fails("rollback", site.url, "browse_plants")


def test_a_schedule_repairs_unattended_and_tells_each_tools_stability(site, webmorph):
    with webmorph.start("revalidate", site.url, "list_seeds", "--every", "1s", "--repair", "--json") as process:
        turns = [json.loads(process.stdout.readline())["tools"][0]]
        site.app.keys = {"supplier": "vendor"}
        while not (turns[-1]["finding"] == "sound" and turns[-1]["stability"]["broken"]) and len(turns) < 5:
            turns.append(json.loads(process.stdout.readline())["tools"][0])
        process.send_signal(signal.SIGTERM)

    assert process.returncode == 130
    assert turns[-1]["stability"]["recent"][-3:] == ["sound", "broken", "sound"]
    assert turns[-2]["repair"]["published"]


def test_bad_requests_say_what_to_do(site, webmorph):
    assert "such as 30m or 6h" in webmorph.fails("revalidate", site.url, "--every", "6")
    assert "It has: search_plants" in webmorph.fails("repair", site.url, "search")
    webmorph.succeeds("unpublish", site.url)
    assert "no published tools" in webmorph.fails("revalidate", site.url)
