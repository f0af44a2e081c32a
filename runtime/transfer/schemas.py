"""The JSON Schemas that a tool may have. Any other keyword is refused: `$ref` could make a validator fetch a URL."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

Description: TypeAlias = Annotated[str, Meta(max_length=4000)]
_Count: TypeAlias = Annotated[int, Meta(ge=0)]
_Label: TypeAlias = Annotated[str, Meta(min_length=1, max_length=1000)]
_InputName: TypeAlias = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_]{1,64}\Z")]
_FieldName: TypeAlias = Annotated[str, Meta(min_length=1, max_length=100)]
_Type: TypeAlias = Literal["string", "number", "integer", "boolean", "array", "object", "null"]


class _Schema(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, rename="camel"):
    description: Description = ""


class _Scalar(_Schema, frozen=True, kw_only=True):
    type: Literal["string", "number", "integer", "boolean"]
    enum: Annotated[list[_Label], Meta(min_length=1)] | UnsetType = UNSET
    min_length: _Count = 0
    max_length: _Count = 0
    minimum: float = 0
    maximum: float = 0


class Input(_Scalar, frozen=True, kw_only=True):
    type: Literal["string", "number", "integer", "boolean", "array"]  # type: ignore[assignment]
    description: Description
    examples: list[Any] = []
    items: _Scalar | UnsetType = UNSET
    min_items: _Count = 0
    max_items: _Count = 0

    def __post_init__(self) -> None:
        if (self.type == "array") == (self.items is UNSET):
            raise ValueError("An array has `items`, and nothing else has")


class Inputs(_Schema, frozen=True, kw_only=True):
    type: Literal["object"]
    properties: Annotated[dict[_InputName, Any], Meta(max_length=100)]  # Each is an `Input`.
    required: list[str]
    additional_properties: Literal[False] | UnsetType = UNSET

    def __post_init__(self) -> None:
        if not self.properties.keys() >= set(self.required):
            raise ValueError("A required input is not among the `properties`")


class Output(_Schema, frozen=True, kw_only=True):
    type: _Type | Annotated[list[_Type], Meta(min_length=1)]
    properties: Annotated[dict[_FieldName, Any], Meta(max_length=500)] = {}  # Each is an `Output`.
    required: list[str] = []
    items: dict[str, Any] | UnsetType = UNSET  # An `Output` too.
