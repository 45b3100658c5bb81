"""How often the verdict on a curve is wrong, and what a million episodes cost."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.signal import lfilter

from shipgym.analysis.trend import fit_trend
from shipgym.rollouts.log import EpisodeRecord
from shipgym.terminal import print_table

SIMULATED_RUNS = 4000
EPISODES = 1_000_000
GROUP_SIZE = 6


def measure_verdicts() -> None:
    rows = []
    for points, correlation in ((200, 0), (200, 0.6), (200, 0.9), (50, 0.6), (20, 0.6)):
        shocks = np.random.default_rng(0).normal(size=(SIMULATED_RUNS, 100 + points))
        noise = lfilter([np.sqrt(1 - correlation**2)], [1, -correlation], shocks)[:, 100:]
        shares = [
            np.mean([fit_trend(run).interval[0] > 0 for run in noise + np.linspace(0, rise, points)])
            for rise in (0, 2)
        ]
        rows.append((points, str(correlation), *(f"{share:.1%}" for share in shares)))
    header = ("points", "lag-one correlation", "pure noise", "a rise of 2 standard deviations")
    print_table(header, rows, f"Runs called improved (of {SIMULATED_RUNS})")


def write_log(path: Path) -> None:
    """Lines as long as the project manager's: 60 actions and 60 rewards each."""
    assign, skip = {"action_type": "assign", "task_id": "T23", "dev_id": "dev3"}, {"action_type": "skip"}
    record = EpisodeRecord(
        env="project_manager",
        version="1.0.0",
        task_name="project_easy",
        seed=0,
        policy="learner",
        actions=[assign, skip, skip] * 20,
        rewards=[0.010564, 0, 0] * 20,
    )
    returns = np.linspace(0.2, 0.7, EPISODES) + np.random.default_rng(0).normal(0, 0.05, EPISODES)
    with path.open("w", encoding="utf-8") as log:
        for index, total in enumerate(returns.round(6).tolist()):
            record.seed, record.total, record.score = index // GROUP_SIZE, total, total
            record.reward_parts = {"delivery": total, "instructions": 0.1, "team_health": -0.1, "refusals": 0}
            log.write(record.to_line())


def measure_command(log: Path) -> None:
    """The whole command, from the start of Python to the saved picture."""
    options = ("--parts", "--json", "--out", str(log.with_suffix(".png")))
    command = [sys.executable, "-m", "shipgym", "curves", str(log), *options]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        [curve] = json.load(process.stdout)["curves"]
        _, _, usage = os.wait4(process.pid, 0)
    wall, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) // 10**6
    print_table(
        ("episodes", "bytes a line", "verdict", "wall s", "CPU s", "peak MB"),
        [(curve["points"], log.stat().st_size // EPISODES, curve["verdict"], wall, cpu, megabytes)],
        "Reading, judging and drawing a log",
    )


def main() -> None:
    measure_verdicts()
    with TemporaryDirectory() as folder:
        log = Path(folder) / "training.jsonl"
        write_log(log)
        measure_command(log)


if __name__ == "__main__":
    main()
