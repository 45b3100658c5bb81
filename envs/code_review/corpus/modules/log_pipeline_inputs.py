from random import Random

ALIASES = {
    "Pipeline": ["LogFilter", "Stages"],
    "feed": ["ingest", "accept_line"],
    "_raw": ["_incoming", "_unsorted"],
    "_kept": ["_severe", "_selected"],
    "_sifter": ["_filter_thread", "_first_stage"],
    "_tallier": ["_sum_thread", "_second_stage"],
    "severity": ["level", "weight"],
}


def generate(rng: Random) -> str:
    first, second = (f"p.feed({rng.randint(2, 9)})" for _ in range(2))
    return f"p = Pipeline({rng.randint(1, 4)})\nin_threads({first}, {second})\np.close()"
