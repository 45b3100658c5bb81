"""Every task, with the corrections that have raised its version."""

from code_review.modules.task import ModuleReview

TASKS = (
    ModuleReview("easy", "A bug that crashes, or that the linter sees."),
    ModuleReview("medium", "A bug that gives wrong results, which a visible test shows."),
    ModuleReview("hard", "A rare bug, or two, which may pass every visible test."),
    ModuleReview("harder", "A race in threaded code."),
    ModuleReview("hardest", "A deadlock, a lost wake-up, a missing join or a race on initialisation."),
)
