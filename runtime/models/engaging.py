"""Whether a run gets a language model, and on what terms."""

from typing import NamedTuple

from msgspec.structs import replace

from webmorph.events.dialogue import ModelChoice
from webmorph.events.errors import WebMorphError
from webmorph.events.harness import Budget, ModelEngaged, ModelForgone, Terms
from webmorph.events.settings import Settings
from webmorph.projections.page.secrets import redact_text
from webmorph.runtime.models.choosing import choose_model
from webmorph.runtime.models.keys import read_dotenv

_LONGEST_GOAL = 500


class Wishes(NamedTuple):
    """The operator's."""

    budget: Budget
    goal: str = ""
    named: tuple[str | None, str | None, str | None] = (None, None, None)  # A provider, an id and a base URL.
    shares_signed_in: bool = False
    only_describes: bool = False


def terms_of(model: ModelChoice, budget: Budget, goal: str) -> Terms:
    if len(goal) > _LONGEST_GOAL:
        raise WebMorphError(f"A goal has at most {_LONGEST_GOAL} characters. Say in a sentence what you want to do.")
    return Terms(model, budget, redact_text(goal))


def engagement_for(settings: Settings, wishes: Wishes) -> ModelEngaged | ModelForgone:
    if settings.no_model:
        return ModelForgone(reason="--no-model was given.")
    if settings.session and not wishes.shares_signed_in:
        return ModelForgone(reason="Pages that are seen signed in go to no model without --share-signed-in.")
    read_dotenv()
    model = choose_model(*wishes.named)
    if model is None:
        return ModelForgone(
            reason="No key was found. Set ANTHROPIC_API_KEY or OPENAI_API_KEY, or see `webmorph harness`."
        )
    if settings.allow_private and not any(wishes.named):
        return ModelForgone(reason="A site at a private address goes to no model unless you name one with --model-id.")
    terms = terms_of(model, wishes.budget, wishes.goal)
    if wishes.only_describes:
        terms = replace(terms, only_describes=True, budget=replace(terms.budget, turns=1))
    return ModelEngaged(terms=terms)
