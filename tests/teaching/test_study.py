"""From a recording that is ready-made to its tool, on the live site."""

from argparse import Namespace

import pytest
import trio
from msgspec.structs import replace

from tests.discovery.recipes import matching
from tests.teaching.pantry import Pantry
from tests.teaching.steps import noted, target, typed
from webmorph.events.browser import Fingerprint, Locator, Target
from webmorph.events.errors import WebMorphError
from webmorph.events.extractor import Field
from webmorph.events.settings import Settings
from webmorph.runtime.cli.teaching import report
from webmorph.runtime.log.store import Store, site_id
from webmorph.runtime.recorder.messages import Moved
from webmorph.runtime.runs import teaching

BOX = target("[name=q]", "input", "textbox", "Search", "c", "q")
WORDS = target("#words", "input", "textbox", "Search")


@pytest.fixture
def site(serve):
    return serve(Pantry())


@pytest.fixture
def teach(site, inside):
    def teach(start, *steps, **results):
        shown, store = replace(noted(start, *steps).shown, **results), Store(inside.store)
        with store.open(site_id(site.url)) as log:
            settings = teaching.settings_for(log, Settings(site.url, 1, 0, allow_private=True))
            trio.run(teaching.learn, log, settings, shown, lambda _: None, store.credentials)
        return {each["name"]: each for each in inside.json("tools", site.url)}

    return teach


def opening_a_hit(site):
    hit = target("tr:nth-child(3) a", "a", "link", "Pickled plums")
    first = Target((Locator("first", "#found td > a"),), Fingerprint("a", "link", ""))
    opened = Moved("follow", hit, f"{site.url}find?q=plums&c=", "read", link=f"{site.url}recipes/17", first=first)
    return typed(site.url, BOX, "plums"), Moved("press", BOX, site.url, "read"), opened


def test_a_hit_that_was_opened_stands_for_the_first_of_any_search(site, teach, inside):
    tools = teach(site.url, *opening_a_hit(site), name="get_time", fields=(Field("minutes", "b.minutes"),))

    found, first = inside.json("call", site.url, "get_time", "query=walnuts"), matching("walnuts")[0]

    assert (tools["get_time"]["transport"], tools["get_time"]["status"]) == ("http", "validated")
    assert (found["title"], found["minutes"]) == (first.title, first.minutes)
    assert inside.fails("call", site.url, "get_time", "query=gravel").startswith("NOT_FOUND")


@pytest.mark.parametrize(
    ("path", "name", "transport"),
    [("fetching", "search_dishes", "http"), ("filtering", "search_dishes_browser", "browser")],
)
def test_rows_that_a_script_draws_need_a_browser_only_if_no_request_has_them(
    site, teach, inside, path, name, transport
):
    page = f"{site.url}{path}"
    tools = teach(page, typed(page, WORDS, "plums", key=""), name="search_dishes", rows="#hits > li")

    found = inside.json("call", site.url, name, "query=leeks")["items"]

    assert (tools[name]["transport"], tools[name]["status"]) == (transport, "validated")
    assert [each["title"] for each in found] == [each.title for each in matching("leeks")]


def test_a_step_that_writes_is_never_sent_and_its_action_names_its_thing(site, teach):
    page, review = f"{site.url}recipes/17", target("textarea", "textarea", "textbox", "Review", "text")
    button = target("#post", "button", "button", "Post review", "text")
    commit = Moved("commit", button, page, "write", method="post", action=f"{page}/reviews")

    tools = teach(
        site.url, *opening_a_hit(site), typed(page, review, "Good", "review", risk="write"), commit, name="rate"
    )

    assert (tools["rate"]["status"], tools["rate"]["input_schema"]["required"]) == ("unapproved", ["url", "review"])
    assert site.app.writes == []


def test_a_recording_that_gives_no_tool_says_why(site, teach, inside):
    assert teach(f"{site.url}logout", name="list_dishes", rows="li") == {}

    with Store(inside.store).open(site_id(site.url)) as log, pytest.raises(WebMorphError) as failure:
        report(Namespace(), site.url, log, 1)

    assert "could not be repeated in a fresh page. PERMISSION_DENIED" in str(failure.value)
    assert "--again" in str(failure.value)
