"""Every built-in task, with its version."""

from project_manager.sprints.task import GeneratedProject

TASKS = (
    GeneratedProject("easy_sprint", "1.0.0"),
    GeneratedProject("medium_sprint", "1.0.0"),
    GeneratedProject("hard_sprint", "1.0.0"),
    GeneratedProject("project_easy", "1.0.0"),
    GeneratedProject("project_medium", "1.0.0"),
    GeneratedProject("project_hard", "1.0.0"),
)
