from random import Random

ALIASES = {
    "FrameBuffer": ["FrameQueue", "Channel"],
    "push": ["offer", "send"],
    "pull": ["take", "receive"],
    "backlog": ["depth", "held"],
    "_frames": ["_pending", "_waiting"],
    "_has_room": ["_not_full", "_space"],
    "_has_frames": ["_not_empty", "_filled"],
}


def generate(rng: Random) -> str:
    x, y, z = rng.sample(range(1, 60), 3)
    first, threads = rng.choice(
        [
            ("", f"[b.push({x}), b.push({y})], b.push({z}), [b.pull(), b.pull()], b.pull()"),
            ("", f"[b.push({x}), b.close()], b.pull(), b.pull(), b.pull()"),
            (f"b.push({x})\n", f"b.push({y}), b.push({z}), b.close()"),
        ]
    )
    return f"b = FrameBuffer(1)\n{first}in_threads({threads})\nb.backlog()"
