"""Reviews of one known bug: `days_left` forgets to count the last day."""

from dataclasses import replace
from random import Random

import pytest
from pydantic import ValidationError

from code_review.corpus.index import BUNDLED, read_module
from code_review.environment import CodeReviewEnvironment
from code_review.modules.generator import pull_request
from code_review.modules.world import Review
from shipgym.errors import EnvironmentFault

MODULE = read_module(BUNDLED / "seat_billing.json").model_copy(update={"aliases": {}})
WRONG, RIGHT = "    return (end - first).days - 1", "    return (end - first).days + 1"
BUG = next(bug for bug in MODULE.bugs if [edit.lines for edit in bug.edits] == [(WRONG,)])
LINE = BUG.edits[0].start + 1
DAY = "datetime.date(2024, 1, 1)"

FIX = {"action_type": "fix", "search": WRONG, "replace": RIGHT}
POINT = {"action_type": "comment", "comment_text": "Here.", "line": LINE}
PROVE = {"action_type": "comment", "comment_text": "See.", "failing_input": f"days_left({DAY}, {DAY}, {DAY})"}
TEST, DONE = {"action_type": "run_tests"}, {"action_type": "done"}


def start(author="collaborative", clean=False, **options):
    class Known(CodeReviewEnvironment):
        def start(self, draw, options):
            request = replace(pull_request(MODULE, BUG, Random(0), clean), author=author)
            return Review(request, options, request.code)

    environment = Known()
    environment.reset(**options)
    return environment


def review(*actions, **setup):
    environment = start(**setup)
    return [environment.step(action) for action in actions][-1]


def rewrite(old, new):
    return {"action_type": "fix", "fix_code": MODULE.reference.replace(old, new)}


@pytest.mark.parametrize(
    "author, actions, score",
    [
        ("junior", [FIX], 1),
        ("collaborative", [FIX], 0.7),
        ("collaborative", [FIX, TEST], 1),
        ("collaborative", [TEST, FIX], 0.7),
        ("collaborative", [FIX, POINT], 1),
        ("defensive", [POINT, FIX], 0.7),
        ("defensive", [POINT, FIX, TEST], 1),
        ("defensive", [PROVE, FIX, TEST], 1),
        ("junior", [POINT, PROVE, TEST], 0),
    ],
)
def test_each_author_needs_their_evidence(author, actions, score):
    assert review(*actions, DONE, author=author).score == score


@pytest.mark.parametrize(
    "comment, confidence",
    [
        ({"comment_text": "It is a bug because the tests and the docs say so. " * 30}, 0),
        ({"comment_text": f"Line {LINE} is off by two."}, 0.3),
        ({"comment_text": f"Lines 3, 4 and {LINE}."}, 0.1),
        ({"comment_text": "lines 1-30"}, 0),
        ({"comment_text": "x", "failing_input": "billable_seats(3)"}, 0),
        (PROVE, 0.25),
    ],
)
def test_confidence_moves_only_on_what_can_be_checked(comment, confidence):
    assert review({"action_type": "comment", **comment}).author_confidence == confidence


WRAPPINGS = {
    "Python": "```Python\n{}\n```",
    "python3": "```python3\n{}\n```\n",
    "titled": "```py title=billing.py\n{}\n```",
    "never closed": "```python\n{}",
    "closed on the last line": "```python\n{}```",
    "remarked on": "```python\n{}\n```\nThat should do it.",
    "longer": "````python\n{}\n````",
    "tildes": "~~~python\n{}\n~~~",
    "bare": "{}",
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize("wrapping", WRAPPINGS.values(), ids=WRAPPINGS)
def test_code_is_taken_out_of_any_fence(wrapping, newline):
    def wrapped(code):
        return wrapping.format(code).replace("\n", newline)

    whole = review({"action_type": "fix", "fix_code": wrapped(MODULE.reference)}, DONE, author="junior")
    assert whole.score == 1 and whole.code_snippet.strip() == MODULE.reference.strip()
    above = MODULE.reference.split("\n")[LINE - 2] + "\n"
    edit = FIX | {"search": wrapped(above + WRONG), "replace": wrapped(above + RIGHT)}
    assert review(edit).code_snippet == MODULE.reference
    assert review(FIX | {"search": WRONG + "\n", "replace": wrapped(RIGHT + "\n")}).author_confidence == 0.3
    assert review(PROVE | {"failing_input": wrapped(PROVE["failing_input"])}).author_confidence == 0.25
    assert review({"action_type": "execute", "code": wrapped("6 * 7")}).last_tool_output == "42"


@pytest.mark.parametrize("wrapping", ["{}", "```python\n{}", "```python\n{}```"])
def test_a_fence_in_a_docstring_is_kept(wrapping):
    code = f'"""Use:\n```\ndays_left()\n```\n"""\n{MODULE.reference}'
    assert review({"action_type": "fix", "fix_code": wrapping.format(code)}).code_snippet == code


@pytest.mark.parametrize(
    "case",
    [
        "`days_left(DAY, DAY, DAY)`".replace("DAY", DAY),
        "days_left(DAY, DAY, DAY)".replace("DAY", "date(2024, 1, 1)"),
        "days_left(DAY, DAY, DAY)".replace("DAY", "datetime(2024, 1, 1)"),
        "from datetime import date\nd = date.fromisoformat('2024-01-01')\ndays_left(d, d, d)",
    ],
)
def test_a_failing_input_may_spell_a_date_in_any_usual_way(case):
    assert review(PROVE | {"failing_input": case}).author_confidence == 0.25


def test_the_briefing_gives_the_rules_of_a_failing_input():
    assert "A failing_input is up to 30 calls" in start().reset().text


@pytest.mark.parametrize("seed, line", [(9104, 17), (9106, 48)])
def test_the_author_grants_one_faulty_line_of_two(seed, line):
    environment = CodeReviewEnvironment()
    environment.reset(task_name="hard", seed=seed, split="test")
    seen = environment.step(POINT | {"line": line})
    assert seen.author_confidence == 0.15
    assert "a second faulty line" in seen.text and "the faulty line" not in seen.text


def test_the_author_says_that_a_line_is_right_only_while_it_earns_something():
    def reply(lines, **setup):
        return review({"action_type": "comment", "comment_text": f"Lines {lines}."}, **setup).author_response

    assert "you found the fault" in reply(f"1-3, {LINE}")
    assert reply(f"1-4, {LINE}") == reply("1-5") == reply(LINE, clean=True)


def test_padding_the_code_does_not_tell_a_clean_request_from_a_buggy_one():
    for padding in (9, 14, 20):
        padded = FIX | {"search": "FREE_SEATS = 2\n", "replace": "FREE_SEATS = 2\n" + "#\n" * padding}
        assert review(padded).author_confidence == review(padded, clean=True).author_confidence


def test_a_line_is_traced_back_through_an_edit():
    moved = {"action_type": "fix", "search": "FREE_SEATS = 2\n", "replace": "FREE_SEATS = 2\nA = 1\nB = 2\n"}
    assert review(moved, POINT | {"line": LINE + 2}).author_confidence == 0.6


@pytest.mark.parametrize(
    "probe",
    [
        "days_left.__code__.co_code",
        "hash(days_left)",
        "eval = billable_seats()\neval('1')",
        "[x for x in ()]",
        "list([days_left])",
        "(",
        "import os",
        "from datetime import sys\nsys.modules",
        "date.__class__",
        "dict(a=days_left)",
    ],
)
def test_a_failing_input_cannot_probe_the_correct_code(probe):
    seen = review(PROVE | {"failing_input": probe})
    assert "must only call" in seen.error and seen.author_confidence == 0


def test_a_junior_accepts_a_wrong_fix_and_the_hidden_tests_do_not():
    seen = review(FIX | {"replace": "    return -7"}, DONE, author="junior")
    assert (seen.author_accepts, seen.score) == (True, 0)


def test_a_regression_costs():
    also_breaks = rewrite("if period == 0:", "if period == 28:")
    assert review(also_breaks, DONE).score < 0.4
    assert (
        review(rewrite("FREE_SEATS = 2", "FREE_SEATS = 3"), DONE, clean=True).reward_parts["test_delta"]
        == -0.02
    )


@pytest.mark.parametrize(
    "actions, score",
    [
        ([DONE], 1),
        ([POINT, DONE], 1),
        ([rewrite("first", "begin"), DONE], 0.2),
        ([rewrite("first", "begin"), rewrite("", ""), DONE], 1),
        ([{"action_type": "skip"}] * 10, 0),
    ],
)
def test_a_correct_request_should_be_approved(actions, score):
    assert review(*actions, clean=True).score == score


def test_undoing_and_redoing_a_fix_pays_once():
    undo = FIX | {"search": RIGHT, "replace": WRONG}
    once, again = review(FIX, TEST, DONE), review(FIX, undo, FIX, undo, FIX, TEST, TEST, DONE)
    assert once.score == again.score == 1 and again.cumulative_reward < once.cumulative_reward


def test_bonuses_are_taken_back_without_a_score():
    seen = review(TEST, {"action_type": "run_linter"}, {"action_type": "inspect"}, DONE)
    assert seen.cumulative_reward == -0.04


@pytest.mark.parametrize("max_steps", [1, 2, 3, 40])
def test_extreme_options_keep_rewards_in_range(max_steps):
    extreme = {"tool_usage_bonus": 1, "diversity_bonus": 1, "delta_weight": 0.7, "max_steps": max_steps}
    for step_penalty in (0, 1):
        environment, seen = start("junior", step_penalty=step_penalty, **extreme), []
        for action in [FIX, {"action_type": "run_linter"}, TEST, POINT, DONE][:max_steps]:
            seen.append(environment.step(action))
        assert all(abs(step.reward) <= 1 for step in seen)
        assert seen[-1].score == 1 and abs(seen[-1].cumulative_reward - 1) <= 0.15


def test_the_profiles_have_four_and_seven_parts():
    core = {"test_delta", "lint_delta", "terminal_success", "step_penalty"}
    assert set(review(DONE, reward_profile="core").reward_parts) == core
    assert set(review(DONE).reward_parts) == core | {"tool_usage", "exploration", "anti_hacking"}


@pytest.mark.parametrize(
    "action, shown",
    [
        (TEST, "FAIL days_left(datetime.date("),
        (TEST, "  expected: "),
        ({"action_type": "inspect"}, f"{LINE}|{WRONG}"),
        ({"action_type": "execute", "code": "```python\nprint(billable_seats(44))\n```"}, "42"),
        ({"action_type": "run_linter"}, "pylint finds nothing"),
        ({"action_type": "query_docs", "query_topic": "divmod"}, "divmod"),
        ({"action_type": "question", "question": "How is a credit rounded?"}, "its size is rounded down"),
        (FIX | {"search": "return"}, "Refused: search occurs 6 times"),
        (FIX | {"replace": "\n" * 5000}, "Refused: The module would pass the limit"),
        (POINT | {"line": 999}, "Refused: The code has"),
    ],
)
def test_each_tool_answers_in_the_text(action, shown):
    assert shown in review(action).text


@pytest.mark.parametrize("fields", [{}, {"search": "a"}, {"search": "a", "replace": "b", "fix_code": "c"}])
def test_a_fix_needs_exactly_one_form(fields):
    with pytest.raises(ValidationError, match="either fix_code"):
        review({"action_type": "fix", **fields})


def test_a_sandbox_fault_is_an_error_and_the_step_can_be_taken_again(monkeypatch):
    def dead(*arguments):
        raise EnvironmentFault("The sandbox died.")

    environment = start("junior")
    before = environment.state
    with monkeypatch.context() as patch, pytest.raises(EnvironmentFault):
        patch.setattr(type(environment.settings.sandbox), "run_cases", dead)
        environment.step(FIX)
    assert environment.state == before
    assert environment.step(FIX).author_accepts
