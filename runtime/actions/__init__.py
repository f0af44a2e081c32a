"""Calling a tool that writes: only with a person's consent, at most once, and on the record."""

from webmorph.runtime.actions.consent import Confirm, Consent, Question, Repeatable, refusal
from webmorph.runtime.actions.sending import Sender

__all__ = ["Confirm", "Consent", "Question", "Repeatable", "Sender", "refusal"]
