"""Writes a value as the source that would make it again, using only public names."""

import collections
import datetime
import decimal
import fractions
import io
import math
import re
import sys
from collections.abc import Callable, Collection
from types import ModuleType
from typing import Any

LONGEST = 2_000
MARK = "\0"
"""Stands on both sides of a module's name, until the script's imports have been collected."""

BY_REPR = (type(None), bool, int, str, bytes, range, slice, bytearray, complex)
BY_MODULE_AND_REPR = (decimal.Decimal, fractions.Fraction)
DATES = (datetime.date, datetime.datetime, datetime.time, datetime.timedelta, datetime.timezone)
TEST_MODULE = re.compile(r"tests?|testing|conftest|test_.*|.*_test")


class Unspellable(Exception):
    pass


class Speller:
    def __init__(self, own: Collection[str]) -> None:
        self._own = own
        self._modules_seen = 0
        self._public: dict[int, tuple[object, str]] = {}

    def public_name(self, value: object) -> str | None:
        """The shortest dotted name under which the repository's own modules offer it."""
        if self._modules_seen != len(sys.modules):
            self._modules_seen = len(sys.modules)
            for name in sorted(filter(self._is_offered, list(sys.modules)), key=lambda n: (-len(n), n)):
                module = sys.modules[name]
                for key, member in getattr(module, "__dict__", {}).items():
                    # A submodule is there only once something has imported it, so it goes by its own name.
                    if not key.startswith("_") and self.is_own(member) and not isinstance(member, ModuleType):
                        self._public[id(member)] = member, f"{MARK}{name}{MARK}.{key}"
                self._public[id(module)] = module, f"{MARK}{name}{MARK}"
        return self._public.get(id(value), (None, None))[1]

    def is_own(self, value: object) -> bool:
        if isinstance(value, ModuleType):
            return self._is_offered(value.__name__)
        homes = (type(value).__module__, getattr(value, "__module__", None) if callable(value) else None)
        return any(isinstance(home, str) and home.partition(".")[0] in self._own for home in homes)

    def _is_offered(self, module: str) -> bool:
        parts = module.split(".")
        return parts[0] in self._own and not any(p.startswith("_") or TEST_MODULE.fullmatch(p) for p in parts)


def literal(value: Any, spell: Callable[[object], str]) -> str:
    """For values of Python's own. Their parts are written by `spell`."""
    kind = type(value)
    if kind in BY_REPR:
        return repr(value)
    if kind is float:
        return repr(value) if math.isfinite(value) else f"float('{value}')"
    if kind in BY_MODULE_AND_REPR:
        return f"{MARK}{kind.__module__}{MARK}.{value!r}"
    if kind in DATES and type(getattr(value, "tzinfo", None)) in (type(None), datetime.timezone):
        return repr(value).replace("datetime.", f"{MARK}datetime{MARK}.", 1)
    if kind is re.Pattern:
        return f"{MARK}re{MARK}.compile({value.pattern!r}, {value.flags})"
    if kind in (io.StringIO, io.BytesIO):
        return f"{MARK}io{MARK}.{kind.__name__}({value.getvalue()!r})"
    if kind in (list, tuple, set, frozenset, dict, collections.OrderedDict) and len(value) <= LONGEST // 3:
        return _container(value, spell)
    return _standard_name(value)


def _container(value: Any, spell: Callable[[object], str]) -> str:
    if isinstance(value, dict):
        pairs = "{" + ", ".join(f"{spell(key)}: {spell(item)}" for key, item in value.items()) + "}"
        return pairs if type(value) is dict else f"{MARK}collections{MARK}.OrderedDict({pairs})"
    items = list(map(spell, value))
    if isinstance(value, set | frozenset):
        return f"{type(value).__name__}([{', '.join(sorted(items))}])"
    return (
        f"[{', '.join(items)}]"
        if isinstance(value, list)
        else f"({', '.join(items)}{',' * (len(items) == 1)})"
    )


def _standard_name(value: object) -> str:
    module, name = str(getattr(value, "__module__", "")).lstrip("_"), str(getattr(value, "__name__", ""))
    if module not in sys.stdlib_module_names or getattr(sys.modules.get(module), name, None) is not value:
        raise Unspellable
    return name if module == "builtins" else f"{MARK}{module}{MARK}.{name}"
