from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from project_manager.models import ProjectManagerAction
from project_manager.spec import SPEC
from project_manager.sprints import rewards, rules
from project_manager.sprints.generator import generate, solution
from project_manager.sprints.policies.reading import read_rule, withdrawn_by
from shipgym.core.seeding import Draw
from support import play

SIZES = {
    "easy_sprint": (10, 3, 5, 0),
    "medium_sprint": (10, 4, 8, 0),
    "hard_sprint": (10, 5, 12, 0),
    "project_easy": (60, 4, 24, 12),
    "project_medium": (60, 5, 30, 18),
    "project_hard": (60, 7, 37, 25),
}


@pytest.mark.parametrize("task_name", SIZES)
def test_every_seed_has_the_promised_size_and_is_solved_by_its_plant(task_name):
    for seed in range(300):
        problem, schedule = generate(Draw(task_name, seed))
        world, actions = rules.begin(problem), solution(schedule)
        sizes = (problem.total_days, len(world.people), len(world.work), len(problem.instructions))
        assert sizes == SIZES[task_name]
        while not world.over:
            rules.play(world, actions.get(world.day, ProjectManagerAction(action_type="skip")))
        assert (rewards.score(world), world.refusals) == (1.0, 0), seed


def test_hard_projects_have_every_kind_of_rule_reversals_and_long_notice():
    instructions = [i for seed in range(20) for i in generate(Draw("project_hard", seed))[0].instructions]
    assert len(Counter(i.rule.kind for i in instructions if i.rule)) == 7
    assert any(i.withdraws and i.rule for i in instructions)
    assert any(i.withdraws and not i.rule for i in instructions)
    assert any(i.target_sprint * 10 - i.release_day >= 30 for i in instructions)


def test_each_instruction_says_exactly_its_rule():
    for seed in range(15):
        last = play(SPEC, "project_hard", seed)[-1]
        problem, _ = generate(Draw("project_hard", seed))
        for said, meant in zip(last.instruction_queue, problem.instructions, strict=True):
            assert (read_rule(said, last), withdrawn_by(said)) == (meant.rule, meant.withdraws)


def test_nothing_of_the_future_is_shown():
    environment = SPEC.environment()
    shown = (
        environment.reset(5, task_name="project_hard").model_dump_json() + environment.state.model_dump_json()
    )
    problem, _ = generate(Draw("project_hard", 5))
    future = [task.id for task in problem.tasks if task.created_day > 1]
    future += [i.id for i in problem.instructions if i.release_day > 1]
    future += [a.reason for a in problem.absences if a.announced_day == a.first_day]
    assert len(future) > 20 and [secret for secret in future if secret in shown] == []


TASK_IDS = st.integers(1, 14).map("T{:02}".format)
DEV_IDS = st.sampled_from(["dev1", "dev2", "dev3", "dev4", "backlog"])
ACTIONS = st.one_of(
    st.fixed_dictionaries(
        {
            "action_type": st.sampled_from(
                ["assign", "assign", "reassign", "reprioritize", "unblock", "skip"]
            ),
            "task_id": TASK_IDS,
            "dev_id": DEV_IDS,
            "new_priority": st.integers(1, 5),
            "days": st.integers(1, 12),
        }
    ),
    st.lists(st.tuples(TASK_IDS, DEV_IDS), max_size=3).map(
        lambda pairs: {
            "action_type": "sprint_plan",
            "task_ids": [task_id for task_id, _ in pairs],
            "dev_ids": [dev_id for _, dev_id in pairs],
        }
    ),
)


@settings(max_examples=60)
@given(st.sampled_from(list(SIZES)), st.integers(0, 999), st.lists(ACTIONS, min_size=60, max_size=60))
def test_invariants_hold_under_any_actions(task_name, seed, actions):
    environment = SPEC.environment()
    before = environment.reset(seed, task_name=task_name)
    for action in actions:
        after = environment.step(action)
        check_board(after)
        check_change(before, after, action)
        if after.done:
            break
        before = after
    assert after.done and len(after.sprint_rewards) == after.total_days // 10
    assert -0.0501 <= after.cumulative_reward - after.score <= 1e-5
    assert "open" not in {instruction.status for instruction in after.instruction_queue}


def check_board(seen):
    tasks = {task.id: task for task in seen.tasks}
    queued = [(task_id, dev) for dev in seen.developers for task_id in dev.assigned_tasks]
    assert sorted(task_id for task_id, _ in queued) == [
        t.id for t in seen.tasks if t.assigned_to and t.progress < 1
    ]
    for task_id, dev in queued:
        assert tasks[task_id].assigned_to == dev.id and dev.skill in (
            "fullstack",
            tasks[task_id].required_skill,
        )
    for task in seen.tasks:
        assert (task.status == "done") == (task.progress == 1)
        assert task.progress == 0 or all(
            tasks[earlier].status == "done" for earlier in task.metadata.depends_on
        )
        assert task.metadata.tech_debt == (task.id in seen.tech_debt)
    assert seen.tasks_completed + seen.tasks_missed + seen.tasks_in_progress + seen.tasks_backlog == len(
        tasks
    )


def check_change(before, after, action):
    days = after.current_day - before.current_day + after.done
    assert 1 <= days <= (action["days"] if action["action_type"] == "skip" else 1)
    pairs = list(zip(before.tasks, after.tasks, strict=False))
    for old, new in pairs:
        assert new.progress >= old.progress and (new.worth, new.deadline) == (old.worth, old.deadline)
    assert sum(new.days_in_progress - old.days_in_progress for old, new in pairs) <= days * len(
        after.developers
    )
    assert after.team_health <= before.team_health
    for old, new in zip(before.instruction_queue, after.instruction_queue, strict=False):
        assert old.status != "broken" or new.status == "broken"
