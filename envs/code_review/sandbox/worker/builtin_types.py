"""Changes classes that are written in C, which refuse new attributes."""

import ctypes
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def attributes_of(kind: type) -> Iterator[dict[str, Any]]:
    """The dictionary behind the class's read-only view."""
    (attributes,) = gc.get_referents(vars(kind))
    yield attributes
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(kind))
