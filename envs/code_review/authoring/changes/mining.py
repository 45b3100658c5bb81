"""Proves many changes, here or on a cluster, and keeps each result as it comes so that a run can resume."""

import json
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from code_review.authoring.changes.proving import prove
from code_review.authoring.unusable import Unusable
from code_review.changes.index import SUFFIX, Change, Material, Package, read_changes, tree_path
from code_review.sandbox.trees import shared_tree_sandbox
from shipgym.core.ray_cluster import ray_cluster
from shipgym.errors import UsageError

Outcome = tuple[Change, str | None]
"""The change, and why it was skipped if it was."""


@dataclass(frozen=True)
class Workers:
    confined: bool = True
    processes: int | None = None
    ray: str | None = None


@dataclass(frozen=True)
class Report:
    changes: int
    problems: int
    escaped_bugs: int
    """They are among the problems."""
    skipped: list[dict[str, str]]


class Ledger:
    """One package's file of changes, and beside it the reasons for those that were skipped."""

    def __init__(self, package: Package, folder: Path, trees: Path) -> None:
        self.package, self.trees = package, trees
        self._path, self._skips = folder / f"{package.name}{SUFFIX}", folder / f"{package.name}.skipped.json"
        found = read_changes(self._path, trees) if self._path.exists() else ()
        self.changes = {material.change.after.id: material.change for material in found}
        try:
            saved = json.loads(self._skips.read_bytes()) if self._skips.exists() else {}
        except ValueError as error:
            raise UsageError(
                f"{self._skips} is damaged ({error}). Delete it to try those changes again."
            ) from None
        # What the tests can import decides what is skipped.
        self.skipped: dict[str, str] = (
            saved["skipped"] if saved.get("libraries") == list(package.libraries) else {}
        )

    def has(self, snapshot_id: str) -> bool:
        return snapshot_id in self.changes or snapshot_id in self.skipped

    def record(self, change: Change, skipped_because: str | None) -> None:
        if skipped_because:
            self.skip(change.after.id, skipped_because)
            return
        self.changes[change.after.id] = change
        records = [self.package, *(self.changes[id] for id in sorted(self.changes))]
        _replace(
            self._path, "".join(f"{record.model_dump_json(exclude_defaults=True)}\n" for record in records)
        )

    def skip(self, snapshot_id: str, reason: str) -> None:
        self.skipped[snapshot_id] = reason
        _replace(
            self._skips, json.dumps({"libraries": self.package.libraries, "skipped": self.skipped}, indent=1)
        )

    def report(self, labels: dict[str, str]) -> Report:
        """On the snapshots that `labels` names."""
        changes = [change for id, change in self.changes.items() if id in labels]
        escaped = sum(len(change.escaped) for change in changes)
        skipped = [
            {"change": label, "reason": self.skipped[id]}
            for id, label in labels.items()
            if id in self.skipped
        ]
        return Report(
            len(changes), escaped + sum(len(change.mistakes) for change in changes), escaped, skipped
        )


def _replace(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    unfinished.write_text(text, "utf-8")
    unfinished.replace(path)


def mine(ledger: Ledger, changes: Sequence[Change], workers: Workers, advance: Callable[[], None]) -> None:
    """Their trees must be in the ledger's folder."""
    jobs = [Material(ledger.package, change, ledger.trees) for change in changes]
    for outcome in _on_ray(jobs, workers) if workers.ray else _in_processes(jobs, workers):
        ledger.record(*outcome)
        advance()


def attempt(material: Material, confined: bool) -> Outcome:
    try:
        return prove(material, shared_tree_sandbox(confined)), None
    except Unusable as reason:
        return material.change, str(reason)


def _in_processes(jobs: Sequence[Material], workers: Workers) -> Iterator[Outcome]:
    pool = ProcessPoolExecutor(workers.processes)
    try:
        for finished in as_completed([pool.submit(attempt, job, workers.confined) for job in jobs]):
            yield finished.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _on_ray(jobs: Sequence[Material], workers: Workers) -> Iterator[Outcome]:
    with ray_cluster(str(workers.ray)) as ray:
        task = ray.remote(max_retries=1, scheduling_strategy="SPREAD")(_attempt_elsewhere)
        running = [task.remote(job, _archives(job), workers.confined) for job in jobs]
        while running:
            [finished], running = ray.wait(running)
            yield ray.get(finished)


def _archives(material: Material) -> dict[str, bytes]:
    paths = (tree_path(material.trees, side) for side in (material.change.before, material.change.after))
    return {path.name: path.read_bytes() for path in paths}


def _attempt_elsewhere(material: Material, archives: dict[str, bytes], confined: bool) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        for name, content in archives.items():
            Path(folder, name).write_bytes(content)
        return attempt(Material(material.package, material.change, Path(folder)), confined)
