"""Gathers a module's test inputs. Its own code runs only in the sandbox."""

import ast
from dataclasses import dataclass
from pathlib import Path

from code_review.sandbox import Sandbox

GENERATOR_SUFFIX = "_inputs.py"
DRAWS = 400


class Unusable(Exception):
    """Why a module cannot be turned into problems."""


@dataclass(frozen=True)
class Inputs:
    cases: list[str]
    aliases: dict[str, tuple[str, ...]]


def companions(path: Path) -> list[Path]:
    """The files beside a module that hold its inputs."""
    return [beside for beside in [path.with_name(path.stem + GENERATOR_SUFFIX)] if beside.exists()]


def gather_inputs(path: Path, sandbox: Sandbox) -> Inputs:
    generator = path.with_name(path.stem + GENERATOR_SUFFIX)
    if not generator.exists():
        raise Unusable(f"it has no {generator.name}")
    source = generator.read_text("utf-8-sig")
    calls = [f"generate(__import__('random').Random({seed}))" for seed in range(DRAWS)]
    run = sandbox.run_cases(source, calls)
    if run.failure:
        raise Unusable(f"{generator.name} failed: {run.failure}")
    cases = []
    for outcome in run.outcomes:
        if outcome.values[0].startswith(("raises ", "times out")):
            raise Unusable(f"generate() in {generator.name} {outcome.values[0]}")
        if outcome.values[0][0] in "'\"" and outcome.values[0][-1] == outcome.values[0][0]:
            cases.append(ast.literal_eval(outcome.values[0]))
    return Inputs(list(dict.fromkeys(cases)), _aliases(source))


def _aliases(source: str) -> dict[str, tuple[str, ...]]:
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == "ALIASES":
            return {name: tuple(others) for name, others in ast.literal_eval(statement.value).items()}
    return {}
