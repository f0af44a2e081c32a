"""The recording so far, folded from what the page's scripts report. It has no I/O."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from msgspec.structs import replace

from webmorph.events.browser import Commit, Fill, Select
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.teaching import Demonstration, Move
from webmorph.projections.page.secrets import redact_text
from webmorph.projections.page.text.words import free_name
from webmorph.runtime.recorder import messages
from webmorph.runtime.recorder.checks import check_finished
from webmorph.runtime.recorder.messages import Draft, Input, Message, Moved, State
from webmorph.runtime.recorder.moves import check_value, moves_of, shown_value, told

MOST_MOVES = 25
_PRIVATE = (
    "Signing in and password-like fields are no part of a tool, so that was neither recorded nor sent. "
    "To record while signed in, use `webmorph login`, and then `record` with --session."
)


class Notebook:
    def __init__(self, shown: Demonstration, taken: Collection[str] = (), secrets: Sequence[str] = ()) -> None:
        """`taken` has the names that the tool may not have."""
        self.shown, self._taken, self._secrets = shown, taken, secrets
        self.notice = ""
        self.is_finished = False
        self.may_post = True  # The page is loading, or answering a control that is known to read.
        self._is_leaving = False
        self._is_fresh = False  # The last step is the last thing that the person did.

    def hear(self, message: Message) -> None:
        match message:
            case messages.Opened():
                self._arrive(message)
            case messages.Leaving():
                self._is_leaving = True
            case messages.Touched():
                self.may_post = self._is_fresh = False
            case Moved():
                self._move(message)
            case messages.Private():
                self._keep(self.shown.moves[: len(self.shown.moves) - len(self._unsent())])
                self.notice, self.may_post = _PRIVATE, False
            case messages.Framed():
                self.notice, self.may_post = "What you do inside a frame is not recorded.", False
            case messages.Withdrawn() if self.shown.writes:
                self._keep(self.shown.moves[: -2 if _writes_when_set(self.shown.moves[-1]) else -1])
            case messages.Restarted():
                self.shown, self.notice = Demonstration(self.shown.start, name=self.shown.name), ""
            case messages.Edited():
                self._edit(message)

    def refuse(self, error: CallError) -> None:
        """The page stayed where it was, so the step that would have left it is none."""
        if self._is_fresh and self.shown.moves and not self.shown.moves[-1].given:
            self._keep(self.shown.moves[:-1])
        self.notice, self._is_fresh, self._is_leaving = error.failure.message, False, False

    def take_over(self) -> None:
        """The page has been opened for the person."""
        self.may_post, self._is_leaving = True, False

    def _keep(self, moves: Sequence[Move]) -> None:
        self.shown = replace(self.shown, moves=tuple(moves))

    def _unsent(self) -> list[Move]:
        """The fields that were set last, in a form that is not known to read."""
        return list(takewhile(lambda move: move.given and move.risk != "read", reversed(self.shown.moves)))

    def _arrive(self, opened: messages.Opened) -> None:
        url, moves = redact_text(opened.url, self._secrets), self.shown.moves
        if opened.how == "back":
            self._keep(moves[: max((at for at, move in enumerate(moves) if move.page == url), default=len(moves))])
        elif opened.how == "forward" and not self._is_leaving:
            self.shown = Demonstration(url, name=self.shown.name)
            self.notice = "You went to an address of your own, so the recording starts there." * bool(moves)
        if url != self.shown.end:
            self.shown = replace(self.shown, end=url, rows="", fields=(), text="")
        self.may_post, self._is_leaving = True, False

    def _move(self, moved: Moved) -> None:
        earlier = list(self.shown.moves)
        if moved.posts:
            unsent = self._unsent()
            earlier = [replace(move, risk="read") if move in unsent else move for move in earlier]
            moved = replace(moved, risk="read")
        if moved.given and earlier and earlier[-1].given and earlier[-1].action.target == moved.target:
            earlier.pop()
        self.notice, self.may_post, self._is_fresh = "", moved.risk == "read", True
        try:
            moves = moves_of(moved, self._secrets)
        except CallError:
            self.notice, moves = "That looks like a credential, so it was not recorded.", []
        if len(earlier) >= MOST_MOVES:
            self.notice, moves = f"A recording has at most {MOST_MOVES} steps, so that was not recorded.", []
        for move in moves:
            earlier = _with_setting(earlier, move) if move.given else [*earlier, move]
        self._keep(earlier)

    def _edit(self, edited: messages.Edited) -> None:
        draft, inputs = edited.draft, iter(edited.draft.inputs)
        url = redact_text(edited.url, self._secrets)
        self.shown = replace(
            self.shown, name=draft.name, rows=draft.rows, fields=draft.fields, text=draft.text, end=url
        )
        self.notice = ""
        try:
            self._keep(
                [self._named(move, next(inputs, None)) if _is_offered(move) else move for move in self.shown.moves]
            )
            if isinstance(edited, messages.Finished):
                check_finished(self.shown, self._taken)
                self.is_finished = True
        except CallError as error:
            if error.failure.code is ErrorCode.PERMISSION_DENIED:  # Another value looked like a credential.
                self._keep([_without_other(move) for move in self.shown.moves])
            self.notice = error.failure.message

    def _named(self, move: Move, edit: Input | None) -> Move:
        if not (move.given and edit):
            return move
        check_value(move.given.key, edit.other, self._secrets)
        return replace(
            move, given=replace(move.given, field=replace(move.given.field, name=edit.name), other=edit.other)
        )

    @property
    def state(self) -> State:
        shown = self.shown
        offered = ((move, move.given) for move in shown.moves if move.given and _is_offered(move))
        inputs = tuple(Input(move.input, shown_value(move), own.other, not own.field.options) for move, own in offered)
        draft = Draft(shown.name, shown.rows, shown.fields, shown.text, inputs)
        return State(draft, tuple(map(told, shown.moves)), self.notice, shown.writes)


def _is_offered(move: Move) -> bool:
    """Emptying a field, or unticking a box, makes no input."""
    return isinstance(move.action, Fill | Select) and move.action.value not in ("", "false")


def _writes_when_set(move: Move) -> bool:
    return isinstance(move.action, Commit) and move.action.by == "change"


def _with_setting(earlier: Sequence[Move], move: Move) -> list[Move]:
    """Of a field that is set twice, as when a search is put right, the later value is the input."""
    moves = [_as(each, "") if _sets_the_same(each, move) else each for each in earlier]
    name = free_name(move.input, {each.input for each in moves}) if _is_offered(move) else ""
    return [*moves, _as(move, name)]


def _sets_the_same(one: Move, other: Move) -> bool:
    is_same_control = one.action.target.fingerprint == other.action.target.fingerprint
    return bool(is_same_control and one.given and other.given and one.given.key == other.given.key)


def _as(move: Move, name: str) -> Move:
    return replace(move, given=move.given and replace(move.given, field=replace(move.given.field, name=name)))


def _without_other(move: Move) -> Move:
    return replace(move, given=move.given and replace(move.given, other=""))
