"""The rule book: what happens in a day. `actions` has what the lead can do before the work starts."""

from project_manager.models import ProjectManagerAction
from project_manager.sprints.actions import carry_out, unassign
from project_manager.sprints.instructions import Day, Drop, Shift
from project_manager.sprints.problem import POINT, Absence, Developer, Instruction, Problem
from project_manager.sprints.world import Person, Work, World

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


def play(world: World, action: ProjectManagerAction) -> None:
    """Take an action and let its day pass."""
    carry_out(world, action)
    _pass_days(world, (action.days or 1) if action.action_type == "skip" else 1)


def lose_day(world: World, refused: ProjectManagerAction | None) -> None:
    world.refusals += 1
    _pass_days(world, 1)


def _pass_days(world: World, most: int) -> None:
    world.events, world.needs_decision = [], False
    for _ in range(most):
        world.diary.append(shifts := _work(world))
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
    today = world.day
    tasks, absences, instructions = world.problem.news.get(today) or ([], [], [])
    for task in tasks:
        waits_for = [task_id for task_id in task.depends_on if task_id not in world.finished]
        work = Work(task, task.priority, task.effort * POINT, waits_for)
        world.work[task.id] = world.unfinished[task.id] = work
        if today > 1:
            world.report(
                f"Urgent bug {task.id} ({task.name}): {task.area}, {task.skill}, "
                f"{task.effort} points, worth {task.worth}, due day {task.deadline}."
            )
    for absence in absences:
        world.people[absence.dev_id].absences.append(absence)
        world.report(
            f"{absence.dev_id} is away on days {absence.first_day}-{absence.last_day} ({absence.reason})."
        )
    for dev_id, person in world.people.items():
        if not person.absences:
            continue
        was_away, is_away = person.away_until(today - 1), person.away_until(today)
        if was_away and not is_away:
            world.report(f"{dev_id} is back.")
        world.needs_decision |= bool(is_away and not was_away and person.queue)
        person.absences = [absence for absence in person.absences if absence.last_day >= today]
    for instruction in instructions:
        _give(world, instruction)


def _give(world: World, instruction: Instruction) -> None:
    if instruction.withdraws:
        earlier = next(given for given in world.given if given.id == instruction.withdraws)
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
    dragged, chosen = drag(len(world.debt)), []
    for person in world.people.values():
        if person.away_until(world.day) is None:
            if work := person.next_work():
                slowed_by = dragged + SWITCHING_COST * (len(person.queue) - 1)
                chosen.append((person, work, speed(person.developer, person.load, slowed_by)))
            _bear_load(world, person)
    for person, work, output in chosen:
        _advance(world, person, work, output)
    for person, work, _ in chosen:
        if work.done and person.next_work() is None:
            world.needs_decision = True
    return {work.task.id: Shift(person.developer.id, work.task.area) for person, work, _ in chosen}


def drag(debts: int) -> int:
    return min(MAX_DEBT_DRAG, DEBT_DRAG * debts)


def speed(developer: Developer, load: int, slowed_by: int) -> int:
    """Hundredths of a point that a developer does in a day, with this much left in their queue."""
    percent, capacity = 100 - slowed_by, developer.capacity * POINT
    if load > capacity:
        percent = percent * capacity // load
    return developer.pace * max(MIN_SPEED, percent) // 100 or 1


def _bear_load(world: World, person: Person) -> None:
    if not person.overloaded:
        if person.strain:
            person.strain -= 1
        return
    dev_id = person.developer.id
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
    made = min(output, work.left)
    work.left -= made
    person.load -= made
    work.days_worked += 1
    if work.done:
        person.put_down(work)
        del world.unfinished[task.id]
        world.finished[task.id] = world.day
        world.delivered += task.worth * (world.on_time(task) and task.id not in world.dropped)
        note = "; its debt is paid" if work.debt else "" if world.on_time(task) else ", late"
        work.debt = False
        dependents = [world.unfinished[k] for k in world.problem.dependents[task.id] if k in world.unfinished]
        for other in dependents:
            other.waits_for.remove(task.id)
        unlocks = any(other.owner is None and not other.waits_for for other in dependents)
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
    due = [
        world.work[task_id]
        for task_id in world.problem.due_in.get(world.sprint, ())
        if task_id in world.work and task_id not in world.dropped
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
