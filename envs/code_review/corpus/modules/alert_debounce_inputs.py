from random import Random

ALIASES = {
    "episodes": ["debounce", "alert_spans"],
    "reminders": ["repeat_times", "nag_times"],
    "firing_percent": ["alert_share", "time_in_alarm"],
    "breach_began": ["pending_since", "run_start"],
    "firing_since": ["active_since", "raised_at"],
    "margin": ["hysteresis", "clear_gap"],
    "cutoff": ["horizon", "stop_at"],
}


def generate(rng: Random) -> str:
    kind = rng.random()
    moment = rng.randrange(10)
    if kind < 0.55:
        threshold = rng.choice([50, 80])
        samples = []
        for _ in range(rng.randrange(11)):
            samples.append((moment, threshold + rng.choice([-20, -5, -5, -4, 0, 1, 1, 1, 9, 9, 15, 15])))
            moment += rng.choice([10, 10, 19, 20, 20])
        return f"episodes({samples}, {threshold}{rng.choice(['', '', '', ', 0', ', 10, 0', ', 30, 10'])})"
    if kind < 0.8:
        cleared = rng.choice([None, None, moment + 60, moment + 121, moment + 400])
        now = moment + rng.choice([0, 59, 60, 119, 120, 180, 500])
        return (
            f"reminders(Episode({moment}, {cleared}), {now}{rng.choice(['', '', '', ', 0', ', 20', ', 1'])})"
        )
    if kind < 0.84:
        return "firing_percent([], 0)"
    marks = sorted(rng.sample(range(100), rng.randrange(6)))
    ends = [*marks[1::2], None]
    history = ", ".join(f"Episode({begin}, {end})" for begin, end in zip(marks[::2], ends, strict=False))
    return f"firing_percent([{history}], {rng.randint(100, 170)})"
