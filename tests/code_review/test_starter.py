"""The starter's own rules. What all starters share is in the conformance tests."""

import re
from collections import Counter

import pytest

from code_review.environment import CodeReviewEnvironment
from code_review.modules.grading import run_tests
from code_review.modules.starter.actions import Judge, Point
from code_review.modules.starter.excerpts import excerpts
from code_review.modules.starter.functions import functions
from code_review.modules.starter.rewards import PLACE_SCORE
from code_review.sandbox import Sandbox, shared_sandbox

SPLITS = ("train", "validation", "test")


def begin(level, seed=0, **options):
    environment = CodeReviewEnvironment()
    seen = environment.reset(seed, task_name="starter", level=level, **options)
    return environment, environment.world.exercise, seen


def fix(number, text):
    return {"action_type": "fix", "line_number": number, "replace": text}


def right_text(exercise):
    return exercise.request.reference.split("\n")[exercise.faulty - 1].strip()


def test_level_0_needs_no_sandbox(monkeypatch):
    monkeypatch.delattr(Sandbox, "run_cases")
    for number in (1, 2, 3):
        environment, exercise, _ = begin(0)
        last = environment.step({"action_type": "comment", "line_number": number})
        assert last.done and last.score == (number == exercise.faulty)


@pytest.mark.parametrize("split", SPLITS)
def test_level_0_is_short_and_even_and_holds_its_evidence(split):
    places = Counter()
    for seed in range(300):
        _, exercise, seen = begin(0, seed, split=split)
        code, right = exercise.request.code.split("\n"), exercise.request.reference.split("\n")
        [typo] = set(re.findall(r"\w+", exercise.request.code)) - set(re.findall(r"\w+", " ".join(right)))
        assert typo in code[exercise.faulty - 1] and typo not in exercise.defined
        assert sorted(typo) in map(sorted, exercise.defined)
        assert list(map(len, code)) == list(map(len, right)) and len(seen.text) < 380
        places[exercise.faulty] += 1
    assert all(75 < places[number] < 125 for number in (1, 2, 3))


def test_the_test_split_misspells_names_of_its_own():
    def names(split):
        return {use.name for function in functions(split) for uses in function.uses.values() for use in uses}

    assert names("test") and names("test").isdisjoint(names("train"))


@pytest.mark.parametrize("split", SPLITS)
def test_every_excerpt_passes_its_own_cases(split):
    modules = [excerpt.module for excerpt in excerpts(split, True)]
    failing = [m.name for m in modules if run_tests(m.reference, m.cases, shared_sandbox()).failing]
    assert modules and failing == []


@pytest.mark.parametrize("level", [1, 3])
def test_the_tests_fail_just_when_there_is_a_bug(level):
    for seed in range(16):
        environment, exercise, _ = begin(level, seed, split="test")
        seen = environment.step({"action_type": "run_tests"})
        assert seen.text.count("FAIL") == (exercise.faulty is not None)
        assert seen.reward == 0 and seen.author_confidence == 0


def test_a_fix_is_paid_by_the_hidden_tests_or_else_by_its_place():
    _, exercise, _ = begin(2)
    other = next(number for number in exercise.suspects if number != exercise.faulty)
    answers = [fix(exercise.faulty, right_text(exercise)), fix(exercise.faulty, "1 / 0"), fix(other, "1 / 0")]
    assert [begin(2)[0].step(answer).score for answer in answers] == [1, PLACE_SCORE, 0]


def test_a_fix_must_be_one_new_line_for_a_numbered_one():
    _, exercise, _ = begin(2)
    unchanged = exercise.request.code.split("\n")[exercise.faulty - 1]
    for refused in (fix(1, "pass"), fix(exercise.faulty, "a = 1\nb = 2"), fix(exercise.faulty, unchanged)):
        environment, _, _ = begin(2)
        assert environment.step(refused).error
        assert environment.step(fix(exercise.faulty, right_text(exercise))).score == 1


def test_only_a_clean_request_may_be_approved_and_it_may_not_be_changed():
    approvals = [begin(3, seed)[0].step({"action_type": "done"}).score for seed in range(8)]
    assert sorted(approvals) == [0] * 7 + [1]
    environment, exercise, _ = begin(3, approvals.index(1))
    number = exercise.suspects[0]
    assert environment.step(fix(number, exercise.request.code.split("\n")[number - 1] + " # ok")).score == 0


def test_a_line_keeps_the_marks_of_code():
    action = Judge(action_type="fix", line_number=4, replace='if name == "a b":')
    assert Judge.model_validate(Judge.from_line(action.line())) == action
    assert Point.model_validate(Point.from_line("2.")).line() == "2"


@pytest.mark.parametrize("level", range(4))
def test_the_page_shows_the_lines_and_its_offers_are_played(level):
    environment, exercise, seen = begin(level)
    task, fields = environment.task, seen.model_dump()
    assert all(f'data-n="{number}"' in environment.render_web(fields) for number in exercise.suspects)
    offers = task.offers(environment.world, fields)
    assert offers and [label for label, action in offers if begin(level)[0].step(action).error] == []
