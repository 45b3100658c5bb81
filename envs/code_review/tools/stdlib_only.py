"""Keeps astroid, which follows a source's imports for pylint, within the standard library."""

import importlib.util
import os
import string
import sys
import sysconfig
from importlib.machinery import ModuleSpec
from pathlib import Path
from typing import Any

from astroid import MANAGER


class _AllButTheStandardLibrary(set[str]):
    """astroid asks its deny list about each module before it looks in a cache or on disk."""

    def __contains__(self, name: object) -> bool:
        parts = str(name).split(".")
        # `getattr(json, "/some/path")` makes astroid try any text as the name of a submodule.
        return parts[0] not in sys.stdlib_module_names or not all(map(str.isidentifier, parts))


def hide_all_but_the_standard_library() -> None:
    """Changes this whole process for good: afterwards it cannot import a new package itself."""
    MANAGER.module_denylist = _AllButTheStandardLibrary()
    shared_by_new_managers: Any = MANAGER.brain
    shared_by_new_managers["module_denylist"] = MANAGER.module_denylist

    # An installed package may have a standard name, as backports do.
    library = sysconfig.get_path("stdlib")
    sys.path[:] = [library, *(entry for entry in sys.path if Path(entry).name == "lib-dynload")]
    sys.path_importer_cache.clear()
    # The check of import order treats whatever is in the working directory as first-party.
    os.chdir(library)

    # To look for `this.x`, astroid calls `find_spec`, which would run `this`. It wants only frozen
    # modules from that call, and the ones that matter are loaded already.
    find_spec = importlib.util.find_spec

    def find_loaded_spec(name: str, package: str | None = None) -> ModuleSpec | None:
        return find_spec(name, package) if name in sys.modules else None

    importlib.util.find_spec = find_loaded_spec

    # astroid works out `"{0.name}".format(1)` for real, which would let a source walk our live objects.
    # With this, a field is a plain argument or unknown.
    def get_plain_field(formatter: string.Formatter, name: str, args: Any, kwargs: Any) -> tuple[Any, str]:
        return formatter.get_value(int(name) if name.isdecimal() else name, args, kwargs), name

    string.Formatter.get_field = get_plain_field  # type: ignore[method-assign,assignment]
