"""What teaches an agent the site. Tools are named as they were generated, whatever they have been renamed to."""

from webmorph.events.base import Event, Value


class Advice(Value, frozen=True):
    """A model's words on one thing that a user may want."""

    intent: str
    tools: tuple[str, ...]  # In the order of their use.
    note: str = ""


class SiteSummarised(Event, frozen=True, kw_only=True, tag="site.summarised"):
    purpose: str
    guidance: tuple[Advice, ...] = ()
    by_model: bool = False
