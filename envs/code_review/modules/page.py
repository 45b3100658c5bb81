"""The pull request that a person sees."""

from collections import defaultdict
from typing import Any

from code_review.models import CodeReviewObservation
from code_review.modules import evidence
from code_review.modules.world import Review
from shipgym.core.html import render
from shipgym.core.scene import Scene
from shipgym.viewer.code import diff, listing, numbered


def board(review: Review, seen: dict[str, Any]) -> str:
    return draw(review, Scene([CodeReviewObservation.model_validate(seen)]))


def draw(review: Review, scene: Scene) -> str:
    lines = review.code.removesuffix("\n").split("\n")
    click = (lambda number: ("comment", {"line": number})) if scene.live else None
    change = diff(review.request.code.removesuffix("\n").split("\n"), lines)
    return render(
        __package__,
        "page.html",
        seen=scene.seen,
        live=scene.live,
        code=listing(numbered(lines), click, _notes(review, scene)),
        change=change and listing(change, click),
        conversation=review.conversation,
        tests_are_stale=review.tested_code != review.code,
    )


def _notes(review: Review, scene: Scene) -> dict[int, list[str]]:
    """Each comment, on its line as the code now stands."""
    notes = defaultdict(list)
    for action, then in zip(scene.actions, scene.observations[1:], strict=True):
        if then.last_action_type == "comment" and not then.error and str(action.get("line")).isdecimal():
            for line in sorted(
                evidence.original_lines({int(action["line"])}, then.code_snippet, review.code)
            )[:1]:
                notes[line].append(str(action["comment_text"]))
    return notes


def offers(review: Review) -> list[tuple[str, dict[str, Any]]]:
    return [
        ("Run the tests", {"action_type": "run_tests"}),
        ("Run the linter", {"action_type": "run_linter"}),
        ("Finish the review" if review.changed else "Approve", {"action_type": "done"}),
    ]
