"""Records what a correct module does with its inputs, and keeps the inputs that make fair tests."""

import ast
import re
from collections.abc import Sequence

from code_review.authoring.inputs import Inputs
from code_review.authoring.unusable import Unusable
from code_review.corpus.index import Case
from code_review.sandbox import Sandbox

CASES_PER_MODULE = 160
MIN_CASES = 6
MAX_GUESSES = 400
MAX_GUESS_LENGTH = 400
MAX_RAISING_SHARE = 0.25
MAX_RUNS = 15
# A guessed input must fit this many times into the time limit, or a slower correct fix could fail it.
HEADROOM = 12
_LIMITS = re.compile(r"times out|stops the run|raises (RecursionError|MemoryError|SyntaxError)")


def record_cases(reference: str, inputs: Inputs, sandbox: Sandbox) -> list[Case]:
    cases = _repeatable(reference, inputs.cases[:CASES_PER_MODULE], sandbox)
    if inputs.guesses:
        guesses = [guess for guess in inputs.guesses if len(guess) <= MAX_GUESS_LENGTH][:MAX_GUESSES]
        guessed = _intended(_repeatable(reference, guesses, sandbox), cases, reference)
        cases = _quick(reference, (cases + guessed)[:CASES_PER_MODULE], sandbox)
    if len(cases) < MIN_CASES:
        raise Unusable(
            f"only {len(cases)} of its inputs give a quick, repeatable result; it needs {MIN_CASES}"
        )
    return cases


def _results(reference: str, inputs: Sequence[str], sandbox: Sandbox) -> dict[str, tuple[str, ...]]:
    """A run stops after a few time-outs, so the rest go into the next one."""
    results: dict[str, tuple[str, ...]] = {}
    for _ in range(MAX_RUNS):
        if not (waiting := [source for source in inputs if source not in results]):
            break
        run = sandbox.run_cases(reference, waiting)
        if not run.outcomes[0].ran:
            raise Unusable(f"it does not load in the sandbox: {run.failure}")
        results |= {source: o.values for source, o in zip(waiting, run.outcomes, strict=True) if o.ran}
    return {source: values for source, values in results.items() if not any(map(_LIMITS.match, values))}


def _repeatable(reference: str, inputs: Sequence[str], sandbox: Sandbox) -> list[Case]:
    """Episodes shuffle the cases, so those that depend on the order are dropped."""
    forwards = _results(reference, inputs, sandbox)
    backwards = _results(reference, list(forwards)[::-1], sandbox)
    return [Case(source, values) for source, values in forwards.items() if backwards.get(source) == values]


def _quick(reference: str, cases: Sequence[Case], sandbox: Sandbox) -> list[Case]:
    repeated = ["\n".join([case.source] * HEADROOM) for case in cases]
    in_time = _results(reference, repeated, sandbox)
    return [case for case, source in zip(cases, repeated, strict=True) if source in in_time]


def _intended(guessed: Sequence[Case], examples: Sequence[Case], reference: str) -> list[Case]:
    """Drop guesses that merely crash the module: nothing tells a reviewer to preserve such a crash."""
    raises = [node.exc for node in ast.walk(ast.parse(reference)) if isinstance(node, ast.Raise) and node.exc]
    meant = {ast.unparse(getattr(raised, "func", raised)).rpartition(".")[2] for raised in raises}
    meant |= {name for case in examples for name in _raised(case)}
    returning = [case for case in guessed if not _raised(case)]
    raising = [case for case in guessed if _raised(case) and _raised(case) <= meant]
    kept = {*returning, *raising[: max(2, int(MAX_RAISING_SHARE * min(len(returning), CASES_PER_MODULE)))]}
    return [case for case in guessed if case in kept]


def _raised(case: Case) -> set[str]:
    return {value.removeprefix("raises ") for value in case.expected if value.startswith("raises ")}
