"""How many tokens each task costs a model. It writes the budgets of `shipgym tasks` and of the suites."""

import json
from itertools import accumulate, product
from pathlib import Path

import yaml
from tokenizers import Tokenizer

from shipgym.core.listing import TOKEN_BUDGETS
from shipgym.core.registry import EnvironmentSpec, environment_names, load_spec
from shipgym.core.rungs import Rung
from shipgym.core.seeding import Draw
from shipgym.core.tools import opening, tool_schemas
from shipgym.rollouts import suites
from shipgym.terminal import print_table

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
EPISODES, SUITE_EPISODES = 30, 4
ENVS = Path(__file__).parents[1] / "envs"
# A turn as Qwen 2.5's chat template writes it, which the training example uses.
TURN = (
    "<tool_call>\n{call}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\n{text}\n</tool_response>"
    "<|im_end|>\n<|im_start|>assistant\n"
)

tokenizer = Tokenizer.from_pretrained(MODEL).compile()


def count(text: str) -> int:
    return len(tokenizer.encode(text))


def turn_sizes(spec: EnvironmentSpec, policy: str, draw: Draw) -> list[int]:
    """The prompt's tokens, and then those of each turn."""
    environment = spec.environment()
    action_cls = environment.task_named(draw.task_name).action_at(draw.level)
    act = spec.policy(policy, draw, environment.settings)
    seen = environment.reset(draw.seed, task_name=draw.task_name, level=draw.level, split=draw.split)
    tools = sum(count(json.dumps(schema)) for schema in tool_schemas(action_cls))
    sizes = [tools + count(opening(action_cls, seen.text, "tools"))]
    while not seen.done:
        action = action_cls.model_validate(act(seen))
        seen = environment.step(action)
        arguments = action.model_dump(exclude_defaults=True, exclude={"action_type"})
        call = json.dumps({"name": action.action_type, "arguments": arguments})
        sizes.append(count(TURN.format(call=call, text=seen.text)))
    return sizes


def measure(spec: EnvironmentSpec, task_name: str) -> dict[str, int]:
    """The most on any level."""
    problems = product(spec.environment().task_named(task_name).rungs, range(EPISODES))
    played = [turn_sizes(spec, "oracle", Draw(task_name, seed, level=level)) for level, seed in problems]
    return {
        "prompt": max(sizes[0] for sizes in played),
        "completion": max(sum(sizes[1:]) for sizes in played),
    }


def cost(rung: Rung) -> int:
    """An episode's mean tokens, as an endpoint bills them: each turn reads all the earlier ones again."""
    spec, total = load_spec(rung.env), 0
    # Only the oracle can play these without a model. The expert looks for evidence, as a model must.
    policy = "oracle" if rung.task_name in ("pull_request", "escaped_bug") else "expert"
    for seed in range(SUITE_EPISODES):
        prompt, *turns = turn_sizes(spec, policy, Draw(rung.task_name, seed, "test", rung.level))
        total += sum(accumulate(turns, initial=prompt)) - turns[-1]
    return int(round(total / SUITE_EPISODES, -2))


def write_suite_costs() -> None:
    costs = yaml.safe_dump(
        {str(rung): cost(rung) for rung in suites.Suite.named("standard").rungs}, sort_keys=False
    )
    Path(suites.__file__).with_name(suites.TOKENS).write_text(f"# Written by benchmarks/tokens.py.\n{costs}")


if __name__ == "__main__":
    write_suite_costs()
    rows = []
    for spec in map(load_spec, environment_names()):
        budgets = {task: measure(spec, task) for task in spec.environment().playable}
        written = yaml.safe_dump(budgets, sort_keys=False, default_flow_style=None)
        (ENVS / spec.name / TOKEN_BUDGETS).write_text(f"# Written by benchmarks/tokens.py.\n{written}")
        rows += [(task, *budget.values()) for task, budget in budgets.items()]
    title = f"The most tokens in the oracle's episodes ({MODEL}, {EPISODES} seeds)"
    print_table(("task", "prompt", "completion"), rows, title)
