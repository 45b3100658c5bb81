"""The warm linter against `python -m pylint`, with the same settings, on code that neither has seen."""

import json
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import code_review
from code_review.tools.linter import Linter
from shipgym.terminal import print_table

PACKAGE = Path(code_review.__file__).parent
PYLINTRC = PACKAGE / "tools" / "pylintrc"
MODULES = 20


def unseen_sources() -> list[str]:
    """Corpus modules, each with a new fault for the linter to find."""
    paths = sorted((PACKAGE / "corpus" / "modules").glob("[!_]*.py"))
    modules = [path.read_text(encoding="utf-8") for path in paths if not path.stem.endswith("_inputs")]
    return [
        f"{source}\n\ndef added_{number}(value):\n    return missing_{number}\n"
        for number, source in enumerate(modules[:MODULES])
    ]


def lint_in_new_process(source: str, folder: Path) -> list[tuple[int, str]]:
    (folder / "submission.py").write_text(source, encoding="utf-8")
    command = [sys.executable, "-m", "pylint", f"--rcfile={PYLINTRC}", "-f", "json", "submission.py"]
    messages = json.loads(subprocess.run(command, cwd=folder, capture_output=True).stdout)
    return sorted((message["line"], message["symbol"]) for message in messages)


def main() -> None:
    sources = unseen_sources()
    warm: list[float] = []
    cold: list[float] = []
    with closing(Linter()) as linter, TemporaryDirectory() as folder:
        start = time.perf_counter()
        linter.lint("")
        start_up = time.perf_counter() - start
        for source in sources:  # in turns, so that both meet the same load
            start = time.perf_counter()
            findings = linter.lint(source)
            middle = time.perf_counter()
            expected = lint_in_new_process(source, Path(folder))
            warm.append(middle - start)
            cold.append(time.perf_counter() - middle)
            if [(finding.line, finding.symbol) for finding in findings] != expected:
                sys.exit(f"The two disagree: {findings} against {expected}")
    rows = [
        (name, round(median(times) * 1000), round(max(times) * 1000), f"{median(cold) / median(times):.1f}")
        for name, times in (("python -m pylint", cold), ("warm linter", warm))
    ]
    lines = median(source.count("\n") for source in sources)
    title = f"{len(sources)} modules of about {lines:.0f} lines; warm-up {start_up:.1f} s"
    print_table(("linter", "median ms", "slowest ms", "times as fast"), rows, title)


if __name__ == "__main__":
    main()
