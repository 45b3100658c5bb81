"""The roadmap's baselines."""

from project_manager.roadmap.policies import expert, oracle, shortcuts
from shipgym.core.policies import Baselines

BASELINES = Baselines(oracle.oracle, expert.Expert, shortcuts.random, shortcuts.SHORTCUTS)
