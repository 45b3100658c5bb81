"""Keeps a mistake or an escaped bug only if tests and checks reveal it, and its true fix is graded right."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any

from code_review.authoring.changes import evidence, signs
from code_review.authoring.changes.candidates import blends_in, candidates
from code_review.authoring.changes.fixes import possible_fixes
from code_review.authoring.changes.source import Candidate
from code_review.authoring.changes.survey import Survey, located, survey
from code_review.authoring.unusable import Unusable
from code_review.changes.index import Change, Edit, EscapedBug, Material, Mistake, Test
from code_review.changes.trees import Tree, test_files, with_tests_of
from code_review.repositories import problem as problems
from code_review.repositories.examples import Example, examples_of, regression_test
from code_review.repositories.grading import grade
from code_review.repositories.witness import RAISES, Telling, files_of, witnesses
from code_review.sandbox.tree_replies import NOT_REACHED
from code_review.sandbox.trees import TreeSandbox
from code_review.sandbox.worker.protocol import TIMES_OUT

MISTAKES, TRIES, MISTAKES_A_LINE = 30, 110, 3
LARGE = 300
"""A change of more lines gets twice the mistakes and tries."""
MOST_REVEALING = 12
"""More could not be hidden without gutting the suite."""
CHECKS_TRIED, CHECKS_KEPT = 120, 3
MOST_TESTS_OF_A_FIX = 3
_MISSING_FEATURE = re.compile(
    r"ImportError|NotImplementedError|has no attribute|unexpected keyword|positional argument"
)

CheckId = tuple[str, int]


def prove(material: Material, sandbox: TreeSandbox) -> Change:
    """Fills in a change that has only its two snapshots."""
    prover = _Prover(material, survey(material, sandbox), sandbox)
    mistakes, escaped = tuple(prover.mistakes()), tuple(prover.escaped_bugs())
    if not mistakes and not escaped:
        raise Unusable("no mistake in its lines is revealed by a test that uses only public names")
    proven = {
        "mistakes": mistakes,
        "escaped": escaped,
        "left_out_before": prover.failing_in_old_suite if escaped else (),
    }
    return prover.material.change.model_copy(update=proven)


class _Prover:
    def __init__(self, material: Material, known: Survey, sandbox: TreeSandbox) -> None:
        self._known, self._sandbox, self._rng = known, sandbox, Random(material.change.after.id)
        found = {
            "size": known.size,
            "covering": tuple(known.covering),
            "left_out": tuple(sorted(known.left_out)),
        }
        self.material = replace(material, change=material.change.model_copy(update=found))
        self._layout, self._prose = material.layout, evidence.new_prose(material)
        self._files_left_out = known.left_out & set(material.tree("after"))
        self._right: dict[CheckId, list[str] | None] = {}

    def mistakes(self) -> Iterator[Mistake]:
        kept: Counter[tuple[str, int]] = Counter()
        tried: set[bytes] = set()
        scale = 1 + (self._known.size > LARGE)
        for candidate in candidates(list(self._known.sources.values()), self._rng):
            source = self._known.sources[candidate.edits[0].path]
            if kept[source.path, candidate.line] == MISTAKES_A_LINE or not self._known.tests_meeting(
                candidate
            ):
                continue
            tree = self.material.edited("after", candidate.edits)
            if tree[source.path] in tried or not blends_in(source, tree[source.path]):
                continue
            if not evidence.can_be_restored(self.material, candidate.edits[0]):
                continue
            tried.add(tree[source.path])
            if mistake := self._mistake(candidate, tree):
                kept[source.path, candidate.line] += 1
                yield mistake
            if kept.total() == scale * MISTAKES or len(tried) == scale * TRIES:
                return

    def _mistake(self, candidate: Candidate, tree: Tree) -> Mistake | None:
        meeting = self._known.tests_meeting(candidate)
        telling = self._telling(tree, meeting)
        if not 0 < len({test for test, _ in telling}) <= MOST_REVEALING:
            return None
        workspace = self._layout.workspace(tree)
        run = self._sandbox.run_tests(
            workspace, files_of(list(meeting)), meeting, most_failures=MOST_REVEALING + 1
        )
        revealing = sorted(run.failed)
        checks = self._chosen([check for check in telling if check[0] in revealing])
        if (
            run.stopped
            or run.slow
            or len(revealing) > MOST_REVEALING
            or not checks
            or run.failed - set(meeting)
        ):
            return None
        if not all(located(self.material, test).after for test in revealing):
            return None
        earlier = self.material
        facts = {"kind": candidate.kind, "distance": min(meeting[test] for test in revealing)}
        draft = Mistake(
            **self._proof(candidate.edits, revealing, checks),
            **facts,
            evidence="crash",
            silent=False,
            varied=False,
        )
        problem = problems.pull_request(self.material, [draft])
        tellings = witnesses(problem, problem.faults[0], self._sandbox)
        if examples := examples_of(tellings):
            worked = any(test not in self._known.new for test, _ in checks)
            source = self._known.sources[candidate.edits[0].path]
            why = evidence.evidence(source, candidate, examples[0], worked, self._prose)
            silent = not any(example.wrong.startswith(RAISES) for example in examples)
            is_absurd = candidate.kind == "wrong_operator" and not silent  # Such as subtracting strings.
            if why and not is_absurd and self._is_solved(problem, examples):
                found = {"evidence": why, "silent": silent, "varied": _is_varied(tellings)}
                found["linted"] = signs.is_linted(self.material, candidate.edits[0])
                found["original_in_diff"] = signs.has_original_in_diff(self.material, candidate.edits[0])
                return draft.model_copy(update=found)
        self.material = earlier
        return None

    def escaped_bugs(self) -> Iterator[EscapedBug]:
        """A few of the change's hunks, which alone make a test pass that failed for no lack of a feature."""
        after, unexplained = (
            self.material.tree("after"),
            sorted(self._known.failing_before & set(self._known.checks)),
        )
        if unexplained:
            old = self._layout.workspace(with_tests_of(self.material.tree("before"), after))
            failures = self._sandbox.run_tests(old, files_of(unexplained), unexplained).failures
            unexplained = [
                f.test for f in failures if f.test in unexplained and not _MISSING_FEATURE.search(f.why)
            ]
        for edits in possible_fixes(self._known, unexplained):
            if not unexplained:
                return
            workspace = self._layout.workspace(with_tests_of(self.material.edited("before", edits), after))
            mended = sorted(self._sandbox.run_tests(workspace, files_of(unexplained), unexplained).passed)
            unexplained = [test for test in unexplained if test not in mended]
            if 0 < len(mended) <= MOST_TESTS_OF_A_FIX and (bug := self._escaped_bug(edits, mended)):
                yield bug

    def _escaped_bug(self, edits: Sequence[Edit], mended: list[str]) -> EscapedBug | None:
        after = self.material.tree("after")
        true = with_tests_of(self.material.edited("before", edits), after)
        passed = self._sandbox.run_tests(
            self._layout.workspace(true), test_files(after), left_out=self._known.left_out
        ).passed
        if not self._known.steady - self._known.new <= passed or not self._keeps_old_tests(edits):
            return None
        checks = self._chosen(self._telling(self.material.tree("before"), mended))
        if {test for test, _ in checks} != set(mended):  # The report must speak for every hidden test.
            return None
        earlier, left_out = self.material, tuple(sorted(self._known.new - set(mended)))
        bug = EscapedBug(**self._proof(edits, mended, checks), left_out=left_out)
        problem = problems.escaped_bug(self.material, bug)
        tellings = witnesses(problem, problem.faults[0], self._sandbox)
        examples = examples_of(tellings)
        if len(examples) == len(checks) and _is_varied(tellings) and self._is_solved(problem, examples):
            return bug
        self.material = earlier
        return None

    def _keeps_old_tests(self, edits: Sequence[Edit]) -> bool:
        """If it does not, the maintainers changed their minds, and the old behaviour was no bug."""
        tree = self.material.edited("before", edits)
        run = self._sandbox.run_tests(
            self._layout.workspace(tree), test_files(tree), left_out=self._files_left_out
        )
        return run.failed <= set(self.failing_in_old_suite)

    @cached_property
    def failing_in_old_suite(self) -> tuple[str, ...]:
        before = self.material.tree("before")
        run = self._sandbox.run_tests(
            self._layout.workspace(before), test_files(before), left_out=self._files_left_out
        )
        return tuple(sorted(run.failed | run.slow | self._files_left_out))

    def _telling(self, tree: Tree, tests: Collection[str]) -> list[CheckId]:
        """The checks of these tests that give something else on this tree. None, if one of them hangs."""
        ids = [(test, at) for test in tests for at in range(len(self._known.checks.get(test, ())))]
        ids = sorted(ids, key=lambda id: (id[0] not in self._known.new, id[1], id[0]))[:CHECKS_TRIED]
        if unknown := [id for id in ids if id not in self._right]:
            after = self.material.tree("after")
            once, again = self._values(after, unknown), self._values(after, unknown[::-1])[::-1]
            self._right |= {
                id: one if one == other else None for id, one, other in zip(unknown, once, again, strict=True)
            }
        if not (
            ids := [id for id in ids if {TIMES_OUT, NOT_REACHED}.isdisjoint(self._right[id] or [NOT_REACHED])]
        ):
            return []
        values = self._values(tree, ids)
        if any(TIMES_OUT in given or NOT_REACHED in given or given[0] != "" for given in values):
            return []
        return [id for id, given in zip(ids, values, strict=True) if given != self._right[id]]

    def _values(self, tree: Tree, ids: Sequence[CheckId]) -> list[list[str]]:
        checks = [self._known.checks[test][at] for test, at in ids]
        return self._sandbox.run_checks(self._layout.workspace(with_tests_of(tree, {})), checks)

    @staticmethod
    def _chosen(telling: Sequence[CheckId]) -> list[CheckId]:
        """One of each test, before a second of any."""
        firsts = {test: (test, at) for test, at in reversed(telling)}
        return list(dict.fromkeys([*sorted(firsts.values()), *telling]))[:CHECKS_KEPT]

    def _proof(
        self, edits: Sequence[Edit], tests: Sequence[str], checks: Sequence[CheckId]
    ) -> dict[str, Any]:
        """Adds the tests to the change's list."""
        listed: dict[str, Test] = {test.id: test for test in self.material.change.tests}
        listed |= {test: located(self.material, test) for test in tests if test not in listed}
        change = self.material.change.model_copy(update={"tests": tuple(listed.values())})
        self.material, place = replace(self.material, change=change), list(listed).index
        return {
            "edits": edits,
            "tests": tuple(map(place, tests)),
            "checks": [(place(t), at) for t, at in checks],
        }

    def _is_solved(self, problem: problems.Problem, examples: Sequence[Example]) -> bool:
        files = with_tests_of(problem.true, problem.shown) | {
            "test_regression.py": regression_test(examples).encode()
        }
        return all(grade(problem, files, self._sandbox).tested)


def _is_varied(tellings: Sequence[Telling]) -> bool:
    return any(telling.varied for telling in tellings)
