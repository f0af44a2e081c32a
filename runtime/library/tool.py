"""A tool's definition, and the same in each provider's format."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # The SDKs take seconds to import.
    from anthropic.types import ToolParam
    from openai.types.chat import ChatCompletionFunctionToolParam
    from openai.types.responses import FunctionToolParam


@dataclass(frozen=True, kw_only=True)
class Tool:
    """What a caller or a model needs to know of a tool. The schemas are JSON Schema."""

    name: str
    description: str
    input_schema: dict[str, Any] = field(repr=False, hash=False)
    output_schema: dict[str, Any] = field(repr=False, hash=False)

    def to_anthropic(self) -> "ToolParam":
        """For `tools` in Anthropic's Messages API."""
        return {"name": self.name, "description": self.description, "input_schema": deepcopy(self.input_schema)}

    def to_openai(self) -> "FunctionToolParam":
        """For `tools` in OpenAI's Responses API."""
        return {
            "type": "function",
            "name": self.name,
            "description": self.description,
            "parameters": deepcopy(self.input_schema),
            "strict": False,  # It would make every input required, and a model would then fill in every filter.
        }

    def to_openai_chat(self) -> "ChatCompletionFunctionToolParam":
        """For `tools` in Chat Completions, which local servers speak too."""
        return {
            "type": "function",
            "function": {"name": self.name, "description": self.description, "parameters": deepcopy(self.input_schema)},
        }
