"""Loads the submitted module, and finds its lines in a traceback."""

import datetime
import sys
from decimal import Decimal
from fractions import Fraction
from traceback import walk_tb
from types import ModuleType
from typing import Any

FILENAME = "module.py"
# The names that the reprs of plain values use, so that any such repr can be pasted into a case.
VALUE_NAMES = {"datetime": datetime, "Decimal": Decimal, "Fraction": Fraction}


def load(source: str, name: str = "module") -> dict[str, Any]:
    """Run the module, and return its namespace."""
    module = sys.modules[name] = ModuleType(name)  # Dataclasses look their module up there.
    exec(compile(source, FILENAME, "exec"), vars(module))
    return vars(module)


def crash_line(error: BaseException) -> int | None:
    """The innermost line of the module that the error passed through."""
    if isinstance(error, SyntaxError) and error.filename == FILENAME:
        return error.lineno or None
    lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == FILENAME]
    return (lines[-1] or None) if lines else None
