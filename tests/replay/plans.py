"""Chooses the episodes of a task's first set."""

from itertools import count, cycle
from types import SimpleNamespace

from tests.replay.scripts import backlogs, incidents, reviews
from tests.support import some_rungs

from shipgym.core.seeding import Draw

SPLITS = ("train", "validation", "test")
SCRIPTS = {task: module for module in (backlogs, incidents, reviews) for task in module.TASKS}
UNREADABLE_SHARE = 0.25


class Planner:
    """Makes a task's episodes, each on a problem of its own."""

    def __init__(self, spec, settings, task_name, level=None):
        self.spec, self.settings, self.task_name = spec, settings, task_name
        self._draws = (Draw(task_name, seed, split, level) for seed, split in zip(count(), cycle(SPLITS)))

    def baseline(self, name, **options):
        draw = next(self._draws)
        return _episode(name, draw, self.spec.policy(name, draw, self.settings), options)

    def mumbling(self, name):
        """A baseline, some of whose replies hold no action."""
        draw = next(self._draws)
        act, rng = self.spec.policy(name, draw, self.settings), draw.rng("mumbling")
        task = self.spec.environment(self.settings).task_named(self.task_name)
        lost = task.action_at(draw.level).unreadable("Your reply held no action.")
        return _episode(
            f"mumbling {name}", draw, lambda seen: lost if rng.random() < UNREADABLE_SHARE else act(seen), {}
        )

    def opening(self, **options):
        """Only the reset, which pins a generator for few bytes."""
        return _episode("opening", next(self._draws), lambda seen: None, options)

    def script(self, script, *arguments, where=None, seed=None, **options):
        """`script(seen, rng, solution, *arguments)` yields actions. `seen` is always the latest observation.

        It plays `seed`, or else the next problem whose solution meets `where`.
        """
        for chosen in self._draws if seed is None else [Draw(self.task_name, seed)]:
            solution = self._solution(chosen)
            if where is None or where(solution):
                break
        latest = SimpleNamespace()
        actions = script(latest, chosen.rng("script"), solution, *arguments)

        def act(seen):
            vars(latest).update(seen)
            return next(actions, None)

        return _episode(script.__name__, chosen, act, options)

    def _solution(self, draw):
        """The oracle's actions, each with the observation that followed it."""
        environment = self.spec.environment(self.settings)
        act = self.spec.policy("oracle", draw, self.settings)
        seen, solution = environment.reset(task_name=draw.task_name, seed=draw.seed, split=draw.split), []
        while not seen.done:
            action = act(seen)
            action = action if isinstance(action, dict) else action.model_dump(exclude_defaults=True)
            seen = environment.step(action)
            solution.append((action, seen))
        return solution


def _episode(name, draw, policy, options):
    reset = {"task_name": draw.task_name, "seed": draw.seed, "split": draw.split, **options}
    on_level = ""
    if draw.level is not None:
        reset["level"], on_level = draw.level, f" on level {draw.level}"
    return {"name": f"{name} {draw.split}/{draw.seed}{on_level}", "options": reset, "policy": policy}


def first_set(spec, settings, task_name):
    task, episodes = spec.environment(settings).task_named(task_name), []
    for level in task.rungs:
        plan = Planner(spec, settings, task_name, level)
        in_full = level in some_rungs(task)
        episodes += _in_full(spec, task_name, plan) if in_full else [plan.opening() for _ in range(20)]
    return episodes


def _in_full(spec, task_name, plan):
    episodes = [plan.baseline(name) for name in ("oracle", "expert", "random", "oracle")]
    episodes += [plan.baseline("oracle", view="text"), plan.mumbling("random")]
    if task_name in SCRIPTS:
        scripts = SCRIPTS[task_name]
        episodes += scripts.episodes(plan)
        rare = scripts.RARE.get(task_name, [])
        return episodes + [plan.script(script, *arguments, seed=seed) for seed, script, *arguments in rare]
    more = [*spec.baselines_of(task_name).shortcuts, *["expert", "random"] * 2]
    return episodes + [plan.baseline(name) for name in more] + [plan.opening() for _ in range(20)]
