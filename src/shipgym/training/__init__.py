"""Learns from the environments: adapters for TRL, a sampler of rungs, and the small linear learner."""

from shipgym.core.rungs import Rung, rungs
from shipgym.training.grpo import close_environments, environment_factories, environment_factory, final_score
from shipgym.training.problems import adaptive_dataset, build_dataset, dataset_rows
from shipgym.training.sampler import RungSampler

__all__ = [
    "Rung",
    "RungSampler",
    "adaptive_dataset",
    "build_dataset",
    "close_environments",
    "dataset_rows",
    "environment_factories",
    "environment_factory",
    "final_score",
    "rungs",
]
