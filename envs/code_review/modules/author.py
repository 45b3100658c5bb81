"""The pull request's author, who is moved only by what can be checked."""

import ast
import re
from dataclasses import dataclass

from code_review.models import Personality
from code_review.modules.phrases import phrases
from code_review.modules.world import Review

THRESHOLDS: dict[Personality, float] = {"junior": 0.3, "collaborative": 0.5, "defensive": 0.7}

PLACE_WEIGHT = 0.3
FAILING_INPUT_WEIGHT = 0.25
SMALL_DIFF_WEIGHT = 0.3
TESTED_WEIGHT = 0.2
SMALL_DIFF = 12
"""Lines added and removed. The credit fades to nothing at twice this."""
MAX_STRAY_LINES = 3
"""Blaming more wrong lines than this earns nothing, so that the author cannot be used to bisect the code."""

_COMMON_WORDS = {"the", "and", "what", "should", "does", "for", "when", "how", "that", "with", "this", "are"}


@dataclass(frozen=True)
class Opinion:
    confidence: float
    accepts: bool
    missing: list[str]


def opinion(review: Review) -> Opinion:
    passes = review.grade is not None and not review.grade.visible.failing
    evidence = [
        (PLACE_WEIGHT, *_located(review)),
        (FAILING_INPUT_WEIGHT, float(review.shown_failure), "a failing_input that really fails"),
        (SMALL_DIFF_WEIGHT, _smallness(review), "a smaller diff" if review.changed else "a fix"),
        (
            TESTED_WEIGHT,
            float(passes and review.tested_code == review.code),
            "a passing run_tests on the fix",
        ),
    ]
    confidence = round(min(1.0, sum(weight * strength for weight, strength, _ in evidence)), 4)
    personality = review.request.author
    # A junior takes the reviewer's word; the others try the visible tests themselves.
    works = review.changed if personality == "junior" else passes
    missing = [wish for _, strength, wish in evidence if strength < 1]
    return Opinion(confidence, works and confidence >= THRESHOLDS[personality], missing)


def _located(review: Review) -> tuple[float, str]:
    """The share of the faults that were pointed at, diluted by every line that was blamed for nothing.

    With it comes what is lacking, in words that tell no more than the share does.
    """
    places = review.request.faulty_places
    found = sum(not review.blamed.isdisjoint(place) for place in places)
    stray = sum(all(line not in place for place in places) for line in review.blamed)
    if not found or stray > MAX_STRAY_LINES:
        return 0.0, "a comment on the faulty line, and on few others"
    share = found / len(places) * found / (found + stray)
    if found < len(places):
        return share, "a comment on a second faulty line (you found one)"
    return share, "precision (you found the fault, but blamed sound lines too)"


def _smallness(review: Review) -> float:
    if not review.changed:
        return 0.0
    needed = sum(len(edit.lines) + edit.stop - edit.start for edit in review.request.edits)
    return max(0.0, min(1.0, 2 - review.diff_size / max(SMALL_DIFF, needed)))


def verdict(review: Review) -> str:
    """Where the author stands, and what would move them."""
    view, voice = opinion(review), phrases()[review.request.author]
    lines = voice["convinced" if view.accepts else "doubtful"]
    said: str = lines[len(review.actions) % len(lines)]
    if view.accepts:
        return said
    if review.grade is not None and review.grade.visible.failing and review.request.author != "junior":
        said += " The visible tests fail with your change."
    return f"{said} I am missing: {'; '.join(view.missing)}."


def answer(question: str, review: Review) -> str:
    """The part of the specification that the question is most about."""
    asked, tree = _words(question), ast.parse(review.request.code)
    documented = [
        (node.name, " ".join(text.split()))
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
        and (text := ast.get_docstring(node))
    ]
    identifiers = set(re.findall(r"\w+", question))

    def relevance(entry: tuple[str, str]) -> int:
        name, text = entry
        return 10 * (name in identifiers) + 2 * len(asked & _words(name)) + len(asked & _words(text))

    best = max(documented, key=relevance, default=None)
    if best is None or not relevance(best):
        return f"Ask me about one of: {', '.join(name for name, _ in documented) or 'nothing is documented'}."
    return f"Here is what `{best[0]}` is meant to do. {best[1]}"


def _words(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[a-z]{3,}", text.lower()) if word not in _COMMON_WORDS}
