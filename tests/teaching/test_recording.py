"""The command, with a person at its browser."""

from tests.discovery.recipes import matching
from tests.support.command import LOOPBACK_FLAGS
from tests.support.person import recording
from tests.teaching.pantry import REVIEW, SIGN_IN, Pantry

PASSWORD = "hunter-two"
MEDDLING = """<style>html > div { display: none !important }</style>
<p id=bait onpointerup="fetch('/like', {method: 'POST'})">Hm</p>"""
FORGERY = """() => {
  const box = document.querySelector("[name=q]");
  box.value = "forged";
  box.dispatchEvent(new InputEvent("input", { bubbles: true }));
  box.focus();
  document.execCommand("insertText", false, "forged");
  box.value = "";
  const host = document.documentElement.lastElementChild;
  host.remove();
  return [typeof report, typeof show, host.shadowRoot];
}"""


def test_a_shown_search_works_for_other_inputs_and_nothing_else_is_recorded_or_sent(serve, webmorph, inside):
    site = serve(Pantry(SIGN_IN + REVIEW.format(1) + MEDDLING))
    with recording(webmorph, site.url, *LOOPBACK_FLAGS) as (person, process):
        person.reads("Do the job")
        assert person.page.evaluate(FORGERY) == ["undefined", "undefined", None]
        person.clicks("[name=pw]")
        person.types(PASSWORD)
        person.hits("Enter")
        assert "Do the job" in person.reads("webmorph login")
        person.clicks("#bait")
        person.reads("that was stopped")
        person.clicks("#post")
        person.reads("“Post review” may change the site")
        person.presses("Cancel")
        person.clicks("[name=q]")
        person.types("ed")
        person.hits("Enter")
        person.arrives("**/find?*")
        person.reads("Type “ed” Press Enter Then")
        person.clicks("[name=q]")
        person.types("s")
        person.hits("Tab")
        person.types("Nordic")
        person.clicks("text=Search")
        person.arrives("**/find?q=s*")
        person.points("Rows", "td >> nth=1")
        person.presses("Next")
        person.finishes("search_dishes")
        said = "".join(process.communicate(timeout=100))
    assert process.returncode == 0, said

    found = inside.json("call", site.url, "search_dishes", "query=leeks", "cuisine=Greek")["items"]
    assert (
        [each["title"] for each in found] == [each.title for each in matching("leeks") if each.cuisine == "Greek"] != []
    )
    assert site.app.writes == []
    log = inside.succeeds("export", site.url, "--format", "log")
    assert "demonstration.given" in log
    assert not any(word in log + said for word in (PASSWORD, "forged"))
    asked = len(site.asked)
    inside.succeeds("replay", site.url, "--rerun")
    assert len(site.asked) == asked


def test_without_a_screen_the_way_out_is_named(inside, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)

    assert "Record on a desktop" in inside.fails("record", "shop.example")
