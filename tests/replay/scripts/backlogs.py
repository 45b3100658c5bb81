"""Episodes of project_manager's sprints that reach what the baselines rarely do."""

SPRINTS = ("easy_sprint", "medium_sprint", "hard_sprint")
PROJECTS = ("project_easy", "project_medium", "project_hard")
TASKS = (*SPRINTS, *PROJECTS)

WAIT = {"action_type": "skip", "days": 60}


def episodes(plan):
    shortcuts = list(plan.spec.baselines.shortcuts)
    is_short = plan.task_name in SPRINTS
    for name in shortcuts if is_short else shortcuts[PROJECTS.index(plan.task_name) :: len(PROJECTS)]:
        yield plan.baseline(name)
    for _ in range(4 if is_short else 1):
        yield plan.script(fumble)
        yield plan.script(overload)
        yield plan.script(meddle)
        yield plan.baseline("oracle")
    yield plan.script(meddle, view="text")
    for _ in range(12 if is_short else 5):
        yield plan.script(wait)
    for _ in range(20):
        yield plan.opening()
    yield plan.script(assign_after_plan)


def solve(seen, rng, solution):
    yield from (action for action, _ in solution)


def wait(seen, rng, solution):
    """Shows everything that the problem holds in store, and piles up debt."""
    while True:
        yield WAIT


def overload(seen, rng, solution):
    """Gives everything to the first developer who can do it, until they burn out."""
    while True:
        tasks = [task for task in seen.tasks if task.status in ("backlog", "missed")]
        if not tasks:
            yield WAIT
            continue
        takers = [_able(seen, task)[0].id for task in tasks]
        yield {
            "action_type": "sprint_plan",
            "task_ids": [task.id for task in tasks],
            "dev_ids": takers,
        }


def meddle(seen, rng, solution):
    """The solution, with other actions on some of the days that it skips."""
    last, by_day = solution[0][1], {}
    for (action, _), day in zip(solution, [1, *(after.current_day for _, after in solution)], strict=False):
        by_day[day] = action
    while True:
        action = by_day.get(seen.current_day, WAIT)
        if action["action_type"] == "skip":
            action = _any_action(seen if seen.tasks else last, rng)
        yield action


def assign_after_plan(seen, rng, solution):
    """A planned task goes ahead of one that is already queued."""
    dev = next(dev for dev in seen.developers if dev.skill == "fullstack")
    planned, other = sorted(seen.tasks, key=lambda task: task.effort)[-2:]
    yield {"action_type": "sprint_plan", "task_ids": [planned.id]}
    for task in (other, planned):
        yield {"action_type": "assign", "task_id": task.id, "dev_id": dev.id}


def fumble(seen, rng, solution):
    """Is refused in every way, and often enough to reach the cap on refusals."""
    while True:
        task, other = rng.sample(seen.tasks, 2)
        dev = rng.choice(seen.developers)
        yield rng.choice(
            [
                {"action_type": "assign", "task_id": "T999", "dev_id": dev.id},
                {"action_type": "assign", "task_id": task.id, "dev_id": "nobody"},
                {"action_type": "assign", "task_id": task.id, "dev_id": "backlog"},
                {"action_type": "assign", "task_id": task.name, "dev_id": dev.name},
                {"action_type": "assign", "task_id": task.id.lstrip("T0"), "dev_id": dev.id.upper()},
                {"action_type": "reassign", "task_id": task.id, "dev_id": task.assigned_to or dev.id},
                {"action_type": "unblock", "task_id": task.id},
                {"action_type": "sprint_plan", "task_ids": [task.id, task.id]},
                {"action_type": "sprint_plan", "task_ids": [f"{task.id} {other.id}"], "dev_ids": [dev.id]},
            ]
        )


def _any_action(seen, rng):
    tasks = [task for task in seen.tasks if task.status != "done"] or seen.tasks
    task, some = rng.choice(tasks), rng.sample(tasks, min(3, len(tasks)))
    dev_id, ids = rng.choice(_able(seen, task)).id, [task.id for task in some]
    takers = [rng.choice([*(dev.id for dev in _able(seen, task)), "backlog"]) for task in some]
    return rng.choice(
        [
            {
                "action_type": "reassign" if task.assigned_to else "assign",
                "task_id": task.id,
                "dev_id": dev_id,
            },
            {"action_type": "reassign", "task_id": task.id, "dev_id": "backlog"},
            {"action_type": "reprioritize", "task_id": task.id, "new_priority": rng.randint(1, 5)},
            {"action_type": "sprint_plan", "task_ids": ids},
            {"action_type": "sprint_plan", "task_ids": ids, "dev_ids": takers},
            {"action_type": "skip"},
        ]
    )


def _able(seen, task):
    return [dev for dev in seen.developers if dev.skill in (task.required_skill, "fullstack")]


# Seeds on which a script shows a number that the other episodes do not.
RARE = {"easy_sprint": [(1014, solve)], "medium_sprint": [(1013, solve)], "hard_sprint": [(3581, solve)]}
