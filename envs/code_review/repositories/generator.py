"""(level, seed) -> a pull request, or a bug report."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import TypeVar

from code_review.changes.index import Index, Material, Mistake
from code_review.repositories import problem as problems
from code_review.repositories.diffs import release_notes
from code_review.repositories.grading import tellings_of
from code_review.repositories.levels import LEVELS, Level
from code_review.repositories.reports import report
from code_review.sandbox.trees import TreeSandbox
from shipgym.core.seeding import Draw, Split
from shipgym.errors import UsageError

T = TypeVar("T")

CLEAN_ONE_IN = 5
DECOYS = 2
"""The tests of this many other mistakes are hidden too, so that a gap in the suite points at nothing."""
LINES_APART = 25
DESCRIPTION_CHARACTERS = 3_000


@dataclass(frozen=True)
class Request:
    title: str
    description: str
    problem: problems.Problem


def pull_request(draw: Draw, index: Index) -> Request:
    """A clean request is drawn like any other, and its mistakes are then left out."""
    level, rng = LEVELS[draw.level or 0], draw.rng("request")
    suitable = _suitable(index, draw.split, level)
    material = _evenly(list(suitable), lambda material: material.package.name, rng)
    first = _evenly(suitable[material], lambda mistake: mistake.kind, rng)
    others = [mistake for mistake in material.change.mistakes if _are_apart(material, first, mistake)]
    seconds = [mistake for mistake in others if mistake in suitable[material]]
    mistakes = [first, *([rng.choice(seconds)] if seconds and rng.random() < level.second_mistake else [])]
    hidden: set[int] = set()
    if level.showing is not None:
        decoys = rng.sample(others, min(DECOYS, len(others)))
        showing = {test for mistake in mistakes for test in rng.sample(mistake.tests, level.showing)}
        hidden = {test for mistake in [*mistakes, *decoys] for test in mistake.tests} - showing
    planted = [] if draw.one_in(CLEAN_ONE_IN, "clean") else mistakes
    return Request(*_wording(material), problems.pull_request(material, planted, hidden))


def escaped_bug(draw: Draw, index: Index, sandbox: TreeSandbox) -> Request:
    """There are few, so seeds go through all of them before any comes again."""
    bugs = [(m, bug) for m in index.materials if m.change.split == draw.split for bug in m.change.escaped]
    if not bugs:
        raise UsageError(f"The {draw.split} split of this corpus has no escaped bug.")
    block, place = divmod(draw.seed, len(bugs))
    material, bug = replace(draw, seed=block).rng("order").sample(bugs, len(bugs))[place]
    problem = problems.escaped_bug(material, bug)
    title = f"Wrong behaviour in {material.package.name} {material.change.before.version}"
    return Request(title, report(tellings_of(problem, problem.faults[0], sandbox)), problem)


@cache
def _suitable(index: Index, split: Split, level: Level) -> dict[Material, list[Mistake]]:
    pairs = [
        (m, mistake) for m in index.materials if m.change.split == split for mistake in m.change.mistakes
    ]
    if not pairs:
        raise UsageError(f"The {split} split of this corpus has no pull request.")
    nearest = min(level.misfit(material.change, mistake) for material, mistake in pairs)
    found: dict[Material, list[Mistake]] = {}
    for material, mistake in pairs:
        if level.misfit(material.change, mistake) == nearest:
            found.setdefault(material, []).append(mistake)
    return found


def _evenly(items: Sequence[T], group_of: Callable[[T], Hashable], rng: Random) -> T:
    """A group first, so that a large one is not met more often."""
    group = rng.choice(list(dict.fromkeys(map(group_of, items))))
    return rng.choice([item for item in items if group_of(item) == group])


def _are_apart(material: Material, one: Mistake, other: Mistake) -> bool:
    """So that each can be found, fixed and judged without the other."""
    if not set(one.tests).isdisjoint(other.tests):
        return False
    first, second = sorted((one.edits[0], other.edits[0]), key=lambda edit: edit.start)
    return (
        first.path != second.path
        or material.tree("after")[first.path].count(b"\n", first.end, second.start) > LINES_APART
    )


def _wording(material: Material) -> tuple[str, str]:
    change = material.change
    if change.message is None:
        title = f"Prepare {material.package.name} {change.after.version}"
        description = "\n".join(release_notes(material.tree("before"), material.tree("after")))
    else:
        title, _, description = change.message.partition("\n")
    cut = "\n[The rest is cut.]" * (len(description) > DESCRIPTION_CHARACTERS)
    return title[:200], description.strip()[:DESCRIPTION_CHARACTERS] + cut
