"""An agent as a `Model`: each of its calls over MCP is one turn."""

import math

import trio

from webmorph.events.dialogue import Call, Message, Prompt, Reply, Result, Usage
from webmorph.events.errors import CallError, ErrorCode

_CHARACTERS_A_TOKEN = 4  # An agent does not say what it spends, so what passes between us is counted.


class Agent:
    def __init__(self) -> None:
        self._calls, self._its_calls = trio.open_memory_channel[Call](math.inf)
        self._news, self._our_news = trio.open_memory_channel[Result](math.inf)

    async def reply(self, prompt: Prompt) -> Reply:
        message = prompt.dialogue[-1]
        assert isinstance(message, Message), "a prompt ends with our turn"
        briefing = [] if prompt.dialogue[1:] else [prompt.instructions]
        text = "\n\n".join(filter(None, [*briefing, *(result.text for result in message.results), message.text]))
        self.tell(text, any(result.is_error for result in message.results))
        try:
            call = await self._its_calls.receive()
        except trio.EndOfChannel:
            raise CallError(ErrorCode.RUNTIME_ERROR, "The agent left.") from None
        usage = Usage(input=len(text) // _CHARACTERS_A_TOKEN, output=len(call.arguments) // _CHARACTERS_A_TOKEN)
        return Reply(calls=(call,), usage=usage)

    def tell(self, text: str, is_error: bool = False) -> None:
        self._news.send_nowait(Result("", text, is_error))

    async def news(self) -> Result:
        """If cancelled, the news keeps for the next time."""
        return await self._our_news.receive()

    def call(self, name: str, arguments: str) -> None:
        self._calls.send_nowait(Call("call", name, arguments))

    def leave(self) -> None:
        self._calls.close()
