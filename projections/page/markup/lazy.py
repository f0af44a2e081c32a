"""Attributes that are worked out when they are first asked for."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

_Value = TypeVar("_Value")


class lazy(Generic[_Value]):  # noqa: N801 - a decorator
    """`functools.cached_property` without the lock that it has in Python 3.11, which took a tenth of reading a page."""

    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self._compute, self._name = compute, compute.__name__

    def __get__(self, owner: object, _: type) -> _Value:
        value = self._compute(owner)
        setattr(owner, self._name, value)
        return value
