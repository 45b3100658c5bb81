"""Brings the releases that the bundled index names."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from code_review.authoring.changes.releases import Releases, configured_index
from code_review.changes.index import Index, Package

PACKAGES_AT_ONCE = 6


@dataclass(frozen=True)
class Fetched:
    name: str
    licence: str | None
    releases: int
    downloaded: int


def fetch(index: Index, index_url: str | None, advance: Callable[[], None] = lambda: None) -> list[Fetched]:
    """What is there already stays, so an interrupted fetch resumes."""
    absent, index_url = index.absent(), index_url or configured_index()

    def one(package: Package) -> Fetched:
        if wanted := [snapshot for snapshot in absent if index.snapshots[snapshot] == package]:
            releases = Releases(package.name, index_url)
        for snapshot in wanted:
            releases.fetch(snapshot.version, index.trees, snapshot.id)
            advance()
        return Fetched(
            package.name, package.licence, list(index.snapshots.values()).count(package), len(wanted)
        )

    with ThreadPoolExecutor(PACKAGES_AT_ONCE) as threads:
        return list(threads.map(one, dict.fromkeys(index.snapshots.values())))
