from random import Random

ALIASES = {
    "JobQueue": ["WorkQueue", "TaskBroker"],
    "submit": ["enqueue", "push"],
    "renew": ["heartbeat", "prolong"],
    "dead_letters": ["abandoned", "exhausted"],
    "leased_until": ["visible_at", "lease_end"],
    "_issued": ["_last_ticket", "_sequence"],
    "_held": ["_leased_job", "_require_lease"],
    "ready": ["claimable", "waiting"],
}


def generate(rng: Random) -> str:
    arguments, lease = rng.choice([("", 30), ("", 30), ("10", 10), ("5, 1", 5), ("20, 1", 20), ("8, 3", 8)])
    priorities = [rng.choice(["", "", "0", "1", "-1", "5"]) for _ in range(rng.choice([1, 1, 2, 3]))]
    lines = [f"q = JobQueue({arguments})", *(f"q.submit({priority})" for priority in priorities)]
    now = rng.choice([0, 0, 2, 7])
    top = max(range(len(priorities)), key=lambda index: int(priorities[index] or 0)) + 1
    for letter in rng.choice(["CCCD", "CRFC", "CCFD", "CRCD", "CCDCD", "CFCD", "CRRD", "CDCRF"]):
        ticket = top if rng.random() < 0.93 else rng.randint(1, 4)
        gaps = [0, 0, 0, 1, 1, 1, 2, 2, lease - 1] if letter in "RF" else [0, lease - 1, lease]
        if len(lines) > len(priorities) + 1:
            now += rng.choice([*gaps, lease])
        calls = {
            "C": f"claim({now})",
            "R": f"renew({ticket}, {now}{rng.choice(['', '', ', 40'])})",
            "F": f"finish({ticket}, {now})",
            "D": f"dead_letters({now})",
        }
        lines.append(f"q.{calls[letter]}")
    return "\n".join(lines)
