"""The text that a model reads."""

from code_review.models import CodeReviewAction
from code_review.modules import author, evidence, rewards
from code_review.modules.world import Review

GOAL = """\
Its docstrings say what it must do. Most requests have a bug or two: fix them, convince the author, then \
use done. About one in eight is correct: approve it with done. Hidden tests decide, and the visible ones \
may miss a bug."""

RULES = f"""\
Confidence comes only from a comment on the faulty line ({author.PLACE_WEIGHT}, less if you blame others), \
a failing_input that really fails ({author.FAILING_INPUT_WEIGHT}), a small diff \
({author.SMALL_DIFF_WEIGHT}) and a passing run_tests after your fix ({author.TESTED_WEIGHT}).
A failing_input is up to {evidence.MAX_STATEMENTS} calls or assignments, of public names with literals \
(dates and Decimals too): no operators, indexing or loops.
Score: 1 for a correct fix that is accepted, or for approving correct code; {rewards.UNACCEPTED_SCORE} for a \
correct fix that is not accepted; up to {rewards.PARTIAL_SCORE} for a partial one; at most \
{rewards.NEEDLESS_CHANGE_SCORE} for changing correct code; otherwise 0."""

THREADS = """\
Tests run under many schedules, and must give one result under all; any thread can stall, so sleeps and \
time-outs order nothing. in_threads(a(), [b(), c()]) runs each argument in a thread, and gives all \
the results sorted."""


def briefing(review: Review) -> str:
    request = review.request
    threshold = author.THRESHOLDS[request.author]
    lines = [
        f"Review this pull request in at most {review.options.max_steps} steps. {GOAL}",
        f"The author ({request.author}) accepts a fix at a confidence of {threshold}.",
        RULES,
        *([THREADS] if request.threaded else []),
        CodeReviewAction.manual(),
        f"Pull request {request.title}",
        *([f"A user reports, rightly or wrongly: {request.report}"] if request.report else []),
        f"```python\n{review.code}```",
    ]
    return "\n".join(lines)


def update(review: Review) -> str:
    lines = [review.tool_output] if review.tool_output else []
    if review.reply:
        lines.append(f"Author (confidence {author.opinion(review).confidence:.2f}): {review.reply}")
    if review.over:
        lines.append(_outcome(review))
    else:
        lines.append(f"{review.options.max_steps - len(review.actions)} steps left.")
    return "\n".join(lines)


def _outcome(review: Review) -> str:
    if not review.request.edits:
        return "The pull request was correct."
    if review.grade and review.grade.correct:
        return "Your fix passes the hidden tests."
    return "The hidden tests fail."
