"""(level, seed) -> a small pull request. Its lines are chosen first, and then one of them is spoilt."""

from dataclasses import dataclass, replace
from functools import cache, partial
from random import Random

from code_review.corpus.index import Bug, Edit, apply_edits, to_mask
from code_review.corpus.renaming import rename
from code_review.modules.generator import CLEAN_ONE_IN, PERSONALITIES, PullRequest, pull_request
from code_review.modules.grading import run_tests
from code_review.modules.starter.excerpts import LEAST_FAILING, Excerpt, cut, excerpts
from code_review.modules.starter.functions import Function, Use, functions, typos
from code_review.modules.starter.levels import LEVELS, SUSPECTS, Level
from code_review.sandbox import Sandbox
from shipgym.core.data import read_data
from shipgym.core.seeding import Draw, Split

MAX_LONE_LINE = 44
MISSPELT = "misspelt_name"
PLACEHOLDER = "NOT_DEFINED"
"""Stands for the typo until the request has drawn its names, so that one proof serves every spelling."""

wordings = partial(read_data, __package__, "words.yaml")


@dataclass(frozen=True)
class Exercise:
    level: Level
    request: PullRequest
    length: int
    """How many of the code's lines are shown."""
    suspects: list[int]
    """The numbers of the lines that may be faulty."""
    defined: list[str]
    """The names in scope, where the lines come without their function."""
    wording: dict[str, str]

    @property
    def faulty(self) -> int | None:
        return self.request.faulty_places[0][0] if self.request.edits else None


def generate(draw: Draw, sandbox: Sandbox) -> Exercise:
    level, rng = LEVELS[draw.level or 0], draw.rng("exercise")
    said = wordings()["test" if draw.split == "test" else "train"]
    wording = {kind: rng.choice(phrases) for kind, phrases in said.items()}
    if not level.runs:
        request, defined = _lone_lines(draw.split, rng)
        return Exercise(level, request, SUSPECTS, list(range(1, SUSPECTS + 1)), defined, wording)
    excerpt, chosen = _choose_lines(excerpts(draw.split, level.proven_bugs), sandbox, rng)
    at = rng.choice(chosen)
    use, misspelling = rng.choice(_misspellings(excerpt, sandbox)[at])
    proven = [bug for bug in excerpt.module.bugs if level.proven_bugs and bug.edits[0].start == at]
    clean = level.may_be_clean and draw.one_in(CLEAN_ONE_IN, "clean")
    request = pull_request(excerpt.module, rng.choice([misspelling, *proven]), rng, clean)
    typo = rng.choice(typos(request.names.get(use.name, use.name)))
    request = replace(request, code=request.code.replace(PLACEHOLDER, typo), report="")
    return Exercise(level, request, excerpt.length, [at + 1 for at in chosen], [], wording)


def _lone_lines(split: Split, rng: Random) -> tuple[PullRequest, list[str]]:
    """Lines without their function cannot run, so this request has no tests."""
    pool = _short_lines(split)
    [(function, short)] = rng.choices(pool, [len(short) for _, short in pool])
    chosen, module = sorted(rng.sample(short, SUSPECTS)), function.module
    names = {name: rng.choice((name, *others)) for name, others in module.aliases.items()}
    place = rng.randrange(SUSPECTS)
    use = rng.choice(function.uses[chosen[place]])
    spoilt = _with_name(function.line(chosen[place]), use, rng.choice(typos(names.get(use.name, use.name))))
    reference = "\n".join(function.line(at).strip() for at in chosen)
    edits = (Edit(place, place + 1, (spoilt.strip(),)),)
    request = PullRequest(
        title=f"#{rng.randint(100, 9999)}",
        description="",
        report="",
        author=rng.choice(PERSONALITIES),
        code=rename(apply_edits(reference, edits), names),
        findings=0,
        visible=(),
        visible_failing=frozenset(),
        module=module.model_copy(update={"reference": reference}),
        names=names,
        edits=edits,
        hidden_indexes=(),
        hidden_failing=frozenset(),
        kinds=(MISSPELT,),
    )
    defined = sorted({names.get(name, name) for at in chosen for name in function.names_on(at)})
    return request, rng.sample(defined, len(defined))


@cache
def _short_lines(split: Split) -> list[tuple[Function, list[int]]]:
    found = [
        (function, [at for at in function.uses if len(function.line(at).strip()) <= MAX_LONE_LINE])
        for function in functions(split)
    ]
    return [(function, short) for function, short in found if len(short) >= SUSPECTS]


def _choose_lines(pool: list[Excerpt], sandbox: Sandbox, rng: Random) -> tuple[Excerpt, list[int]]:
    """Among those that the tests reach, so that any of them could be the faulty one."""
    shuffled = rng.sample(pool, len(pool))
    excerpt = next(excerpt for excerpt in shuffled if len(_misspellings(excerpt, sandbox)) >= SUSPECTS)
    return excerpt, sorted(rng.sample(list(_misspellings(excerpt, sandbox)), SUSPECTS))


@cache
def _misspellings(excerpt: Excerpt, sandbox: Sandbox) -> dict[int, list[tuple[Use, Bug]]]:
    """By line, each one that enough of the function's cases prove to be a bug."""
    found: dict[int, list[tuple[Use, Bug]]] = {}
    for at, uses in excerpt.function.uses.items():
        for use in uses:
            failing = _failing_cases(excerpt.function, at, use, sandbox)
            if len(failing) >= LEAST_FAILING:
                edits, mask = _undefined(excerpt, at, use), to_mask(failing)
                bug = Bug(
                    level="easy", kinds=(MISSPELT,), edits=edits, failing=mask, crashing=mask, findings=1
                )
                found.setdefault(at + excerpt.shift, []).append((use, bug))
    return found


@cache
def _failing_cases(function: Function, at: int, use: Use, sandbox: Sandbox) -> set[int]:
    """The docstring makes no difference, so all levels share one run."""
    bare = cut(function, False)
    code = apply_edits(bare.module.reference, _undefined(bare, at, use))
    return run_tests(code, bare.module.cases, sandbox).failing


def _undefined(excerpt: Excerpt, at: int, use: Use) -> tuple[Edit]:
    line = _with_name(excerpt.function.line(at), use, PLACEHOLDER)
    return (Edit(at + excerpt.shift, at + excerpt.shift + 1, (line,)),)


def _with_name(line: str, use: Use, name: str) -> str:
    return line[: use.column] + name + line[use.column + len(use.name) :]
