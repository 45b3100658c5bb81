"""The solver's plans are real, and its bounds are true."""

import json
import pickle
import subprocess
import sys
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from ortools.sat.python import cp_model
from tests.project_manager.exported import exported

from project_manager.backlogs.build import build_problem
from project_manager.backlogs.format import ScenarioEntry
from project_manager.backlogs.solving import bound, daily, objective
from project_manager.backlogs.solving.search import check_size, solve
from project_manager.backlogs.solving.timing import Timing
from project_manager.models import BACKLOG, ProjectManagerAction
from project_manager.sprints import rewards, rules
from project_manager.sprints.generator.levels import LEVELS
from project_manager.sprints.problem import can_do
from shipgym import UsageError, make
from support import ROOT, invoke


def problem_of(tasks, developers, **more):
    usual = {"name": "Work", "task_type": "feature", "priority": 3, "required_skill": "backend"}
    entry = {
        "tasks": [usual | {"id": f"T{n}"} | task for n, task in enumerate(tasks)],
        "developers": [
            {"id": f"dev{n}", "name": "X", "skill": "backend", "capacity": 9} | d
            for n, d in enumerate(developers)
        ],
    }
    return build_problem(ScenarioEntry.model_validate(entry | more))


def tiny(seed):
    """More work than fits, over three short sprints, so that debt matters."""
    rng = Random(seed)
    tasks = [
        {
            "effort": rng.randint(2, 4),
            "priority": rng.randint(1, 5),
            "deadline": rng.randint(1, 6),
            "required_skill": rng.choice(["backend", "frontend"]),
            "depends_on": [f"T{rng.randrange(n)}"] if n and rng.random() < 0.3 else [],
        }
        for n in range(3)
    ]
    demand = {"id": "I1", "release_day": 1, "text": "Soon.", "target_sprint": 2, "affects_tasks": ["T1"]}
    return problem_of(
        tasks,
        [{"skill": "fullstack"}, {"productivity": rng.choice([1, 1.5])}],
        num_sprints=3,
        days_per_sprint=2,
        absences=[{"dev_id": "dev0", "day_start": (day := rng.randint(1, 6)), "day_end": day}],
        instructions=[demand] * (seed % 3 == 0),
    )


def best_of_every_play(problem):
    """Tries each staffing of each day in the real rules."""
    worlds = [rules.begin(problem)]
    for _ in range(problem.total_days):
        reached = {}
        for before in worlds:
            ready, saved = (
                [w.task for w in before.unfinished.values() if not w.waits_for],
                pickle.dumps(before),
            )
            choices = [[None, *(t.id for t in ready if can_do(d.skill, t.skill))] for d in problem.developers]
            for chosen in product(*choices):
                owners = dict.fromkeys(before.unfinished, BACKLOG)
                owners |= {task: d.id for task, d in zip(chosen, problem.developers, strict=True) if task}
                plan = {"action_type": "sprint_plan", "task_ids": [*owners], "dev_ids": [*owners.values()]}
                rules.play(
                    world := pickle.loads(saved),
                    ProjectManagerAction(**plan if owners else {"action_type": "skip"}),
                )
                reached[
                    *(work.left for work in world.work.values()), world.delivered, *world.verdicts.values()
                ] = world
        worlds = reached.values()
    return max(map(rewards.score, worlds))


@pytest.mark.parametrize("seed", range(12))
def test_on_small_cases_it_agrees_with_exhaustive_search(seed):
    best, found = best_of_every_play(problem := tiny(seed)), solve("tiny", problem, 120)
    assert found.score == found.bound == pytest.approx(best, abs=1e-6)
    assert bound.upper_bound(Timing(problem), 60) >= best - 1e-9


@pytest.mark.parametrize("task_name", LEVELS)
def test_it_solves_a_generated_project_without_its_planted_plan(task_name):
    found = solve(task_name, exported(task_name, 0), 240)
    assert (found.score, found.late) == (1, [])


def test_a_false_proof_is_caught_by_the_second_search(monkeypatch):
    model = cp_model.CpModel()
    model.maximize(worth := model.new_int_var(0, 9, ""))
    narrowed, real = model.clone(), cp_model.CpSolver.solve
    narrowed.add(worth <= 6)
    first = iter([narrowed])
    monkeypatch.setattr(cp_model.CpSolver, "solve", lambda solver, given: real(solver, next(first, given)))
    solver = objective.solved(model, 60, most=10)
    assert (solver.objective_value, solver.best_objective_bound) == (9, 9)


def test_whole_tasks_alone_give_up_the_least_worth(monkeypatch):
    monkeypatch.setattr(daily, "MOST_CHOICES", 0)
    tasks = [{"effort": e, "priority": p, "deadline": 10} for e, p in ((6, 1), (5, 2), (5, 2))]
    found = solve("knapsack", problem_of(tasks, [{}]), 60)
    assert (found.late, found.impossible) == (["T0"], []) and found.score == found.bound == round(8 / 13, 6)


def test_a_small_plan_hands_a_task_over_when_that_pays():
    absences = [
        {"dev_id": "dev0", "day_start": 3, "day_end": 9},
        {"dev_id": "dev1", "day_start": 1, "day_end": 2},
    ]
    found = solve("relay", problem_of([{"effort": 4, "deadline": 4}], [{}, {}], absences=absences), 60)
    assert found.score == 1 and [stint.dev_id for stint in found.plan] == ["dev0", "dev1"]


def test_a_task_that_must_be_late_is_named_and_still_done():
    tasks = [{"effort": 3, "deadline": 10}, {"effort": 2, "deadline": 4, "depends_on": ["T0"]}]
    found = solve("chain", problem_of(tasks, [{}, {}]), 60)
    assert (found.late, found.impossible, found.finished, found.bound) == (
        ["T1"],
        ["T1"],
        {"T0": 3, "T1": 5},
        0.5,
    )


def test_a_task_that_overloads_is_scored_with_its_harm():
    found = solve("heavy", problem_of([{"effort": 4, "deadline": 10}], [{"capacity": 3}]), 60)
    assert not found.late and found.score < found.bound == 1


def test_the_reported_actions_earn_the_reported_score():
    scenarios = ROOT / "examples/scenarios.yaml"
    [found] = json.loads(invoke("backlog", "solve", scenarios, "--json").stdout)["scenarios"]
    environment = make("project_manager", scenarios=scenarios)
    environment.reset(task_name=found["name"])
    seen = [environment.step(action) for action in found["actions"]]
    assert seen[-1].score == found["score"] == 1


def test_too_large_a_backlog_is_refused_at_once():
    problem = problem_of([{"effort": 1, "deadline": 1}], [{}] * 20)
    with pytest.raises(UsageError, match="the solver takes 20000"):
        check_size("large", replace(problem, tasks=problem.tasks * 1001))


def test_without_the_extra_it_says_what_to_install():
    program = "import sys; sys.modules['ortools'] = None; from shipgym.cli.main import main; main()"
    ran = subprocess.run(
        [sys.executable, "-c", program, "backlog", "solve", "x"], capture_output=True, text=True
    )
    assert ran.stderr == "Error: Solving needs the solve extra: pip install 'shipgym[solve]'.\n"
