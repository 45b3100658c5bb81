"""Turns a value into the text by which it is compared.

The text is the same on every Python and under every hash seed. Values are read through their built-in base
class, so a submitted `__repr__` or `__eq__` has no say in it.
"""

import dataclasses
import datetime
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from hashlib import sha256
from itertools import islice
from types import MappingProxyType
from typing import Any

from . import limits

# Decimal digits take quadratic time, and Python refuses to print very many.
LARGEST_DECIMAL_BITS = 4_000
DICT_VIEWS: tuple[type, ...] = (type({}.keys()), type({}.values()), type({}.items()))


def render(value: object, drain: bool = True) -> str:
    """The whole rendering. With `drain=False`, iterators are left unread."""
    return Renderer(drain).render(value)


def shorten(text: str) -> str:
    """Cut a long rendering. The hash keeps apart two that differ only beyond the cut."""
    if len(text) <= limits.VALUE_CHARACTERS:
        return text
    ending = f"... #{sha256(text.encode(errors='backslashreplace')).hexdigest()[:16]}"
    return text[: limits.VALUE_CHARACTERS - len(ending)] + ending


def _integer(value: int) -> str:
    return int.__repr__(value) if int.bit_length(value) <= LARGEST_DECIMAL_BITS else hex(value)


def _float(value: float) -> str:
    text = float.__format__(value, "z.10g")
    # Spell 1e+12 as the integer that equals it, while floats are still that exact.
    return str(int(float(text))) if 1e10 <= abs(float(text)) < 1e16 else text


def _decimal(value: Decimal) -> str:
    plain = Decimal(value)
    return repr(plain.copy_abs() if plain.is_zero() else plain)


def _clock_fields(value: datetime.datetime | datetime.time) -> tuple[Any, ...]:
    offset = value.utcoffset()  # Any zone becomes its offset, as a zone's repr may be submitted code.
    zone = None if offset is None else datetime.timezone(datetime.timedelta(seconds=offset.total_seconds()))
    return value.hour, value.minute, value.second, value.microsecond, zone


# A subclass comes before its base.
SCALARS: dict[type, Callable[[Any], str]] = {
    type(None): repr,
    bool: repr,
    int: _integer,
    float: _float,
    str: str.__repr__,
    bytes: bytes.__repr__,
    bytearray: lambda value: f"bytearray({bytes(memoryview(value))!r})",
    complex: lambda value: f"complex({_float(value.real)}, {_float(value.imag)})",
    range: repr,
    Decimal: _decimal,
    Fraction: lambda value: f"Fraction({_integer(value.numerator)}, {_integer(value.denominator)})",
    datetime.datetime: lambda at: repr(datetime.datetime(at.year, at.month, at.day, *_clock_fields(at))),
    datetime.date: lambda day: repr(datetime.date(day.year, day.month, day.day)),
    datetime.time: lambda at: repr(datetime.time(*_clock_fields(at))),
    datetime.timedelta: lambda span: repr(datetime.timedelta(span.days, span.seconds, span.microseconds)),
}


class Renderer:
    def __init__(self, drain: bool) -> None:
        self._drain = drain
        self._enclosing: list[int] = []

    def render(self, value: object) -> str:
        if scalar := SCALARS.get(type(value)):
            return scalar(value)
        if id(value) in self._enclosing or len(self._enclosing) == limits.VALUE_DEPTH:
            return "..."
        self._enclosing.append(id(value))
        text = self._record(value) or self._container(value) or self._other(value)
        self._enclosing.pop()
        return text

    def _record(self, value: Any) -> str | None:
        kind = type(value)
        fields: Iterable[tuple[str, object]]
        if issubclass(kind, Enum):
            if value._name_ is None:  # A combination of flags that has no name.
                return f"{kind.__name__}({self.render(value._value_)})"
            return f"{kind.__name__}.{value._name_}"
        if dataclasses.is_dataclass(kind):
            fields = ((field.name, getattr(value, field.name, None)) for field in dataclasses.fields(kind))
        elif issubclass(kind, tuple) and hasattr(kind, "_fields"):
            fields = zip(kind._fields, tuple.__iter__(value), strict=False)
        else:
            return None
        public = [f"{name}={self.render(item)}" for name, item in fields if not name.startswith("_")]
        return f"{kind.__name__}({', '.join(public)})"

    def _container(self, value: Any) -> str | None:
        kind = type(value)
        if issubclass(kind, list):
            return f"[{', '.join(self._each(list.__iter__(value)))}]"
        if issubclass(kind, tuple):
            items = self._each(tuple.__iter__(value))
            return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"
        if issubclass(kind, dict | MappingProxyType):
            pairs = dict.items(value) if issubclass(kind, dict) else value.items()
            entries = sorted((self.render(key), self.render(item)) for key, item in pairs)
            return "{" + ", ".join(f"{key}: {item}" for key, item in entries) + "}"
        if issubclass(kind, set | frozenset):
            members = set.__iter__(value) if issubclass(kind, set) else frozenset.__iter__(value)
            items = sorted(self._each(members))
            return "{" + ", ".join(items) + "}" if items else "set()"
        if issubclass(kind, deque):
            return f"deque([{', '.join(self._each(deque.__iter__(value)))}])"
        if issubclass(kind, DICT_VIEWS):
            return f"[{', '.join(self._each(value))}]"
        return None

    def _other(self, value: Any) -> str:
        kind = type(value)
        for base, scalar in SCALARS.items():
            if issubclass(kind, base):
                return scalar(value)
        if self._drain and issubclass(kind, Iterator):
            items = self._each(islice(value, limits.ITERATOR_ITEMS + 1))
            if len(items) > limits.ITERATOR_ITEMS:
                items[-1] = "..."
            return f"[{', '.join(items)}]"
        return f"<{kind.__name__}>"

    def _each(self, items: Iterable[object]) -> list[str]:
        return [self.render(item) for item in items]
