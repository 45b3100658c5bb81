"""The text that the agent reads."""

from itertools import groupby

from project_manager.roadmap.actions import USUAL_DAYS, RoadmapAction
from project_manager.roadmap.project import GRACE, JOIN_DAYS, POINT, SWITCH_DAYS, Person, Task
from project_manager.roadmap.rewards import BROKEN_FACTOR
from project_manager.roadmap.world import World

SHOWN_IN_A_QUEUE = 2

_RULES = [
    "\nWork",
    "- Each day a person who is not away does a point of the first task in their queue whose dependencies "
    "were finished before that day, passing over the others. They need its skill. A task has one person at "
    "a time, from any team. No work is done after the last day.",
    f"- Moving to a task in another component than their last costs {SWITCH_DAYS} day first; a person's "
    "first task costs none. Taking over a "
    f"task that someone else has begun costs {JOIN_DAYS} days, on top of that. Such days are for that "
    "task, and are lost if they turn to another first.",
    "- Estimates may be wrong. Some people always estimate too low, some components always overrun, and "
    "there is luck. A task's true effort is reported once half of its estimate is done, or after a spike, "
    "which takes a day and the task's skill. A spike is not work on the task: it waits for no dependency, "
    "takes the task from nobody and leaves the person's last component as it was.",
    f"- Time runs for `days` ({USUAL_DAYS} by default). It stops sooner when a message comes, a milestone is "
    "finished or a queue becomes empty, but not for a queue that is only waiting. A plan with a mistake is "
    "refused whole, and a day passes on the old queues.",
    "\nScore",
    f"- A milestone is finished with its last task. It earns its value, less {1 / GRACE:.0%} for each day "
    "late. Nothing else earns anything, and there is more work than time.",
    "- Promise the day on which each will be finished. Each day up to its due day, while it is unfinished, "
    f"the promise that stands costs (E/{GRACE})^2 x value / due day, where E is the days by which it proves "
    f"wrong: so correct it as soon as you know. Promised and real days count as at most {GRACE} from the due "
    f"day. No promise, a cut, and never finishing each count as {GRACE} days late, so a cut is right, and "
    "free, if the milestone is never finished. A cut is only a promise, and can be changed like any other.",
    "- The value earned is divided by that of a plan that knew the true efforts, up to 1. The promises' "
    "cost, divided likewise, is taken off. Each message that you break multiplies the rest by "
    f"{BROKEN_FACTOR}, once however often you break it. People follow their queues even against a message.",
    "- A message holds from the day on which it comes, and is judged on the work done, which includes "
    "switching and taking over but not spikes. A rule that starts or ends with a milestone does so on the "
    "day after its last task. One that is moved or widened keeps its people, days and exception.",
]


def briefing(world: World) -> str:
    project = world.project
    lines = [f"You lead a project of {project.days} working days.", *_RULES, "\nPeople (team: skills)"]
    lines += map(_person, project.people.values())
    lines.append("\nMilestones, each with its tasks (id, title, component, skill, estimate and who made it)")
    for milestone in project.milestones.values():
        lines.append(f"{milestone.id}: value {milestone.value}, due day {milestone.due}")
        lines += (_task(project.tasks[task_id]) for task_id in milestone.tasks)
    return "\n".join(
        [*lines, "\nMessages", *(world.events or ["None yet."]), f"\n{RoadmapAction.manual()}", "\nDay 1."]
    )


def update(world: World) -> str:
    if world.over:
        return "\n".join([*world.events, "The project is over."])
    queues = "; ".join(f"{name} {_queue(world, name)}" for name in world.project.people)
    return "\n".join([*world.events, f"Day {world.day}. Queues: {queues}"])


def _person(person: Person) -> str:
    runs = [
        [day for _, day in run]
        for _, run in groupby(enumerate(sorted(person.away)), lambda at: at[1] - at[0])
    ]
    away = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    pace = f", {person.pace / POINT:g} points a day" * (person.pace != POINT)
    skills = ", ".join(person.skills)
    return f"- {person.name} ({person.team}: {skills}){pace}" + (f", away {away}" if away else "")


def _task(task: Task) -> str:
    after = f", after {' '.join(task.depends_on)}" if task.depends_on else ""
    estimate = f"{task.estimate} by {task.estimator}"
    return f"- {task.id} {task.title}, {task.component}, {task.skill}, {estimate}{after}"


def _queue(world: World, name: str) -> str:
    queue = world.queues[name]
    shown = [
        f"{entry} ({world.spent[entry.task] / POINT:g} done)"
        if world.spent[entry.task] and not entry.is_spike
        else str(entry)
        for entry in queue[:SHOWN_IN_A_QUEUE]
    ]
    more = f" +{len(queue) - SHOWN_IN_A_QUEUE}" * (len(queue) > SHOWN_IN_A_QUEUE)
    return " ".join(shown) + more or "empty"
