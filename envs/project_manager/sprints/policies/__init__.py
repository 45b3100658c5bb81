"""The baselines: oracle, expert, random and the shortcuts."""

from project_manager.models import ProjectManagerAction, ProjectManagerObservation
from project_manager.sprints.generator import generate, solution
from project_manager.sprints.generator.levels import LEVELS
from project_manager.sprints.policies.choices import choices
from project_manager.sprints.policies.expert import expert
from project_manager.sprints.policies.shortcuts import SHORTCUTS
from shipgym.core.policies import Baselines, Policy, picking_evenly, scripted
from shipgym.core.seeding import Draw
from shipgym.core.settings import Settings
from shipgym.errors import UsageError


def oracle(draw: Draw, settings: Settings) -> Policy:
    if draw.task_name not in LEVELS:
        raise UsageError(f"{draw.task_name} has no planted solution, so it has no oracle; try the expert.")
    actions = solution(generate(draw)[1])

    def act(seen: ProjectManagerObservation) -> ProjectManagerAction:
        today = seen.current_day
        next_day = min((day for day in actions if day > today), default=seen.total_days + 1)
        return actions.get(today) or ProjectManagerAction(action_type="skip", days=next_day - today)

    return act


BASELINES = Baselines(oracle, scripted(expert), picking_evenly(choices), SHORTCUTS)
