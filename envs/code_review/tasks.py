"""Every task, with its version."""

from code_review.modules.task import ModuleReview

TASKS = (
    ModuleReview("easy", "1.0.0", "A bug that crashes, or that the linter sees."),
    ModuleReview("medium", "1.0.0", "A bug that gives wrong results, which a visible test shows."),
    ModuleReview("hard", "1.0.0", "A rare bug, or two, which may pass every visible test."),
    ModuleReview("harder", "1.0.0", "A race in threaded code."),
    ModuleReview(
        "hardest", "1.0.0", "A deadlock, a lost wake-up, a missing join or a race on initialisation."
    ),
)
