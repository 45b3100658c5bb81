"""Every built-in task, with the corrections that have raised its version."""

from project_manager.sprints.starter.task import Starter
from project_manager.sprints.task import GeneratedProject

TASKS = (
    GeneratedProject("easy_sprint"),
    GeneratedProject("medium_sprint"),
    GeneratedProject("hard_sprint"),
    GeneratedProject("project_easy"),
    GeneratedProject("project_medium"),
    GeneratedProject("project_hard"),
    Starter(),
)
