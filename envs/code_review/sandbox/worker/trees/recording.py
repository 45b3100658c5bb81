"""Watches a test use a package, and writes down what it did as a check: plain statements with no assertion.

A check need not be a faithful copy. It is only a good input, and what it should give is found by running it.
"""

import inspect
import io
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from .. import limits
from .spelling import LONGEST, MARK, Speller, literal

T = TypeVar("T")

READERS = (bool, bytes, dict, float, int, iter, len, list, next, repr, reversed, set, sorted, str, tuple)
MUTABLE = (list, dict, set, bytearray, io.StringIO, io.BytesIO)
PLAIN = (type(None), bool, int, float, complex, str, bytes, tuple, frozenset, type)
# Where these helpers take a function to call, and then its arguments.
CALLS_ON_BEHALF = {"raises": 1, "assertRaises": 1, "assertRaisesRegex": 2}
ITEMS = 100
# A variable is the number of the statement that made it, between two characters that no repr holds.
VARIABLE = re.compile(r"\x01(\d+)\x01")


class Recorder:
    def __init__(self, own: Collection[str]) -> None:
        self._speller = Speller(own)
        self._tree = str(Path.cwd().parent)
        self._statements: list[str] = []
        self._names: dict[int, tuple[object, str]] = {}  # Holding each value keeps its id from being reused.
        self._functions: dict[int, tuple[object, str]] = {}
        self._arguments: list[str] = []
        self._start: int | None = None

    def start_test(self) -> None:
        self._start, self._arguments = len(self._statements), []

    def end_test(self) -> list[str]:
        """The test's statements, after those from before it that they build on."""
        start, self._start = self._start or 0, None
        if not (pending := list(range(start, len(self._statements)))):
            return []
        needed: set[int] = set()
        while pending:
            if (at := pending.pop()) not in needed:
                needed.add(at)
                pending += map(int, VARIABLE.findall(self._statements[at]))
        # Arguments are read again at the end, since the package may have changed them.
        text = "\n".join([*(self._statements[at] for at in sorted(needed)), *self._arguments])
        numbers = {at: f"v{place}" for place, at in enumerate(dict.fromkeys(VARIABLE.findall(text)), 1)}
        imports = [f"import {module}" for module in sorted(set(text.split(MARK)[1::2]))]
        return [*imports, *VARIABLE.sub(lambda found: numbers[found[1]], text).replace(MARK, "").split("\n")]

    def spelled(self, source: str) -> Callable[[T], T]:
        def remember(function: T) -> T:
            self._functions[id(function)] = function, f"({source})"
            return function

        return remember

    def call(self, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        subjects = args[:1] if any(function is reader for reader in READERS) else (function,)
        form = f"{{}}({_arguments(args, kwargs)})"
        work = partial(function, *args, **kwargs) if callable(function) else function
        return self._watch(form, (function, *args, *kwargs.values()), subjects, work)

    def method(self, owner: Any, name: str, /, *args: Any, **kwargs: Any) -> Any:
        if (at := CALLS_ON_BEHALF.get(name)) and len(args) > at:
            args = (*args[:at], partial(self.call, args[at]), *args[at + 1 :])
        form = f"{{}}.{name}({_arguments(args, kwargs)})"
        operands = (owner, *args, *kwargs.values())
        return self._watch(form, operands, (owner,), lambda: getattr(owner, name)(*args, **kwargs))

    def operate(self, form: str, *operands: Any) -> Any:
        # The other side of an equality is usually the expected value, which must stay out of the check.
        tells = form in ("{} == {}", "{} != {}") and not all(map(self._speller.is_own, operands))
        return self._watch(form, operands, () if tells else operands, partial(_compiled(form), *operands))

    def change(self, form: str, *operands: Any) -> None:
        self._watch(form, operands, operands[:1], partial(_compiled(form), *operands), gives=False)

    def _watch(
        self, form: str, operands: Any, subjects: Any, work: Callable[[], Any], gives: bool = True
    ) -> Any:
        at = None
        full = self._start is not None and len(self._statements) - self._start >= limits.STATEMENTS_PER_CHECK
        with suppress(Exception):  # Whatever cannot be written down is left out.
            if not full and any(id(s) in self._names or self._speller.is_own(s) for s in subjects):
                source = form.format(*map(self._operand, operands))
                at = self._write(source, gives)
        result = work()
        if at is not None and gives:
            with suppress(Exception):
                self._keep(at, source, result)
        return result

    def _write(self, source: str, gives: bool) -> int:
        if len(source) > LONGEST or self._tree in source:
            raise ValueError
        at = len(self._statements)
        self._statements.append(f"\1{at}\1 = {source}" if gives else source)
        return at

    def _operand(self, value: object) -> str:
        source = self._spell(value)
        if type(value) in MUTABLE and id(value) not in self._names and self._start is not None:
            source = f"\1{self._write(source, gives=True)}\1"
            self._names[id(value)] = value, source
            self._arguments.append(f"{source}.getvalue()" if isinstance(value, io.IOBase) else source)
        return source

    def _spell(self, value: object) -> str:
        if known := self._names.get(id(value)) or self._functions.get(id(value)):
            return known[1]
        return self._speller.public_name(value) or literal(value, self._spell)

    def _keep(self, at: int, source: str, result: Any) -> None:
        name = f"\1{at}\1"
        if callable(result) and at == len(self._statements) - 1 and self._speller.public_name(result):
            self._statements.pop()
        elif inspect.isgenerator(result) or (
            isinstance(result, Iterator) and not self._speller.is_own(result)
        ):
            if not isinstance(result, io.IOBase):
                self._statements[at] = f"{name} = list({MARK}itertools{MARK}.islice({source}, {ITEMS}))"
        else:
            members = enumerate(result[:ITEMS]) if type(result) in (list, tuple) else ()
            for value, spelling in [(result, name), *((item, f"{name}[{i}]") for i, item in members)]:
                if type(value) not in PLAIN:
                    self._names.setdefault(id(value), (value, spelling))


def _arguments(args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
    named = [f"{key}={{}}" if key.isidentifier() else f"**{{{{{key!r}: {{}}}}}}" for key in kwargs]
    return ", ".join(["{}"] * len(args) + named)


@cache
def _compiled(form: str) -> Callable[..., Any]:
    names = "abc"[: form.count("{}")]
    body, made = form.format(*names), dict[str, Any]()
    is_statement = " = " in form or form.startswith("del ")
    exec(f"def operation({', '.join(names)}): {'' if is_statement else 'return '}{body}", made)
    operation: Callable[..., Any] = made["operation"]
    return operation
