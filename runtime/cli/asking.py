"""Asking the person at the terminal."""

import trio

from webmorph.runtime.actions import Consent, Question, refusal
from webmorph.runtime.cli.terminal import agrees, has_person


async def confirm_on_terminal(question: Question) -> Consent:
    if not has_person():
        raise refusal("An action needs a person's confirmation, and there is no terminal to ask on.")
    if not await trio.to_thread.run_sync(agrees, f"{question}\nSend it?", abandon_on_cancel=True):
        raise refusal("The action was not confirmed.")
    return Consent.new("terminal")
