"""What came of each site and of each tier. These are the report's JSON, whose fields later versions must keep."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, TypeAlias

from msgspec import Struct

from webmorph.events.model import Gap
from webmorph.runtime.bench.suite import TIERS, Tier

FORMAT = "webmorph-bench"
VERSION = 1

Outcome: TypeAlias = Literal["working", "faulty", "empty", "blocked", "failed"]


class ToolResult(Struct, frozen=True):
    name: str  # As it was generated, since a model's name for it may differ from run to run.
    transport: Literal["http", "browser"]
    contract: str
    validated: bool
    answered: bool = False
    failure: str | None = None


class Stability(Struct, frozen=True):
    """The validated tools, beside those of an earlier report."""

    kept: tuple[str, ...]
    changed: tuple[str, ...]
    lost: tuple[str, ...]
    new: tuple[str, ...]


class SiteResult(Struct, frozen=True):
    name: str
    tier: Tier
    url: str
    outcome: Outcome
    right: bool
    reason: str | None
    tools: tuple[ToolResult, ...] = ()
    gaps: tuple[Gap, ...] = ()
    seconds: float = 0
    requests: int = 0
    tokens: int = 0
    model_failure: str | None = None  # The run went on without the model.
    stability: Stability | None = None

    @property
    def validated(self) -> list[ToolResult]:
        return [tool for tool in self.tools if tool.validated]


class TierResult(Struct, frozen=True):
    tier: Tier
    sites: int
    right: int
    blocked: int
    made: int
    validated: int
    over_http: int
    answered: int
    gaps: int
    seconds: float
    requests: int
    tokens: int
    stability: dict[str, int] | None


class Report(Struct, frozen=True):
    format: str
    version: int
    webmorph: str
    suite: str
    started: datetime
    tiers: tuple[TierResult, ...]
    sites: tuple[SiteResult, ...]
    model: str | None = None


def is_right(tier: Tier, outcome: Outcome) -> bool:
    return outcome == ("blocked" if tier == "walled" else "working")


def by_tier(sites: Sequence[SiteResult]) -> tuple[TierResult, ...]:
    tiers = {tier: [site for site in sites if site.tier == tier] for tier in TIERS}
    return tuple(_totals(tier, members) for tier, members in tiers.items() if members)


def _totals(tier: Tier, sites: Sequence[SiteResult]) -> TierResult:
    validated = [tool for site in sites for tool in site.validated]
    compared = [site.stability for site in sites if site.stability]
    stability = {fate: sum(len(getattr(each, fate)) for each in compared) for fate in Stability.__struct_fields__}
    return TierResult(
        tier=tier,
        sites=len(sites),
        right=sum(site.right for site in sites),
        blocked=sum(site.outcome == "blocked" for site in sites),
        made=sum(len(site.tools) for site in sites),
        validated=len(validated),
        over_http=sum(tool.transport == "http" for tool in validated),
        answered=sum(tool.answered for tool in validated),
        gaps=sum(len(site.gaps) for site in sites),
        seconds=round(sum(site.seconds for site in sites), 1),
        requests=sum(site.requests for site in sites),
        tokens=sum(site.tokens for site in sites),
        stability=stability if compared else None,
    )
