"""Every task, with the corrections that have raised its version."""

from code_review.modules.starter.task import Starter
from code_review.modules.task import ModuleReview
from code_review.repositories.task import EscapedBug, PullRequest

_READING = (
    "Code is read from any Markdown fence and with CRLF, a failing_input may say date(...), and the briefing "
    "gives its rules; the author grants a faulty line that earned part of the credit; execute shows "
    "exceptions in threads, and code may use asyncio."
)
_THREADS = (
    f"{_READING} A failing_input is run under every schedule with few preemptions and may have several right "
    "results, and fixes may use more of threading and queue."
)

TASKS = (
    ModuleReview("easy", "A bug that crashes, or that the linter sees.").corrected("1.1.0", _READING),
    ModuleReview("medium", "A bug that gives wrong results, which a visible test shows.").corrected(
        "1.1.0", _READING
    ),
    ModuleReview("hard", "A rare bug, or two, which may pass every visible test.").corrected(
        "1.1.0", _READING
    ),
    ModuleReview("harder", "A race in threaded code.").corrected("1.1.0", _THREADS),
    ModuleReview(
        "hardest", "A deadlock, a lost wake-up, a missing join or a race on initialisation."
    ).corrected("1.1.0", _THREADS),
    Starter(),
    PullRequest(),
    EscapedBug(),
)
