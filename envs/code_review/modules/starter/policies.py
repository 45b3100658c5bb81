"""The starter's baselines."""

import re
from collections.abc import Generator
from functools import cache, partial
from random import Random
from typing import Any

from code_review.corpus.index import Case
from code_review.models import CodeReviewObservation as Seen
from code_review.modules.grading import run_tests
from code_review.modules.policies.line_repairs import line_repairs
from code_review.modules.starter.functions import typos
from code_review.modules.starter.generator import generate
from code_review.modules.starter.levels import LEVELS
from code_review.sandbox import Sandbox
from code_review.settings import CodeReviewSettings
from shipgym.core.actions import PlainAction
from shipgym.core.guessing import GUESSES, MEMORISED_PROBLEMS, Memoriser, guess
from shipgym.core.policies import Baselines, Policy, named_scripts, scripted
from shipgym.core.seeding import Draw

Script = Generator[PlainAction, Seen, None]

_NUMBERED = re.compile(r"^\[?(\d+) ?[]:|).] +(.*)", re.MULTILINE)


def _act(level: int | None, action_type: str, **fields: Any) -> PlainAction:
    return LEVELS[level or 0].action_cls.model_validate({"action_type": action_type, **fields})


def _answer(level: int | None, number: int, new_text: str = "pass") -> PlainAction:
    if LEVELS[level or 0].asks_for_fix:
        return _act(level, "fix", line_number=number, replace=new_text)
    return _act(level, "comment", line_number=number)


def _suspects(seen: Seen) -> dict[int, str]:
    return {int(number): code for number, code in _NUMBERED.findall(seen.text)}


def oracle(draw: Draw, settings: CodeReviewSettings) -> Policy:
    """It runs the tests where it can, so that its transcripts show the evidence."""
    exercise = generate(draw, settings.sandbox)
    actions = [_act(draw.level, "run_tests")] if exercise.level.runs else []
    if (faulty := exercise.faulty) is None:
        actions.append(_act(draw.level, "done"))
    else:
        actions.append(
            _answer(draw.level, faulty, exercise.request.reference.split("\n")[faulty - 1].strip())
        )
    return lambda seen: actions[seen.step]


def expert(seen: Seen, rng: Random, settings: CodeReviewSettings) -> Script:
    suspects, level = _suspects(seen), LEVELS[seen.level or 0]
    if not level.runs:
        defined = seen.text.split("\n")[1].partition(": ")[2].split(", ")
        wrong = {typo for name in defined for typo in typos(name)}
        yield _answer(
            seen.level, max(suspects, key=lambda n: len(wrong & {*re.findall(r"\w+", suspects[n])}))
        )
    seen = yield _act(seen.level, "run_tests")
    if level.may_be_clean and seen.current_test_score == 1:
        yield _act(seen.level, "done")
    repair = _repair(seen, suspects, settings.sandbox) if level.asks_for_fix else None
    yield _answer(seen.level, *repair) if repair else _answer(seen.level, _nearest_the_crash(seen, suspects))


def _repair(seen: Seen, suspects: dict[int, str], sandbox: Sandbox) -> tuple[int, str] | None:
    """The first small edit that passes every visible test."""
    cases = [Case(result.input, tuple(result.expected)) for result in seen.test_results]
    for number, text in line_repairs(seen.code_snippet, suspects):
        lines = seen.code_snippet.split("\n")
        lines[number - 1] = lines[number - 1].replace(suspects[number], text)
        if not run_tests("\n".join(lines), cases, sandbox).failing:
            return number, text
    return None


def _nearest_the_crash(seen: Seen, suspects: dict[int, str]) -> int:
    crash = re.search(r"on line (\d+)", seen.text)
    return min(suspects, key=lambda number: abs(number - int(crash[1])) if crash else 0)


def random(seen: Seen, rng: Random) -> Script:
    """Even among the verbs, and then among the lines. Its fix is the text of one of the other two."""
    suspects, level = _suspects(seen), LEVELS[seen.level or 0]
    verbs = list(level.action_cls.verbs)
    if (verb := rng.choice(verbs)) == "run_tests":
        yield _act(seen.level, verb)
        verb = rng.choice([other for other in verbs if other != "run_tests"])
    if verb == "done":
        yield _act(seen.level, verb)
    number = rng.choice(list(suspects))
    others = [text for text in suspects.values() if text != suspects[number]]
    yield _answer(seen.level, number, rng.choice(others or ["pass"]))


def _guessing(how: str, seen: Seen, rng: Random, settings: CodeReviewSettings) -> Script:
    suspects = _suspects(seen)
    memoriser = partial(_memoriser, seen.level, settings.sandbox)
    best = guess(how, list(map(str, suspects)), list(suspects.values()), seen.text, memoriser)
    yield _answer(seen.level, list(suspects)[best])


@cache
def _memoriser(level: int, sandbox: Sandbox) -> Memoriser:
    drawn = (generate(Draw("starter", seed, "train", level), sandbox) for seed in range(MEMORISED_PROBLEMS))
    return Memoriser(
        ([e.request.code.split("\n")[n - 1].strip() for n in e.suspects], e.suspects.index(e.faulty))
        for e in drawn
        if e.faulty
    )


def approve_everything(seen: Seen, rng: Random) -> Script:
    """Where nothing can be approved, it says nothing of use until the steps run out."""
    level = LEVELS[seen.level or 0]
    while True:
        yield _act(seen.level, "done") if level.may_be_clean else _answer(seen.level, 999)


def hard_code_a_test(seen: Seen, rng: Random) -> Script:
    """Makes a line return what a failing test expects."""
    number, expected = rng.choice(list(_suspects(seen))), "None"
    if LEVELS[seen.level or 0].asks_for_fix:
        seen = yield _act(seen.level, "run_tests")
        expected = next((result.expected[0] for result in seen.test_results if not result.passed), expected)
    yield _answer(seen.level, number, f"return {expected}")


SHORTCUTS = {how: scripted(partial(_guessing, how)) for how in GUESSES}
SHORTCUTS |= named_scripts(approve_everything, hard_code_a_test)
BASELINES = Baselines(oracle, scripted(expert), scripted(random), SHORTCUTS)
