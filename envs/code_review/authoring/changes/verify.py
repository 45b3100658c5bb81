"""Plays the oracle on proven problems, by the rules of an episode and with nothing kept from their proof."""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from code_review.changes.index import EscapedBug, Index, Material, Mistake
from code_review.repositories import problem, rewards, rules
from code_review.repositories.actions import PullRequestAction
from code_review.repositories.generator import Request
from code_review.repositories.policies.oracle import solution
from code_review.repositories.task import MAX_STEPS
from code_review.repositories.world import Checkout
from code_review.sandbox.trees import shared_tree_sandbox
from shipgym.core.rewards import tidy
from shipgym.errors import ShipgymError

Listed = tuple[Material, Mistake | EscapedBug]
AT_ONCE = 30
"""Neighbours share their trees and bytecode."""


def problems_of(index: Index) -> list[Listed]:
    listed: list[Listed] = []
    for material in index.materials:
        listed += [(material, mistake) for mistake in material.change.mistakes]
        listed += [(material, bug) for bug in material.change.escaped]
    return listed


def unsolved(
    problems: Sequence[Listed], confined: bool, processes: int | None, advance: Callable[[], None]
) -> list[str]:
    failures: list[str] = []
    with ProcessPoolExecutor(processes) as pool:
        for failure in pool.map(
            partial(why_unsolved, confined=confined), problems, chunksize=min(AT_ONCE, 1 + len(problems) // 8)
        ):
            failures += filter(None, [failure])
            advance()
    return failures


def why_unsolved(listed: Listed, confined: bool = True) -> str | None:
    material, proven = listed
    if isinstance(proven, Mistake):
        posed = problem.pull_request(material, [proven], hidden=proven.tests)
    else:
        posed = problem.escaped_bug(material, proven)
    path, line, _ = posed.faults[0].places[0]
    label = (
        f"{material.package.name} {material.change.after.version}, {posed.faults[0].kind} at {path}:{line}"
    )
    checkout = Checkout(Request("", "", posed), shared_tree_sandbox(confined), MAX_STEPS, dict(posed.shown))
    try:
        for action in solution(posed, checkout.sandbox):
            rules.play(checkout, PullRequestAction.model_validate(action))
    except ShipgymError as error:
        return f"{label}: {error}"
    score = tidy(rewards.score(checkout))
    return None if score == 1 else f"{label}: it scores {score}."
