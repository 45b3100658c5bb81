from random import Random

ALIASES = {
    "ThumbnailCache": ["PreviewCache", "Thumbnailer"],
    "Rendering": ["Flight", "Job"],
    "thumbnail": ["preview", "render"],
    "statistics": ["counters", "hit_report"],
    "_by_width": ["_entries", "_known"],
    "is_first": ["leads", "owns_it"],
    "finished": ["ready", "complete"],
}


def generate(rng: Random) -> str:
    width = rng.randint(2, 64)
    other = rng.choice([0, width, width + 1])
    threads = f"c.thumbnail({width}), c.thumbnail({width}), [c.thumbnail({other}), c.thumbnail({width})]"
    return f"c = ThumbnailCache({rng.randint(2, 9)})\nin_threads({threads})\nc.statistics()"
