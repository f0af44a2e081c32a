"""A GraphQL schema, as introspection gives it.

graphql-core's own reader refuses a whole schema for one missing type, and takes seconds over a large one.
"""

from functools import cache
from typing import Annotated, TypeAlias

import msgspec
from msgspec.structs import replace

from webmorph.projections.page.secrets.names import is_secret

# Names are written into documents, so they must be nothing but names.
_Name: TypeAlias = Annotated[str, msgspec.Meta(pattern=r"\A[_A-Za-z][_0-9A-Za-z]{0,199}\Z")]
_MOST_MEMBERS = 200  # Of a type, and arguments of a field.
_MOST_ROOT_FIELDS = 2000
_MOST_REQUIRED = 10


class _Part(msgspec.Struct, frozen=True, rename="camel"):
    pass


class Reference(_Part, frozen=True):
    """A type where it is used: a name, perhaps inside lists and non-nulls."""

    kind: str = ""
    name: _Name | None = None
    of_type: "Reference | None" = None

    @property
    def named(self) -> str:
        return self.of_type.named if self.of_type else self.name or ""

    @property
    def is_list(self) -> bool:
        return self.kind == "LIST" or bool(self.of_type and self.of_type.is_list)

    def __str__(self) -> str:
        if self.of_type is None:
            return self.named
        return f"[{self.of_type}]" if self.kind == "LIST" else f"{self.of_type}!"


class Member(_Part, frozen=True):
    """A field, argument, input field or enum value."""

    name: _Name
    description: str | None = None
    type: Reference = Reference()
    args: "tuple[Member, ...]" = ()
    default_value: str | None = None
    is_deprecated: bool | None = None

    @property
    def is_required(self) -> bool:
        return self.type.kind == "NON_NULL" and self.default_value is None

    @property
    def needs_arguments(self) -> bool:
        return any(argument.is_required for argument in self.args)

    @property
    def folded(self) -> str:
        """The same for `perPage` and `per_page`."""
        return self.name.replace("_", "").lower()


class Type(_Part, frozen=True):
    kind: str = ""
    name: _Name = ""
    fields: tuple[Member, ...] | None = None
    input_fields: tuple[Member, ...] | None = None
    enum_values: tuple[Member, ...] | None = None
    possible_types: tuple[Reference, ...] | None = None

    @property
    def members(self) -> tuple[Member, ...]:
        return self.fields or self.input_fields or self.enum_values or ()

    @property
    def is_leaf(self) -> bool:
        return self.kind in ("SCALAR", "ENUM")

    @property
    def is_composite(self) -> bool:
        return self.kind in ("OBJECT", "INTERFACE", "UNION")


class Description(_Part, frozen=True):
    query_type: Reference
    types: tuple[Type, ...]


class Schema:
    """The types, without what is deprecated."""

    def __init__(self, description: Description) -> None:
        root = description.query_type.named
        self._types = {
            each.name: _trimmed(each, _MOST_ROOT_FIELDS if each.name == root else _MOST_MEMBERS)
            for each in description.types
        }
        self.root = self.named(root)
        self._can_fill = cache(lambda name, depth: self.can_give_required(self.named(name).members, depth))

    def named(self, name: str) -> Type:
        """One that the schema leaves out is of no kind, so nothing selects it."""
        return self._types.get(name) or Type()

    def type_of(self, member: Member) -> Type:
        return self.named(member.type.named)

    def can_give(self, member: Member, depth: int) -> bool:
        """Whether flat values, none of them a secret, make up an input that may be so many objects deep."""
        given = self.type_of(member)
        if given.kind != "INPUT_OBJECT":
            return given.is_leaf and not is_secret(member.name)
        return depth > 0 and not member.type.is_list and self._can_fill(given.name, depth - 1)

    def can_give_required(self, members: tuple[Member, ...], depth: int) -> bool:
        required = [each for each in members if each.is_required]
        return len(required) <= _MOST_REQUIRED and all(self.can_give(each, depth) for each in required)


def _trimmed(original: Type, most: int) -> Type:
    def current(members: tuple[Member, ...] | None) -> tuple[Member, ...]:
        kept = (each for each in members or () if not each.is_deprecated and len(each.args) <= _MOST_MEMBERS)
        return tuple(each for each in kept if not each.name.startswith("__"))[:most]

    return replace(
        original,
        fields=current(original.fields),
        input_fields=current(original.input_fields),
        enum_values=current(original.enum_values),
    )
