"""The rule book: what happens in a day. `actions` has what the lead can do before the work starts."""

from project_manager.actions import Refusal, carry_out, unassign
from project_manager.instructions import Day, Drop, Shift
from project_manager.models import ProjectManagerAction
from project_manager.problem import POINT, Absence, Instruction, Problem, sprint_of
from project_manager.world import Person, Work, World

# Percentages of a developer's pace.
SWITCHING_COST = 4
DEBT_DRAG = 3
MAX_DEBT_DRAG = 30
MIN_SPEED = 20

BURNOUT_STRAIN = 3
BURNOUT_DAYS = 4


def begin(problem: Problem) -> World:
    people = {developer.id: Person(developer) for developer in problem.developers}
    world = World(problem, people, scope=sum(task.worth for task in problem.tasks))
    _morning(world)
    return world


def play(world: World, action: ProjectManagerAction) -> str | None:
    """Take an action and let its day pass. Returns why the action was refused, if it was."""
    try:
        carry_out(world, action)
    except Refusal as refusal:
        lose_day(world)
        return str(refusal)
    _pass_days(world, (action.days or 1) if action.action_type == "skip" else 1)
    return None


def lose_day(world: World) -> None:
    world.refusals += 1
    _pass_days(world, 1)


def _pass_days(world: World, most: int) -> None:
    world.events, world.needs_decision = [], False
    for _ in range(most):
        shifts = _work(world)
        world.over = world.day == world.problem.total_days
        _judge_instructions(world, Day(world.day, shifts, world.finished))
        if world.day % world.problem.sprint_length == 0:
            _review(world)
        if world.over:
            return
        world.day += 1
        _morning(world)
        if world.needs_decision:
            return


def _morning(world: World) -> None:
    """Learn what today brings."""
    today, problem = world.day, world.problem
    for task in problem.tasks:
        if task.created_day == today:
            world.work[task.id] = Work(task, task.priority, task.effort * POINT)
            if today > 1:
                world.report(
                    f"Urgent bug {task.id} ({task.name}): {task.area}, {task.skill}, "
                    f"{task.effort} points, worth {task.worth}, due day {task.deadline}."
                )
    for absence in problem.absences:
        if absence.announced_day == today:
            world.people[absence.dev_id].absences.append(absence)
            world.report(
                f"{absence.dev_id} is away on days {absence.first_day}-{absence.last_day} ({absence.reason})."
            )
    for dev_id, person in world.people.items():
        if not person.absences:
            continue
        was_away, is_away = (person.away_until(day) is not None for day in (today - 1, today))
        if was_away and not is_away:
            world.report(f"{dev_id} is back.")
        world.needs_decision |= is_away and not was_away and bool(person.queue)
        person.absences = [absence for absence in person.absences if absence.last_day >= today]
    for instruction in problem.instructions:
        if instruction.release_day == today:
            _give(world, instruction)


def _give(world: World, instruction: Instruction) -> None:
    for earlier in world.given:
        if earlier.id == instruction.withdraws:
            # Breaking an instruction is not forgiven by its later withdrawal.
            if world.verdicts[earlier.id] != "broken":
                world.verdicts[earlier.id] = "withdrawn"
            if isinstance(earlier.rule, Drop):
                _change_scope(world, earlier.rule.task, +1)
    world.given.append(instruction)
    world.verdicts[instruction.id] = "open" if instruction.rule else "noted"
    if isinstance(instruction.rule, Drop):
        _change_scope(world, instruction.rule.task, -1)
        world.work[instruction.rule.task].debt = False
    world.report(f"{instruction.id} {instruction.text}")


def _change_scope(world: World, task_id: str, sign: int) -> None:
    task = world.work[task_id].task
    world.dropped ^= {task_id}
    world.scope += sign * task.worth
    world.delivered += sign * task.worth * world.on_time(task)


def _work(world: World) -> dict[str, Shift]:
    """Everyone present puts the day into one task. All choose first, so that their order cannot matter."""
    debt = len(world.debt)
    present = [person for person in world.people.values() if person.away_until(world.day) is None]
    chosen = [(person, work) for person in present if (work := world.next_work(person))]
    outputs = [speed(person, debt) for person, _ in chosen]
    for person in present:
        _bear_load(world, person)
    for (person, work), output in zip(chosen, outputs, strict=True):
        _advance(world, person, work, output)
    world.needs_decision |= any(work.done and world.next_work(person) is None for person, work in chosen)
    return {work.task.id: Shift(person.developer.id, work.task.area) for person, work in chosen}


def speed(person: Person, debt: int) -> int:
    """Hundredths of a point that a developer does today."""
    percent = 100 - SWITCHING_COST * (len(person.queue) - 1) - min(MAX_DEBT_DRAG, DEBT_DRAG * debt)
    if person.overloaded:
        percent = percent * person.developer.capacity * POINT // person.load
    return max(1, person.developer.pace * max(MIN_SPEED, percent) // 100)


def _bear_load(world: World, person: Person) -> None:
    dev_id = person.developer.id
    if not person.overloaded:
        person.strain = max(0, person.strain - 1)
        return
    world.overloaded_days += 1
    person.strain += 1
    if person.strain == BURNOUT_STRAIN - 1:
        world.report(f"{dev_id} is one overloaded day from burning out.")
    elif person.strain == BURNOUT_STRAIN:
        world.burnouts += 1
        person.strain = 0
        person.absences.append(Absence(dev_id, world.day + 1, world.day + BURNOUT_DAYS, "burnout"))
        world.report(f"{dev_id} burned out and is away until the end of day {world.day + BURNOUT_DAYS}.")


def _advance(world: World, person: Person, work: Work, output: int) -> None:
    task = work.task
    before = task.effort * POINT - work.left
    work.left = max(0, work.left - output)
    work.days_worked += 1
    if work.done:
        person.queue.remove(work)
        world.finished[task.id] = world.day
        world.delivered += task.worth * (world.on_time(task) and task.id not in world.dropped)
        note = "; its debt is paid" if work.debt else "" if world.on_time(task) else ", late"
        work.debt = False
        unlocks = any(
            other.owner is None and task.id in other.task.depends_on and not world.waits_for(other)
            for other in world.work.values()
        )
        world.report(f"{person.developer.id} finished {task.id}{note}.", decide=unlocks)
    elif task.blocks_at is not None and before < task.blocks_at <= before + output:
        work.blocked = True
        world.report(f"{task.id} is blocked.")


def _judge_instructions(world: World, day: Day) -> None:
    for instruction in world.given:
        if instruction.rule is None or world.verdicts[instruction.id] != "open":
            continue
        followed = instruction.rule.judge(day)
        if followed is None and world.over:
            followed = instruction.rule.only_forbids
        if followed is not None:
            world.verdicts[instruction.id] = "followed" if followed else "broken"
            world.report(f"{instruction.id} was {world.verdicts[instruction.id]}.", decide=False)


def _review(world: World) -> None:
    """Close a sprint. What was due in it and is not done leaves its queue and becomes tech debt."""
    length = world.problem.sprint_length
    due = [
        work
        for task_id, work in world.work.items()
        if sprint_of(work.task.deadline, length) == world.sprint and task_id not in world.dropped
    ]
    worth = sum(work.task.worth for work in due)
    delivered = sum(work.task.worth for work in due if world.on_time(work.task))
    world.reviews.append(round(delivered / worth, 4) if worth else 1.0)
    world.plan = {}
    missed = [work for work in due if not work.done]
    for work in missed:
        unassign(world, work)
        work.debt = True
    debt = f" Now unassigned tech debt: {' '.join(work.task.id for work in missed)}." if missed else ""
    world.report(
        f"Sprint {world.sprint} review: {delivered} of {worth} worth on time.{debt}", decide=bool(missed)
    )
