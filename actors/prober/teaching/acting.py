"""The study of a demonstration that ends in a step that writes. That step's controls are only looked for."""

from msgspec.structs import replace

from webmorph.actors.prober.teaching.lesson import Lesson, UntaughtError, value_of
from webmorph.actors.prober.teaching.things import kin_in
from webmorph.events.base import Event, Json
from webmorph.events.browser import Action, Commit, Fill, OnlyRead, Select
from webmorph.events.discovery import GapFound
from webmorph.events.model import Gap
from webmorph.events.teaching import ActionShown, Move
from webmorph.events.wire import typed
from webmorph.projections.page.addresses.templates import generalise

_BY_URL = "An action never guesses its thing. This one takes the `url` of an item, in place of {}."


async def study_action(whole: Lesson) -> list[Event]:
    opened = max((at + 1 for at, move in enumerate(whole.moves) if move.first), default=0)
    kin = (
        await kin_in(whole.part(0, opened)) if opened and whole.url_after(opened) != whole.url_after(opened - 1) else []
    )
    lesson = whole.part(opened) if kin else whole.shortened()
    if any(lesson.opens_hit(at) for at in range(len(lesson.moves))):
        raise UntaughtError(
            "The hit that was opened has no address of its own, so the action could not name its thing."
        )
    last, page = lesson.moves[-1], lesson.url_after(0)
    assert last.risk != "read", "a step that reads is no commit"
    actions = _committing(lesson.in_browser().actions, lesson)
    before = {action.input for action in actions if isinstance(action, Fill | Select)}
    shown = ActionShown(
        name=whole.shown.name,
        risk=last.risk,
        pages=(page, *kin[:1]),
        accepts=await lesson.lab.ports.read(generalise, [page, *kin]) if kin else None,
        actions=actions,
        inputs=tuple(move.given for move in lesson.inputs if move.given),
        example={
            name: value for move in lesson.inputs if move.input in before for name, value in _argument(move).items()
        },
    )
    left_out = " and ".join(f"`{move.input}`" for move in whole.inputs if move not in lesson.inputs)
    return [shown, GapFound(gap=Gap("writes", shown.name, _BY_URL.format(left_out)))] if left_out else [shown]


def _committing(actions: tuple[Action, ...], lesson: Lesson) -> tuple[Action, ...]:
    """The fields that were set just before it, and belong to no search, are the commit's own."""
    *steps, commit = (action for action in actions if action != OnlyRead())
    assert isinstance(commit, Commit), "a recording ends at its first step that writes"
    moves, fields = list(lesson.moves[-len(steps) - 1 : -1]), list[Fill | Select]()
    while steps and isinstance(step := steps[-1], Fill | Select) and moves.pop().risk != "read":
        fields.insert(0, step)
        steps.pop()
    return (*[OnlyRead()] * bool(steps), *steps, replace(commit, fields=tuple(fields)))


def _argument(move: Move) -> Json:
    """The value that was shown, as a caller gives it."""
    assert move.given, "only a field is an input"
    field, value = move.given.field, value_of(move)
    if field.is_lone_box:
        return {field.name: value != "false"}
    label = next((each.label or each.value for each in field.options if each.value == value), value)
    return {field.name: typed(label, field.type == "number")}
