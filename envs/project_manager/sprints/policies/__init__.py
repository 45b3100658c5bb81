"""The baselines: oracle, expert, random and the shortcuts."""

from project_manager.models import ProjectManagerAction, ProjectManagerObservation
from project_manager.settings import ProjectManagerSettings
from project_manager.sprints.generator import generate, solution
from project_manager.sprints.generator.levels import LEVELS
from project_manager.sprints.policies.chance import chance
from project_manager.sprints.policies.expert import expert
from project_manager.sprints.policies.shortcuts import SHORTCUTS
from shipgym.core.policies import Baselines, Policy, scripted
from shipgym.core.seeding import Draw
from shipgym.errors import UsageError


def oracle(draw: Draw, settings: ProjectManagerSettings) -> Policy:
    no_oracle = UsageError(f"{draw.task_name} has no planted solution, so it has no oracle; try the expert.")
    if draw.task_name not in LEVELS or draw.task_name in settings.loaded_scenarios:
        raise no_oracle
    problem, schedule = generate(draw)
    actions, first = solution(schedule), problem.tasks[0]

    def act(seen: ProjectManagerObservation) -> ProjectManagerAction:
        # A server may have a scenario under this name that our own settings know nothing of.
        if seen.info.step == 0 and f"{first.id} {first.name}|" not in seen.text:
            raise no_oracle
        today = seen.current_day
        next_day = min((day for day in actions if day > today), default=seen.total_days + 1)
        return actions.get(today) or ProjectManagerAction(action_type="skip", days=next_day - today)

    return act


BASELINES = Baselines(oracle, scripted(expert), scripted(chance), SHORTCUTS)
