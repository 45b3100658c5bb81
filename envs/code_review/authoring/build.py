"""Turns a folder of correct modules into a corpus of proven bugs."""

import ast
import hashlib
import os
import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from code_review.authoring.inputs import companions, gather_inputs, parse_file
from code_review.authoring.mutation.formatting import format_all
from code_review.authoring.omissions import Omission, omissions
from code_review.authoring.prove import Prover
from code_review.authoring.prove_threaded import record_threaded_cases, threaded_bugs
from code_review.authoring.recording import record_cases
from code_review.authoring.unusable import Unusable
from code_review.corpus.index import Case, Module, read_module, write_module
from code_review.corpus.renaming import rename
from code_review.sandbox import Sandbox, is_threaded
from code_review.tools.linter import shared_linter
from shipgym.core.seeding import Split

MAX_SOURCE_BYTES = 50_000
MIN_MODULES_TO_SPLIT = 10
# By a hash of the name, so that adding a module moves no other from one split to another.
SPLIT_WEIGHTS: dict[Split, int] = {"train": 70, "validation": 15, "test": 15}


@dataclass
class Report:
    modules: int = 0
    problems: int = 0
    skipped: list[dict[str, str]] = field(default_factory=list)
    undocumented: list[str] = field(default_factory=list)
    left_out: list[Omission] = field(default_factory=list)


def module_paths(folder: Path) -> list[Path]:
    paths = sorted(folder.glob("*.py"))
    beside = {file for path in paths for file in companions(path)}
    return [path for path in paths if path not in beside]


def build_corpus(
    paths: Sequence[Path], out: Path, sandbox: Sandbox, on_module: Callable[[], None] = lambda: None
) -> Report:
    def build(path: Path) -> Module | Unusable:
        try:
            return build_module(path, sandbox)
        except Unusable as reason:
            return reason
        except RecursionError:
            return Unusable("it is nested too deeply")
        finally:
            on_module()

    out.mkdir(parents=True, exist_ok=True)
    for existing in out.glob("*.json"):
        # Refuses a folder with other JSON in it, which we might overwrite and could not serve.
        read_module(existing)
    report = Report()
    # The work happens in the sandbox's and the linter's processes, so threads keep every core busy.
    with ThreadPoolExecutor(os.cpu_count()) as pool, warnings.catch_warnings(action="ignore"):
        results = list(pool.map(build, paths))
    too_few_to_split = sum(isinstance(built, Module) for built in results) < MIN_MODULES_TO_SPLIT
    for path, built in zip(paths, results, strict=True):
        if isinstance(built, Unusable):
            report.skipped.append({"module": path.stem, "reason": str(built)})
        else:
            write_module(built.model_copy(update={"split": "train"}) if too_few_to_split else built, out)
            report.modules += 1
            if '"""' not in built.reference:
                report.undocumented.append(built.name)
            report.problems += len(built.bugs)
            report.left_out += omissions(built)
    return report


def build_module(path: Path, sandbox: Sandbox) -> Module:
    if path.is_file() and path.stat().st_size > MAX_SOURCE_BYTES:
        raise Unusable(f"it is larger than the limit of {MAX_SOURCE_BYTES} bytes")
    tree = parse_file(path)
    _check_imports(tree)
    [reference] = format_all([ast.unparse(tree)])
    inputs = gather_inputs(path, tree, sandbox)
    threaded = any(map(is_threaded, inputs.cases))
    cases = (
        record_threaded_cases(reference, inputs.cases, sandbox)
        if threaded
        else record_cases(reference, inputs, sandbox)
    )
    _check_aliases(reference, cases, inputs.aliases, sandbox)
    linter = shared_linter(sandbox.confined)
    prover = Prover(reference, cases, inputs.aliases, sandbox, linter, Random(path.stem))
    bugs = threaded_bugs(reference, cases, sandbox, linter) if threaded else prover.bugs()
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


def _check_imports(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = (
                [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module or "."]
            )
            for name in names:
                if getattr(node, "level", 0) or name.partition(".")[0] not in sys.stdlib_module_names:
                    raise Unusable(f"it imports {name}, which is not in the standard library")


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
