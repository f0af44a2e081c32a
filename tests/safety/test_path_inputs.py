"""An input that takes a place in a URL, where the site's spelling lets any text through."""

import pytest

from tests.safety.internet import SHOP
from webmorph.events.errors import CallError
from webmorph.events.program import Http
from webmorph.events.urls import absolute, query_of, segments_of
from webmorph.runtime.interpreter.requests import request_for

STEP = Http("page", SHOP + "/shelves/{shelf}/{row}?view={view}")


def url_for(shelf, view="all"):
    return absolute(request_for(STEP, {"shelf": shelf, "row": "top", "view": view}, {}).url)


@pytest.mark.parametrize("value", ["", ".", "..", "../admin", "..\\admin", "/admin", "//other.example", "..;", "..;x"])
def test_a_path_is_no_name(value):
    with pytest.raises(CallError, match="INPUT_INVALID"):
        url_for(value)


@pytest.mark.parametrize("value", ["tea", "a?b=c", "a#b", "a&b=c", "%2e%2e", "%2F", "{row}", "a\r\nb", "@other", "茶"])
def test_any_other_text_stays_in_its_one_place(value):
    url = url_for(value, view=value)

    assert (segments_of(url), query_of(url)) == (["shelves", value, "top"], (("view", value),))
