"""Registers the environment; `pyproject.toml` points the entry point here."""

from code_review.environment import CodeReviewEnvironment
from code_review.modules.policies import BASELINES
from shipgym.core.registry import EnvironmentSpec

SPEC = EnvironmentSpec(CodeReviewEnvironment, BASELINES)
