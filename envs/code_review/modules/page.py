"""The pull request that a person sees."""

from difflib import unified_diff
from typing import Any

from code_review.modules.world import Review
from shipgym.core.html import render


def board(review: Review, seen: dict[str, Any]) -> str:
    diff = unified_diff(review.request.code.split("\n"), review.code.split("\n"), n=1, lineterm="")
    return render(__package__, "page.html", seen=seen, diff=list(diff)[2:], conversation=review.conversation)


def offers(review: Review) -> list[tuple[str, dict[str, Any]]]:
    return [
        ("Run the tests", {"action_type": "run_tests"}),
        ("Run the linter", {"action_type": "run_linter"}),
        ("Finish the review" if review.changed else "Approve", {"action_type": "done"}),
    ]
