import pytest
from msgspec.structs import replace

from tests.teaching.steps import noted, target, typed
from webmorph.events.errors import CallError, ErrorCode
from webmorph.runtime.recorder.messages import Finished, Leaving, Moved, Opened, Private, Touched

HOME, FOUND = "https://shop.example/", "https://shop.example/find?q=boot"
BOX = target("#q", "input", "searchbox", "Search")
SEARCH = (typed(HOME, BOX, "b"), typed(HOME, BOX, "boot"), Moved("press", BOX, HOME, "read"), Leaving())
ARRIVAL = Opened(FOUND, "forward")
OPENING = Moved("follow", target("a", "a", "link", "Red boot"), FOUND, "read", link=f"{HOME}1")


def finish(notebook, name="search_boots", rows="li", **edit):
    draft = notebook.state.draft
    inputs = tuple(replace(each, **edit) for each in draft.inputs)
    notebook.hear(Finished(replace(draft, name=name, rows=rows, inputs=inputs), FOUND))
    return notebook


def test_of_a_search_that_was_put_right_the_later_words_are_the_input():
    notebook = noted(HOME, *SEARCH, ARRIVAL, typed(FOUND, BOX, "boots"))

    assert notebook.state.steps == ("Type “boot”", "Press Enter", "Type “boots”")
    assert [move.input for move in notebook.shown.moves] == ["", "", "query"]


def test_going_back_undoes_a_step_and_a_typed_address_starts_afresh():
    notebook = noted(HOME, *SEARCH, ARRIVAL, OPENING, Leaving(), Opened(f"{HOME}1", "forward"), Opened(FOUND, "back"))
    assert notebook.state.steps == ("Type “boot”", "Press Enter")

    notebook.hear(Opened(f"{HOME}sale", "forward"))
    assert (notebook.shown.start, notebook.shown.moves) == (f"{HOME}sale", ())


def test_a_step_to_a_refused_page_is_none():
    notebook = noted(HOME, *SEARCH, ARRIVAL, OPENING)

    notebook.refuse(CallError(ErrorCode.OUT_OF_SCOPE, "It is on another host."))

    assert (len(notebook.shown.moves), notebook.notice) == (2, "It is on another host.")


def test_a_name_typed_before_a_sign_in_shows_itself_is_forgotten():
    notebook = noted(HOME, typed(HOME, BOX, "ada", "user", "user", risk="write"), Private())

    assert notebook.shown.moves == ()
    assert "webmorph login" in notebook.notice


@pytest.mark.parametrize("secret", ["a1b2c3d4e5f6a7b8c9d0", "the-operators-own"])
def test_a_key_in_a_plain_field_is_dropped_with_its_first_letters(secret):
    notebook = noted(HOME, typed(HOME, BOX, secret[:8]), typed(HOME, BOX, secret), secrets=["the-operators-own"])
    assert notebook.shown.moves == ()

    notebook = finish(noted(HOME, *SEARCH, secrets=["the-operators-own"]), other=secret)
    assert not notebook.is_finished
    assert secret not in repr(notebook.shown)


def test_the_page_may_post_only_in_answer_to_a_control_that_reads():
    assert noted(HOME, Touched(), SEARCH[0]).may_post
    assert not noted(HOME, SEARCH[0], Touched()).may_post
    assert not noted(HOME, typed(HOME, BOX, "Dear Sir", risk="write")).may_post


@pytest.mark.parametrize(
    ("edit", "advice"),
    [
        ({"name": ""}, "Give the tool a name"),
        ({"name": "Find Boots"}, "snake_case"),
        ({"name": "list_boots"}, "already has a tool list_boots"),
        ({"rows": ""}, "point at the results"),
    ],
)
def test_an_unfit_recording_is_handed_back_with_what_to_mend(edit, advice):
    notebook = finish(noted(HOME, *SEARCH, ARRIVAL, taken={"list_boots"}), **edit)
    assert not notebook.is_finished
    assert advice in notebook.notice

    assert finish(notebook).is_finished


def test_text_that_is_no_search_needs_another_value():
    notebook = noted(HOME, typed(HOME, BOX, "Leeds", "town"))

    assert "another value for town" in finish(notebook).notice
    assert finish(notebook, other="York").is_finished
