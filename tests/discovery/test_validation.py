"""Each site here behaves while it is probed, and then shows the fault that one check is for."""

from itertools import count

import pytest

from tests.discovery.recipes import RECIPES, cookbook, layout, listing, matching
from tests.support.server import Reply
from webmorph.events.discovery import ToolGenerated

SEARCH = '<form action="/find"><input type="search" name="q"></form>'
ORDERS = '<nav><a href="?sort=quick">Quick</a> <a href="?sort=slow">Slow</a></nav>'


def honest(asked):
    if asked.path == "/find":
        return layout("Search", listing(asked, matching(asked.query["q"])), SEARCH)
    order = {"quick": 1, "slow": -1}.get(asked.query.get("sort"), 0)
    recipes = sorted(RECIPES, key=lambda recipe: order * recipe.minutes)
    return layout("Recipes", ORDERS + listing(asked, recipes), SEARCH) if asked.path == "/" else None


def turning(fault):
    """The prober's last request is for a recipe that cannot exist. After it, `fault` may answer first."""
    seen = set()

    def site(asked):
        is_validating = "/recipes/987654321" in seen
        seen.add(asked.target)
        return (is_validating and fault(asked)) or cookbook(honest)(asked)

    return site


async def test_a_sound_tool_passes_every_check(study):
    found = await study(cookbook(honest))

    checks = {check.name: check.outcome for check in found.registry.find("search_recipes").latest.verdict.checks}
    assert checks == dict.fromkeys(
        ["runs", "not_empty", "stable", "unseen_inputs", "different_answers", "no_hits", "schema", "timely"], "passed"
    ) | {"paging": "inapplicable"}


def at(path, answer):
    return lambda asked: asked.path == path and answer(asked)


def hits(choose):
    return at("/find", lambda asked: layout("Search", listing(asked, choose(asked.query["q"]))))


def never_the_same():
    """No two answers share a recipe, since other tools' calls to this page fall between the list's own."""
    shifts = count(len(RECIPES), len(RECIPES))

    def others(asked):
        shift = next(shifts)
        return layout("Recipes", ORDERS + listing(asked, [each._replace(id=each.id + shift) for each in RECIPES]))

    return at("/", others)


FAULTS = {
    "runs": ("list_recipes", lambda: at("/", lambda _: Reply("Oops", 500))),
    "not_empty": ("search_recipes", lambda: hits(lambda _: [])),
    "stable": ("list_recipes", never_the_same),
    "different_answers": ("search_recipes", lambda: hits(lambda word: RECIPES[:3] if matching(word) else [])),
    "no_hits": ("search_recipes", lambda: hits(lambda word: matching(word) or RECIPES[:3])),
    "paging": ("list_recipes", lambda: lambda asked: "page" in asked.query and layout("Recipes", "Gone fishing")),
}


@pytest.mark.parametrize("check", FAULTS)
async def test_a_tool_that_fails_a_check_is_a_gap_and_is_not_published(study, check):
    name, fault = FAULTS[check]

    found = await study(turning(fault()))

    assert check in found.failed_checks(name)
    assert name not in found.tools
    assert any(gap.subject == name for gap in found.website.gaps)


async def test_a_tool_that_reads_only_the_pages_that_it_was_built_from_fails(study):
    opened = set()

    def site(asked):
        if "/recipes/987654321" not in opened:
            opened.add(asked.target)
        is_new = asked.path.startswith("/recipes/") and asked.target not in opened
        return "<p>Another design altogether</p>" if is_new else cookbook(honest)(asked)

    assert (await study(site)).failed_checks("get_recipe") == ["unseen_inputs"]


async def test_an_input_that_has_no_effect_is_dropped_and_the_tool_proven_again(study):
    def unsorted(asked):
        return asked.path == "/" and layout("Recipes", ORDERS + listing(asked))

    found = await study(turning(unsorted))

    made = [entry.event.tool for entry in found.log.read(types=[ToolGenerated])]
    assert [list(tool.input_schema["properties"]) for tool in made if tool.name == "list_recipes"] == [
        ["sort", "limit", "fields", "cursor"],
        ["limit", "fields", "cursor"],
    ]
    assert list(found.inputs("list_recipes")) == ["cursor"]


async def test_a_lively_site_is_stable_enough(study):
    calls = count()

    def lively(asked):
        return asked.target == "/" and layout("Recipes", ORDERS + listing(asked, RECIPES[next(calls) % 2 :]))

    assert "list_recipes" in (await study(turning(lively))).tools
