"""The rule book: what happens in a day. `moves` has what the lead can do before the work starts."""

from project_manager.roadmap.actions import USUAL_DAYS, RoadmapAction
from project_manager.roadmap.demands import Ban, Deadline, take_in
from project_manager.roadmap.generator import Roadmap
from project_manager.roadmap.moves import carry_out, is_open
from project_manager.roadmap.project import POINT, Person, Task, lost_days
from project_manager.roadmap.world import Entry, World


def begin(roadmap: Roadmap) -> World:
    _morning(world := World(roadmap))
    return world


def play(world: World, action: RoadmapAction) -> None:
    if action.action_type == "plan":
        carry_out(world, action)
    pass_days(world, action.days or USUAL_DAYS)


def pass_days(world: World, most: int) -> None:
    world.events, world.needs_decision = [], False
    for _ in range(most):
        _day(world)
        if world.day == world.project.days:
            world.over = True
            return
        world.day += 1
        _morning(world)
        if world.needs_decision:
            return


def _morning(world: World) -> None:
    for message in world.roadmap.messages:
        if message.day == world.day:
            world.messages.append(message)
            take_in(world.rules, message.id, message.meaning)
            world.report(
                f"{message.id} from {message.sender}, day {message.day}: {message.text}", decide=True
            )


def _day(world: World) -> None:
    """All choose first, so that their order cannot matter."""
    project = world.project
    for milestone in project.milestones.values():
        if world.day <= milestone.due and milestone.id not in world.delivered:
            world.promised[milestone.id][world.promises.get(milestone.id, 0)] += 1
    present = [person for person in project.people.values() if world.day not in person.away]
    chosen = [(person, entry) for person in present if (entry := _next_entry(world, person))]
    world.diary.append(chosen)
    for person, entry in chosen:
        task = project.tasks[entry.task]
        if entry.is_spike:
            _reveal(world, task, f"{person.name}'s spike shows that")
        else:
            _judge_bans(world, person, task)
            _work(world, person, task)
    for name, queue in world.queues.items():
        world.queues[name] = [entry for entry in queue if is_open(world, entry)]
        world.needs_decision |= bool(queue and not world.queues[name])
    for id_, rule in world.rules.items():
        if (
            isinstance(rule, Deadline)
            and rule.day == world.day
            and rule.is_missed(world.finished, world.delivered)
        ):
            _break(world, id_, f"{rule.task} was not finished by day {rule.day}")


def _next_entry(world: World, person: Person) -> Entry | None:
    for entry in world.queues[person.name]:
        waits = () if entry.is_spike else world.project.tasks[entry.task].depends_on
        if entry.not_before <= world.day and all(other in world.finished for other in waits):
            return entry
    return None


def _work(world: World, person: Person, task: Task) -> None:
    name = person.name
    was, days = world.catching_up.pop(name, (task.id, 0))
    if (days := days * (was == task.id)) < lost_days(
        task, world.component.get(name), name, world.worker.get(task.id)
    ):
        world.catching_up[name] = (task.id, days + 1)
        return
    world.component[name], world.worker[task.id] = task.component, name
    world.spent[task.id] += person.pace
    if world.spent[task.id] >= POINT * world.roadmap.efforts[task.id]:
        _finish(world, task)
    elif 2 * world.spent[task.id] >= POINT * task.estimate:
        _reveal(world, task, f"{name} reports that")


def _reveal(world: World, task: Task, source: str) -> None:
    if task.id not in world.known:
        world.known.add(task.id)
        world.report(f"{source} {task.id} is {world.roadmap.efforts[task.id]} (estimate {task.estimate}).")


def _finish(world: World, task: Task) -> None:
    _reveal(world, task, "It turns out that")
    world.finished[task.id] = world.day
    world.report(f"{task.id} finished on day {world.day}.")
    if world.project.milestones[task.milestone].finished_on(world.finished):
        world.delivered[task.milestone] = world.day
        world.report(f"{task.milestone} is finished.", decide=True)


def _judge_bans(world: World, person: Person, task: Task) -> None:
    for id_, rule in world.rules.items():
        if (
            isinstance(rule, Ban)
            and rule.covers(person, task)
            and rule.when.holds(world.day, world.delivered)
        ):
            _break(world, id_, f"{person.name} worked on {task.id} on day {world.day}")


def _break(world: World, message_id: str, how: str) -> None:
    if message_id not in world.broken:
        world.broken[message_id] = how
        world.report(f"{message_id} was broken: {how}.")
