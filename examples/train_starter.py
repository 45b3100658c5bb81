"""Train a small language model with GRPO on an environment's starter task, on a CPU.

python examples/train_starter.py log_triage
python examples/train_starter.py project_manager --levels 0 1 2 3 --minutes 30

The model samples from its whole vocabulary, and every reward comes from a server, through its client.
"""

import argparse
import json
import random
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from statistics import fmean, pstdev

import torch
from prefix_tree import PrefixTree
from transformers import AutoModelForCausalLM, AutoTokenizer

import shipgym
from shipgym.analysis import mean_interval
from shipgym.analysis.baselines import Baseline
from shipgym.analysis.curves import build_curves
from shipgym.analysis.plot import draw
from shipgym.analysis.reading import read_logs
from shipgym.core.seeding import Draw
from shipgym.serving.local import local_server
from shipgym.training import RungSampler, rungs

CUE = "\nAnswer:"
PROBLEMS_AT_ONCE = 8

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("env")
parser.add_argument("--levels", type=int, nargs="+", default=[0], help="several are climbed adaptively")
parser.add_argument("--uniform", action="store_true", help="draw the levels evenly instead")
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
parser.add_argument("--steps", type=int, default=120)
parser.add_argument("--minutes", type=float, help="train for this long, in place of --steps")
parser.add_argument("--warm-up", type=int, default=20, help="steps on random legal play")
parser.add_argument("--warm-rate", type=float, default=1e-4)
parser.add_argument("--problems", type=int, default=8, help="in a step")
parser.add_argument("--group", type=int, default=16, help="rollouts of each problem")
parser.add_argument("--reply-tokens", type=int, default=12)
parser.add_argument("--rate", type=float, default=3e-5)
parser.add_argument(
    "--frozen", type=float, default=0.4, help="the share of layers, from the first, left alone"
)
parser.add_argument("--tests", type=int, default=200, help="test seeds of each level")
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--shuffle-rewards", action="store_true", help="a control: within each group")
parser.add_argument("--out", type=Path, default=Path("outputs/starter"))
args = parser.parse_args()
rewards_log = args.out / "starter.jsonl"


@dataclass
class Rollout:
    episode: shipgym.ToolSession
    tokens: list[int]
    written: list[int] = field(default_factory=list)
    """The places in `tokens` of those that the model wrote."""

    def write(self, tokens):
        self.written += range(len(self.tokens), len(self.tokens) + len(tokens))
        self.tokens += tokens

    def answer(self, reply):
        self.tokens += tokenizer.encode(self.episode.reply(reply) + CUE)


def start(problems, split="train", view="text"):
    """One rollout for each (rung, seed)."""
    rollouts = []
    for episode, (rung, seed) in zip(episodes, problems, strict=False):
        episode.reset(**rung.options, seed=seed, split=split, view=view)
        rollouts.append(Rollout(episode, tokenizer.encode(episode.briefing("json") + CUE)))
    return rollouts


@torch.no_grad()
def play(rollouts):
    """Each turn is a line that the model writes."""
    tree = PrefixTree(model)
    while playing := [rollout for rollout in rollouts if not rollout.episode.result.done]:
        writing, begins = playing, [len(rollout.tokens) for rollout in playing]
        for _ in range(args.reply_tokens):
            nodes = [tree.grow(rollout.tokens) for rollout in writing]
            for rollout, token in zip(writing, tree.sample(nodes), strict=True):
                rollout.write([token])
            if not (writing := [rollout for rollout in writing if not ends_line(rollout.tokens[-1])]):
                break
        for rollout, begin in zip(playing, begins, strict=True):
            rollout.answer(tokenizer.decode(rollout.tokens[begin:], skip_special_tokens=True))
    return [rollout.episode.result.score for rollout in rollouts]


def ends_line(token):
    return token == tokenizer.eos_token_id or "\n" in tokenizer.decode([token])


def learn(weighted, optimiser):
    """One step towards what each rollout wrote, in proportion to its weight."""
    tree, places = PrefixTree(model), []
    for rollout, weight in weighted:
        path = tree.paths[tree.grow(rollout.tokens[: rollout.written[-1]])]
        places += [(path[at - 1], rollout.tokens[at], weight) for at in rollout.written]
    if places:
        nodes, tokens, weights = zip(*places, strict=True)
        logprobs = tree.logprobs(nodes, tokens)
        (-(logprobs * torch.tensor(weights)).sum() / len(episodes)).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()


def adam(rate):
    return torch.optim.AdamW([p for p in model.parameters() if p.requires_grad], rate, fused=True)


def warm_up():
    """Teaches the form of a reply and nothing else: its examples are the random policy's."""
    spec, optimiser = shipgym.load_spec(args.env), adam(args.warm_rate)
    for _ in range(args.warm_up):
        problems = [(random.choice(ladder), random.getrandbits(60)) for _ in range(args.problems)]
        rollouts = start([problem for problem in problems for _ in range(args.group)], view="full")
        for at, rollout in enumerate(rollouts):
            rung = problems[at // args.group][0]
            act = spec.policy("random", Draw("starter", random.getrandbits(60), level=rung.level), settings)
            while not rollout.episode.result.done:
                line = act(rollout.episode.result).line()
                rollout.write(tokenizer.encode(f" {line}\n"))
                rollout.answer(line)
        learn([(rollout, 1.0) for rollout in rollouts], optimiser)


def train(log):
    optimiser = adam(args.rate)
    sampler = RungSampler(ladder, adaptive=not args.uniform, first_seed=args.seed * 10**9)
    ends = args.minutes and time.monotonic() + 60 * args.minutes
    for step in count(1):
        problems = [sampler.draw() for _ in range(args.problems)]
        rollouts = start([problem for problem in problems for _ in range(args.group)])
        scores, weighted, dead = play(rollouts), [], 0
        for at, (rung, _) in enumerate(problems):
            group = slice(at * args.group, (at + 1) * args.group)
            rewards = scores[group]
            sampler.record(rung, rewards)
            if args.shuffle_rewards:
                rewards = random.sample(rewards, len(rewards))
            if spread := pstdev(rewards):
                weighted += zip(
                    rollouts[group], [(r - fmean(rewards)) / spread for r in rewards], strict=True
                )
            dead += not spread
        learn(weighted, optimiser)
        levels = [rung.level for rung, _ in problems]
        row = {"step": step, "reward": fmean(scores), "frac_reward_zero_std": dead / args.problems}
        print(json.dumps(row | {"mean_level": fmean(levels)}), file=log, flush=True)
        print(f"step {step}: score {row['reward']:.2f} on levels {sorted(levels)}", flush=True)
        if time.monotonic() > ends if ends else step == args.steps:
            return


def test(stage):
    for rung in ladder:
        seeds, scores = range(args.tests), []
        for first in seeds[::PROBLEMS_AT_ONCE]:
            scores += play(start([(rung, seed) for seed in seeds[first : first + PROBLEMS_AT_ONCE]], "test"))
        (low, high), mean = mean_interval(scores), fmean(scores)
        low, high = max(low, 0), min(high, 1)
        said = f"{mean:.2f} ({low:.2f} to {high:.2f}), where chance is {chance[rung.level]:.2f}"
        print(f"{stage}, on level {rung.level} of test: {said}", flush=True)
        results.append({"stage": stage, "level": rung.level, "score": mean, "interval": [low, high]})


def draw_curve():
    curves = build_curves(read_logs([rewards_log]))
    lines = [
        Baseline(f"chance on level {level}", chance[level], 0, [curve.name for curve in curves])
        for level in args.levels
    ]
    title = f"{args.model.rpartition('/')[2]} learning {args.env} with GRPO"
    draw(curves, args.out / "reward_curve.png", baselines=lines, title=title)


random.seed(args.seed)
torch.manual_seed(args.seed)
tokenizer = AutoTokenizer.from_pretrained(args.model)
model = AutoModelForCausalLM.from_pretrained(args.model, dtype="float32")
# Nothing is computed backwards below the first layer that learns.
layers = model.get_decoder().layers
for part in (model.get_input_embeddings(), *layers[: int(args.frozen * len(layers))]):
    part.requires_grad_(False)

ladder, results = rungs(args.env, ["starter"], args.levels), []
[chance] = (task.chance for task in shipgym.tasks(args.env) if task.task_name == "starter")
settings = shipgym.make(args.env).settings
args.out.mkdir(parents=True, exist_ok=True)
with local_server(args.env) as url, rewards_log.open("w") as log, ExitStack() as sessions:
    needed = max(PROBLEMS_AT_ONCE, args.problems * args.group)
    episodes = [sessions.enter_context(shipgym.ToolSession(args.env, url)) for _ in range(needed)]
    warm_up()
    test("warmed up")
    train(log)
    test("trained")
(args.out / "scores.json").write_text(json.dumps(results, indent=2))
model.save_pretrained(args.out / "model")
tokenizer.save_pretrained(args.out / "model")
draw_curve()
