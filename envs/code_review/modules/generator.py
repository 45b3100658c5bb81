"""(task, seed) -> a pull request, with its tests and the correct code behind it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from code_review.corpus.index import Bug, Case, Corpus, Edit, Module, apply_edits, from_mask
from code_review.corpus.renaming import rename, rename_prose
from code_review.models import Personality
from code_review.modules.phrases import phrases
from code_review.sandbox import is_threaded
from shipgym.core.seeding import Draw

CLEAN_ONE_IN = 8
VISIBLE_CASES = 8
VISIBLE_FAILURES = 2
HIDDEN_CASES = 100
HIDDEN_WITNESSES = 8
REPORT_CHANCE = 0.6
PERSONALITIES: Sequence[Personality] = ("junior", "collaborative", "defensive")


@dataclass(frozen=True)
class PullRequest:
    title: str
    description: str
    report: str
    author: Personality
    code: str
    findings: int
    visible: tuple[Case, ...]
    visible_failing: frozenset[int]
    # The rest is the answer.
    module: Module
    names: Mapping[str, str]
    edits: tuple[Edit, ...]
    """Empty when the pull request is correct."""
    hidden_indexes: tuple[int, ...]
    hidden_failing: frozenset[int]
    kinds: tuple[str, ...] = ()
    """One for each edit."""

    @cached_property
    def reference(self) -> str:
        return rename(self.module.reference, self.names)

    @cached_property
    def hidden(self) -> tuple[Case, ...]:
        return _renamed(self.module, self.hidden_indexes, self.names)

    @property
    def threaded(self) -> bool:
        return any(is_threaded(case.source) for case in self.visible)

    @property
    def faulty_places(self) -> list[range]:
        """For each edit, its line numbers in `code`. Where lines were deleted, those on either side."""
        places, shift = [], 0
        for edit in self.edits:
            first = edit.start + shift + 1
            places.append(
                range(first, first + len(edit.lines)) if edit.lines else range(first - 1, first + 1)
            )
            shift += len(edit.lines) - (edit.stop - edit.start)
        return places


def generate(draw: Draw, corpus: Corpus) -> PullRequest:
    rng = draw.rng("pull request")
    module, bugs = rng.choice(corpus.bugs(draw.split, draw.task_name))
    # The kind is drawn first, or the commonest operators would crowd out the rest.
    kind = rng.choice(list(dict.fromkeys(bug.kinds[0] for bug in bugs)))
    bug = rng.choice([bug for bug in bugs if bug.kinds[0] == kind])
    return pull_request(module, bug, rng, clean=draw.one_in(CLEAN_ONE_IN, "clean"))


def pull_request(module: Module, bug: Bug, rng: Random, clean: bool = False) -> PullRequest:
    """A clean request is made from a bug too, so that its report and its tests look like any other's."""
    names = {name: rng.choice((name, *others)) for name, others in module.aliases.items()}
    visible, hidden = _deal_cases(module, bug, rng)
    failing = set() if clean else set(from_mask(bug.failing))
    edits = () if clean else bug.edits
    return PullRequest(
        title=f"#{rng.randint(100, 9999)} {rename_prose(module.title, names)}",
        description=rename_prose(module.description, names),
        report=_report(module, bug, names, rng),
        author=rng.choice(PERSONALITIES),
        code=rename(apply_edits(module.reference, edits), names),
        findings=module.findings if clean else bug.findings,
        visible=_renamed(module, visible, names),
        visible_failing=frozenset(at for at, index in enumerate(visible) if index in failing),
        module=module,
        names=names,
        edits=edits,
        kinds=() if clean else bug.kinds,
        hidden_indexes=tuple(hidden),
        hidden_failing=frozenset(at for at, index in enumerate(hidden) if index in failing),
    )


def _deal_cases(module: Module, bug: Bug, rng: Random) -> tuple[list[int], list[int]]:
    order = rng.sample(range(len(module.cases)), len(module.cases))
    failing, crashing = set(from_mask(bug.failing)), set(from_mask(bug.crashing))
    shown: list[int] = []
    if bug.level != "hard":
        telling = crashing if bug.level == "easy" and crashing else failing - crashing or failing
        shown = [index for index in order if index in telling][: min(VISIBLE_FAILURES, len(failing) - 1)]
    witnesses: list[int] = []
    for mask in bug.halves or (bug.failing,):
        proving = set(from_mask(mask)) - {*shown}
        # From the far end of the order, so that a hard bug still shows in the visible tests by chance.
        witnesses += [index for index in reversed(order) if index in proving][
            : min(HIDDEN_WITNESSES, len(proving) // 2 or 1)
        ]
    rest = [index for index in order if index not in witnesses and index not in shown]
    fill = min(VISIBLE_CASES, len(order) // 3) - len(shown)
    visible = shown + rest[:fill]
    hidden = list(dict.fromkeys(witnesses + rest[fill:]))[:HIDDEN_CASES]
    return rng.sample(visible, len(visible)), rng.sample(hidden, len(hidden))


def _renamed(module: Module, indexes: Sequence[int], names: Mapping[str, str]) -> tuple[Case, ...]:
    return tuple(
        Case(rename(case.source, names), tuple(rename(value, names) for value in case.expected))
        for case in (module.cases[index] for index in indexes)
    )


def _report(module: Module, bug: Bug, names: Mapping[str, str], rng: Random) -> str:
    if rng.random() >= REPORT_CHANCE:
        return ""
    index = rng.choice(from_mask(bug.failing))
    public = re.findall(r"^(?:def|async def|class) ([^\W_]\w*)", module.reference, re.MULTILINE)
    used = [word for word in re.findall(r"\w+", module.cases[index].source) if word in public]
    subject = f"`{names.get(used[0], used[0])}`" if used else "this module"
    templates = phrases()["crash_reports" if index in from_mask(bug.crashing) else "result_reports"]
    return str(rng.choice(templates)).format(subject=subject)
