from random import Random

ALIASES = {
    "LoginGuard": ["LockoutTracker", "SignInGuard"],
    "wait_time": ["retry_after", "seconds_locked"],
    "attempts_left": ["tries_left", "remaining_tries"],
    "record_failure": ["note_failure", "login_failed"],
    "record_success": ["note_success", "login_passed"],
    "strikes": ["lock_count", "past_locks"],
    "FIRST_LOCK": ["BASE_PENALTY", "INITIAL_LOCK"],
    "_users": ["_accounts", "_records"],
}


def generate(rng: Random) -> str:
    arguments = rng.choice(["", "", "", "2", "2", "2, 10", "1", "1"])
    lines = [f"auth = LoginGuard({arguments})"]
    pace: dict[str, list[float]] = {"1": [10, 30, 60, 60, 100], "2, 10": [1, 5, 9.5, 10, 30]}
    steps = pace.get(arguments, [0, 1, 1, 5, 30, 59.5, 60])
    now: float = rng.choice([0, 0, 7, 20])
    for position in range(rng.randint(2, 5)):
        if position:
            now += rng.choice(steps)
        method = rng.choices(["record_failure", "record_success"], weights=[9, 1])[0]
        lines.append(f"auth.{method}({rng.choices(['al', 'bo'], weights=[14, 1])[0]!r}, {now:g})")
    now += rng.choice([0, 0, 0.25, 10, 29, 29.5, 30, 60])
    for method in rng.sample(["wait_time", "attempts_left"] + ["record_success"] * rng.randrange(2), 2):
        lines.append(f"auth.{method}('al', {now:g})")
    return "\n".join(lines)
