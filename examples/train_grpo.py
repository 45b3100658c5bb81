"""Warm-start a model on a baseline's episodes, then train it with TRL's GRPO.

python examples/train_grpo.py log_triage --model Qwen/Qwen2.5-0.5B-Instruct   # the starter's levels, on a GPU
python examples/train_grpo.py log_triage --task single_crash
python examples/train_grpo.py log_triage --task single_crash --cpu             # a short run on a CPU
shipgym curves outputs/grpo/grpo
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from statistics import fmean

from datasets import load_dataset
from transformers import AutoModelForCausalLM, AutoTokenizer
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer
from trl.chat_template_utils import qwen2_5_chat_template

from shipgym.analysis import mean_interval
from shipgym.training import (
    RungSampler,
    adaptive_dataset,
    build_dataset,
    close_environments,
    environment_factories,
    final_score,
    rungs,
)
from shipgym.training.turn_cache import remember_turns

GPU = {"episodes": 512, "steps": 300, "group": 8, "tests": 64, "max_tokens": 12288, "warm_rate": 1e-4}
CPU = {"episodes": 24, "steps": 8, "group": 4, "tests": 12, "max_tokens": 2560, "warm_rate": 5e-4}

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("env")
parser.add_argument("--task", default="starter")
parser.add_argument("--levels", type=int, nargs="+", default=[], help="all of the task's, if left out")
parser.add_argument("--teacher", help="of the warm start: random on the starter, otherwise expert")
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
parser.add_argument("--out", type=Path, default=Path("outputs/grpo"))
parser.add_argument("--cpu", action="store_true", help="use the small settings")
parser.add_argument("--reply-tokens", type=int, default=2048, help="cuts short a model that rambles")
for setting, value in GPU.items():
    parser.add_argument(
        f"--{setting.replace('_', '-')}", type=type(value), help=f"{value}, or {CPU[setting]}"
    )
parser.set_defaults(**(CPU if "--cpu" in sys.argv else GPU))
args = parser.parse_args()

tokenizer = AutoTokenizer.from_pretrained(args.model)
if "tool" not in tokenizer.chat_template:
    # SmolLM2's own template has no tools, and this one uses the same special tokens.
    tokenizer.chat_template = qwen2_5_chat_template
model = AutoModelForCausalLM.from_pretrained(args.model, dtype="float32")
if args.cpu:
    remember_turns(model)
common = {"logging_steps": 1, "report_to": "none", "save_only_model": True, "use_cpu": args.cpu}
# Both save a GPU's memory, and only slow a CPU down.
common |= {"bf16": not args.cpu, "gradient_checkpointing": not args.cpu}
ladder = rungs(args.env, [args.task], args.levels)
scores: list[float] = []


def record_scores(environments: list, **_: object) -> list[None]:
    """Not a reward: it keeps each rollout's score, which has no shaping, for the report."""
    scores.extend(score for environment in environments if (score := final_score(environment)) is not None)
    return [None] * len(environments)


def grpo_trainer(tested: list = ladder) -> GRPOTrainer:
    config = GRPOConfig(
        str(args.out / "grpo"),
        max_steps=args.steps,
        num_generations=args.group,
        per_device_train_batch_size=1,
        gradient_accumulation_steps=args.group,
        num_generations_eval=1,
        per_device_eval_batch_size=args.group,
        max_completion_length=args.max_tokens,
        generation_kwargs={"max_new_tokens": args.reply_tokens},
        learning_rate=1e-5,
        **common,
    )
    problems, follow_scores = adaptive_dataset(RungSampler(ladder, first_seed=args.episodes))
    return GRPOTrainer(
        model,
        [record_scores, follow_scores],
        config,
        problems,
        build_dataset(tested, size=args.tests, split="test"),
        tokenizer,
        environment_factory=environment_factories(ladder),
    )


def test(stage: str) -> None:
    for rung in ladder:
        scores.clear()
        grpo_trainer([rung]).evaluate()
        result = {"score": fmean(scores), "interval": mean_interval(scores), "scores": scores}
        print(json.dumps({"stage": stage, "level": rung.level} | result), flush=True)


def transcripts(rung) -> str:
    """Random play teaches only the form of a reply. On longer tasks it would never find a reward."""
    teacher = args.teacher or ("random" if args.task == "starter" else "expert")
    chats = args.out / f"{teacher}{'' if rung.level is None else rung.level}.jsonl"
    play = ["run", args.env, "--task", args.task, "--policy", teacher, "--transcripts", str(chats)]
    play += ["--episodes", str(max(1, args.episodes // len(ladder)))]
    play += [] if rung.level is None else ["--option", f"level={rung.level}"]
    subprocess.run([sys.executable, "-m", "shipgym", *play], check=True)
    return "".join(map(with_an_ending, chats.read_text(encoding="utf-8").splitlines()))


def with_an_ending(line: str) -> str:
    """TRL's rollout ends on a reply without a call, so a model has to learn to give one."""
    chat = json.loads(line)
    ending = [{"role": "tool", "content": "The episode is over."}, {"role": "assistant", "content": "Done."}]
    return json.dumps({"messages": chat["messages"] + ending, "tools": chat["tools"]}) + "\n"


test("untrained")

chats = args.out / "warm_start.jsonl"
chats.write_text("".join(map(transcripts, ladder)), encoding="utf-8")
warm = SFTConfig(
    str(args.out / "warm"),
    num_train_epochs=1,
    per_device_train_batch_size=1,
    learning_rate=args.warm_rate,
    max_length=None,
    assistant_only_loss=True,
    **common,
)
SFTTrainer(
    model,
    warm,
    train_dataset=load_dataset("json", data_files=str(chats))["train"],
    processing_class=tokenizer,
).train()
test("warm start")

grpo_trainer().train()
test("grpo")
close_environments()
