"""What every environment's `starter` has in common."""

import re

import pytest

from shipgym import ToolSession
from shipgym.core.rungs import rungs
from shipgym.core.seeding import Draw
from shipgym.rollouts.audit import audit, audit_jobs
from support import play

every_level = pytest.mark.parametrize("number", range(4))


@every_level
def test_a_line_json_and_a_tool_call_play_alike(spec, number):
    sessions = [ToolSession(spec.name, task_name="starter", level=number, seed=3) for _ in range(3)]
    assert len({session.reset() for session in sessions}) == 1
    by_line, by_json, by_call = sessions
    act = spec.policy("oracle", Draw("starter", 3, level=number), spec.environment().settings)
    while not by_line.result.done:
        action = act(by_line.result)
        arguments = action.model_dump(exclude_defaults=True, exclude={"action_type"})
        assert (
            by_line.reply(f"<think>Hm.</think>\n {action.line()}\nThat is my answer.")
            == by_json.reply(action.model_dump_json(exclude_defaults=True))
            == by_call.call(action.action_type, arguments)
        )
    assert by_line.result.score == 1


def test_level_0_is_one_decision_with_one_tool(spec):
    session = ToolSession(spec.name, task_name="starter")
    session.reset()
    assert len(session.tools) == 1 and session.reply("I do not know") and session.result.done
    assert (session.result.level, session.result.score) == (0, 0)


def test_auto_difficulty_climbs_the_levels(spec):
    environment, levels = spec.environment(), []
    for seed in range(22):
        seen = environment.reset(seed, task_name="starter", auto_difficulty=True)
        levels.append(seen.level)
        act = spec.policy("oracle", Draw("starter", seed, level=seen.level), environment.settings)
        while not seen.done:
            seen = environment.step(act(seen))
    assert levels == [0] * 5 + [1] * 5 + [2] * 5 + [3] * 7


def test_it_is_the_foot_of_the_ladder(spec):
    assert [rung.level for rung in rungs(spec.name)[:5]] == [0, 1, 2, 3, None]


def test_the_test_split_has_words_of_its_own(spec):
    def words(split):
        firsts = (play(spec, "starter", seed, split=split)[0] for seed in range(150))
        return {word for seen in firsts for word in re.findall("[a-z]+", seen.text)}

    assert len(words("test") - words("train")) > 10


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_the_audit_holds_and_chance_is_as_stated(spec):
    task = spec.environment().task_named("starter")
    audits = audit(spec, spec.environment.settings_cls(), audit_jobs(spec, 24, ["starter"]))
    assert [breach for found in audits for breach in found.broken] == []
    assert [found.scores["random"] for found in audits] == pytest.approx(task.chance, abs=0.05)
    assert {"first", "last", "longest", "most_repeated", "memoriser"} <= audits[0].scores.keys()
