"""The `shipgym corpus` commands for `pull_request` and `escaped_bug`."""

import re
from dataclasses import astuple
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from shipgym.errors import UsageError
from shipgym.terminal import AsJson, print_json, print_table, progress, results

if TYPE_CHECKING:
    from code_review.authoring.changes.mining import Ledger
    from code_review.changes.index import Change

Unsafe = Annotated[bool, typer.Option("--unsafe-no-sandbox", help="Run the code unconfined.")]
Packages = Annotated[
    Path | None, typer.Option(help="Where releases are kept, if not in this Python's share folder.")
]
IndexUrl = Annotated[str | None, typer.Option(help="The package index. By default, the one that pip uses.")]
Processes = Annotated[int | None, typer.Option("--workers", min=1, help="Processes. By default, one a core.")]
Ray = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Prove the changes on a Ray cluster.")]


def fetch(packages: Packages = None, index_url: IndexUrl = None, as_json: AsJson = False) -> None:
    """Download the packages that pull_request and escaped_bug draw from. None of their code is run."""
    from code_review.authoring.changes import fetching
    from code_review.changes.index import BUNDLED, load_index
    from code_review.settings import CodeReviewSettings

    bundled = load_index(BUNDLED, CodeReviewSettings.checked(packages=packages).fetched)
    with progress("Downloading releases", len(bundled.absent())) as advance:
        fetched = fetching.fetch(bundled, index_url, advance)
    if as_json:
        print_json({"packages": fetched, "folder": str(bundled.trees)})
    else:
        print_table(["package", "licence", "releases", "downloaded"], map(astuple, fetched))
        results.print(f"They are in {bundled.trees}.")


def mine(
    repository: Annotated[Path, typer.Argument(metavar="REPO", help="A git repository of a Python package.")],
    out: Annotated[Path, typer.Option(help="The folder to write to. The same one resumes.")],
    commits: Annotated[int, typer.Option(min=1, help="How many of the latest commits to try.")] = 50,
    python: Annotated[
        Path | None, typer.Option(help="An interpreter that has the tests' dependencies.")
    ] = None,
    workers: Processes = None,
    ray: Ray = None,
    unsafe: Unsafe = False,
    as_json: AsJson = False,
) -> None:
    """Turn a repository's commits into pull requests and escaped bugs. Serve them with --repositories."""
    from code_review.authoring.changes.history import History, libraries_of
    from code_review.authoring.changes.mining import Ledger
    from code_review.authoring.unusable import Unusable
    from code_review.changes.index import TREES, Package

    history, name = History(repository), re.sub(r"[^\w.-]", "-", repository.resolve().name).lstrip(".")
    latest = list(history.commits(commits))
    ledger = Ledger(
        Package(format=1, name=name, libraries=libraries_of(python) if python else ()), out, out / TREES
    )
    changes = []
    with progress("Reading commits", len(latest)) as advance:
        for commit in latest:
            try:
                changes += [] if commit.id in ledger.skipped else [history.change(commit, ledger.trees)]
            except Unusable as reason:
                ledger.skip(commit.id, str(reason))
            advance()
    _prove(ledger, changes, {commit.id: commit.label for commit in latest}, workers, ray, unsafe, as_json)


def index(
    name: Annotated[
        str, typer.Argument(metavar="PACKAGE", help="One whose source distributions have tests.")
    ],
    out: Annotated[Path, typer.Option(help="The folder of the index.")],
    licence: Annotated[str, typer.Option(help="Its SPDX identifier.")],
    split: Literal["train", "validation", "test"] = "train",
    releases: Annotated[int, typer.Option(min=2, help="How many of the latest to try.")] = 24,
    packages: Packages = None,
    index_url: IndexUrl = None,
    workers: Processes = None,
    ray: Ray = None,
    unsafe: Unsafe = False,
    as_json: AsJson = False,
) -> None:
    """Prove the differences between a package's releases, as was done for the bundled index."""
    from code_review.authoring.changes.mining import Ledger
    from code_review.authoring.changes.releases import Releases, configured_index
    from code_review.changes.index import Change, Package
    from code_review.settings import CodeReviewSettings

    trees, offered = (
        CodeReviewSettings.checked(packages=packages).fetched,
        Releases(name, index_url or configured_index()),
    )
    if len(versions := offered.versions[-releases:]) < 2:
        raise UsageError(f"The package index does not offer two source distributions of {name}.")
    snapshots = [offered.fetch(version, trees) for version in versions]
    changes = [Change(before=before, after=after, split=split) for before, after in pairwise(snapshots)]
    ledger = Ledger(Package(format=1, name=name, licence=licence), out, trees)
    _prove(ledger, changes, {c.after.id: c.after.version for c in changes}, workers, ray, unsafe, as_json)


def _prove(
    ledger: "Ledger",
    changes: list["Change"],
    labels: dict[str, str],
    processes: int | None,
    ray: str | None,
    unsafe: bool,
    as_json: bool,
) -> None:
    from code_review.authoring.changes import mining

    pending = [change for change in changes if not ledger.has(change.after.id)]
    with progress("Proving changes", len(pending)) as advance:
        mining.mine(ledger, pending, mining.Workers(not unsafe, processes, ray), advance)
    report = ledger.report(labels)
    if as_json:
        print_json(report)
    else:
        for skipped in report.skipped:
            results.print(f"Skipped {skipped['change']}: {skipped['reason']}.")
        escaped = f"{report.escaped_bugs} of them escaped bugs"
        results.print(f"{report.changes} changes gave {report.problems} problems, {escaped}.")
    if not report.changes:
        raise UsageError(
            f"No change could be used. {report.skipped[0]['change']}: {report.skipped[0]['reason']}."
        )


def play(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="From mine. By default, the bundled index.")
    ] = None,
    every: Annotated[int, typer.Option(min=1, help="Play only one problem in this many.")] = 1,
    packages: Packages = None,
    workers: Processes = None,
    unsafe: Unsafe = False,
    as_json: AsJson = False,
) -> None:
    """Play the oracle on every planted mistake and escaped bug."""
    from code_review.authoring.changes.verify import problems_of, unsolved
    from code_review.settings import CodeReviewSettings

    settings = CodeReviewSettings.checked(
        repositories=folder, packages=packages, unsafe_no_sandbox=unsafe or None
    )
    problems = problems_of(settings.changes)[::every]
    with progress("Playing the oracle", len(problems)) as advance:
        failures = unsolved(problems, not settings.unsafe_no_sandbox, workers, advance)
    if as_json:
        print_json({"problems": len(problems), "unsolved": failures})
    else:
        results.print(
            "\n".join(
                [*failures, f"The oracle solves {len(problems) - len(failures)} of {len(problems)} problems."]
            )
        )
    if failures:
        raise UsageError(f"A problem is not sound. {failures[0]}")
