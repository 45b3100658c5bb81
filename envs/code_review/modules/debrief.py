"""What the agent is told once the review is over."""

from difflib import unified_diff

from code_review.modules import author, rewards
from code_review.modules.world import Review
from shipgym.core.models import Debrief


def tags(review: Review) -> dict[str, str]:
    request = review.request
    found = {
        "bug": "+".join(request.kinds) or "none",
        "author": request.author,
        "module": request.module.name,
    }
    if request.edits:
        found["visible_tests"] = "fail" if request.visible_failing else "pass"
    return found


def debrief(review: Review) -> Debrief:
    request, lost = review.request, {_why_marks_were_lost(review): 1 - rewards.score(review)}
    if not request.edits:
        return Debrief.of(
            f"The code was correct.{_failing_test(review)}", "Approve it unchanged, with done.", lost
        )
    bugs = [
        f"{kind.replace('_', ' ')} at line {place[0]}"
        for kind, place in zip(request.kinds, request.faulty_places, strict=True)
    ]
    diff = unified_diff(request.code.split("\n"), request.reference.split("\n"), n=1, lineterm="")
    return Debrief.of(
        f"The bug: {', and '.join(bugs)}.{_failing_test(review)}",
        "\n".join(
            ["Comment on the faulty line with an input that fails, and make this change:", *[*diff][2:]]
        ),
        lost,
    )


def _failing_test(review: Review) -> str:
    """Its input and expected values are ours. What the submitted code gave is never shown."""
    request, grade = review.request, review.grade
    cases = [request.hidden[at] for at in sorted(grade.hidden_failing if grade else request.hidden_failing)]
    cases += [request.visible[at] for at in sorted(grade.visible.failing)] if grade else []
    if not cases:
        return ""
    case = min(cases, key=lambda case: len(case.source))
    source, expected = case.source.replace("\n", "; "), "; ".join(case.expected)
    return f" {'Your' if grade else 'The'} code fails {source}, which should give {expected}."


def _why_marks_were_lost(review: Review) -> str:
    if not review.request.edits:
        return "Correct code was changed." if review.changed else "The request was never approved."
    if review.grade is None:
        return "The bug was approved." if review.approved else "The bug was not fixed."
    if not review.grade.correct:
        return (
            "The fix broke tests that had passed."
            if review.grade.regressed
            else "The fix left tests failing."
        )
    return f"The author was still missing: {'; '.join(author.opinion(review).missing)}."
