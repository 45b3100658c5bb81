"""A repository's files at one moment, how they are stored, and what each is for."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from posixpath import dirname
from typing import Self
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from code_review.sandbox.trees import Workspace
from shipgym.errors import UsageError

Tree = Mapping[str, bytes]
"""By path from the repository's root, with forward slashes."""

LARGEST_FILE = 2**20
LARGEST_TREE = 32 * 2**20

_TEST_FILE = re.compile(r"(.*/)?(test_[^/]*|[^/]*_tests?|tests?)\.py")
_TEST_SIDE = re.compile(r"(.*/)?((tests?|testing|testsuite)/.*|conftest\.py)")
_NOT_THE_PACKAGE = re.compile(
    r"(\.[^/]*|docs?|examples?|bench(marks?)?|scripts?|tools?|utils|bin|build)/.*|(setup|noxfile|tasks|versioneer)\.py"
)
_LEFT_BEHIND = re.compile(
    r"(.*/)?(PKG-INFO|.*\.(pyc|png|jpe?g|gif|ico|pdf|ttf|woff2?)|(__pycache__|\.git|[^/]*\.egg-info)/.*)"
)


def is_safe_path(path: str) -> bool:
    parts = path.split("/")
    return path.isprintable() and all(
        0 < len(p.encode()) < 200 and p not in (".", "..", "__pycache__") for p in parts
    )


def is_kept(path: str, size: int) -> bool:
    """Pictures, build products and very large files are not stored."""
    return size <= LARGEST_FILE and is_safe_path(path) and not _LEFT_BEHIND.fullmatch(path)


def is_test_file(path: str) -> bool:
    return bool(_TEST_FILE.fullmatch(path))


def is_test_side(path: str) -> bool:
    """Whether it is a test, or belongs to the tests."""
    return is_test_file(path) or bool(_TEST_SIDE.fullmatch(path))


def is_source(path: str) -> bool:
    return path.endswith(".py") and not is_test_side(path) and not _NOT_THE_PACKAGE.fullmatch(path)


def test_files(tree: Iterable[str]) -> list[str]:
    return sorted(filter(is_test_file, tree))


def with_tests_of(tree: Tree, other: Tree) -> dict[str, bytes]:
    kept = {path: content for path, content in tree.items() if not is_test_side(path)}
    return kept | {path: content for path, content in other.items() if is_test_side(path)}


def write_tree(path: Path, tree: Tree) -> None:
    """The file appears whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(f".{os.getpid()}.part")
    with ZipFile(unfinished, "w", ZIP_DEFLATED) as archive:
        for name in sorted(tree):
            archive.writestr(name, tree[name])
    unfinished.replace(path)


@lru_cache(maxsize=64)
def read_tree(path: Path) -> Tree:
    try:
        with ZipFile(path) as archive:
            kept = [entry for entry in archive.infolist() if is_kept(entry.filename, entry.file_size)]
            return {entry.filename: archive.read(entry) for entry in kept}
    except (BadZipFile, OSError) as error:
        raise UsageError(f"{path} cannot be read ({error}). Delete it, and fetch or mine again.") from None


@dataclass(frozen=True)
class Layout:
    """Where imports start. It is read from the maintainers' tree, so that no edit can move it."""

    roots: tuple[str, ...]
    own: tuple[str, ...]
    libraries: tuple[str, ...]

    @classmethod
    def of(cls, tree: Tree, libraries: Sequence[str] = ()) -> Self:
        sources = list(filter(is_source, tree))
        packages = {dirname(path) for path in sources if path.endswith("/__init__.py")}
        tops = [p for p in packages if not any(p.startswith(f"{other}/") for other in packages)]
        roots = {"", *map(dirname, tops), *(["src"] if any(p.startswith("src/") for p in sources) else [])}
        modules = [path.removesuffix(".py") for path in sources if dirname(path) in roots]
        own = {path.rpartition("/")[2] for path in [*tops, *modules]}
        return cls(tuple(sorted(roots, reverse=True)), tuple(sorted(own)), tuple(libraries))

    def workspace(self, tree: Tree, sourceless: bool = False) -> Workspace:
        helpers = [
            path for path in tree if path.endswith(".py") and is_test_side(path) and not is_test_file(path)
        ]
        sources = list(filter(is_source, tree))
        return Workspace(tree, sources, helpers, self.roots, self.own, self.libraries, sourceless)
