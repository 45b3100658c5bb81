"""Plays the known solution through the ordinary actions."""

from collections.abc import Iterator

from code_review.corpus.index import apply_edits, edit_between
from code_review.corpus.renaming import rename
from code_review.models import CodeReviewAction as Action
from code_review.models import CodeReviewOptions
from code_review.modules.evidence import is_plain_use
from code_review.modules.generator import PullRequest, generate
from code_review.settings import CodeReviewSettings
from shipgym.core.models import ResetOptions
from shipgym.core.policies import Policy
from shipgym.core.seeding import Draw


def oracle(draw: Draw, settings: CodeReviewSettings, options: ResetOptions | None = None) -> Policy:
    actions = list(solution(generate(draw, settings.problems)))
    if isinstance(options, CodeReviewOptions) and len(actions) > options.max_steps:
        # Looking first only makes a transcript worth learning from.
        actions = [action for action in actions if action.action_type not in ("run_tests", "inspect")]
    return lambda seen: actions[seen.step]


def solution(request: PullRequest) -> Iterator[Action]:
    yield Action(action_type="run_tests")
    if request.edits:
        yield Action(action_type="inspect")
        failing = [request.visible[at] for at in sorted(request.visible_failing)]
        failing += sorted(
            (request.hidden[at] for at in sorted(request.hidden_failing)), key=lambda c: len(c.source)
        )
        case = next((case.source for case in failing if is_plain_use(case.source, request.code)), None)
        for place in request.faulty_places:
            yield Action(
                action_type="comment",
                comment_text="This breaks the docstring.",
                line=place[0],
                failing_input=case,
            )
        code = request.code
        for mended in range(1, len(request.edits) + 1):
            better = rename(apply_edits(request.module.reference, request.edits[mended:]), request.names)
            yield smallest_edit(code, better)
            code = better
        yield Action(action_type="run_tests")
    yield Action(action_type="done")


def smallest_edit(code: str, better: str) -> Action:
    """A search and replace over the lines that differ, with just enough above them to be unique."""
    edit, old = edit_between(code, better), code.split("\n")
    for first in range(edit.start, -1, -1):
        search, replace = (
            "".join(f"{line}\n" for line in lines)
            for lines in (old[first : edit.stop], [*old[first : edit.start], *edit.lines])
        )
        if search.strip() and code.count(search) == 1:
            return Action(action_type="fix", search=search, replace=replace)
    return Action(action_type="fix", fix_code=better)
