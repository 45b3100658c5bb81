from random import Random

ALIASES = {
    "WordCounter": ["CountingPool", "WordPool"],
    "submit": ["enqueue", "add_job"],
    "total": ["word_total", "settle"],
    "shut_down": ["stop", "wind_down"],
    "_jobs": ["_inbox", "_backlog"],
    "_crew": ["_threads", "_staff"],
    "_accepting": ["_open", "_running"],
}


def generate(rng: Random) -> str:
    words = ["red", "fox", "ran", "off", "up", "to", "a", "den"]
    first, second = (f"p.submit({' '.join(rng.sample(words, rng.randint(1, 3)))!r})" for _ in range(2))
    if rng.random() < 0.5:
        return f"p = WordCounter(2)\nin_threads({first}, {second})\np.total()"
    return f"p = WordCounter({rng.randint(1, 2)})\nin_threads({first}, {second}, p.shut_down())"
