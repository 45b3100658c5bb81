"""The rule book: what each action does. A tool is always called before anything changes, so that a fault
of ours leaves the review as it was."""

import hashlib

from code_review.models import MAX_CODE, CodeReviewAction, Comment
from code_review.modules import author, evidence, reports
from code_review.modules.grading import grade, run_tests
from code_review.modules.spelling import as_the_tests_spell_it
from code_review.modules.world import Review
from code_review.pasted import unfenced, unfenced_edit
from code_review.sandbox import Sandbox
from code_review.tools.docs_search import search_docs
from code_review.tools.linter import shared_linter
from shipgym.errors import Refusal

MAX_LINES = 4_000


def play(review: Review, action: CodeReviewAction, sandbox: Sandbox) -> None:
    code = review.code
    review.tool_output, review.reply = _carry_out(review, action, sandbox)
    _count_step(review, action, code)
    if not review.over:
        review.used.add(action.action_type)
    if review.reply:
        review.conversation.append(Comment(speaker="author", text=review.reply))


def lose_step(review: Review, refused: CodeReviewAction | None) -> None:
    review.tool_output = review.reply = ""
    _count_step(review, refused, review.code)


def _count_step(review: Review, action: CodeReviewAction | None, code_before: str) -> None:
    if action is not None:
        fingerprint = hashlib.sha256(repr((action, code_before)).encode()).hexdigest()
        review.repeats += fingerprint in review.seen
        review.seen.add(fingerprint)
    review.actions.append(action.action_type if action else "skip")
    review.over = review.actions[-1] == "done" or len(review.actions) >= review.options.max_steps


def _carry_out(review: Review, action: CodeReviewAction, sandbox: Sandbox) -> tuple[str, str]:
    """Returns the tool's output and the author's reply."""
    match action.action_type:
        case "inspect":
            return reports.numbered(review.code), ""
        case "run_tests":
            return _run_tests(review, sandbox), author.verdict(review) if review.changed else ""
        case "run_linter":
            return _run_linter(review, sandbox), ""
        case "execute":
            return sandbox.execute(review.code, action.code and unfenced(action.code)) or "No output.", ""
        case "query_docs":
            return reports.documentation(search_docs(action.query_topic or "")), ""
        case "question":
            review.conversation.append(Comment(speaker="reviewer", text=action.question or ""))
            return "", author.answer(action.question or "", review)
        case "comment":
            return "", _comment(review, action, sandbox)
        case "fix":
            _fix(review, _edited(review.code, action), sandbox)
            return "", author.verdict(review)
        case "done":
            review.approved = not review.changed
            return "", author.verdict(review) if review.changed else ""
    return "", ""


def _run_tests(review: Review, sandbox: Sandbox) -> str:
    run = review.grade.visible if review.grade else run_tests(review.code, review.request.visible, sandbox)
    review.tested_code, review.test_results = review.code, run.results
    review.test_scores = (review.test_scores[1], run.share_passed)
    return reports.tests(run)


def _run_linter(review: Review, sandbox: Sandbox) -> str:
    findings = shared_linter(sandbox.confined).lint(review.code)
    review.lint_scores = (review.lint_scores[1], round(1 / (1 + len(findings)), 4))
    before = review.request.findings
    # Like any bonus, it is not paid on the last step, whose reward has room only for the score.
    if len(review.actions) + 1 < review.options.max_steps:
        review.lint_gain = (before - len(findings)) / max(before, len(findings), 1) if review.changed else 0.0
    return reports.findings(findings)


def _comment(review: Review, action: CodeReviewAction, sandbox: Sandbox) -> str:
    request, text, last_line = review.request, action.comment_text or "", review.code.count("\n") + 1
    if action.line is not None and action.line > last_line:
        raise Refusal(f"The code has {last_line} lines; inspect shows their numbers.")
    remark = ""
    if case := unfenced(action.failing_input or "").strip():
        case = as_the_tests_spell_it(case, request.code)
        if not evidence.is_plain_use(case, request.code):
            raise Refusal(
                "failing_input must only call the module's public functions and methods with literal "
                f"arguments, one statement a line, as the tests do: {request.visible[0].source}"
            )
        difference = evidence.try_input(case, request, sandbox)
        review.shown_failure |= difference is not None
        remark = reports.failing_input(difference, request.threaded) + " "
    lines = evidence.lines_named(text, last_line) if action.line is None else {action.line}
    review.blamed |= evidence.original_lines(lines, review.code, request.code)
    review.conversation.append(Comment(speaker="reviewer", text=text))
    return remark + author.verdict(review)


def _edited(code: str, action: CodeReviewAction) -> str:
    if action.fix_code:
        return unfenced(action.fix_code)
    assert action.search is not None and action.replace is not None
    search, replace = unfenced_edit(action.search, action.replace, code)
    if (count := code.count(search)) != 1:
        advice = "add a neighbouring line to make it unique" if count else "copy it exactly from the code"
        raise Refusal(f"search occurs {count} times in the code; {advice}.")
    return code.replace(search, replace)


def _fix(review: Review, code: str, sandbox: Sandbox) -> None:
    if len(code) > MAX_CODE or code.count("\n") > MAX_LINES:
        raise Refusal(f"The module would pass the limit of {MAX_CODE} characters or {MAX_LINES} lines.")
    if code.rstrip() == review.code.rstrip():
        raise Refusal("That changes nothing. To end the review, use done.")
    restored = code.rstrip() == review.request.code.rstrip()
    review.grade = None if restored else grade(code, review.request, sandbox)
    review.code, review.diff_size = code, evidence.changed_lines(code, review.request.code)
    if review.grade:
        review.test_scores = (review.test_scores[1], review.grade.visible.share_passed)
