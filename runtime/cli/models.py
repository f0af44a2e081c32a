"""Which language model a run's flags ask for."""

from argparse import Namespace

from msgspec.structs import asdict, replace

from webmorph.events.dialogue import ModelChoice
from webmorph.events.errors import WebMorphError
from webmorph.events.harness import Budget, ModelEngaged, ModelForgone, Terms
from webmorph.projections.page.secrets import redact_text
from webmorph.runtime.cli.dialogues import name_of
from webmorph.runtime.cli.terminal import complain
from webmorph.runtime.models.choosing import choose_model, read_dotenv

_LONGEST_GOAL = 500


def terms_for(model: ModelChoice, options: Namespace) -> Terms:
    if len(options.goal) > _LONGEST_GOAL:
        raise WebMorphError(f"A goal has at most {_LONGEST_GOAL} characters. Say in a sentence what you want to do.")
    budget = Budget(*(getattr(options, f"agent_{name}") for name in Budget.__struct_fields__))
    return Terms(model, budget, redact_text(options.goal))


def engagement(options: Namespace) -> ModelEngaged | ModelForgone:
    named = (options.model_provider, options.model_id, options.model_base_url)
    if options.no_model:
        return ModelForgone(reason="--no-model was given.")
    if options.session and not options.share_signed_in:
        return ModelForgone(reason="Pages that are seen signed in go to no model without --share-signed-in.")
    read_dotenv()
    model = choose_model(*named)
    if model is None:
        return ModelForgone(
            reason="No key was found. Set ANTHROPIC_API_KEY or OPENAI_API_KEY, or see `webmorph harness`."
        )
    if options.allow_private and not any(named):
        return ModelForgone(reason="A site at a private address goes to no model unless you name one with --model-id.")
    terms = terms_for(model, options)
    if options.no_harness:
        terms = replace(terms, only_describes=True, budget=replace(terms.budget, turns=1))
    return ModelEngaged(terms=terms)


def announce(event: ModelEngaged | ModelForgone, options: Namespace) -> None:
    """Before anything is spent, so that Ctrl-C can still say no."""
    if isinstance(event, ModelEngaged):
        terms = event.terms
        limits = ", ".join(f"{number:,} {name}" for name, number in asdict(terms.budget).items())
        work = "for one call that names and describes" if terms.only_describes else f"with at most {limits}"
        complain(f"Model: {name_of(terms.model)}, {work}. It will be sent the site's pages.")
    elif options.goal:
        complain(f"--goal has no effect without a model. {event.reason}")
