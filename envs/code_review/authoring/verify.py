"""Proves a corpus from the outside: each bug fails a hidden test, and the oracle's review scores 1.0."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

from code_review.corpus.index import Bug, Module
from code_review.models import CodeReviewOptions
from code_review.modules import rewards, rules
from code_review.modules.generator import pull_request
from code_review.modules.grading import run_tests
from code_review.modules.policies.oracle import solution
from code_review.modules.world import Review
from code_review.sandbox import Sandbox
from shipgym.errors import Refusal


def unsolved(
    bugs: Sequence[tuple[Module, Bug]], sandbox: Sandbox, on_bug: Callable[[], None] = lambda: None
) -> list[str]:
    def check(pair: tuple[Module, Bug]) -> str | None:
        module, bug = pair
        fault = _fault(module, bug, sandbox)
        on_bug()
        return fault and f"{module.name}, {' and '.join(bug.kinds)} on line {bug.edits[0].start + 1}: {fault}"

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return [fault for fault in pool.map(check, bugs) if fault]


def _fault(module: Module, bug: Bug, sandbox: Sandbox) -> str | None:
    request = replace(pull_request(module, bug, Random(f"{module.name}{bug.edits}")), author="defensive")
    witness = [request.hidden[at] for at in sorted(request.hidden_failing)[:1]]
    if not run_tests(request.code, witness, sandbox).failing:
        return "no hidden test fails"
    review = Review(request, CodeReviewOptions(), request.code)
    for action in solution(request):
        try:
            rules.play(review, action, sandbox)
        except Refusal as refusal:
            return f"{action.action_type} was refused: {refusal}"
    score = rewards.score(review)
    return None if score == 1 else f"the oracle scores {score}"
