"""Registers the environment; `pyproject.toml` points the entry point here."""

from project_manager.environment import ProjectManagerEnvironment
from project_manager.routes import project_routes
from project_manager.sprints.policies import BASELINES
from project_manager.sprints.policies.choices import choices
from shipgym.core.registry import EnvironmentSpec

SPEC = EnvironmentSpec(
    ProjectManagerEnvironment,
    BASELINES,
    choices=choices,
    demo_training={"project_easy": 150},
    routes=project_routes,
)
