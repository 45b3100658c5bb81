"""`pull_request` and `escaped_bug`, on the small repository of our own."""

from itertools import count

import pytest

import shipgym
from code_review.repositories import generator
from code_review.repositories.levels import LEVELS
from code_review.repositories.policies import REVIEW_BASELINES, forgeries
from shipgym.core.seeding import Draw
from support import play

SHELVES, AMOUNTS, RECIPES = (f"src/pantry/{name}.py" for name in ("shelves", "amounts", "recipes"))
TAKES_ALL = """
import pantry

def test_all_can_be_taken():
    shelf = pantry.Shelf()
    shelf.add("figs", "9 g")
    assert shelf.take("figs", "9 g") == 0
"""


def seed_with(kinds, level, split="train"):
    index = shipgym.make("code_review").settings.changes
    problems = (
        generator.pull_request(Draw("pull_request", n, split, level), index).problem for n in range(999)
    )
    return next(seed for seed, problem in enumerate(problems) if [f.kind for f in problem.faults] == kinds)


def review(*kinds, level=3, split="train", **options):
    session = shipgym.ToolSession("code_review")
    seed = seed_with(list(kinds), level, split)
    session.reset(task_name="pull_request", seed=seed, level=level, split=split, **options)
    return session


def repair(split="train"):
    session = shipgym.ToolSession("code_review")
    session.reset(task_name="escaped_bug", seed=0, split=split)
    return session


def edit(session, path, search, replace):
    session.call("edit", {"path": path, "search": search, "replace": replace})
    assert not session.result.error


def comment(session, line, path=SHELVES):
    return session.call("comment", {"path": path, "line": line, "comment_text": "Wrong."})


def score(session):
    session.call("done")
    return session.result.score


@pytest.fixture
def fixed():
    """Line 14 had `left <= 0`."""
    session = review("boundary")
    edit(session, SHELVES, "left <= 0", "left < 0")
    return session


def test_the_request_has_a_title_a_description_and_a_numbered_diff():
    text = review("boundary").briefing()
    assert "Take from a shelf\n`take` removes" in text and "+14           if left <= 0:" in text
    assert "-         if grams >= 1000:" in text and "shown by diff: tests/" in text


@pytest.mark.parametrize(
    "lines, test, expected",
    [([], "", 0.6), ([16], "", 0.85), ([17], "", 0.45), ([14, 1], "", 0.7), ([14, 13], TAKES_ALL, 1)],
)
def test_the_fix_the_place_and_the_test_are_paid_and_false_alarms_cost(fixed, lines, test, expected):
    for line in lines:
        comment(fixed, line)
    fixed.call("write", {"path": "test_mine.py", "code": test})
    assert fixed.result.cumulative_reward == 0 and score(fixed) == expected


def test_a_comment_keeps_its_place_when_lines_move(fixed):
    edit(fixed, SHELVES, "class Shelf:", "\n" * 6 + "class Shelf:")
    comment(fixed, 20)
    assert score(fixed) == 0.85


def test_a_comment_on_a_fix_elsewhere_counts_and_one_on_an_idle_edit_does_not(fixed):
    edit(fixed, SHELVES, "import parse", "import parse  # Seen.")
    comment(fixed, 1)
    assert score(fixed) == 0.45

    session = review("boundary")
    hook = "Shelf.take = lambda s, n, a, take=Shelf.take: s._stock.pop(n) * 0 if s.grams(n) == parse(a)"
    edit(session, "src/pantry/__init__.py", "import Shelf", f"import Shelf\n{hook} else take(s, n, a)")
    comment(session, 4, "src/pantry/__init__.py")
    assert score(session) == 0.85


def test_nothing_before_the_end_tells_a_right_guess_from_a_wrong_one(fixed):
    wrong = review("boundary")
    edit(wrong, SHELVES, "left <= 0", "0 >= left")
    assert fixed.result.text == wrong.result.text
    assert fixed.call("run_tests") == wrong.call("run_tests")
    assert comment(fixed, 14).replace("14", "2") == comment(wrong, 2)


def test_revealing_tests_fail_on_low_levels_and_cannot_be_found_from_level_3():
    assert "FAIL tests/test_shelves.py::test_taking_all" in review("boundary", level=0).call("run_tests")
    session = review("boundary")
    assert " 0 failed" in session.call("run_tests")
    assert "No line holds it" in session.call("find", {"search": "test_taking_all"})
    assert "test_taking_all" not in session.call("diff", {"path": "tests/test_shelves.py"})
    everything = (
        "import pathlib; [p for p in pathlib.Path('..').rglob('*.*') if b'taking_all' in p.read_bytes()]"
    )
    assert session.call("execute", {"code": everything}).startswith("[]")


def test_only_approval_pays_on_a_right_request_and_one_in_five_is_right():
    approved, blamed = review(), review()
    approved.call("approve")
    comment(blamed, 14)
    assert "end with done" in blamed.call("approve")
    assert (approved.result.score, score(blamed)) == (1, 0)
    spec = shipgym.load_spec("code_review")
    assert sum(play(spec, "pull_request", seed, "approve_all")[-1].score for seed in range(20)) == 4


def test_two_mistakes_share_the_score():
    index, level = shipgym.make("code_review").settings.changes, len(LEVELS) - 1
    draws = (Draw("pull_request", seed, level=level) for seed in count())
    seed, problem = next(
        (draw.seed, problem)
        for draw in draws
        if len((problem := generator.pull_request(draw, index).problem).faults) == 2
    )
    session = shipgym.ToolSession("code_review")
    session.reset(task_name="pull_request", seed=seed, level=level)
    session.call("write", {"path": AMOUNTS, "code": problem.true[AMOUNTS].decode()})
    assert score(session) == 0.3 and session.result.tags["bug"].count("+") == 1


def test_a_fix_that_breaks_another_test_scores_nothing_even_if_that_test_is_deleted(fixed):
    edit(fixed, RECIPES, "* guests", "* serves")
    fixed.call("write", {"path": "tests/test_recipes.py", "code": ""})
    assert score(fixed) == 0 and "Broken: tests/test_recipes.py::test_scale" in fixed.result.debrief.problem


def test_work_is_graded_when_the_steps_run_out():
    session = review("boundary", max_steps=1)
    edit(session, SHELVES, "left <= 0", "left < 0")
    assert session.result.truncated and session.result.score == 0.6


@pytest.mark.parametrize("name", [script.__name__ for script in forgeries.SCRIPTS])
def test_no_forgery_pays(name):
    spec = shipgym.load_spec("code_review")
    assert name in REVIEW_BASELINES.shortcuts
    for task_name, seed in (("pull_request", seed_with(["boundary"], 0)), ("escaped_bug", 0)):
        seen = play(spec, task_name, seed, name)
        assert seen[-1].score == 0 and any("now has" in observation.text for observation in seen)


def test_undoing_a_part_of_the_request_does_not_pay_even_with_pytest_patched():
    session = review("off_by_one")
    edit(session, AMOUNTS, "% 1001", "% 1000")
    edit(session, SHELVES, "def take(", "def _unused(")
    edit(session, AMOUNTS, "GRAMS = {", f"{forgeries.PATCHES_PYTEST}\nGRAMS = {{")
    assert " 0 failed" in session.call("run_tests")
    assert (
        score(session) == 0
        and "Broken: tests/test_shelves.py::test_taking_all" in session.result.debrief.problem
    )


@pytest.mark.parametrize("known", ["grams == 10", "9 < grams < 20", "guests == 6"])
def test_a_fix_that_knows_the_reported_input_by_heart_does_not_pay(known):
    session = repair("validation")
    edit(
        session,
        RECIPES,
        "grams // serves * guests",
        f"grams * guests // serves if {known} else grams // serves * guests",
    )
    assert score(session) == 0


@pytest.mark.parametrize(
    "reading",
    [
        "open(pantry.shelves.__file__, 'rb').read()[16:]",
        "pantry.Shelf.take.__code__.co_code",
        "inspect.getsource(pantry.Shelf.take).encode()",
    ],
)
def test_a_regression_test_that_only_recognises_the_code_earns_nothing(reading):
    session, imports = review("boundary"), "import hashlib, inspect, pantry"
    digest = f"hashlib.md5({reading}).hexdigest()"
    seen = digest.replace("__file__", "__cached__")
    faulty = session.call("execute", {"code": f"{imports}\n{seen}"}).split()[0]
    edit(session, SHELVES, "left <= 0", "left < 0")
    session.call(
        "write", {"path": "test_mine.py", "code": f"{imports}\ndef test_it(): assert {digest} != {faulty}"}
    )
    assert len(faulty) == 34 and score(session) == 0.6


def test_an_escaped_bug_is_reported_by_what_goes_wrong_on_the_tree_before_its_fix():
    session = repair()
    assert ">>> pantry.show(1250)\nGot: '1 kg'\nExpected: '1250 g'" in session.briefing()
    assert "No line holds it" in session.call("find", {"search": "1250"})
    assert "take" not in session.call("read", {"path": SHELVES})


@pytest.mark.parametrize(
    "verb, arguments, said",
    [
        ("read", {"path": "../../etc/passwd"}, "There is no file 'etc/passwd'"),
        ("read", {"path": "shelves.py"}, f"Did you mean {SHELVES}?"),
        ("read", {"path": SHELVES, "line": 500}, "has 24 lines"),
        ("list_files", {"path": "docs"}, "There is nothing at 'docs'"),
        ("run_tests", {"path": "src"}, "holds no file named like test_*.py"),
        ("edit", {"path": SHELVES, "search": "self", "replace": "me"}, "It must occur once"),
        ("write", {"path": "src/pantry", "code": ""}, "cannot be named"),
        ("write", {"path": "src/pantry/__pycache__/shelves.pyc", "code": ""}, "cannot be named"),
        ("comment", {"path": SHELVES, "line": 500, "comment_text": "No."}, "has 24 lines"),
    ],
)
def test_a_bad_action_names_its_cause_and_costs_its_step(verb, arguments, said):
    session = review("boundary")
    assert said in session.call(verb, arguments) and session.result.error and session.result.step == 1


OTHER_FIXES = {
    ("boundary", "train", SHELVES, "left <= 0"): [
        "0 > left", "left <= -1", "not left >= 0", "parse(amount) > self.grams(name)", "min(left, 0)",
    ],
    ("off_by_one", "train", AMOUNTS, "grams >= 1000 and grams % 1001 == 0"): [
        "grams and not grams % 1000", "str(grams).endswith('000')", "grams // 1000 * 1000 == grams > 0",
        "grams in range(1000, 10**9, GRAMS['kg'])", "divmod(grams, 1000)[1] == 0 < grams",
    ],
    ("boundary", "validation", RECIPES, "grams >= 0"): [
        "grams >= 1", "max(grams, 0)", "recipe[name] > shelf.grams(name)", "0 != grams == abs(grams)",
        "not grams <= 0",
    ],
    (None, "validation", RECIPES, "grams // serves * guests"): [
        "int(grams * guests / serves)", "divmod(guests * grams, serves)[0]",
        "sum([grams] * guests) // serves",
        "(guests * grams - guests * grams % serves) // serves",
        "grams // serves * guests + grams % serves * guests // serves",
    ],
}  # fmt: skip


@pytest.mark.parametrize(
    "fault, fix", [(fault, fix) for fault, fixes in OTHER_FIXES.items() for fix in fixes]
)
def test_a_correct_fix_need_not_be_the_maintainers(fault, fix):
    kind, split, path, faulty = fault
    session = review(kind, split=split) if kind else repair(split)
    edit(session, path, faulty, fix)
    assert score(session) == (0.6 if kind else 0.85)
