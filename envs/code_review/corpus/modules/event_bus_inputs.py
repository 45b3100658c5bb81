from random import Random

ALIASES = {
    "Bus": ["Broker", "Hub"],
    "subscribe": ["register", "attach"],
    "unsubscribe": ["deregister", "detach"],
    "publish": ["emit", "announce"],
    "publish_burst": ["emit_many", "burst"],
    "unread": ["pending", "inbox_of"],
    "_mailboxes": ["_inboxes", "_boxes"],
}


def generate(rng: Random) -> str:
    one, two = map(repr, rng.sample(["ana", "bo", "cy", "di", "ed", "flo", "gus", "hal"], 2))
    threads = rng.choice(
        [
            f"b.publish(), b.publish(), b.subscribe({two}), b.subscribe({two})",
            f"b.publish_burst({rng.randint(1, 2)}), b.publish_burst(2), b.subscribe({two})",
            f"b.publish(), b.publish(), [b.subscribe({two}), b.unsubscribe({two})], b.unsubscribe('x')",
        ]
    )
    return f"b = Bus()\nb.subscribe({one})\nin_threads({threads})\nb.unread({one})"
