"""How long a report of 1,000 episodes takes, beside the runs that logged them."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from _timing import milliseconds

from shipgym.terminal import print_table

SEEDS = {"log_triage": 100, "project_manager": 25, "code_review": 10}
"""Of each default task, which makes 500 episodes for a policy."""
POLICIES = ("expert", "random")


def seconds(folder: str, *arguments: object) -> float:
    command = [sys.executable, "-m", "shipgym", *map(str, arguments)]
    return milliseconds(subprocess.run, command, cwd=folder, check=True, capture_output=True) / 1000


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        playing = sum(
            seconds(folder, "run", env, "--policy", policy, "--episodes", seeds, "--out", policy)
            for policy in POLICIES
            for env, seeds in SEEDS.items()
        )
        reporting, size = seconds(folder, "report", *POLICIES), Path(folder, "report.html").stat().st_size
    print_table(
        ("playing, s", "the report, s", "ratio", "MB"),
        [(playing, reporting, reporting / playing, size / 1e6)],
    )
