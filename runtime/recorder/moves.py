"""From what the page's scripts report to a step that the log may hold, and back to words for the person."""

from collections.abc import Sequence

from msgspec.structs import replace

from webmorph.actors.modeller.harness.guards import check_no_credential, forbidden
from webmorph.events.browser import Click, Commit, Fill, Follow, Press, Select
from webmorph.events.teaching import Move
from webmorph.projections.page.forms.outcomes import destination_of
from webmorph.projections.page.secrets import redact_text
from webmorph.projections.page.text.words import shorten
from webmorph.runtime.recorder.messages import Moved

_LONGEST_QUOTE = 40


def moves_of(moved: Moved, secrets: Sequence[str]) -> list[Move]:
    """A control that writes when it is set is two. Raises `CallError` if the value looks like a credential."""
    check_value(moved.given.key if moved.given else "", moved.value, secrets)
    target, page = moved.target, redact_text(moved.page, secrets)
    move = Move(Click(target), page, moved.risk, None, redact_text(moved.link, secrets), moved.first)
    if moved.how != "commit":
        setting = (Fill if moved.how == "fill" else Select)(target, value=moved.value)
        action = {"click": Click(target), "follow": Follow(target), "press": Press(target)}.get(moved.how, setting)
        return [replace(move, action=action, given=moved.given)]
    destination = destination_of(moved.method, moved.action, moved.page) if moved.action else ""
    commit = replace(move, action=Commit(target, moved.by, destination=redact_text(destination, secrets)), link="")
    return (
        [replace(move, action=Select(target, value=moved.value), given=moved.given), commit]
        if moved.given
        else [commit]
    )


def check_value(key: str, value: str, secrets: Sequence[str]) -> None:
    """The harness's guard, for what a person types into a field that is not marked as secret."""
    check_no_credential(key, value)
    if redact_text(value, secrets) != value:
        raise forbidden("That is one of your credentials.")


def shown_value(move: Move) -> str:
    value = move.action.value if isinstance(move.action, Fill | Select) else ""
    options = move.given.field.options if move.given else ()
    return shorten(next((each.label for each in options if each.value == value and each.label), value), _LONGEST_QUOTE)


def told(move: Move) -> str:
    label = shorten(move.action.target.fingerprint.name, _LONGEST_QUOTE)
    match move.action:
        case Fill():
            return f"Type “{shown_value(move)}”"
        case Select(value="false"):
            return f"Untick “{label}”"
        case Select():
            return f"Choose “{shown_value(move)}”"
        case Press():
            return "Press Enter"
    return f"{'Open' if move.link else 'Click'} {f'“{label}”' if label else 'a part of the page'}"
