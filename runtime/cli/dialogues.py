"""A language model's work, as JSON and as text."""

import json
import textwrap

from msgspec.structs import asdict

from webmorph.events.base import Json
from webmorph.events.dialogue import ModelChoice
from webmorph.projections.consultation import Consultation, Consultations
from webmorph.runtime.cli.terminal import counted, say

_LONGEST_LINE = 300


def name_of(model: ModelChoice) -> str:
    return "an agent over MCP" if model.provider == "agent" else f"{model.id} at {model.base_url or model.provider}"


def consultations_json(consultations: Consultations, with_dialogue: bool = False) -> Json:
    def each_json(held: Consultation) -> Json:
        spent = {"turns": held.replies, "fetches": held.fetches, "inspections": held.inspections}
        spent |= {"proposals": held.proposals, **{f"{name}_tokens": n for name, n in asdict(held.usage).items()}}
        summary = {"model": held.terms.model, "budget": held.terms.budget, **spent, "ending": held.ending or None}
        return summary | ({"dialogue": held.dialogue} if with_dialogue else {})

    return {"models": [each_json(held) for held in consultations.held], "no_model": consultations.forgone or None}


def say_cost(held: Consultation) -> None:
    usage = held.usage
    tokens = f"{usage.input:,} tokens in ({usage.cached:,} cached) and {usage.output:,} out"
    say(f"Model: {name_of(held.terms.model)}, {counted(held.replies, 'turn')}, {tokens}. {held.ending}")


def say_dialogue(held: Consultation) -> None:
    say_cost(held)
    for number, turn in enumerate(held.turns, start=1):
        _say_line("  told: ", turn.told)
        say(f"  turn {number}{'' if turn.reply.ending == 'complete' else f' ({turn.reply.ending})'}")
        _say_line("    said: ", turn.reply.text)
        for index, call in enumerate(turn.reply.calls):
            _say_line(f"    {call.name!r:.42} ", call.arguments or "{}")
            for result in turn.results[index : index + 1]:
                _say_line("      -> ", _without_budget(result.text))


def _without_budget(result: str) -> str:
    return json.dumps(
        {key: part for key, part in json.loads(result).items() if key != "budget_left"}, ensure_ascii=False
    )


def _say_line(opening: str, text: str) -> None:
    if text:
        say(opening + textwrap.shorten(text[: 2 * _LONGEST_LINE], _LONGEST_LINE, placeholder=" …"))
