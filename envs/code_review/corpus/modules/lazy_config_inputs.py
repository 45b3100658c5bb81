from random import Random

ALIASES = {
    "Settings": ["Config", "Preferences"],
    "lookup": ["value_of", "read"],
    "largest": ["highest", "top_option"],
    "build_count": ["work_done", "builds_made"],
    "_parsed": ["_loaded", "_ready"],
    "_table": ["_values", "_by_name"],
    "_lock": ["_mutex", "_guard"],
}


def generate(rng: Random) -> str:
    low, high = sorted(rng.sample(range(1, 99), 2))
    threads = rng.choice(
        ["s.lookup('b'), s.lookup('b'), s.lookup('a')", "s.largest(), s.largest(), s.lookup('b')"]
    )
    return f"s = Settings('a={low},b={high}')\nin_threads({threads})\ns.build_count()"
