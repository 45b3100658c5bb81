"""The outage's baselines."""

from log_triage.outages.policies import expert, oracle, shortcuts
from shipgym.core.policies import Baselines, scripted

BASELINES = Baselines(oracle.oracle, scripted(expert.expert), scripted(shortcuts.random), shortcuts.SHORTCUTS)
