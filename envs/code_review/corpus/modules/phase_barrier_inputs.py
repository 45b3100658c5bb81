from random import Random

ALIASES = {
    "Reducer": ["AllReduce", "StepSummer"],
    "contribute": ["submit", "share"],
    "sum_of": ["result_for", "await_step"],
    "steps_done": ["completed", "progress"],
    "_turn": ["_changed", "_step_over"],
    "_partial": ["_running_sum", "_so_far"],
    "_arrived": ["_present", "_checked_in"],
}


def generate(rng: Random) -> str:
    steps = [f"[r.contribute({rng.randint(1, 9)}), r.contribute({rng.randint(1, 9)})]" for _ in range(2)]
    return (
        f"r = Reducer(2)\nin_threads({', '.join(steps)}, r.sum_of({rng.choice([0, 1, 1])}))\nr.steps_done()"
    )
