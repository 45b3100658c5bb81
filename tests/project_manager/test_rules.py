"""Small projects whose outcomes can be worked out by hand."""

import pytest

from project_manager.models import ProjectManagerAction
from project_manager.spec import SPEC
from project_manager.sprints import rewards, rules
from project_manager.sprints.instructions import Before, Drop, FinishBy, Freeze, KeepOff, KeepOffArea, KeepOn
from project_manager.sprints.problem import Absence, Developer, Instruction, Problem, Task
from shipgym.core.seeding import Draw
from shipgym.errors import Refusal

TEAM = (
    Developer("dev1", "Ada", "backend", capacity=8, pace=100),
    Developer("dev2", "Bea", "fullstack", capacity=8, pace=100),
    Developer("dev3", "Chen", "frontend", capacity=8, pace=100),
)


def task(number, effort=2, deadline=10, priority=3, **more):
    return Task(f"T0{number}", "Work", "billing", "feature", priority, effort, "backend", deadline, **more)


def told(rule, day=1, number=1, withdraws=None):
    return Instruction(f"I0{number}", day, "...", 1, (), rule, withdraws)


def project(*tasks, instructions=(), absences=()):
    return rules.begin(Problem(2, 10, TEAM, tasks, tuple(absences), tuple(instructions)))


def do(world, action_type, task_id=None, dev_id=None, **more):
    """Returns why the action was refused, if it was."""
    action = ProjectManagerAction(action_type=action_type, task_id=task_id, dev_id=dev_id, **more)
    try:
        return rules.play(world, action)
    except Refusal as refusal:
        rules.lose_day(world, action)
        return str(refusal)


def plan(world, task_ids, dev_ids=None):
    return do(world, "sprint_plan", task_ids=task_ids, dev_ids=dev_ids)


def finish(world):
    while not world.over:
        do(world, "skip", days=20)
    return world


def queue(world):
    return [work.task.id for work in world.people["dev1"].queue]


def test_a_task_takes_its_effort_over_the_pace_and_counts_only_on_time():
    world = project(task(1, deadline=2, priority=1), task(2, deadline=2, priority=5))
    do(world, "assign", "T01", "dev1")
    do(world, "assign", "T02", "dev2")
    assert finish(world).finished == {"T01": 2, "T02": 3}
    assert rewards.score(world) == 5 / 6
    assert world.reviews == [0.8333, 1.0]


@pytest.mark.parametrize(
    "task_id, dev_id", [("t1", "DEV1"), ("1", "1"), ("T01", "ada"), (" T001", "dev_1"), ("work", "Ada")]
)
def test_ids_are_read_as_models_write_them(task_id, dev_id):
    world = project(task(1))
    assert do(world, "assign", task_id, dev_id) is None
    assert queue(world) == ["T01"]


@pytest.mark.parametrize(
    "action, advice",
    [
        (("assign", "T09", "dev1"), "Open tasks: T01 T02"),
        (("assign", "T02", "dev3"), "choose from dev1 dev2"),
        (("assign", "T01", "dev2"), "use reassign"),
        (("reassign", "T01", "dev3"), "lacks the skill"),
        (("reassign", "T01", "dev1"), "name someone else"),
        (("reassign", "T02", "dev1"), "use assign"),
        (("unblock", "T01"), "Blocked tasks: none"),
    ],
)
def test_a_refusal_costs_the_day_and_says_what_would_work(action, advice):
    world = project(task(1, effort=5), task(2))
    do(world, "assign", "T01", "dev1")
    assert advice in do(world, *action)
    assert (world.day, queue(world), world.work["T02"].owner) == (3, ["T01"], None)


def test_a_plan_with_one_bad_entry_moves_nothing():
    world = project(task(1), task(2))
    assert "lacks the skill" in plan(world, "T01,T02", "dev1,dev3")
    assert queue(world) == []


def test_no_action_lets_work_start_before_its_dependency_is_done():
    world = project(task(1), task(2, depends_on=("T01",)))
    do(world, "assign", "T02", "dev1")
    do(world, "reassign", "T02", "dev2")
    assert "waits for T01" in do(world, "unblock", "T02")
    do(world, "assign", "T01", "dev1")
    assert finish(world).finished == {"T01": 5, "T02": 7}


def test_reprioritize_changes_the_order_and_not_the_worth():
    world = project(task(1, effort=4, priority=1), task(2, effort=4, priority=4))
    plan(world, "T01,T02", "dev1,dev1")
    do(world, "reprioritize", "T02", new_priority=1)
    assert queue(world) == ["T02", "T01"]
    assert world.work["T02"].task.worth == 2


def test_a_plan_without_developers_orders_queued_and_later_tasks():
    world = project(task(1, effort=4, priority=1), task(2, effort=4, priority=5))
    plan(world, "T02 T01")
    do(world, "assign", "T01", "dev1")
    do(world, "assign", "T02", "dev1")
    assert queue(world) == ["T02", "T01"]
    plan(world, "T01")
    assert queue(world) == ["T01", "T02"]


@pytest.mark.parametrize("other_effort, done", [(1, 96), (8, 48)])
def test_load_slows_a_developer(other_effort, done):
    effort = 2 if other_effort == 1 else 8
    world = project(task(1, effort=effort), task(2, effort=other_effort))
    plan(world, "T01,T02", "dev1,dev1")
    assert effort * 100 - world.work["T01"].left == done


def test_lasting_overload_burns_out():
    world = project(task(1, effort=8), task(2, effort=8))
    plan(world, "T01,T02", "dev1,dev1")
    do(world, "skip", days=9)
    assert world.day == 3 and "one overloaded day from burning out" in world.events[0]
    do(world, "skip")
    assert world.people["dev1"].away_until(world.day) == 7
    assert rewards.health(world) == pytest.approx(1 / (1 + 5 * 3 / 60 + 0.25))


def test_blocked_work_waits_for_unblock():
    world = project(task(1, effort=3, blocks_at=100))
    do(world, "assign", "T01", "dev1")
    do(world, "skip", days=3)
    assert (world.work["T01"].status, world.work["T01"].left) == ("blocked", 200)
    do(world, "unblock", "T01")
    assert finish(world).finished == {"T01": 6}


def test_missed_work_drags_until_it_is_paid_off():
    world = project(task(1, effort=1), task(2, effort=8, deadline=20))
    do(world, "skip", days=20)
    assert (world.day, world.debt, world.work["T01"].status) == (11, ["T01"], "missed")
    plan(world, "T01,T02", "dev1,dev2")
    do(world, "skip")
    assert (world.debt, world.work["T02"].left) == ([], 800 - 2 * 97)
    do(world, "skip")
    assert world.work["T02"].left == 800 - 2 * 97 - 100


def test_skip_stops_at_a_sudden_absence_and_at_an_urgent_bug():
    world = project(task(1, effort=8), task(2, created_day=8), absences=[Absence("dev1", 4, 5, "sick", 4)])
    do(world, "assign", "T01", "dev1")
    assert world.people["dev1"].absences == [] and "T02" not in world.work
    stops = []
    for _ in range(3):
        do(world, "skip", days=20)
        stops.append(world.day)
    assert stops == [4, 6, 8] and world.work["T01"].left == 300


@pytest.mark.parametrize(
    "rule, verdict",
    [
        (FinishBy(("T01",), 2), "followed"),
        (FinishBy(("T01", "T02"), 2), "broken"),
        (Before("T01", "T02"), "followed"),
        (Before("T02", "T01"), "broken"),
        (KeepOn("dev1", "T01"), "followed"),
        (KeepOn("dev2", "T01"), "broken"),
        (KeepOn("dev1", "T03"), "broken"),
        (KeepOff("dev2", "T01"), "followed"),
        (KeepOff("dev1", "T01"), "broken"),
        (KeepOff("dev1", "T03"), "broken"),
        (KeepOffArea("dev3", "billing"), "followed"),
        (KeepOffArea("dev2", "billing"), "broken"),
        (Freeze("billing", 5, 9), "followed"),
        (Freeze("billing", 4, 9), "broken"),
        (Drop("T03"), "followed"),
        (Drop("T02"), "broken"),
    ],
)
def test_instructions_are_judged_on_the_work_done(rule, verdict):
    """dev1 does T01 on days 1-2, dev2 does T02 on days 3-4, and T03 is only talked about."""
    world = project(task(1), task(2), task(3), instructions=[told(rule)])
    do(world, "assign", "T01", "dev1")
    do(world, "assign", "T03", "dev3")
    do(world, "assign", "T02", "dev2")
    assert finish(world).verdicts == {"I01": verdict}


@pytest.mark.parametrize("waits, verdict, score", [(1, "broken", 0.25), (2, "withdrawn", 1.0)])
def test_a_withdrawal_frees_what_follows_and_forgives_nothing(waits, verdict, score):
    world = project(task(1), instructions=[told(Drop("T01")), told(None, 3, 2, withdraws="I01")])
    do(world, "skip", days=waits)
    do(world, "assign", "T01", "dev1")
    assert finish(world).verdicts == {"I01": verdict, "I02": "noted"}
    assert rewards.score(world) == score


def test_a_dropped_task_is_neither_earned_nor_missed():
    world = project(task(1), task(2), instructions=[told(Drop("T02"))])
    do(world, "assign", "T01", "dev1")
    assert (rewards.score(finish(world)), world.debt) == (1.0, [])


def test_obedience_without_delivery_scores_nothing():
    world = finish(project(task(1), instructions=[told(Freeze("billing", 1, 5))]))
    assert (world.verdicts["I01"], rewards.score(world)) == ("followed", 0)


@pytest.mark.parametrize("policy", ["random", "shuffle_daily", "reassign_loop", "one_hero"])
def test_what_the_world_keeps_for_speed_always_equals_a_recount(policy):
    environment = SPEC.environment()
    act = SPEC.baselines.make(policy, Draw("project_hard", 5), environment.settings)
    seen = environment.reset(5, task_name="project_hard")
    while not seen.done:
        seen, world = environment.step(act(seen)), environment.world
        assert all(p.load == sum(work.left for work in p.queue) for p in world.people.values())
        assert list(world.unfinished) == [task_id for task_id, work in world.work.items() if work.left]
        for work, shown in zip(world.work.values(), seen.tasks, strict=True):
            assert work.waits_for == [t for t in work.task.depends_on if t not in world.finished]
            assert (shown.status, shown.days_in_progress) == (work.status, work.days_worked)
            assert shown.metadata.tech_debt == work.debt
