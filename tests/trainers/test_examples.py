"""A few steps of each example, on a tiny model."""

import json
import runpy
import subprocess
import sys

import pytest

from support import ROOT, invoke

torch = pytest.importorskip("torch")


@pytest.fixture
def example(model, tokenizer, tmp_path):
    model.save_pretrained(tmp_path / "tiny")
    tokenizer.save_pretrained(tmp_path / "tiny")

    def run(command):
        script, *arguments = command.split()
        small = ["--model", "tiny", "--steps", "2", "--group", "2", "--tests", "2", "--reply-tokens", "4"]
        python = [sys.executable, ROOT / "examples" / script, *arguments, *small]
        ran = subprocess.run(python, cwd=tmp_path, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stderr
        return ran.stdout

    return run


@pytest.mark.parametrize(
    "what, levels", [("project_manager --task easy_sprint", [None]), ("log_triage --levels 0 3", [0, 3])]
)
def test_the_trl_example_runs_to_its_end_and_curves_reads_its_output(example, tmp_path, what, levels):
    printed = example(f"train_grpo.py {what} --cpu --episodes 2").splitlines()
    results = [json.loads(line) for line in printed if line.startswith('{"stage"')]
    expected = [(stage, level) for stage in ("untrained", "warm start", "grpo") for level in levels]
    assert [(result["stage"], result["level"]) for result in results] == expected
    drawn = invoke("curves", tmp_path / "outputs/grpo/grpo", "--json", "--out", tmp_path / "curve.png")
    assert json.loads(drawn.stdout)["curves"][0]["points"] == 2


def test_the_starter_example_tests_each_level_and_draws_its_curve(example, tmp_path):
    printed = example("train_starter.py log_triage --levels 0 3 --uniform --warm-up 2 --problems 2")
    assert printed.count("where chance is") == 4
    out = tmp_path / "outputs/starter"
    assert len((out / "starter.jsonl").read_text().splitlines()) == 2
    assert (out / "reward_curve.png").read_bytes().startswith(b"\x89PNG")


def test_a_prefix_tree_gives_what_reading_each_sequence_alone_gives(model):
    tree = runpy.run_path(str(ROOT / "examples" / "prefix_tree.py"))["PrefixTree"](model)
    for parameter in model.parameters():
        parameter.data *= 10 if parameter.dim() > 1 else 1  # So that the context matters.
    for sequences in ([[5, 6, 7], [5, 6, 8], [9, 6, 7]], [[5, 6, 7, 3], [9, 6, 7, 3], [5, 2]]):
        together = tree.logprobs([tree.grow(tokens) for tokens in sequences], [4] * 3)
        alone = torch.stack([model(torch.tensor([s])).logits[0, -1].log_softmax(-1)[4] for s in sequences])
        assert torch.allclose(together, alone, atol=0.05) and alone.std() > 0.1
    assert len(tree.tokens) == 10
