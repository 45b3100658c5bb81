"""Runs submitted code where it reaches nothing. docs/sandbox.md says what that does and does not stop."""

from code_review.sandbox.results import Outcome, Run
from code_review.sandbox.runner import Sandbox, is_threaded, missing_confinement, shared_sandbox

__all__ = ["Outcome", "Run", "Sandbox", "is_threaded", "missing_confinement", "shared_sandbox"]
