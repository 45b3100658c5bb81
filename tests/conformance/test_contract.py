import math
from random import Random
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from shipgym.core.rewards import MAX_SHAPING
from shipgym.errors import UsageError
from support import play


def check_payment(seen):
    *running, last = seen
    assert all(observation.score is None and not observation.done for observation in running)
    assert 0 <= last.score <= 1
    assert not any(o.truncated or o.tags or o.debrief for o in running)
    assert last.tags and last.debrief.problem and last.debrief.solution
    assert all(cost > 0 for cost in last.debrief.lost.values())
    assert last.score + sum(last.debrief.lost.values()) == pytest.approx(1, abs=1e-5)
    assert last.debrief.solution not in last.text
    for observation in seen:
        assert isinstance(observation.reward, float) and -1 <= observation.reward <= 1
        assert math.fsum(observation.reward_parts.values()) == pytest.approx(observation.reward, abs=1e-6)
        assert observation.text
    assert math.fsum(o.reward for o in seen) == pytest.approx(last.cumulative_reward, abs=1e-6)
    assert abs(last.cumulative_reward - last.score) <= MAX_SHAPING + 1e-5


@pytest.mark.parametrize("policy", ["oracle", "expert", "random"])
def test_rewards_add_up_to_the_score(spec, task_name, level, policy):
    check_payment(play(spec, task_name, 1, policy, level=level))


@pytest.mark.parametrize("split", ["train", "validation", "test"])
def test_the_oracle_is_never_refused_and_scores_one(spec, task_name, level, split):
    for seed in range(3):
        seen = play(spec, task_name, seed, split=split, level=level)
        assert seen[-1].score == 1.0
        assert [observation.error for observation in seen if observation.error] == []


def test_splits_and_seeds_give_different_problems(spec, task_name):
    environment = spec.environment()
    texts = [
        environment.reset(seed, task_name=task_name, split=split).text
        for split in environment.list_splits()
        for seed in range(5)
    ]
    limits = environment.task.audit
    assert environment.reset(0, task_name=task_name).text == texts[0]
    if limits and limits.finite:
        assert len(set(texts)) > 3
        assert all(texts[at // 5 * 5 :][:5].count(text) == texts.count(text) for at, text in enumerate(texts))
        return
    assert len(set(texts)) == len(texts)
    assert environment.reset(task_name=task_name).text != environment.reset(task_name=task_name).text


def test_the_text_view_changes_only_the_typed_fields(spec, task_name):
    full, lean = play(spec, task_name, 2), play(spec, task_name, 2, view="text")
    assert [(o.text, o.reward, o.score) for o in full] == [(o.text, o.reward, o.score) for o in lean]
    assert len(lean[0].model_dump_json()) < len(full[0].model_dump_json())


def test_the_first_text_explains_every_action(spec, task_name, level):
    environment = spec.environment()
    text, action_cls = (
        environment.reset(0, task_name=task_name, level=level).text,
        environment.task.action_at(level),
    )
    assert action_cls.manual() in text and "Score" in text
    # A plain line needs no verb where there is only one.
    assert (
        len(action_cls.verbs) == 1
        or [verb for verb in action_cls.verbs if verb not in action_cls.manual()] == []
    )


def test_a_task_from_the_task_api_can_be_reset(spec):
    environment = spec.environment()
    listed = environment.list_tasks("test")[:12]
    assert {entry["task_name"] for entry in listed} == set(spec.environment.tasks)
    for entry in listed:
        seen = environment.reset(split="test", index=entry["index"])
        assert seen == environment.reset(**entry)
        assert seen.task_name == entry["task_name"]


def test_steps_outside_an_episode_are_errors(spec):
    environment = spec.environment()
    task_name = spec.environment.default_task
    action = spec.baselines.random(Random(0))(spec.environment().reset(0))
    with pytest.raises(UsageError, match="reset before"):
        environment.step(action)
    play(spec, task_name, 0, environment=environment)
    with pytest.raises(UsageError, match="has ended"):
        environment.step(action)


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"task_name": "nope"}, "The tasks are: "),
        ({"colour": "red"}, "The options are: .*task_name"),
        ({"seed": -1}, "seed"),
        ({"seed": True}, "seed"),
        ({"seed": 1.5}, "seed"),
        ({"seed": 2**63}, "seed"),
        ({"split": "dev"}, "validation"),
        ({"split": "test", "index": 10**9}, "index must be"),
        ({"seed": 1, "index": 1}, "not both"),
    ],
)
def test_a_bad_reset_names_its_cause_and_keeps_the_episode(spec, options, cause):
    environment = spec.environment()
    environment.reset(3, "kept")
    with pytest.raises(UsageError, match=cause):
        environment.reset(**options)
    assert environment.state.episode_id == "kept"


def test_a_missing_argument_is_named_and_changes_nothing(spec):
    environment = spec.environment()
    environment.reset(0)
    before = environment.state
    for name, verb in spec.environment.action_cls.verbs.items():
        if verb.required:
            with pytest.raises(ValidationError) as caught:
                environment.step({"action_type": name.upper()})
            assert tuple(error["loc"][0] for error in caught.value.errors()) == verb.required
    assert environment.state == before


def test_the_verbs_cover_the_action_schema(spec, task_name, level):
    action_cls = spec.environment().task_named(task_name).action_at(level)
    assert set(get_args(action_cls.model_fields["action_type"].annotation)) == set(action_cls.verbs)
    for verb in action_cls.verbs.values():
        assert {*verb.required, *verb.optional} <= set(action_cls.model_fields)


def test_every_field_has_a_description(spec):
    environment = spec.environment
    for model in (environment.wire_action(), environment.observation_cls, environment.state_cls):
        schema = model.model_json_schema()
        for definition in [schema, *schema.get("$defs", {}).values()]:
            assert [
                key for key, field in definition["properties"].items() if "description" not in field
            ] == []


JUNK = st.none() | st.integers(-3, 70) | st.text(max_size=12) | st.lists(st.text(max_size=4), max_size=3)


@given(data=st.data())
@pytest.mark.parametrize("task", ["starter", "the first default one"])
def test_arbitrary_actions_are_played_or_rejected(spec, task, data):
    environment = spec.environment()
    played = environment.playable.get(task) or environment.task_named(environment.tasks[0])
    level = data.draw(st.sampled_from(played.rungs))
    seen = [environment.reset(data.draw(st.integers(0, 99)), task_name=played.name, level=level)]
    action_cls = played.action_at(level)
    for name in data.draw(st.lists(st.sampled_from(list(action_cls.verbs)), max_size=12)):
        verb = action_cls.verbs[name]
        action = {"action_type": name} | {field: data.draw(JUNK) for field in verb.required + verb.optional}
        try:
            seen.append(environment.step(action))
        except ValidationError:
            assert environment.state.step_count == len(seen) - 1
        if seen[-1].done:
            break
    while not seen[-1].done:
        seen.append(environment.refuse("no action"))
    check_payment(seen)
