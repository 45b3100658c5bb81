"""Records a threaded module's cases, injects concurrency bugs, and keeps those caught by a wide margin."""

import ast
from collections.abc import Sequence

from code_review.authoring.mutation.concurrent import HARDER, HARDEST
from code_review.authoring.mutation.formatting import format_all
from code_review.authoring.mutation.sites import mutations
from code_review.authoring.unusable import Unusable
from code_review.corpus.index import Bug, Case, edit_between, to_mask
from code_review.sandbox import Outcome, Sandbox
from code_review.sandbox.worker.protocol import DEADLOCKS, TIMES_OUT
from code_review.tools.linter import Linter

# Each case runs under many schedules, so a threaded module has fewer than a sequential one.
CASES_PER_MODULE = 32
CANDIDATES = 96
# A case is kept if the reference gives one result under this many batches of schedules.
AGREEING_BATCHES = 8
# Any edit moves the switches, so a bug must fail this many cases under other schedules too.
MIN_FAILING = 7


def record_threaded_cases(reference: str, inputs: Sequence[str], sandbox: Sandbox) -> list[Case]:
    """The first inputs whose results do not depend on the schedule."""
    cases: list[Case] = []
    waiting = list(inputs[:CANDIDATES])
    while waiting and len(cases) < CASES_PER_MODULE:
        wanted = CASES_PER_MODULE - len(cases)
        cases += _settled(reference, waiting[:wanted], sandbox)
        del waiting[:wanted]
    if len(cases) < CASES_PER_MODULE:
        raise Unusable(
            f"only {len(cases)} of its inputs have only one possible result; it needs {CASES_PER_MODULE}"
        )
    return cases


def _settled(reference: str, inputs: Sequence[str], sandbox: Sandbox) -> list[Case]:
    results: dict[str, set[tuple[str, ...]]] = {source: set() for source in inputs}
    for batch in range(AGREEING_BATCHES):
        run = sandbox.run_scheduled(reference, inputs, batch)
        if run.failure:
            raise Unusable(f"it does not run under the scheduler: {run.failure}")
        for source, outcome in zip(inputs, run.outcomes, strict=True):
            if {DEADLOCKS, TIMES_OUT} & _values(outcome):
                raise Unusable(f"it can hang on {source!r}")
            results[source] |= {schedule.values for schedule in outcome.schedules}
    return [Case(source, found.pop()) for source, found in results.items() if len(found) == 1]


def threaded_bugs(reference: str, cases: Sequence[Case], sandbox: Sandbox, linter: Linter) -> list[Bug]:
    bugs = []
    for kind, mutant in _mutants(reference):
        failing, crashing = _caught(mutant, cases, sandbox, batch=0)
        if len(failing) >= MIN_FAILING and len(_caught(mutant, cases, sandbox, batch=1)[0]) >= MIN_FAILING:
            findings = linter.lint(mutant)
            # A moved statement can land above a variable that it needs, which is no concurrency bug.
            if not any(finding.symbol == "used-before-assignment" for finding in findings):
                bug = Bug(
                    level="harder" if kind in HARDER else "hardest",
                    kinds=(kind,),
                    edits=(edit_between(reference, mutant),),
                    failing=to_mask(failing),
                    crashing=to_mask(crashing),
                    findings=len(findings),
                )
                bugs.append(bug)
    return bugs


def _mutants(reference: str) -> list[tuple[str, str]]:
    """Where two operators make the same edit, the narrower kind names it."""
    tree = ast.parse(reference)
    kinds = {ast.unparse(tree): ""}
    narrowest_first = {"initialisation_race": HARDEST["initialisation_race"], **HARDER, **HARDEST}
    for kind, operator in narrowest_first.items():
        for mutation in mutations(tree, {kind: operator}):
            kinds.setdefault(mutation.apply(tree), kind)
    return [
        (kind, mutant) for kind, mutant in zip(kinds.values(), format_all(list(kinds)), strict=True) if kind
    ]


def _caught(mutant: str, cases: Sequence[Case], sandbox: Sandbox, batch: int) -> tuple[list[int], list[int]]:
    """The cases that fail, and those of them that raise or deadlock. None, if the mutant is unsuitable."""
    run = sandbox.run_scheduled(mutant, [case.source for case in cases], batch)
    failing, crashing = [], []
    for index, (case, outcome) in enumerate(zip(cases, run.outcomes, strict=True)):
        wrong = _values(outcome) - {*case.expected}
        # Time-outs end a run early, and a mutant whose first statement fails is broken without any thread.
        if not outcome.ran or TIMES_OUT in wrong or "raises AttributeError" in outcome.values[:1]:
            return [], []
        if outcome.values != case.expected:
            failing.append(index)
            if any(DEADLOCKS in value or "raises " in value for value in wrong):
                crashing.append(index)
    return failing, crashing


def _values(outcome: Outcome) -> set[str]:
    return {value for schedule in outcome.schedules for value in schedule.values}
