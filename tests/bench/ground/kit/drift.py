"""Redesigns a site under its published tools, and repeats the calls that had met its needs."""

import json
import re
import subprocess
from collections.abc import Iterator
from types import ModuleType

from kit.answers import records
from kit.client import Answer, Client
from kit.judge import Judge, holds
from kit.needs import Need
from kit.score import DISCOVERY_SECONDS, needs_of, webmorph_commands
from kit.site import Site


def drift(recipe: ModuleType, site: Site, webmorph: list[str]) -> Iterator[tuple[str, str, str]]:
    """Each need that was met, with how its call fares after the redesign and after `webmorph repair`."""
    discover, serve = webmorph_commands(webmorph, site, site.url + recipe.HOME)
    repair = [*webmorph, "repair", *serve[len(webmorph) + 1 :], "--publish"]
    with (site.data / "product.log").open("w") as log:

        def again() -> list[str]:
            with Client(serve, log) as client:
                client.tools()
                return [_compare(site, need, old, client.call(old.tool, old.arguments)) for need, old in met]

        subprocess.run(discover, stdout=log, stderr=log, timeout=DISCOVERY_SECONDS, check=True)
        with Client(serve, log) as client:
            judge = Judge(client, client.tools(), site.items)
            met = [(need, answer) for need in needs_of(recipe, site) if (answer := judge.meet(need))]
        recipe.redesign(site)
        redesigned = again()
        subprocess.run(repair, stdout=log, stderr=log, timeout=DISCOVERY_SECONDS)
        yield from zip([need.name for need, _ in met], redesigned, again(), strict=True)


def _compare(site: Site, need: Need, old: Answer, new: Answer) -> str:
    if not new.ok:
        return "refused"
    if need.kind == "field":
        same = any(holds(new.data, value) for value in need.values)
    elif need.kind == "detail":
        same = need.items[0].serial in re.findall(r"QX\d{5}Z", json.dumps(new.data))
    else:
        before, after = ({r.item for r in records(a.data, site.items) if r.item} for a in (old, new))
        same = before == after
    return "same" if same else "WRONG"
