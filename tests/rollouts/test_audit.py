from dataclasses import replace

import pytest

import toy
from project_manager.environment import ProjectManagerEnvironment
from project_manager.spec import SPEC
from project_manager.sprints.rewards import score
from shipgym.rollouts.audit import audit, audit_jobs


def breaches(spec, task_name):
    [found] = audit(spec, spec.environment.settings_cls(), audit_jobs(spec, 4, [task_name]), workers=1)
    return found.broken


def test_a_sound_environment_passes():
    assert breaches(toy.toy_spec(), "low") == []


@pytest.mark.parametrize(
    "flawed, breach",
    [
        (toy.Unsolvable, "solvable: the oracle is below 1.0 on 4 seeds"),
        (toy.Memorisable, "fresh: 4 seeds give only 1 problems"),
        (toy.ShowsSeed, "fresh: an observation or the state shows the seed"),
        (toy.Unrepeatable, "repeatable:"),
        (toy.Crashes, "contract: oracle failed with EnvironmentFault"),
    ],
)
def test_each_planted_flaw_is_found(flawed, breach):
    assert any(found.startswith(breach) for found in breaches(toy.toy_spec(flawed), "low"))


class PaysForDemoting(ProjectManagerEnvironment):
    def score(self, world):
        demoted = sum(work.priority == 5 for work in world.work.values()) / len(world.work)
        return max(score(world), demoted)


def test_a_reward_flaw_in_a_real_environment_is_found():
    found = breaches(replace(SPEC, environment=PaysForDemoting), "easy_sprint")
    assert any(breach.startswith("no shortcuts: demote scores") for breach in found)
    assert any(breach.startswith("contract: demote got a return") for breach in found)
