"""Makes a roadmap of a user's scenario. Its efforts are the estimates, and the seed draws the truth."""

from collections import defaultdict
from typing import get_args

from project_manager.backlogs.format import ScenarioEntry
from project_manager.models import Skill
from project_manager.roadmap.efforts import Overruns
from project_manager.roadmap.generator import Roadmap
from project_manager.roadmap.levels import LEVELS
from project_manager.roadmap.messages import draw_messages
from project_manager.roadmap.project import POINT, Milestone, Person, Project, Task
from project_manager.roadmap.timetable import Timetable
from shipgym.core.seeding import Draw
from shipgym.errors import UsageError

MOST_TASKS, MOST_PEOPLE, MOST_IN_A_MILESTONE = 500, 40, 6
TEAM = "A"


def from_scenario(entry: ScenarioEntry, days: int, draw: Draw) -> Roadmap:
    if len(entry.tasks) > MOST_TASKS or len(entry.developers) > MOST_PEOPLE:
        raise UsageError(
            f"roadmap plays a scenario of at most {MOST_TASKS} tasks and {MOST_PEOPLE} developers."
        )
    level, rng = LEVELS[draw.level or 0], draw.rng("scenario")
    project = Project(days, _people(entry), {}, _milestones(entry))
    holder = {task: milestone.id for milestone in project.milestones.values() for task in milestone.tasks}
    for task in entry.tasks:
        estimator, waits = rng.choice(project.able[task.required_skill]).name, tuple(task.depends_on or ())
        project.tasks[task.id] = Task(
            task.id, task.name, holder[task.id], task.area, task.required_skill, task.effort, estimator, waits
        )
    overruns = Overruns([*project.people], sorted({task.area for task in entry.tasks}), level, rng)
    efforts = {
        k: max(1, round(t.estimate * overruns.draw(t.estimator, t.component)))
        for k, t in project.tasks.items()
    }
    empty = Timetable(project, {task_id: POINT * effort for task_id, effort in efforts.items()})
    plan = empty.in_turn(empty.best_choice(project.milestones.values()))
    if not plan.jobs:
        raise UsageError("With this seed's true efforts, no milestone of the scenario can be finished.")
    return Roadmap(
        project, efforts, overruns, plan, draw_messages(plan, level, draw.split, draw.rng("messages"))
    )


def _people(entry: ScenarioEntry) -> dict[str, Person]:
    away: dict[str, set[int]] = defaultdict(set)
    for absence in entry.absences or ():
        away[absence.dev_id].update(range(absence.day_start, absence.day_end + 1))
    return {
        d.id: Person(
            d.id,
            TEAM,
            get_args(Skill) if d.skill == "fullstack" else (d.skill,),
            frozenset(away[d.id]),
            round(POINT * d.productivity),
        )
        for d in entry.developers
    }


def _milestones(entry: ScenarioEntry) -> dict[str, Milestone]:
    """A few tasks of one area that are due in one sprint. An instruction brings its tasks' day forward."""
    length = entry.days_per_sprint
    due = {task.id: task.deadline or task.deadline_day or 0 for task in entry.tasks}
    for instruction in entry.instructions or ():
        due |= {
            task: min(due[task], instruction.target_sprint * length) for task in instruction.affects_tasks
        }
    groups = defaultdict(list)
    for task in sorted(entry.tasks, key=lambda task: due[task.id]):
        groups[(due[task.id] - 1) // length, task.area].append(task)
    parts = [
        tasks[at : at + MOST_IN_A_MILESTONE]
        for tasks in groups.values()
        for at in range(0, len(tasks), MOST_IN_A_MILESTONE)
    ]
    return {
        f"M{n}": Milestone(
            f"M{n}",
            sum(6 - task.priority for task in part),
            due[part[-1].id],
            tuple(task.id for task in part),
        )
        for n, part in enumerate(parts, 1)
    }
