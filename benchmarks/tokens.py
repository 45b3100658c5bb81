"""How many tokens each task's text costs a model."""

from statistics import fmean

from tokenizers import Tokenizer

from shipgym.terminal import print_table
from shipgym.core.registry import environment_names, load_spec
from shipgym.core.seeding import Draw

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
EPISODES = 50


def main() -> None:
    tokenizer = Tokenizer.from_pretrained(MODEL).compile()
    rows = []
    for spec in map(load_spec, environment_names()):
        environment = spec.environment()
        for task_name in spec.environment.tasks:
            first: list[int] = []
            later: dict[str, list[int]] = {"oracle": [], "expert": []}
            for policy, counts in later.items():
                for seed in range(EPISODES):
                    act = spec.baselines.make(policy, Draw(task_name, seed), environment.settings)
                    seen = environment.reset(seed, task_name=task_name)
                    first.append(len(tokenizer.encode(seen.text)))
                    while not seen.done:
                        seen = environment.step(act(seen))
                        counts.append(len(tokenizer.encode(seen.text)))
            rows.append((spec.name, task_name, max(first), *(round(fmean(c)) for c in later.values())))
    header = ("env", "task", "first, most", "later, oracle's mean", "later, expert's mean")
    print_table(header, rows, f"Tokens of text ({MODEL}, {EPISODES} seeds)")


if __name__ == "__main__":
    main()
