"""Turns a folder of correct modules into a corpus of proven bugs."""

import ast
import hashlib
import os
import warnings
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from code_review.corpus.index import Case, Module, write_module
from code_review.corpus.inputs import GENERATOR_SUFFIX, Unusable, companions, gather_inputs
from code_review.corpus.prove import Prover
from code_review.corpus.renaming import rename
from code_review.mutation.formatting import format_all
from code_review.sandbox import Sandbox
from code_review.tools.linter import shared_linter
from shipgym.core.seeding import Split

CASES_PER_MODULE = 160
MIN_CASES = 12
# By a hash of the name, so that adding a module moves no other from one split to another.
SPLIT_WEIGHTS: dict[Split, int] = {"train": 70, "validation": 15, "test": 15}


@dataclass
class Report:
    modules: int = 0
    problems: int = 0
    skipped: list[dict[str, str]] = field(default_factory=list)


def module_paths(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("*.py")) if not path.name.endswith(GENERATOR_SUFFIX)]


def build_corpus(
    paths: Sequence[Path], out: Path, sandbox: Sandbox, on_module: Callable[[], None] = lambda: None
) -> Report:
    def build(path: Path) -> Module | Unusable:
        try:
            return build_module(path, sandbox)
        except Unusable as reason:
            return reason
        finally:
            on_module()

    out.mkdir(parents=True, exist_ok=True)
    report = Report()
    # The work happens in the sandbox's and the linter's processes, so threads keep every core busy.
    with ThreadPoolExecutor(os.cpu_count()) as pool, warnings.catch_warnings(action="ignore"):
        for path, built in zip(paths, pool.map(build, paths), strict=True):
            if isinstance(built, Unusable):
                report.skipped.append({"module": path.stem, "reason": str(built)})
            else:
                write_module(built, out)
                report.modules += 1
                report.problems += len(built.bugs)
    return report


def build_module(path: Path, sandbox: Sandbox) -> Module:
    tree = ast.parse(path.read_bytes())
    [reference] = format_all([ast.unparse(tree)])
    inputs = gather_inputs(path, sandbox)
    cases = _record(reference, inputs.cases[:CASES_PER_MODULE], sandbox)
    _check_aliases(reference, cases, inputs.aliases, sandbox)
    prover = Prover(reference, cases, inputs.aliases, sandbox, shared_linter(), Random(path.stem))
    bugs = prover.bugs()
    if not bugs:
        raise Unusable("its cases catch none of the injected bugs")
    title, _, description = (ast.get_docstring(tree) or f"Add {path.stem}").partition("\n")
    return Module(
        name=path.stem,
        split=Random(f"split/{path.stem}").choices(list(SPLIT_WEIGHTS), list(SPLIT_WEIGHTS.values()))[0],
        source_hash=source_hash(path),
        title=title.rstrip("."),
        description=" ".join(description.split()),
        reference=reference,
        findings=prover.findings,
        aliases=inputs.aliases,
        cases=tuple(cases),
        bugs=tuple(bugs),
    )


def source_hash(path: Path) -> str:
    content = b"".join(file.read_bytes() for file in [path, *companions(path)])
    return hashlib.sha256(content).hexdigest()[:16]


def _record(reference: str, inputs: Sequence[str], sandbox: Sandbox) -> list[Case]:
    """The reference's results. Episodes shuffle the cases, so those that depend on the order are dropped."""
    forwards = sandbox.run_cases(reference, inputs)
    if forwards.failure and not any(outcome.ran for outcome in forwards.outcomes):
        raise Unusable(f"it does not load: {forwards.failure}")
    backwards = sandbox.run_cases(reference, inputs[::-1])
    cases = [
        Case(source, first.values)
        for source, first, second in zip(inputs, forwards.outcomes, backwards.outcomes[::-1], strict=True)
        if first.ran and first.values == second.values and "times out" not in first.values
    ]
    if len(cases) < MIN_CASES:
        raise Unusable(
            f"only {len(cases)} of its inputs give a quick, repeatable result; it needs {MIN_CASES}"
        )
    return cases


def _check_aliases(
    reference: str, cases: Sequence[Case], aliases: Mapping[str, Sequence[str]], sandbox: Sandbox
) -> None:
    offered = [alias for others in aliases.values() for alias in others]
    for alias in offered:
        if offered.count(alias) > 1 or rename(reference, {alias: "_"}) != reference:
            raise Unusable(f"the alias {alias} is already in use")
    for column in range(max(map(len, aliases.values()), default=0)):
        names = {name: others[column % len(others)] for name, others in aliases.items()}
        run = sandbox.run_cases(rename(reference, names), [rename(case.source, names) for case in cases])
        for case, outcome in zip(cases, run.outcomes, strict=True):
            if outcome.values != tuple(rename(value, names) for value in case.expected):
                raise Unusable(f"its ALIASES change the result of {case.source!r}")
