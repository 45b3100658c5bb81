"""Every built-in task, with the corrections that have raised its version."""

from project_manager.roadmap.task import RoadmapTask
from project_manager.sprints.starter.task import Starter
from project_manager.sprints.task import GeneratedProject

REWORDED = (
    "Instructions are reworded to say all that their rules judge: what has to be finished, what work is "
    "forbidden, and what a withdrawal ends. No rule or reward has changed."
)

TASKS = (
    GeneratedProject("easy_sprint"),
    GeneratedProject("medium_sprint"),
    GeneratedProject("hard_sprint"),
    GeneratedProject("project_easy").corrected("1.1.0", REWORDED),
    GeneratedProject("project_medium").corrected("1.1.0", REWORDED),
    GeneratedProject("project_hard").corrected("1.1.0", REWORDED),
    Starter(),
    RoadmapTask(),
)
