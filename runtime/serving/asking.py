"""Asking the person behind an MCP client to confirm an action, in either era of the protocol."""

import json
from typing import Any

import mcp_types as types
import trio
from mcp.server.context import ServerRequestContext
from mcp.shared.exceptions import MCPError
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

from webmorph.runtime.actions import Consent, Question, refusal

ANSWER_SECONDS = 600.0
# The buttons of the client's own dialogue are the answer.
_NO_FIELDS: dict[str, Any] = {"type": "object", "properties": {}}
_DECLINED = "The person did not confirm the action. Do not try it again unless they ask."


class AnswerNeeded(BaseException):
    """A stateless client must be sent the question, and will make the whole call again with the answer.

    Like a cancellation, it must pass through handlers that turn any exception into a tool's error.
    """

    def __init__(self, result: types.InputRequiredResult) -> None:
        self.result = result


class Asker:
    """For one request."""

    def __init__(self, context: ServerRequestContext[Any], call: types.CallToolRequestParams) -> None:
        self._context, self._call = context, call

    async def __call__(self, question: Question) -> Consent:
        form = types.ClientCapabilities(elicitation=types.ElicitationCapability(form=types.FormElicitationCapability()))
        if not self._context.session.check_client_capability(form):
            raise refusal("An action needs a person's confirmation, and this client cannot ask for one (elicitation).")
        if self._context.protocol_version in MODERN_PROTOCOL_VERSIONS:
            return self._from_retry(question)
        try:
            with trio.fail_after(ANSWER_SECONDS):
                answer = await self._context.session.elicit_form(str(question), _NO_FIELDS, self._context.request_id)
        except (MCPError, trio.TooSlowError, ValueError) as error:
            raise refusal("The client gave no answer when it was asked to confirm the action.") from error
        if answer.action != "accept":
            raise refusal(_DECLINED)
        return Consent.new("mcp")

    @property
    def ticket(self) -> str:
        return next(iter(self._tickets().values()), "")

    def _tickets(self) -> dict[str, str]:
        """By question. The state is sealed to the request on its way out, so a ticket in it is ours."""
        return dict(json.loads(self._call.request_state or "{}"))

    def _from_retry(self, question: Question) -> Consent:
        """A workflow's reads may now give other values. They are asked about anew, under the call's one ticket."""
        ticket = self._tickets().get(question.key)
        answer = (self._call.input_responses or {}).get(question.key)
        if ticket is None or answer is None:
            asked = types.ElicitRequestFormParams(message=str(question), requested_schema=_NO_FIELDS)
            raise AnswerNeeded(
                types.InputRequiredResult(
                    input_requests={question.key: types.ElicitRequest(params=asked)},
                    request_state=json.dumps({question.key: self.ticket or Consent.new("mcp").ticket}),
                )
            )
        if not isinstance(answer, types.ElicitResult) or answer.action != "accept":
            raise refusal(_DECLINED)
        return Consent(ticket, "mcp")
