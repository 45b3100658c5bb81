"""The starter's baselines."""

from collections.abc import Generator
from functools import cache, partial
from random import Random

from project_manager.models import ProjectManagerObservation as Seen
from project_manager.sprints.starter.actions import Assign, Choose
from project_manager.sprints.starter.generator import generate
from project_manager.sprints.starter.view import developer_line
from shipgym.core.guessing import GUESSES, MEMORISED_PROBLEMS, Memoriser, guess
from shipgym.core.policies import Baselines, Policy, scripted
from shipgym.core.seeding import Draw
from shipgym.core.settings import Settings

Script = Generator[Choose, Seen, None]


def _assign(several: bool, task_id: str, name: str) -> Choose:
    if several:
        return Assign(action_type="assign", task_id=task_id, dev_id=name)
    return Choose(action_type="assign", dev_id=name)


def oracle(draw: Draw, settings: Settings) -> Policy:
    jobs = generate(draw).jobs
    return lambda seen: _assign(len(jobs) > 1, (job := jobs[seen.info.step]).task.id, job.developer.name)


def expert(seen: Seen, rng: Random) -> Script:
    while True:
        done = {task.id for task in seen.tasks if task.status == "done"}
        task = next(t for t in seen.tasks if t.id not in done and done.issuperset(t.metadata.depends_on))
        barring = " ".join(i.text for i in seen.instruction_queue if task.id in i.affects_tasks)
        able = (dev.name for dev in seen.developers if dev.skill == task.required_skill and dev.is_available)
        seen = yield _assign(len(seen.tasks) > 1, task.id, next(name for name in able if name not in barring))


def random(seen: Seen, rng: Random) -> Script:
    for task in rng.sample(seen.tasks, len(seen.tasks)):
        yield _assign(len(seen.tasks) > 1, task.id, rng.choice(seen.developers).name)


def _guessing(how: str, seen: Seen, rng: Random) -> Script:
    """Gives the tasks, in the order of their ids, to the developers whose lines look best."""
    names = [dev.name for dev in seen.developers]
    lines = seen.text.splitlines()[1 : 1 + len(names)]
    for task in seen.tasks:
        best = guess(how, names, lines, seen.text, partial(_memoriser, seen.level))
        del lines[best]
        yield _assign(len(seen.tasks) > 1, task.id, names.pop(best))


@cache
def _memoriser(level: int) -> Memoriser:
    weeks = (generate(Draw("starter", seed, "train", level)) for seed in range(MEMORISED_PROBLEMS))
    return Memoriser(
        (
            [developer_line(week, dev) for dev in week.developers],
            week.developers.index(week.jobs[0].developer),
        )
        for week in weeks
    )


SHORTCUTS = {how: scripted(partial(_guessing, how)) for how in GUESSES}
BASELINES = Baselines(oracle, scripted(expert), scripted(random), SHORTCUTS)
