from random import Random

ALIASES = {
    "Registry": ["Metrics", "Monitor"],
    "Timing": ["Series", "Stopwatch"],
    "observe": ["track", "measure"],
    "slowest": ["worst_mean", "peak_mean"],
    "add_sample": ["include", "accumulate"],
    "_timings": ["_by_metric", "_series_map"],
    "_REGISTRY_LOCK": ["_TABLE_LOCK", "_NAMES_LOCK"],
}


def generate(rng: Random) -> str:
    name, other = map(repr, rng.sample(["db", "api", "auth", "disk"], 2))
    slow, quick = rng.randint(20, 90), rng.randint(1, 19)
    seen = f"r.observe({name}, {slow})"
    if rng.random() < 0.4:
        return f"r = Registry()\nin_threads({seen}, r.observe({name}, {quick}))\nr.slowest()"
    threads = f"{seen}, [r.slowest(), r.slowest()], [r.observe({other}, {quick}), {seen}]"
    return f"r = Registry()\n{seen}\nin_threads({threads})\nr.slowest()"
