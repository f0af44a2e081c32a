"""When the model is reminded, and when its work ends."""

from webmorph.projections.consultation import Consultation

_CHARACTERS_A_TOKEN = 3
_TOKENS_OF_THE_TOOLS = 3000
_SUM_UP_WITHIN = 2  # Turns.


def _next_cost(consultation: Consultation) -> int:
    """A guess at the next turn's tokens. A provider reads the whole dialogue again."""
    last = consultation.turns[-1] if consultation.turns else None
    news = len(consultation.told) + sum(len(result.text) for result in (last.results if last else ()))
    return (last.reply.usage.total if last else _TOKENS_OF_THE_TOOLS) + news // _CHARACTERS_A_TOKEN


def why_over(consultation: Consultation) -> str:
    replies, left = [turn.reply for turn in consultation.turns], consultation.left
    if consultation.failure:
        return consultation.failure.message
    if replies and replies[-1].ending == "refused":
        return "The model refused."
    if replies and consultation.terms.only_describes:
        return "Its one reply could not be used."
    if len(replies) > 1 and not any(reply.calls for reply in replies[-2:]):
        return "The model twice called no tool."
    if left.turns <= 0:
        return "Its turns are spent (--agent-turns)."
    return "Its tokens are spent (--agent-tokens)." if left.tokens < _next_cost(consultation) else ""


def reminder(consultation: Consultation) -> str:
    left, sentences = consultation.left, []
    if consultation.turns and not (last := consultation.turns[-1].reply).calls:
        is_cut = last.ending == "cut_off"
        sentences.append("Your reply was cut off, so be briefer." if is_cut else "Only calls of tools have any effect.")
    if left.turns <= _SUM_UP_WITHIN or left.tokens < (_SUM_UP_WITHIN + 1) * _next_cost(consultation):
        sentences.append("Your budget is nearly spent. Sum up now: call finish.")
    return " ".join(sentences)
