"""Injects bugs into one correct module, and keeps those that a case proves."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from code_review.authoring.mutation import OPERATORS, SUBTLE_KINDS
from code_review.authoring.mutation.formatting import format_all
from code_review.authoring.mutation.nodes import names_in
from code_review.authoring.mutation.sites import Mutation, mutations
from code_review.corpus.index import Bug, Case, Edit, Level, apply_edits, edit_between, from_mask, to_mask
from code_review.sandbox import Sandbox
from code_review.tools.linter import Linter

MUTANTS_PER_KIND = 5
DOUBLED_PER_MODULE = 5
# A bug is hard when it fails at most this share of the module's cases.
SUBTLE_SHARE = 0.05
SUBTLE_KIND_SHARE = 0.25


@dataclass
class Prover:
    reference: str
    cases: Sequence[Case]
    aliases: Mapping[str, Sequence[str]]
    sandbox: Sandbox
    linter: Linter
    rng: Random

    def __post_init__(self) -> None:
        self.findings = len(self.linter.lint(self.reference))

    def bugs(self) -> list[Bug]:
        singles = [bug for kind, edit in self._edits() if (bug := self._prove((kind,), (edit,)))]
        return singles + list(self._doubled(singles))

    def _edits(self) -> list[tuple[str, Edit]]:
        tree = ast.parse(self.reference)
        by_kind: dict[str, list[Mutation]] = defaultdict(list)
        for mutation in mutations(tree, OPERATORS):
            # A typo of a name that is later replaced would resemble nothing in the code.
            if mutation.kind != "misspelt_name" or not names_in(mutation.site.node) & self.aliases.keys():
                by_kind[mutation.kind].append(mutation)
        kinds: dict[str, str] = {ast.unparse(tree): ""}
        for kind in OPERATORS:
            for mutation in self.rng.sample(by_kind[kind], min(MUTANTS_PER_KIND, len(by_kind[kind]))):
                if _compiles(source := mutation.apply(tree)):
                    kinds.setdefault(source, kind)
        mutants = zip(kinds.values(), format_all(list(kinds)), strict=True)
        return [(kind, edit_between(self.reference, mutant)) for kind, mutant in mutants if kind]

    def _prove(
        self, kinds: tuple[str, ...], edits: tuple[Edit, ...], halves: tuple[str, ...] = ()
    ) -> Bug | None:
        mutant = apply_edits(self.reference, edits)
        run = self.sandbox.run_cases(mutant, [case.source for case in self.cases])
        if not any(outcome.ran for outcome in run.outcomes):
            return None
        failing, crashing = [], []
        for index, (case, outcome) in enumerate(zip(self.cases, run.outcomes, strict=True)):
            if outcome.ran and outcome.values != case.expected:
                failing.append(index)
                wrong = [
                    got for got, wanted in zip(outcome.values, case.expected, strict=False) if got != wanted
                ]
                if not wrong or wrong[0].startswith(("raises ", "times out")):
                    crashing.append(index)
        if not failing:
            return None
        findings = len(self.linter.lint(mutant))
        level = self._level(kinds, len(failing), len(crashing), linted=findings > self.findings)
        # Below `hard`, one failing case is shown and another has to stay hidden.
        if level != "hard" and len(failing) < 2:
            return None
        return Bug(
            level=level,
            kinds=kinds,
            edits=edits,
            failing=to_mask(failing),
            crashing=to_mask(crashing),
            halves=halves,
            findings=findings,
        )

    def _level(self, kinds: tuple[str, ...], failing: int, crashing: int, linted: bool) -> Level:
        if len(kinds) > 1:
            return "hard"
        if linted:
            return "easy"
        limit = SUBTLE_KIND_SHARE if kinds[0] in SUBTLE_KINDS else SUBTLE_SHARE
        if failing <= max(1, limit * len(self.cases)):
            return "hard"
        return "easy" if 2 * crashing >= failing else "medium"

    def _doubled(self, singles: Sequence[Bug]) -> Iterator[Bug]:
        quiet = [bug for bug in singles if bug.level != "easy"]
        quiet = self.rng.sample(quiet, min(len(quiet), 2 * DOUBLED_PER_MODULE))
        for pair in zip(quiet[::2], quiet[1::2], strict=False):
            first, second = sorted(pair, key=lambda bug: bug.edits)
            if first.edits[0].stop + 1 < second.edits[0].start:
                halves = (first.failing, second.failing)
                bug = self._prove(first.kinds + second.kinds, first.edits + second.edits, halves)
                # If one edit masked the other, mending either could make the tests worse.
                if bug and all(set(from_mask(half)) <= set(from_mask(bug.failing)) for half in halves):
                    yield bug


def _compiles(source: str) -> bool:
    try:
        compile(source, "mutant", "exec", dont_inherit=True)
    except SyntaxError:
        return False
    return True
