import ast
import shutil
from collections import Counter
from random import Random

import pytest

from code_review.authoring.build import build_module, module_paths, source_hash
from code_review.authoring.mutation import OPERATORS
from code_review.authoring.mutation.formatting import format_all
from code_review.authoring.verify import unsolved
from code_review.corpus.index import SOURCES, apply_edits, from_mask
from code_review.corpus.renaming import rename
from code_review.modules.generator import generate
from code_review.modules.grading import run_tests
from code_review.settings import CodeReviewSettings
from shipgym.core.seeding import Draw
from shipgym.errors import UsageError

SETTINGS = CodeReviewSettings()
CORPUS = SETTINGS.problems
BUGS = [(module, bug) for module in CORPUS.modules for bug in module.bugs]


def test_the_index_was_built_from_these_modules():
    assert {m.name: m.source_hash for m in CORPUS.modules} == {
        p.stem: source_hash(p) for p in module_paths(SOURCES)
    }


def test_rebuilding_a_module_gives_the_shipped_index(tmp_path):
    for path in SOURCES.glob("seat_billing*.py"):
        shutil.copy(path, tmp_path)
    [shipped] = [module for module in CORPUS.modules if module.name == "seat_billing"]
    assert build_module(tmp_path / "seat_billing.py", SETTINGS.sandbox) == shipped


def test_there_are_enough_clean_modules_and_distinct_bugs_of_every_kind():
    assert len(CORPUS.modules) >= 60
    assert [m.name for m in CORPUS.modules if m.findings or not 25 <= m.reference.count("\n") <= 120] == []
    singles = {(module.name, bug.edits): bug.kinds[0] for module, bug in BUGS if len(bug.edits) == 1}
    assert len(singles) >= 2000
    counts = Counter(singles.values())
    assert [kind for kind in OPERATORS if counts[kind] < 5] == []


def test_every_reference_passes_its_cases_on_this_python():
    """Python 3.12 changed how `sum` adds floats, for one."""
    sequential = [module for module in CORPUS.modules if "import threading" not in module.reference]
    assert [m.name for m in sequential if run_tests(m.reference, m.cases, SETTINGS.sandbox).failing] == []


def test_a_sample_of_bugs_is_proven_and_solved():
    assert unsolved(Random(0).sample(BUGS, 60), SETTINGS.sandbox) == []


def test_an_unproven_bug_is_caught():
    module, bug = BUGS[0]
    harmless = bug.model_copy(update={"edits": (bug.edits[0]._replace(start=0, stop=0, lines=("# x",)),)})
    assert "no hidden test fails" in unsolved([(module, harmless)], SETTINGS.sandbox)[0]


def test_a_mutant_is_laid_out_like_any_correct_module():
    mutants = [apply_edits(module.reference, bug.edits) for module, bug in Random(1).sample(BUGS, 150)]
    assert [ast.dump(ast.parse(text)) for text in format_all(mutants)] == [
        ast.dump(ast.parse(t)) for t in mutants
    ]
    assert format_all([text.rstrip("\n") for text in mutants]) == mutants


def test_the_levels_differ_in_substance():
    for seed in range(150):
        easy, medium = (generate(Draw(level, seed), CORPUS) for level in ("easy", "medium"))
        for request in (easy, medium):
            assert bool(request.visible_failing) == bool(request.hidden_failing) == bool(request.edits)
            assert not {case.source for case in request.visible} & {case.source for case in request.hidden}
    for module, bug in BUGS:
        failing, crashing = len(from_mask(bug.failing)), len(from_mask(bug.crashing))
        if bug.level == "easy":
            assert bug.findings > module.findings or 2 * crashing >= failing
        elif bug.level == "medium":
            assert bug.findings <= module.findings and crashing < failing
    hard = [generate(Draw("hard", seed), CORPUS) for seed in range(200)]
    assert sum(bool(request.edits) and not request.visible_failing for request in hard) > 20
    assert sum(len(request.edits) == 2 for request in hard) > 20


def test_the_splits_share_no_module():
    train, validation, test = (
        {generate(Draw("medium", seed, split), CORPUS).module.name for seed in range(200)}
        for split in ("train", "validation", "test")
    )
    assert min(map(len, (validation, test))) >= 5 and not (
        train & test or train & validation or test & validation
    )


def test_one_request_in_eight_is_clean_and_its_report_does_not_tell():
    requests = [generate(Draw("easy", seed), CORPUS) for seed in range(1600)]
    clean, buggy = ([bool(r.report) for r in requests if bool(r.edits) == side] for side in (False, True))
    assert len(clean) == 200
    assert sum(clean) / len(clean) == pytest.approx(sum(buggy) / len(buggy), abs=0.1)


def test_renaming_reaches_code_fields_and_quoted_names_only():
    source = 'def f(total):\n """The `total` is a total."""\n return "total", f"total {total:>3}", a.total'
    renamed = 'def f(due):\n """The `due` is a total."""\n return "total", f"total {due:>3}", a.due'
    assert rename(source, {"total": "due"}) == renamed


def test_without_confinement_serving_is_refused_and_the_demo_opts_out(monkeypatch):
    monkeypatch.setattr("code_review.settings.missing_confinement", lambda: "this is not Linux")
    with pytest.raises(UsageError, match=r"not Linux.*container.*--unsafe-no-sandbox"):
        CodeReviewSettings().prepare()
    assert CodeReviewSettings.for_own_code().unsafe_no_sandbox
