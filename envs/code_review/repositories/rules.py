"""What each action does."""

from typing import Any

from code_review.changes.trees import is_test_file
from code_review.pasted import unfenced
from code_review.repositories import browsing, editing
from code_review.repositories.grading import covering_first, edits_the_package
from code_review.repositories.remarks import Remark
from code_review.repositories.world import Checkout
from code_review.sandbox.tree_replies import SuiteRun
from shipgym.errors import Refusal

MOST_FAILURES = 5
FAILURE_CHARACTERS = 2_000


def play(checkout: Checkout, action: Any) -> None:
    checkout.output = _carry_out(checkout, action)
    checkout.actions.append(action.action_type)
    checkout.over = action.action_type in ("approve", "done")


def lose_step(checkout: Checkout, action: Any | None) -> None:
    checkout.output = ""
    checkout.actions.append("refused")


def _carry_out(checkout: Checkout, action: Any) -> str:
    files, problem = checkout.files, checkout.problem
    match action.action_type:
        case "list_files":
            return browsing.list_files(files, action.path)
        case "find":
            return browsing.find(files, action.search, action.path)
        case "read":
            return browsing.read(files, action.path, action.line or 1)
        case "diff":
            return browsing.diff(problem.base or {}, problem.shown, action.path, action.line or 1)
        case "run_tests":
            return _run_tests(checkout, action.path or "")
        case "execute":
            workspace = problem.material.layout.workspace(files)
            return checkout.sandbox.execute(workspace, unfenced(action.code)) or "It printed nothing."
        case "edit":
            return editing.edit(checkout, action.path, action.search, action.replace)
        case "write":
            return editing.write(checkout, action.path, action.code)
        case "comment":
            return _comment(checkout, action.path, action.line, action.comment_text)
        case "approve" if checkout.remarks or edits_the_package(problem, files):
            raise Refusal("You have commented on the request or changed the package, so end with done.")
        case "done":
            _ = checkout.remarks_read  # It grades, and here a failed run loses only the step.
    return ""


def _comment(checkout: Checkout, path: str, line: int, text: str) -> str:
    name = browsing.file_named(checkout.files, path)
    origins = checkout.origins.get(name) or range(1, len(checkout.files[name].splitlines()) + 1)
    if line > len(origins):
        raise Refusal(f"{name} has {len(origins)} lines.")
    checkout.remarks.append(Remark(name, origins[line - 1], text))
    return f"Commented on {name}:{line}."


def _run_tests(checkout: Checkout, selection: str) -> str:
    problem, (path, _, test) = checkout.problem, selection.partition("[")[0].partition("::")
    chosen = set(filter(is_test_file, browsing.files_under(checkout.files, path)))
    if not chosen:
        raise Refusal(f"{browsing.tidy_path(path)!r} holds no file named like test_*.py.")
    files = [name for name in covering_first(problem, checkout.files) if name in chosen]
    run = checkout.sandbox.run_tests(
        problem.material.layout.workspace(checkout.files),
        files,
        only=[f"{name}::{test}" for name in files] if test else None,
        left_out=problem.left_out_of_shown,
        most_failures=MOST_FAILURES,
    )
    return _report(run)


def _report(run: SuiteRun) -> str:
    failures = [f"FAIL {f.case[:200]}\n{f.why[-FAILURE_CHARACTERS:]}" for f in run.failures[:MOST_FAILURES]]
    if run.stopped:
        return "\n".join([*failures, f"The run was stopped: {run.stopped}."])
    early = " It stopped there." * (len(failures) == MOST_FAILURES)
    return "\n".join([*failures, f"{len(run.passed)} passed, {len(failures)} failed.{early}"])
