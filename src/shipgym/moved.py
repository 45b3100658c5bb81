"""Keeps the import paths of earlier releases working after their modules have moved."""

import sys
from collections.abc import Mapping
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType


def keep_old_paths(package: str, moves: Mapping[str, str]) -> None:
    """Each old path within the package, and all below it, gives the very module that its new path gives."""
    sys.meta_path.insert(0, _Moved({f"{package}.{old}.": f"{package}.{new}." for old, new in moves.items()}))


class _Moved(MetaPathFinder, Loader):
    def __init__(self, moves: Mapping[str, str]) -> None:
        self._moves = moves

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        for old, new in self._moves.items():
            if f"{name}.".startswith(old):
                return ModuleSpec(name, self, origin=f"{name}.".replace(old, new, 1)[:-1])
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ and module.__spec__.origin
        sys.modules[module.__name__] = import_module(module.__spec__.origin)
