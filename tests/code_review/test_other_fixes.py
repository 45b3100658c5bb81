"""The hidden tests judge behaviour: a correct fix need not look like the reference."""

import ast
import textwrap
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
import yaml

from code_review.corpus.index import BUNDLED, read_module
from code_review.models import CodeReviewAction, CodeReviewOptions
from code_review.modules import rewards, rules
from code_review.modules.generator import pull_request
from code_review.modules.policies.oracle import solution
from code_review.modules.world import Review
from code_review.settings import CodeReviewSettings

REWRITES = yaml.safe_load(Path(__file__).with_name("other_fixes.yaml").read_text("utf-8"))


def function_named(name, code):
    [found] = (
        node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.FunctionDef) and node.name == name
    )
    return found


def rewritten(code, rewrite):
    """Swaps in each function of the rewrite, under the docstring that it had."""
    for function in ast.parse(rewrite).body:
        old, lines = function_named(function.name, code), code.split("\n")
        signature, *body = textwrap.indent(
            ast.get_source_segment(rewrite, function), " " * old.col_offset
        ).split("\n")
        docstring = lines[old.body[0].lineno - 1 : old.body[0].end_lineno]
        lines[old.lineno - 1 : old.end_lineno] = [signature, *docstring, *body]
        code = "\n".join(lines)
    return code


def bug_inside(name, module):
    """The one that the fewest cases notice."""
    function = function_named(name, module.reference)
    inside = (
        bug
        for bug in module.bugs
        if all(function.lineno <= edit.start + 1 and edit.stop <= function.end_lineno for edit in bug.edits)
    )
    return min(inside, key=lambda bug: int(bug.failing, 16).bit_count())


@pytest.mark.parametrize("name", REWRITES)
def test_a_correct_fix_unlike_the_reference_scores_in_full(name):
    module = read_module(BUNDLED / f"{name}.json").model_copy(update={"aliases": {}})
    bug = bug_inside(ast.parse(REWRITES[name]).body[0].name, module)
    request = replace(pull_request(module, bug, Random(0)), author="defensive")
    code = rewritten(request.code, REWRITES[name])
    assert request.hidden_failing
    assert ast.dump(ast.parse(code)) != ast.dump(ast.parse(module.reference))

    review, sandbox = Review(request, CodeReviewOptions(), request.code), CodeReviewSettings().sandbox
    for action in (
        *(action for action in solution(request) if action.action_type == "comment"),
        CodeReviewAction(action_type="fix", fix_code=code),
        CodeReviewAction(action_type="run_tests"),
        CodeReviewAction(action_type="done"),
    ):
        rules.play(review, action, sandbox)
    assert rewards.score(review) == 1
