"""Which language model a run's flags ask for."""

from argparse import Namespace

from msgspec.structs import asdict

from webmorph.events.dialogue import ModelChoice
from webmorph.events.harness import Budget, ModelEngaged, ModelForgone, Terms
from webmorph.events.settings import Settings
from webmorph.runtime.cli.dialogues import name_of
from webmorph.runtime.cli.terminal import complain
from webmorph.runtime.models.engaging import Wishes, engagement_for, terms_of


def _budget(options: Namespace) -> Budget:
    return Budget(*(getattr(options, f"agent_{name}") for name in Budget.__struct_fields__))


def terms_for(model: ModelChoice, options: Namespace) -> Terms:
    return terms_of(model, _budget(options), options.goal)


def engagement(settings: Settings, options: Namespace) -> ModelEngaged | ModelForgone:
    named = (options.model_provider, options.model_id, options.model_base_url)
    wishes = Wishes(_budget(options), options.goal, named, options.share_signed_in, options.no_harness)
    return engagement_for(settings, wishes)


def announce(event: ModelEngaged | ModelForgone, options: Namespace) -> None:
    """Before anything is spent, so that Ctrl-C can still say no."""
    if isinstance(event, ModelEngaged):
        terms = event.terms
        limits = ", ".join(f"{number:,} {name}" for name, number in asdict(terms.budget).items())
        work = "for one call that names and describes" if terms.only_describes else f"with at most {limits}"
        complain(f"Model: {name_of(terms.model)}, {work}. It will be sent the site's pages.")
    elif options.goal:
        complain(f"--goal has no effect without a model. {event.reason}")
