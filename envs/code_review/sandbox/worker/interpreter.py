"""Makes the server's interpreter into the one that submitted code finds."""

import builtins
import os
import sys
import time
import warnings
from contextlib import suppress
from importlib import import_module

from . import repeatable

# A child cannot open a file, so it can import only what the server has loaded.
IMPORTABLE = """
    __future__ abc argparse array ast asyncio base64 binascii bisect calendar cmath codecs collections
    collections.abc colorsys configparser contextlib contextvars copy csv dataclasses datetime decimal
    difflib enum errno fnmatch fractions functools graphlib hashlib heapq hmac html html.parser http inspect
    io ipaddress itertools json keyword logging math numbers operator os os.path pathlib posixpath pprint
    queue random re reprlib secrets shlex statistics string struct sys textwrap threading time tomllib
    traceback types typing unicodedata urllib.parse uuid warnings weakref zlib
"""
# What those import on first use. Not every Python has them all.
IMPORTED_LAZILY = """
    _pylong _strptime encodings.ascii encodings.cp1252 encodings.idna encodings.latin_1
    encodings.unicode_escape encodings.utf_16 encodings.utf_16_be encodings.utf_16_le encodings.utf_32
    encodings.utf_8_sig locale
"""


def forget_the_machine() -> None:
    """Call this first, as some modules keep their own reference to a clock."""
    os.environ.clear()
    os.putenv("TZ", "UTC0")  # For the C library only: os.environ stays empty.
    time.tzset()
    repeatable.install()


def prepare() -> None:
    forget_the_machine()
    sys.modules["ssl"] = None  # type: ignore[assignment]  # asyncio would load it, and it is large.
    for name in IMPORTABLE.split():
        import_module(name)
    for name in IMPORTED_LAZILY.split():
        with suppress(ModuleNotFoundError):
            import_module(name)
    sys.argv[:] = ["module.py"]
    vars(builtins).update(exit=sys.exit, quit=sys.exit)  # The site module would have added them.
    warnings.simplefilter("ignore", SyntaxWarning)  # These differ from one Python to the next.


def end_imports() -> None:
    """Make any new import a plain ModuleNotFoundError, with or without confinement."""
    sys.meta_path.clear()
    sys.path.clear()
