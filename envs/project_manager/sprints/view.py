"""The text that a model reads."""

from operator import attrgetter

from project_manager.models import ProjectManagerAction
from project_manager.sprints import rewards, rules
from project_manager.sprints.problem import POINT
from project_manager.sprints.world import Person, Work, World

MAX_READY_SHOWN = 6

RULES = f"""\
Each action takes one day, and applies before that day's work. A refused action still costs the day.
- Each day a developer works on the first task in their queue that is not blocked and whose dependencies \
are done, at their pace in points a day. A task needs its skill; fullstack has every skill.
- Each further task in a queue slows them by {rules.SWITCHING_COST}%. Holding points beyond their capacity \
slows them in proportion, and {rules.BURNOUT_STRAIN} such days burn them out for {rules.BURNOUT_DAYS} days.
- A task earns its worth only if finished by its due day. If still open when that sprint ends, it is \
unassigned and becomes tech debt: each slows everyone by {rules.DEBT_DRAG}% until it is finished.
- Urgent bugs arrive, people fall ill and work gets blocked."""

INSTRUCTION_RULES = """\
- Stakeholders' instructions are said once. Each is judged on the work done from that day on, and holds \
until a later one withdraws it. The team does not read them: keep forbidden work out of their queues. \
A cancelled task earns nothing and is never missed."""
WITHDRAWAL_RULE = "- An instruction that was broken before it is withdrawn stays broken."


def briefing(world: World) -> str:
    problem = world.problem
    obey = rewards.DISOBEDIENT_FACTOR
    factor = f" x ({obey} + {1 - obey} x share of instructions followed)" if problem.instructions else ""
    sprints = f"{problem.sprints} sprints" if problem.sprints > 1 else "one sprint"
    lines = [
        f"You are the tech lead for {sprints} of {problem.sprint_length} days. Deliver the tasks on time.",
        RULES,
        *([INSTRUCTION_RULES] if problem.instructions else []),
        *([WITHDRAWAL_RULE] if any(instruction.withdraws for instruction in problem.instructions) else []),
        f"Score = share of worth delivered on time{factor} x health. Health = "
        f"1 / (1 + {rewards.OVERLOAD_HARM:g} x share of days overloaded "
        f"+ {rewards.BURNOUT_HARM} x burnouts).",
        ProjectManagerAction.manual(),
        "Team (id name skill pace capacity):",
        *(f"{d.id} {d.name} {d.skill} {d.pace / POINT:g} {d.capacity}" for d in problem.developers),
        "Tasks (id name|area|skill|points|worth|due day|depends on). Priority starts at 6 minus worth:",
        *(_task_row(work) for work in world.work.values()),
        _date(world),
        *world.events,
    ]
    return "\n".join(lines)


def update(world: World) -> str:
    if world.over:
        outcome = (
            f"{rewards.delivery(world):.0%} of the worth was on time; health {rewards.health(world):.2f}."
        )
        return "\n".join([*world.events, outcome])
    lines = [_date(world), *world.events]
    lines.append("Points left: " + "; ".join([_desk(world, person) for person in world.people.values()]))
    if blocked := [task_id for task_id, work in world.unfinished.items() if work.blocked]:
        lines.append(f"Blocked: {' '.join(blocked)}")
    # Whether a task was cancelled is for the agent to remember, so the list does not leave those out.
    ready = [
        work.task
        for work in world.unfinished.values()
        if work.owner is None and work.task.deadline >= world.day and not work.debt and not work.waits_for
    ]
    ready.sort(key=attrgetter("deadline"))
    if ready:
        rest = f" +{len(ready) - MAX_READY_SHOWN} more" if len(ready) > MAX_READY_SHOWN else ""
        lines.append(
            f"Unassigned, soonest due: {' '.join([task.id for task in ready[:MAX_READY_SHOWN]])}{rest}"
        )
    if debt := world.debt:
        lines.append("Debt, points left: " + ", ".join(f"{k} {world.work[k].left / POINT:g}" for k in debt))
    return "\n".join(lines)


def _date(world: World) -> str:
    return f"Day {world.day}/{world.problem.total_days}."


def _task_row(work: Work) -> str:
    task = work.task
    cells = [f"{task.id} {task.name}", task.area, task.skill, task.effort, task.worth, task.deadline]
    return "|".join(map(str, [*cells, " ".join(task.depends_on)])).rstrip("|")


def _desk(world: World, person: Person) -> str:
    queue = ", ".join(
        [
            f"{work.task.id} {work.left / POINT:g}{' waiting' if work.waits_for else ''}"
            for work in person.queue
        ]
    )
    away = person.away_until(world.day)
    notes = [queue, f"away through day {away}" if away else "OVERLOADED" if person.overloaded else ""]
    return f"{person.developer.id} {' '.join(filter(None, notes)) or 'free'}"
