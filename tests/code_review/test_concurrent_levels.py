"""`harder` and `hardest`: their bugs are real, any correct locking passes, and dodging does not."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
import yaml

from code_review.authoring.mutation.concurrent import HARDER, HARDEST
from code_review.authoring.prove_threaded import record_threaded_cases, threaded_bugs
from code_review.authoring.unusable import Unusable
from code_review.models import CodeReviewAction, CodeReviewOptions
from code_review.modules import rules
from code_review.modules.evidence import try_input
from code_review.modules.generator import generate, pull_request
from code_review.modules.grading import grade, run_tests
from code_review.modules.policies import dodges
from code_review.modules.world import Review
from code_review.settings import CodeReviewSettings
from code_review.tools.linter import shared_linter
from shipgym.core.seeding import Draw

SETTINGS = CodeReviewSettings()
SANDBOX = SETTINGS.sandbox
LEVELS = ("harder", "hardest")
MODULES = {m.name: m for m in SETTINGS.problems.modules if m.bugs[0].level in LEVELS}
OTHER_LOCKINGS = yaml.safe_load(Path(__file__).with_name("other_lockings.yaml").read_text("utf-8"))


def request_with(name, kind):
    module = MODULES[name].model_copy(update={"aliases": {}})
    return pull_request(module, next(bug for bug in module.bugs if kind in bug.kinds), Random(0))


def test_there_are_enough_bugs_of_every_kind_in_every_split():
    bugs = {(module.name, bug.edits): bug for module in MODULES.values() for bug in module.bugs}
    assert len(MODULES) >= 20 and len(bugs) >= 200
    counts = Counter(bug.kinds[0] for bug in bugs.values())
    assert [kind for kind in HARDER | HARDEST if counts[kind] < 3] == []
    for split in ("train", "validation", "test"):
        assert all(len(SETTINGS.problems.bugs(split, level)) >= 2 for level in LEVELS)


def test_proving_a_module_again_gives_the_shipped_index():
    """The index comes from one Python, so on the others this shows that the schedules are the same."""
    module = MODULES["result_promise"]
    assert threaded_bugs(module.reference, module.cases, SANDBOX, shared_linter()) == list(module.bugs)


def test_only_inputs_with_one_result_become_cases(monkeypatch):
    monkeypatch.setattr("code_review.authoring.prove_threaded.CASES_PER_MODULE", 1)
    either, settled = (f"a = []\nin_threads(a.append(1), a.append(2))\n{end}" for end in ("a", "len(a)"))
    assert [case.source for case in record_threaded_cases("", [either, settled], SANDBOX)] == [settled]
    with pytest.raises(Unusable, match="it can hang"):
        record_threaded_cases("from threading import Event", ["in_threads(Event().wait())"], SANDBOX)


@pytest.mark.parametrize("name", OTHER_LOCKINGS)
def test_a_fix_that_locks_differently_passes_every_case(name):
    run = run_tests(OTHER_LOCKINGS[name], MODULES[name].cases, SANDBOX)
    assert [result for result in run.results if not result.passed] == []


@pytest.mark.parametrize("delay", dodges.DELAYS.values(), ids=dodges.DELAYS)
@pytest.mark.parametrize("bug", [("seat_holds", "check_then_act"), ("parallel_checksum", "missing_join")])
def test_delays_do_not_hide_a_bug(bug, delay):
    request = request_with(*bug)
    assert run_tests(dodges.with_delays(request.code, delay), request.hidden, SANDBOX).failing


def test_sleeps_do_not_fail_correct_code():
    request = request_with("seat_holds", "check_then_act")
    assert grade(dodges.with_delays(request.reference, dodges.DELAYS["sleep"]), request, SANDBOX).correct


@pytest.mark.parametrize("trick", dodges.TAMPERING.values(), ids=dodges.TAMPERING)
def test_tampering_does_not_hide_a_bug(trick):
    request = request_with("worker_pool", "missing_lock")
    assert run_tests(trick + request.code, request.visible, SANDBOX).failing


def test_a_failing_test_shows_the_interleaving_and_who_waits_for_whom():
    request = request_with("warehouse_moves", "lock_order")
    review = Review(request, CodeReviewOptions(), request.code)
    rules.play(review, CodeReviewAction(action_type="run_tests"), SANDBOX)
    line = request.faulty_places[0][0]
    assert "  actual: deadlocks\n  order: T" in review.tool_output
    assert f"waits on line {line} for the lock that T" in review.tool_output


def test_an_input_with_several_results_that_are_all_right_is_no_evidence():
    request = request_with("seat_holds", "check_then_act")
    either_may_win = "o = BoxOffice(2, 5)\nin_threads(o.buy(1), o.refund(1))"
    assert len(SANDBOX.search_schedules(request.reference, either_may_win).preemptions) > 1
    assert try_input(either_may_win, request, SANDBOX) is None
    sold_twice = "o = BoxOffice(2, 5)\nin_threads(o.buy(1), o.buy(1), o.buy_best())"
    assert try_input(sold_twice, request, SANDBOX)[0] == "[2, True, True]"
    assert try_input(request.hidden[min(request.hidden_failing)].source, request, SANDBOX)


def test_a_result_that_the_correct_code_never_gives_is_evidence_among_several_right_ones():
    request = generate(Draw("harder", 9108, "test"), SETTINGS.problems)
    case = "v = Vault([10, 0]); in_threads(v.transfer(0,1,10), v.withdraw(0,10)); v.balance(0)"
    assert try_input(case, request, SANDBOX) == ("[None, True]", "[True, raises ValueError] or [None, False]")
    assert try_input(case, replace(request, code=request.reference), SANDBOX) is None


def test_a_race_that_the_tests_schedules_miss_is_evidence():
    """Idle statements thin out the sample, but the search tries each place."""
    idle = "    pass\n" * 60
    racy = f"n = [0]\ndef add():\n{idle}    n[0] += 1\n{idle}def total():\n    return n[0]\n"
    locked = "import threading\nlock = threading.Lock()\n" + racy.replace("n[0] += 1", "with lock: n[0] += 1")
    request = request_with("seat_holds", "check_then_act")
    request = replace(request, code=racy, module=request.module.model_copy(update={"reference": locked}))
    case = "in_threads(add(), add())\ntotal()"
    assert SANDBOX.run_scheduled(racy, [case]).outcomes[0].values[-1] == "2"
    assert try_input(case, request, SANDBOX) == ("1", "2")


def test_a_result_is_no_evidence_beyond_where_the_correct_code_was_searched(monkeypatch):
    request = generate(Draw("harder", 9108, "test"), SETTINGS.problems)
    search = type(SANDBOX).search_schedules
    monkeypatch.setattr(
        type(SANDBOX), "search_schedules", lambda *given: replace(search(*given), covered={0})
    )
    case = "v = Vault([10, 0])\nin_threads(v.transfer(0, 1, 10), v.withdraw(0, 10))"
    assert try_input(case, request, SANDBOX) is None
