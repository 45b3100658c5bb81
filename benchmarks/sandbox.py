"""How long a run of cases takes in the sandbox, beside the same cases in a new interpreter."""

import json
import subprocess
import sys
from collections.abc import Callable
from inspect import getsource
from random import Random
from statistics import median
from time import perf_counter

from code_review.corpus.modules import seat_billing, seat_billing_inputs
from code_review.sandbox import shared_sandbox
from shipgym.terminal import print_table

RUNS = 100
CASE_COUNTS = (5, 20, 50)

# The least that a new interpreter has to do: no site-packages, no confinement, no limits, plain reprs.
BARE_RUNNER = """
import datetime, json, sys
source, cases = json.load(sys.stdin)
namespace = {}
exec(source, namespace)
for case in cases:
    try:
        print(repr(eval(case, {**namespace, "datetime": datetime})))
    except Exception as error:
        print("raises", type(error).__name__)
"""


def in_new_interpreter(source: str, cases: list[str]) -> list[str]:
    command = [sys.executable, "-I", "-S", "-c", BARE_RUNNER]
    return subprocess.check_output(command, input=json.dumps([source, cases]), text=True).splitlines()


def in_sandbox(source: str, cases: list[str]) -> list[str]:
    return [outcome.values[0] for outcome in shared_sandbox().run_cases(source, cases).outcomes]


def timed(
    run: Callable[[str, list[str]], list[str]], source: str, cases: list[str]
) -> tuple[float, list[str]]:
    started = perf_counter()
    values = run(source, cases)
    return (perf_counter() - started) * 1000, values


def main() -> None:
    rng = Random(0)
    in_sandbox("", [])  # Starts the fork server.
    rows = []
    for count in CASE_COUNTS:
        ours, theirs = [], []
        for number in range(RUNS):
            source = f"{getsource(seat_billing)}\nUNSEEN = {count}, {number}\n"
            cases = [seat_billing_inputs.generate(rng) for _ in range(count)]
            our_time, our_values = timed(in_sandbox, source, cases)
            their_time, their_values = timed(in_new_interpreter, source, cases)
            assert our_values == their_values
            ours.append(our_time)
            theirs.append(their_time)
        rows.append((count, median(ours), median(theirs), median(theirs) / median(ours)))
    header = ("cases", "sandbox, ms", "new interpreter, ms", "times as fast")
    print_table(header, rows, f"A run of cases on unseen code (median of {RUNS})")


if __name__ == "__main__":
    main()
