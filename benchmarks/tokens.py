"""How many tokens each task costs a model."""

import json
from statistics import fmean

from tokenizers import Tokenizer

from shipgym.core.registry import EnvironmentSpec, environment_names, load_spec
from shipgym.core.seeding import Draw
from shipgym.rollouts.chat import opening, tool_schemas
from shipgym.terminal import print_table

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
EPISODES = 30
# A turn as Qwen 2.5's chat template writes it, which the training example uses.
TURN = (
    "<tool_call>\n{call}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\n{text}\n</tool_response>"
    "<|im_end|>\n<|im_start|>assistant\n"
)

tokenizer = Tokenizer.from_pretrained(MODEL).compile()


def count(text: str) -> int:
    return len(tokenizer.encode(text))


def measure(spec: EnvironmentSpec, task_name: str) -> list[int]:
    environment, action_cls = spec.environment(), spec.environment.action_cls
    tools = sum(count(json.dumps(schema)) for schema in tool_schemas(action_cls))
    first, later, prompts, completions = [], [], [], []
    for seed in range(EPISODES):
        act = spec.baselines.make("oracle", Draw(task_name, seed), environment.settings)
        seen = environment.reset(seed, task_name=task_name)
        first.append(count(seen.text))
        prompts.append(tools + count(opening(action_cls, seen.text, "tools")))
        completions.append(0)
        while not seen.done:
            action = act(seen)
            seen = environment.step(action)
            arguments = action.model_dump(exclude_defaults=True, exclude={"action_type"})
            call = json.dumps({"name": action.action_type, "arguments": arguments})
            later.append(count(seen.text))
            completions[-1] += count(TURN.format(call=call, text=seen.text))
    return [max(first), round(fmean(later)), round(fmean(first + later)), max(prompts), max(completions)]


if __name__ == "__main__":
    specs = map(load_spec, environment_names())
    print_table(
        (
            "task",
            "first text, most",
            "later texts, mean",
            "all texts, mean",
            "prompt, most",
            "completion, most",
        ),
        [(task, *measure(spec, task)) for spec in specs for task in spec.environment.tasks],
        f"Tokens in the oracle's episodes ({MODEL}, {EPISODES} seeds)",
    )
