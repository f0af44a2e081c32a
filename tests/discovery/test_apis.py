"""A described API becomes a few tools, and is one route among others to what the pages show."""

import pytest

from tests.discovery.services import EXHIBITS, SIZE, TITLES, Museum, as_json, in_query, read


def first_url(tool):
    url = tool.program.routes[-1].steps[0].url
    return url if isinstance(url, str) else url.becomes


async def test_an_api_gives_a_search_a_list_and_a_detail_shaped_for_an_agent(study):
    museum = await study(Museum())

    assert set(museum.tools) == {"search_exhibits", "list_exhibits", "get_exhibit", "list_makers", "list_loans"}
    assert await museum.titles("list_exhibits") == TITLES
    assert await museum.titles("search_exhibits", query="globe") == TITLES[:4]
    assert await museum.call("search_exhibits", query="zebra") == {"items": [], "total": 0, "next_cursor": None}
    (item, *_) = (await museum.call("list_exhibits"))["items"]
    assert item == {
        "title": "Amber Globe",
        "id": 1,
        "room": "Clocks",
        "maker": "Bruno Novak",
        "price": 11.5,
        "acquired": "2024-03-02",
        "story": "This globe came from a house by the sea, with serial S1.",
    }
    assert "serial S1" in str(await museum.call("get_exhibit", id=item["id"]))
    assert (await museum.error("get_exhibit", id=999)).startswith("NOT_FOUND")
    assert await museum.titles("list_loans", exhibit_id=9) == [f"Loan {number} of 9" for number in (1, 2, 3)]
    assert {asked.method for asked in museum.site.asked} == {"GET"}


async def test_inputs_keep_their_descriptions_and_serialisation_and_only_those_that_work_stay(study):
    museum = await study(Museum())
    inputs = museum.inputs("list_exhibits")

    assert set(inputs) == {"room", "maker", "cursor"}
    assert "Where it stands." in inputs["room"]["description"]
    assert inputs["maker"]["enum"] == ["Ada Marsh", "Bruno Novak", "Clara Petit"]
    assert len(await museum.titles("list_exhibits", room=["Maps", "Clocks"])) == 16
    assert museum.site.asked[-1].query["room"] == "Maps|Clocks"
    assert len(await museum.titles("list_exhibits", room="Maps", maker="Ada Marsh")) == 4


def by_offset(hits, query):
    start = int(query.get("offset", 0))
    return as_json(hits[start : start + SIZE])


def from_zero(hits, query):
    start = int(query.get("page", 0)) * SIZE
    return as_json({"content": hits[start : start + SIZE]})


def by_cursor(hits, query):
    start = int(query.get("cursor", "c0")[1:])
    following = f"c{start + SIZE}" if start + SIZE < len(hits) else None
    return as_json({"results": hits[start : start + SIZE], "next_cursor": following})


def next_target(hits, query):
    start = int(query.get("from", 0))
    others = "".join(f"&{key}={value}" for key, value in query.items() if key != "from")
    return hits[start : start + SIZE], f"/api/exhibits?from={start + SIZE}{others}" * (start + SIZE < len(hits))


def by_header(hits, query):
    shown, target = next_target(hits, query)
    return as_json(shown, **({"Link": f'<{target}>; rel="next"'} if target else {}))


def by_link_leaving_out_an_empty_list(hits, query):
    shown, target = next_target(hits, query)
    links = [{"rel": "self", "href": "/api/exhibits"}, *([{"rel": "next", "href": target}] if target else [])]
    return as_json({"links": links} | ({"_embedded": {"exhibits": shown}} if shown else {}))


def keyed_by_id(hits, query):
    start = (int(query.get("page", 1)) - 1) * SIZE
    return as_json({"byId": {each["id"]: each for each in hits[start : start + SIZE]}, "total": len(hits)})


@pytest.mark.parametrize(
    ("page_of", "key"),
    [
        (by_offset, "offset"),
        (from_zero, "page"),
        (by_cursor, "cursor"),
        (by_header, "limit"),
        (by_link_leaving_out_an_empty_list, "limit"),
        (keyed_by_id, "page"),
    ],
)
async def test_every_way_of_paging_is_a_cursor(study, page_of, key):
    museum = await study(Museum(page_of=page_of, paging=[in_query(key)]))

    assert await museum.titles("list_exhibits") == TITLES
    assert await museum.titles("search_exhibits", query="zebra") == []


async def test_a_list_that_cannot_be_paged_says_so(study):
    museum = await study(Museum(paging=[], page_of=lambda hits, _: as_json({"hits": hits[:SIZE], "total": len(hits)})))

    assert "first page only" in museum.tools["list_exhibits"].description


async def test_an_answer_that_has_changed_or_complains_is_no_empty_list(study):
    app = Museum(page_of=by_link_leaving_out_an_empty_list)
    museum = await study(app)

    app.page_of = lambda hits, _: as_json({"links": [], "entries": hits})
    assert (await museum.error("search_exhibits", query="globe")).startswith("SITE_CHANGED")
    app.page_of = lambda *_: as_json({"message": "q is too short"}, 422)
    assert await museum.error("search_exhibits", query="g") == (
        'INPUT_INVALID: The site refused the inputs. Check them. It says: "q is too short"'
    )


async def test_a_limit_is_raised_and_things_that_share_their_names_stay_apart(study):
    class Namesakes(Museum):
        def api(self, path, asked):
            makers = [{"id": each["id"], "name": each["name"], "born": 1900 + each["id"]} for each in EXHIBITS]
            return as_json(makers) if path == ["makers"] else super().api(path, asked)

    def limited(hits, query):
        return as_json(hits[: int(query.get("limit", SIZE))])

    museum = await study(Namesakes(paging=[in_query("limit", type="integer")], page_of=limited))

    assert await museum.titles("list_exhibits") == await museum.titles("list_makers") == TITLES
    assert (await museum.call("list_makers"))["items"][0]["born"] == 1901


async def test_of_four_hundred_operations_those_for_what_the_site_shows_become_tools(study):
    museum = await study(Museum(pages=True, unused=400))

    assert set(museum.tools) == {"search_exhibits", "list_exhibits", "get_exhibit"}
    assert len(museum.website.candidates) == 403
    assert sum("ledger" in target for target in museum.site.targets) == 0


async def test_an_api_that_tells_as_much_as_the_pages_is_the_route(study):
    museum = await study(Museum(pages=True))
    (item, *_) = (await museum.call("list_exhibits"))["items"]

    assert all("/api/" in first_url(museum.tools[name]) for name in ("list_exhibits", "get_exhibit"))
    assert item["url"] == f"{museum.site.origin}/exhibits/1"
    found = await museum.call("get_exhibit", url=item["url"])
    assert (found["title"], found["url"], found["price"]) == (EXHIBITS[0]["name"], item["url"], 11.5)
    assert (await museum.error("get_exhibit", url=f"{museum.site.origin}/makers/1")).startswith("OUT_OF_SCOPE")


async def test_a_page_that_tells_more_than_the_api_is_the_route(study):
    museum = await study(Museum(pages=True, curator=True))

    assert (await museum.call("get_exhibit", url=f"{museum.site.origin}/exhibits/1"))["author"] == "Keeper1 Quist"


async def test_a_route_that_fails_validation_gives_way_to_the_other(study):
    class Failing(Museum):
        def api(self, path, asked):
            is_known = path[0] != "exhibits" or len(path) == 1 or path[1] in self.seen or len(self.seen) < 3
            self.seen |= {path[1]} if is_known and len(path) == 2 and path[0] == "exhibits" else set()
            return super().api(path, asked) if is_known else as_json({}, 500)

    museum = await study(Failing(pages=True, seen=set()))

    assert first_url(museum.tools["get_exhibit"]) == ""
    assert "serial S24" in (await museum.call("get_exhibit", url=f"{museum.site.origin}/exhibits/24"))["content"]


async def test_a_list_of_everything_does_not_make_two_kinds_of_thing_one(study):
    posts = [{"title": title, "link": f"/posts/{n}", "likes": 3 * n} for n, title in enumerate(TITLES[:12])]
    notices = [{"title": f"{word} hours", "link": f"/notices/{word}", "wing": word} for word in ("Summer", "Winter")]
    entries = [{"title": each["title"], "link": each["link"]} for each in [*posts[:8], *notices]]
    lists = {"/api/posts": posts, "/api/entries": entries, "/api/notices": notices}
    paths = {path: read(f"list_{path[5:]}", in_query("search")) for path in lists}

    def site(asked):
        if asked.path in lists:
            return as_json(
                [each for each in lists[asked.path] if asked.query.get("search", "") in each["title"].lower()]
            )
        return {"/": "<h1>The museum</h1>", "/openapi.json": as_json({"openapi": "3.0.0", "paths": paths})}.get(
            asked.path
        )

    found = await study(site)

    assert await found.titles("list_posts") == TITLES[:12]
    assert await found.titles("list_notices") == ["Summer hours", "Winter hours"]
