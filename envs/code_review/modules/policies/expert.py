"""A search-based repairer. It sees only observations, and tries its guesses in a sandbox of its own."""

import ast
import re
from collections.abc import Generator, Mapping, Sequence
from random import Random

from code_review.authoring.mutation.formatting import format_all
from code_review.authoring.mutation.nodes import Function, names_in
from code_review.authoring.mutation.sites import Mutation, Operator, mutations
from code_review.corpus.index import Case, edit_between
from code_review.models import CodeReviewAction as Action
from code_review.models import CodeReviewObservation as Seen
from code_review.modules.evidence import is_plain_use
from code_review.modules.grading import run_tests
from code_review.modules.policies.locking_repairs import LOCKING_REPAIRS
from code_review.modules.policies.oracle import smallest_edit
from code_review.modules.policies.repairs import REPAIRS
from code_review.sandbox import Sandbox, is_threaded
from code_review.settings import CodeReviewSettings

MAX_CANDIDATES = 150
MAX_FIXES = 2


def expert(
    seen: Seen, rng: Random, settings: CodeReviewSettings | None = None
) -> Generator[Action, Seen, None]:
    settings = settings or CodeReviewSettings()
    seen = yield Action(action_type="run_tests")
    for _ in range(MAX_FIXES):
        failing = [result.input for result in seen.test_results if not result.passed]
        better = _search(seen, settings.sandbox) if failing else None
        if better is None:
            break
        code = seen.code_snippet
        yield Action(
            action_type="comment",
            comment_text="Changing this line makes the tests pass.",
            line=edit_between(code, better).start + 1,
            failing_input=next((case for case in failing if is_plain_use(case, code)), None),
        )
        yield smallest_edit(code, better)
        seen = yield Action(action_type="run_tests")
    yield Action(action_type="done")


def _search(seen: Seen, sandbox: Sandbox) -> str | None:
    """The first small edit that passes every visible test, or else the one that passes most."""
    cases = [Case(result.input, tuple(result.expected)) for result in seen.test_results]
    failing = {at for at, result in enumerate(seen.test_results) if not result.passed}
    tree = ast.parse(seen.code_snippet)
    best, fewest = None, failing
    threaded = is_threaded(cases[min(failing)].source)
    repairs = LOCKING_REPAIRS if threaded else REPAIRS
    for mutation in _likeliest_first(
        tree, repairs, [cases[at].source for at in failing], seen.last_tool_output
    ):
        candidate = mutation.apply(tree)
        # A threaded test is many runs, so most guesses are turned down by one test alone.
        if threaded and run_tests(candidate, [cases[min(failing)]], sandbox).failing:
            continue
        left = run_tests(candidate, cases, sandbox).failing
        if left < failing and len(left) < len(fewest):
            best, fewest = candidate, left
        if not fewest:
            break
    return best and format_all([best])[0]


def _likeliest_first(
    tree: ast.Module, repairs: Mapping[str, Operator], failing: Sequence[str], report: str
) -> list[Mutation]:
    """Edits in the functions that every failing test reaches, nearest a crash first."""
    reached = [_reachable(tree, case) for case in failing]
    crashes = {int(line) for line in re.findall(r"on line (\d+)", report)}
    kinds = list(repairs)

    def rank(mutation: Mutation) -> tuple[int, bool, int]:
        function = mutation.site.function
        misses = sum(function.name not in names for names in reached) if function else 0
        return misses, getattr(mutation.site.node, "lineno", 0) not in crashes, kinds.index(mutation.kind)

    ranked = sorted(mutations(tree, repairs), key=rank)
    return [mutation for mutation in ranked if rank(mutation)[0] < len(reached)][:MAX_CANDIDATES]


def _reachable(tree: ast.Module, case: str) -> set[str]:
    uses = {node.name: names_in(node) for node in ast.walk(tree) if isinstance(node, Function)}
    names = set(re.findall(r"\w+", case)) | {name for name in uses if name.startswith("__")}
    for _ in uses:
        names |= {used for name in names & uses.keys() for used in uses[name]}
    return names
