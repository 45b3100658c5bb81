"""The real trainers, on a tiny model. `make test-training` installs what these need."""

import json
from copy import deepcopy

import pytest

from shipgym.core.tools import hinted_schemas
from shipgym.training import (
    RungSampler,
    adaptive_dataset,
    build_dataset,
    environment_factories,
    environment_factory,
    rungs,
)
from support import SPECS, shipgym

trl = pytest.importorskip("trl")
torch, transformers, datasets = map(pytest.importorskip, ("torch", "transformers", "datasets"))

QUIET = {"use_cpu": True, "bf16": False, "max_steps": 1, "logging_steps": 1, "report_to": "none"}


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.name)
def test_trl_derives_the_same_tools_as_the_transcripts_hold(spec):
    instance = environment_factory(spec.name)()
    for schema in hinted_schemas(spec.environment.action_cls):
        assert transformers.utils.get_json_schema(getattr(instance, schema["function"]["name"])) == schema


def test_sft_takes_the_transcripts_as_they_are(model, tokenizer, tmp_path):
    chats = tmp_path / "chats.jsonl"
    assert (
        shipgym(
            "run",
            "code_review",
            "--policy",
            "oracle",
            "--task",
            "easy",
            "--episodes",
            2,
            "--transcripts",
            chats,
        ).returncode
        == 0
    )
    data = datasets.load_dataset("json", data_files=str(chats), cache_dir=tmp_path)["train"]
    config = trl.SFTConfig(tmp_path, per_device_train_batch_size=1, max_length=None, **QUIET)
    trainer = trl.SFTTrainer(model, config, train_dataset=data, processing_class=tokenizer)
    chat = json.loads(chats.read_text().splitlines()[0])
    written = tokenizer.apply_chat_template(chat["messages"], tools=chat["tools"], tokenize=False)
    assert tokenizer.decode(trainer.train_dataset[0]["input_ids"]) == written
    assert trainer.train().training_loss > 0


@pytest.mark.parametrize("mode", ["tools", "json"])
def test_dpo_takes_the_pairs_as_they_are(mode, model, tokenizer, tmp_path):
    pairs = tmp_path / "pairs.jsonl"
    problems = ["log_triage", "--task", "starter", "--option", "level=2", "--episodes", 4, "--samples", 4]
    assert (
        shipgym("run", *problems, "--policy", "random", "--mode", mode, "--preferences", pairs).returncode
        == 0
    )
    data = datasets.load_dataset("json", data_files=str(pairs), cache_dir=tmp_path)["train"]
    config = trl.DPOConfig(tmp_path, per_device_train_batch_size=1, max_length=None, **QUIET)
    trainer = trl.DPOTrainer(model, deepcopy(model), config, train_dataset=data, processing_class=tokenizer)
    pair, tokenized = json.loads(pairs.read_text().splitlines()[0]), trainer.train_dataset[0]
    for side in ("chosen", "rejected"):
        whole = tokenizer.apply_chat_template(pair["prompt"] + pair[side], pair.get("tools"), tokenize=False)
        assert tokenizer.decode(tokenized["prompt_ids"] + tokenized[f"{side}_ids"]) == whole
    trainer.train()
    assert trainer.state.log_history[0]["grad_norm"] > 0


def test_grpo_calls_the_tools_and_gets_a_gradient(model, tokenizer, tmp_path):
    """An untrained model calls no tool, so its sampling alone is scripted."""
    call = '<tool_call>\n{"name": "%s", "arguments": {}}\n</tool_call><|im_end|>'
    turns = iter([[call % "ignore", "No idea.<|im_end|>"], ["Done.<|im_end|>"]])

    def generate(input_ids, **_):
        replies = tokenizer(next(turns), padding=True, padding_side="right", return_tensors="pt")["input_ids"]
        return torch.cat([input_ids, replies], dim=1)

    model.generate = generate
    config = trl.GRPOConfig(tmp_path, num_generations=2, per_device_train_batch_size=2, **QUIET)
    trainer = trl.GRPOTrainer(
        model,
        args=config,
        train_dataset=build_dataset("log_triage", ["single_crash"], size=1),
        processing_class=tokenizer,
        environment_factory=environment_factory("log_triage"),
    )
    trainer.train()
    logged = trainer.state.log_history[0]
    assert (logged["tools/call_frequency"], logged["tools/failure_frequency"]) == (0.5, 0)
    assert logged["reward_std"] > 0.1 and logged["grad_norm"] > 0
    assert json.loads(shipgym("curves", tmp_path, "--json", cwd=tmp_path).stdout)["curves"][0]["points"] == 1


def test_remembered_turns_give_the_same_replies_and_read_only_what_is_new(model):
    from shipgym.training.turn_cache import remember_turns

    greedy = transformers.GenerationConfig(max_new_tokens=5, pad_token_id=0)
    read = []
    model.model.embed_tokens.register_forward_hook(lambda _, ids, __: read.append(ids[0].numel()))
    first = torch.randint(1, 999, (2, 40))
    first[0, :7] = 0

    def two_turns():
        read.clear()
        said = model.generate(input_ids=first, attention_mask=(first > 0).int(), generation_config=greedy)
        heard = torch.cat([said, first[:, -3:]], dim=1).flip(0)
        return model.generate(input_ids=heard, attention_mask=(heard > 0).int(), generation_config=greedy)

    plain = two_turns()
    remember_turns(model)
    assert torch.equal(two_turns(), plain)
    assert sum(read) == (plain > 0).sum() - 2


def test_grpo_follows_the_sampler_across_environments_with_one_problem_to_a_group(model, tokenizer, tmp_path):
    ladder = [*rungs("log_triage", ["starter"], [0, 2]), *rungs("project_manager", ["starter"], [0])]
    sampler, groups = RungSampler(ladder), []
    reported = []
    sampler.record = lambda rung, scores: reported.append(scores)
    problems, follow_scores = adaptive_dataset(sampler, 100)

    def keep(prompts, environment, **_):
        groups.append(
            {(name, prompt[-1]["content"]) for name, prompt in zip(environment, prompts, strict=True)}
        )
        return [None] * len(prompts)

    sizes = {"num_generations": 3, "per_device_train_batch_size": 3, "max_completion_length": 2}
    config = trl.GRPOConfig(tmp_path, **sizes, **QUIET | {"max_steps": 8})
    factories = environment_factories(ladder)
    trl.GRPOTrainer(
        model, [keep, follow_scores], config, problems, None, tokenizer, environment_factory=factories
    ).train()
    assert [len(group) for group in groups] == [1] * 8 and len(set.union(*groups)) == 8
    assert {name for [(name, _)] in groups} == {"log_triage/starter/0", "project_manager/starter/0"}
    assert reported == [[0, 0, 0]] * 8
