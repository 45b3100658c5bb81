from random import Random

ALIASES = {
    "SlaClock": ["TicketTimer", "ResponseClock"],
    "office_minutes": ["desk_time", "working_minutes"],
    "due_at": ["deadline", "expires_at"],
    "TARGETS": ["BUDGETS", "ALLOWED_MINUTES"],
    "_banked": ["_accrued", "_spent"],
    "_since": ["_running_from", "_started"],
    "ratio": ["share", "consumed"],
    "whole_days": ["full_days", "day_number"],
}


def generate(rng: Random) -> str:
    if rng.random() < 0.1:
        return f"office_minutes({rng.randrange(3) * 1440 + rng.choice([0, 540, 541, 700, 1020, 1021, 1439])})"
    priority, target = rng.choice([("urgent", 60), ("urgent", 60), ("high", 240), ("low", 2880), ("", 2880)])
    now = rng.choice([0, 0, 1440]) + rng.choice([300, 540, 540, 600, 780, 960, 1020, 1200])
    lines = [f"sla = SlaClock({now}{f', {priority!r}' if priority else ''})"]
    for method in rng.choice([[], [], [], ["pause"], ["pause", "resume"], ["pause", "resume"], ["resume"]]):
        now += rng.choice([0, 10, 30, 200])
        lines.append(f"sla.{method}({now})")
    now += rng.choice([0, 20, target * 3 // 4 - 1, target * 3 // 4, target - 1, target, target + 1, 1500])
    lines += [
        f"sla.{method}({now})" for method in rng.sample(["used", "standing", "due_at"], rng.randint(2, 3))
    ]
    if rng.random() < 0.35:
        lines.append(f"sla.pause({now + 15})")
    return "\n".join(lines)
