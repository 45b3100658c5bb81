"""Learns from the environments: adapters for TRL, and the small linear learner."""

from shipgym.training.grpo import (
    build_dataset,
    close_environments,
    dataset_rows,
    environment_factory,
    final_score,
)

__all__ = ["build_dataset", "close_environments", "dataset_rows", "environment_factory", "final_score"]
