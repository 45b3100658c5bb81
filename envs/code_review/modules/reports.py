"""How the tools' results read."""

import re
from collections.abc import Sequence

from code_review.models import CaseResult
from code_review.modules.grading import TestRun
from code_review.tools.docs_search import Entry
from code_review.tools.linter import Finding

MAX_FAILURES_SHOWN = 3
MAX_FINDINGS_SHOWN = 12


def numbered(code: str) -> str:
    lines = enumerate(code.split("\n"), 1)
    return "\n".join(f"{number}|{line}" for number, line in lines if line.strip())


def tests(run: TestRun) -> str:
    failing = sorted(run.failing)
    lines = [f"{len(run.results) - len(failing)} of {len(run.results)} visible tests pass."]
    if run.failure:
        lines.append(f"The run stopped: {run.failure}.")
    ran = [at for at in failing if run.results[at].actual]
    for at in ran[:MAX_FAILURES_SHOWN]:
        result = run.results[at]
        wrong = [schedule for schedule in run.schedules[at] if [*schedule.values] != result.expected]
        if wrong and wrong[0].values:
            lines += _failure(result.model_copy(update={"actual": wrong[0].values}), wrong[0].crash_line)
            lines += [f"  {line}" for line in wrong[0].story.splitlines()]
        else:
            lines += _failure(result, run.crash_lines[at])
    return "\n".join(lines)


def _failure(result: CaseResult, crash_line: int | None) -> list[str]:
    """The test up to its first wrong statement."""
    pairs = list(zip(result.expected, result.actual, strict=False))
    at = next((at for at, (expected, actual) in enumerate(pairs) if expected != actual), len(pairs) - 1)
    statements = result.input.split("\n")
    shown = statements[: at + 1] if len(statements) == len(result.expected) else statements
    expected, actual = pairs[at]
    is_last_crash = _raised(actual) and not any(map(_raised, result.actual[at + 1 :]))
    place = f" on line {crash_line}" if crash_line and is_last_crash else ""
    return [f"FAIL {'; '.join(shown)}", f"  expected: {expected}", f"  actual: {actual}{place}"]


def _raised(value: str) -> bool:
    """The statement did, or one of the calls that it made in threads."""
    return bool(re.match(r"raises|\[(.*, )?raises \w+[,\]]", value))


def findings(found: Sequence[Finding]) -> str:
    worst_first = sorted(found, key=lambda finding: not finding.serious)
    lines = [f"line {f.line}: {f.symbol}: {f.message}" for f in worst_first[:MAX_FINDINGS_SHOWN]]
    if len(found) > len(lines):
        lines.append(f"... and {len(found) - len(lines)} more.")
    return "\n".join(lines) or "pylint finds nothing."


def documentation(entries: Sequence[Entry]) -> str:
    return "\n".join(f"{entry.title}: {entry.text}" for entry in entries) or "Nothing matches."


def failing_input(difference: tuple[str, str] | None, threaded: bool = False) -> str:
    if difference is None and threaded:
        return "I ran your input on my code under many schedules, and saw nothing wrong."
    if difference is None:
        return "I ran your input on my code, and it does what it should."
    return "I ran your input on my code, and you are right. Actual: {}. Expected: {}.".format(*difference)
