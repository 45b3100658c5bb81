"""How many tokens each task costs a model. It writes the budgets that `shipgym tasks` lists."""

import json
from itertools import product
from pathlib import Path

import yaml
from tokenizers import Tokenizer

from shipgym.core.listing import TOKEN_BUDGETS
from shipgym.core.registry import EnvironmentSpec, environment_names, load_spec
from shipgym.core.seeding import Draw
from shipgym.core.tools import opening, tool_schemas
from shipgym.terminal import print_table

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
EPISODES = 30
ENVS = Path(__file__).parents[1] / "envs"
# A turn as Qwen 2.5's chat template writes it, which the training example uses.
TURN = (
    "<tool_call>\n{call}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\n{text}\n</tool_response>"
    "<|im_end|>\n<|im_start|>assistant\n"
)

tokenizer = Tokenizer.from_pretrained(MODEL).compile()


def count(text: str) -> int:
    return len(tokenizer.encode(text))


def measure(spec: EnvironmentSpec, task_name: str) -> dict[str, int]:
    """The most on any level."""
    environment = spec.environment()
    task = environment.task_named(task_name)
    prompts, completions = [], []
    for level, seed in product(task.rungs, range(EPISODES)):
        act = spec.policy("oracle", Draw(task_name, seed, level=level), environment.settings)
        seen = environment.reset(seed, task_name=task_name, level=level)
        tools = sum(count(json.dumps(schema)) for schema in tool_schemas(task.action_at(level)))
        prompts.append(tools + count(opening(task.action_at(level), seen.text, "tools")))
        completions.append(0)
        while not seen.done:
            action = task.action_at(level).model_validate(act(seen))
            seen = environment.step(action)
            arguments = action.model_dump(exclude_defaults=True, exclude={"action_type"})
            call = json.dumps({"name": action.action_type, "arguments": arguments})
            completions[-1] += count(TURN.format(call=call, text=seen.text))
    return {"prompt": max(prompts), "completion": max(completions)}


if __name__ == "__main__":
    rows = []
    for spec in map(load_spec, environment_names()):
        budgets = {task: measure(spec, task) for task in spec.environment().playable}
        written = yaml.safe_dump(budgets, sort_keys=False, default_flow_style=None)
        (ENVS / spec.name / TOKEN_BUDGETS).write_text(f"# Written by benchmarks/tokens.py.\n{written}")
        rows += [(task, *budget.values()) for task, budget in budgets.items()]
    title = f"The most tokens in the oracle's episodes ({MODEL}, {EPISODES} seeds)"
    print_table(("task", "prompt", "completion"), rows, title)
