"""Shows that changing any one number of a game breaks the replay set: python -m tests.replay.mutate [FILTER]

Each change is made in a fork, by an import hook, so no file is edited. It exits 1 if a change survives that
survivors.yaml does not explain, or if one that is listed there no longer does.
"""

import argparse
import gc
import json
import os
import shutil
import signal
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from importlib import import_module
from importlib.machinery import SourceFileLoader
from pathlib import Path

import yaml
from tests.replay import store
from tests.replay.mutants import GAMES, all_mutants
from tests.replay.playback import differences

from code_review.sandbox import Sandbox
from code_review.tools.linter import Linter
from shipgym.core.registry import environment_names, load_spec

SURVIVORS = Path(__file__).parent / "survivors.yaml"
ENVIRONMENTS = [name for name in environment_names() if any(game.startswith(f"{name}/") for game in GAMES)]
# These hold what is slow to load, and no number that is changed.
KEPT = ("code_review.corpus", "code_review.tools", "shipgym.core.data")
SANDBOX = "code_review.sandbox"
HANGING_CPU_SECONDS = 30


def recorded_sessions():
    """(environment's name, a recording of one session) for the whole replay set."""
    found = []
    for spec in map(load_spec, ENVIRONMENTS):
        # No game that is changed here has a task that draws from a list.
        for task_name in (
            t.name for t in spec.environment().playable.values() if not (t.audit and t.audit.finite)
        ):
            recording = store.read(store.path_of(spec, task_name))
            for episode in recording.episodes:
                if not episode.get("continues"):
                    found.append((spec.name, replace(recording, episodes=[])))
                found[-1][1].episodes.append(episode)
    return found


def first_difference(sessions, names):
    """The place of the first session that differs, or None."""
    loaded = {}
    try:
        for at, (name, recording) in enumerate(sessions):
            if name not in names:
                continue
            if name not in loaded:
                spec = import_module(f"{name}.spec").SPEC
                loaded[name] = spec, spec.environment.settings_cls()
            if next(differences(*loaded[name], recording), None):
                return at
        return None
    finally:
        for _, settings in loaded.values():
            settings.release()


def remember_tools():
    """Forks inherit the answers, and start a sandbox or a linter only for a call that is new."""

    def remembering(method, answers):
        def call(self, *arguments):
            if (key := repr(arguments)) not in answers:
                answers[key] = method(self, *arguments)
            return answers[key]

        return call

    for cls, name in [
        (Sandbox, "run_cases"),
        (Sandbox, "run_scheduled"),
        (Sandbox, "search_schedules"),
        (Sandbox, "execute"),
        (Linter, "lint"),
    ]:
        setattr(cls, name, remembering(getattr(cls, name), {}))


def affected(mutant):
    return ENVIRONMENTS if mutant.package == "shipgym" else [mutant.package]


def install(mutant, scratch):
    """Forget the modules that can see the number, so that they are imported again with its new value."""
    source, get_code = mutant.source(), SourceFileLoader.get_code
    SourceFileLoader.get_code = lambda self, name: (
        compile(source, self.path, "exec") if Path(self.path) == mutant.path else get_code(self, name)
    )
    in_sandbox = "sandbox" in mutant.path.parts[-3:]
    stale = (*ENVIRONMENTS, "shipgym.core") if mutant.package == "shipgym" else mutant.package
    for name in list(sys.modules):
        if name.startswith(stale) and not name.startswith(KEPT if in_sandbox else (*KEPT, SANDBOX)):
            del sys.modules[name]
    if in_sandbox:
        # The worker is another interpreter, which the hook does not reach.
        worker = shutil.copytree(mutant.path.parent, scratch / "worker", ignore=lambda *_: ["__pycache__"])
        (worker / mutant.path.name).write_bytes(source)
        processes = import_module(f"{SANDBOX}.processes")
        paths = [str(scratch), *processes._import_paths()]
        processes._import_paths = lambda: paths


def trial(mutant, sessions):
    """How the replay set fares: survived, differed, raised or hung. The session that differed moves up."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report"
        if not (child := os.fork()):
            try:
                signal.setitimer(signal.ITIMER_PROF, HANGING_CPU_SECONDS)
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
                install(mutant, Path(folder))
                report.write_text(json.dumps(first_difference(sessions, affected(mutant))))
            finally:
                os._exit(0)
        _, status = os.waitpid(child, 0)
        if not report.exists():
            return "hung" if os.WIFSIGNALED(status) else "raised"
        at = json.loads(report.read_text())
    if at is None:
        return "survived"
    sessions.insert(0, sessions.pop(at))
    return "differed"


def check_the_controls(mutants, sessions):
    """A failure proves nothing unless the same road, with the number left alone, passes."""
    if (at := first_difference(sessions, {name for m in mutants for name in affected(m)})) is not None:
        sys.exit(f"With nothing changed, {sessions[at][1].task_name} already differs.")
    gc.freeze()
    for mutant in {(m.package, m.path.parent.name == "worker"): m for m in mutants}.values():
        if (outcome := trial(replace(mutant, value=mutant.node.value), sessions)) != "survived":
            sys.exit(f"With {mutant.path} imported again unchanged, the replay set {outcome}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "filters", nargs="*", metavar="filter", help="part of a key, such as log_triage/rules.py"
    )
    filters = parser.parse_args().filters or [""]
    mutants = [mutant for mutant in all_mutants() if any(part in mutant.key for part in filters)]
    if not mutants:
        parser.error("No key matches.")
    explained = [key for keys in yaml.safe_load(SURVIVORS.read_text()).values() for key in keys]
    listed = {key for key in explained if any(part in key for part in filters)}
    sessions, outcomes = recorded_sessions(), {}
    remember_tools()
    check_the_controls(mutants, sessions)
    for mutant in mutants:
        outcomes[mutant.key] = trial(mutant, sessions)
        if outcomes[mutant.key] == "survived":
            verdict = "survived as listed" if mutant.key in listed else "SURVIVED"
            print(f"{verdict}: {mutant.key} (line {mutant.node.lineno}, to {mutant.value:g})", flush=True)
    survivors = {key for key, outcome in outcomes.items() if outcome == "survived"}
    for key in sorted(listed - survivors):
        print(f"LISTED, BUT {'CAUGHT' if key in outcomes else 'GONE'}: {key}")
    counts = ", ".join(f"{count} {outcome}" for outcome, count in Counter(outcomes.values()).most_common())
    print(f"{len(mutants)} changes to {len({mutant.node for mutant in mutants})} numbers: {counts}.")
    sys.exit(survivors != listed)


if __name__ == "__main__":
    main()
