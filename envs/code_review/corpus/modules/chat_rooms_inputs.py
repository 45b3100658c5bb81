from random import Random

ALIASES = {
    "Directory": ["Lobby", "ChatServer"],
    "Room": ["Channel", "Space"],
    "enter": ["admit", "walk_in"],
    "overfull": ["over_capacity", "crowded"],
    "attendance": ["headcount", "turnout"],
    "guests": ["members", "present"],
    "_rooms": ["_by_topic", "_open_rooms"],
}


def generate(rng: Random) -> str:
    topic, other = map(repr, rng.sample(["ops", "dev", "art", "news", "help", "jobs"], 2))
    enter = f"d.enter({topic})"
    third = rng.choice([f"[d.overfull(), {enter}]", f"[d.enter({other}), d.overfull()]"])
    return f"d = Directory({rng.randint(1, 2)})\nin_threads({enter}, {enter}, {third})\nd.attendance({topic})"
