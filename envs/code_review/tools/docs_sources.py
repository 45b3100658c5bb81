"""Prints the installed documentation as JSON: the standard library's docstrings and pylint's message help.

It runs as a process of its own, so that the server does not keep all of this imported.
"""

import importlib
import inspect
import json
import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from pylint.lint import PyLinter

MODULES = (
    *("builtins", "abc", "base64", "bisect", "calendar", "collections", "collections.abc", "contextlib"),
    *("copy", "csv", "dataclasses", "datetime", "decimal", "difflib", "enum", "fnmatch", "fractions"),
    *("functools", "graphlib", "hashlib", "heapq", "hmac", "html", "ipaddress", "itertools", "json"),
    *("math", "operator", "os.path", "queue", "random", "re", "shlex", "statistics", "string", "struct"),
    *("textwrap", "threading", "time", "typing", "unicodedata", "urllib.parse", "uuid"),
)
MEMORY_ADDRESS = re.compile(r" at 0x[0-9a-f]+")


class Document(NamedTuple):
    title: str
    text: str
    alias: str = ""


def standard_library() -> Iterator[Document]:
    for module_name in MODULES:
        module = importlib.import_module(module_name)
        yield from _described(module_name, module)
        prefix = "" if module_name == "builtins" else f"{module_name}."
        for name in sorted(getattr(module, "__all__", dir(module))):
            member = getattr(module, name)
            if name.startswith("_") or not callable(member):
                continue
            yield from _described(prefix + name, member)
            if inspect.isclass(member):
                yield from _methods(prefix + name, member)


def _methods(title: str, owner: type) -> Iterator[Document]:
    for name, _, defined_in, member in inspect.classify_class_attrs(owner):
        # Every exception inherits the same few methods, which would crowd the results.
        from_builtin = defined_in is not owner and defined_in.__module__ == "builtins"
        if name.startswith("_") or from_builtin:
            continue
        if inspect.isroutine(member) or inspect.isdatadescriptor(member):
            yield from _described(f"{title}.{name}", getattr(owner, name, member))


def _described(title: str, thing: object) -> Iterator[Document]:
    # A method may borrow its docstring from a base class, but for a class that would mislead.
    docstring = thing.__doc__ if inspect.isclass(thing) else inspect.getdoc(thing)
    if docstring:
        yield Document(title, f"{_signature(title, thing)} {docstring}")


def _signature(title: str, thing: object) -> str:
    try:
        parameters = str(inspect.signature(thing)) if callable(thing) else ""
    except ValueError:  # many functions written in C have none, and say it in the docstring
        return ""
    return parameters and title.rpartition(".")[2] + MEMORY_ADDRESS.sub("", parameters)


def pylint_messages() -> Iterator[Document]:
    linter = PyLinter()
    linter.load_default_plugins()
    for message in sorted(linter.msgs_store.messages, key=lambda message: message.msgid):
        yield Document(message.symbol, f"pylint {message.msgid}: {message.description}", message.msgid)


def main() -> None:
    json.dump([*standard_library(), *pylint_messages()], sys.stdout)
