"""What an ending tells: the kind of problem, what was wrong, and where the score went."""

from code_review.changes.index import Mistake
from code_review.changes.trees import is_source
from code_review.repositories import diffs
from code_review.repositories.problem import Fault
from code_review.repositories.rewards import FIX, PLACE, REGRESSION_TEST, earned
from code_review.repositories.world import Checkout
from shipgym.core.models import Debrief

MOST_TESTS = 3


def tags(checkout: Checkout) -> dict[str, str]:
    problem = checkout.problem
    found = {"package": problem.material.package.name, "change": problem.material.change.after.version}
    found["bug"] = "+".join(fault.kind for fault in problem.faults) or "none"
    if evidence := [fault.proven.evidence for fault in problem.faults if isinstance(fault.proven, Mistake)]:
        found["evidence"] = "+".join(evidence)
    return found


def debrief(checkout: Checkout) -> Debrief:
    problem, got = checkout.problem, earned(checkout)
    if not problem.faults:
        lost = {"A right request was not approved.": 1 - got.approval}
        return Debrief.of("The request was right.", "Approve it as it stands.", lost)
    place = PLACE * (problem.base is not None)
    broken = ", ".join(checkout.verdict.broken[:MOST_TESTS])
    lost = {
        "The changes broke other tests." if broken else "A fault was not fixed.": FIX
        + PLACE
        - place
        - got.fix,
        "No comment named its place.": place - got.place,
        "No test of a fix was added.": REGRESSION_TEST - got.regression_test,
        "Comments blamed code that was right.": -got.false_alarms,
    }
    wrong = [*(_what_is_wrong(fault) for fault in problem.faults), *[f"Broken: {broken}."] * bool(broken)]
    paths = filter(is_source, diffs.changed_paths(problem.shown, problem.true))
    fix = [line for path in paths for line in diffs.shown(path, problem.shown, problem.true)]
    return Debrief.of("\n".join(wrong), "\n".join(fix), lost)


def _what_is_wrong(fault: Fault) -> str:
    places = ", ".join(f"{path}:{first}" for path, first, _ in fault.places)
    tests = ", ".join(sorted(fault.tests)[:MOST_TESTS])
    return f"{fault.kind.replace('_', ' ').capitalize()} at {places}, which fails {tests}."
