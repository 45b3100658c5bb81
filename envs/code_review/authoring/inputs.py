"""Gathers a module's test inputs. Its own code runs only in the sandbox."""

import ast
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from pydantic import TypeAdapter

from code_review.authoring.examples import doctest_cases, listed_cases
from code_review.authoring.unusable import Unusable
from code_review.authoring.widening import widen
from code_review.sandbox import Sandbox

GENERATOR_SUFFIX = "_inputs.py"
LISTED_SUFFIX = ".cases.jsonl"
DRAWS = 400

_ALIASES = TypeAdapter(dict[str, tuple[str, ...]])


@dataclass(frozen=True)
class Inputs:
    cases: list[str]
    """Those that the module's author chose."""
    guesses: list[str] = field(default_factory=list)
    aliases: dict[str, tuple[str, ...]] = field(default_factory=dict)


def companions(path: Path) -> list[Path]:
    """The files beside a module that hold its inputs."""
    beside = [path.with_name(path.stem + suffix) for suffix in (GENERATOR_SUFFIX, LISTED_SUFFIX)]
    return [file for file in beside if file.exists()]


def gather_inputs(path: Path, tree: ast.Module, sandbox: Sandbox) -> Inputs:
    generator, listed = (path.with_name(path.stem + suffix) for suffix in (GENERATOR_SUFFIX, LISTED_SUFFIX))
    examples = doctest_cases(tree, path.stem) + (listed_cases(listed, tree) if listed.exists() else [])
    examples = list(dict.fromkeys(examples))
    if generator.exists():
        return _generated(generator, examples, sandbox)
    guesses = [case for case in widen(tree, examples, Random(path.stem)) if case not in examples]
    if not examples and not guesses:
        raise Unusable(f"it has no doctests, no {listed.name}, no {generator.name} and no usable type hints")
    return Inputs(examples, guesses)


def parse_file(path: Path) -> ast.Module:
    try:
        return ast.parse(path.read_bytes())
    except SyntaxError as error:
        raise Unusable(f"{path.name} is not valid Python: {error.msg} (line {error.lineno})") from None
    except (OSError, ValueError, RecursionError, MemoryError) as error:
        raise Unusable(f"{path.name} cannot be read: {error}") from None


def _generated(generator: Path, examples: list[str], sandbox: Sandbox) -> Inputs:
    tree = parse_file(generator)
    calls = [f"generate(__import__('random').Random({seed}))" for seed in range(DRAWS)]
    run = sandbox.run_cases(ast.unparse(tree), calls)
    if run.failure:
        raise Unusable(f"{generator.name} failed: {run.failure}")
    cases = list(examples)
    for value in (outcome.values[0] for outcome in run.outcomes):
        if value[0] not in "'\"":
            raise Unusable(
                f"generate(rng) in {generator.name} should return source text, but gives: {value[:60]}"
            )
        # The sandbox cuts a long value short, and such a case would be too long to read anyway.
        if value[-1] == value[0]:
            cases.append(ast.literal_eval(value))
    return Inputs(list(dict.fromkeys(cases)), aliases=_aliases(generator, tree))


def _aliases(generator: Path, tree: ast.Module) -> dict[str, tuple[str, ...]]:
    for statement in tree.body:
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == "ALIASES":
            try:
                aliases = _ALIASES.validate_python(ast.literal_eval(statement.value))
            except ValueError:
                raise Unusable(
                    f"ALIASES in {generator.name} must be a literal dict of lists of names"
                ) from None
            return {name: others for name, others in aliases.items() if others}
    return {}
