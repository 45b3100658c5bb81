from random import Random

ALIASES = {
    "RoomDiary": ["RoomSchedule", "DayPlanner"],
    "RoomTakenError": ["BookingConflictError", "ClashError"],
    "book": ["reserve", "schedule"],
    "first_free": ["next_opening", "find_time"],
    "utilisation": ["occupancy", "percent_booked"],
    "_meetings": ["_bookings", "_reserved"],
    "_clashes": ["_conflicts", "_collides"],
    "SLOT": ["GRANULE", "SLOT_MINUTES"],
}


def generate(rng: Random) -> str:
    lines = [f"room = RoomDiary({rng.choice(['', '', '10', '15'])})"]
    base = rng.choice([480, 480, 600, 960])
    begins = [base + rng.choice([0, 0, 15, 30, 30, 40, 45, 60, 90, 91, -1]) for _ in range(rng.randint(1, 4))]
    if rng.random() < 0.6:
        begins = rng.sample([base, base + 45, base + 90], rng.randint(1, 3))
    for begin in begins:
        length = rng.choice([""] * 12 + [", 1", ", 15", ", 16", ", 20", ", 45", ", 60", ", 0"])
        lines.append(f"room.book({begin}{length})")
    if rng.random() < 0.45:
        lines.append(f"room.cancel({rng.choice(begins) + rng.choice([-1, 0, 0, 10, 29, 30])})")
    earliest = rng.choice(["", f", {base}", f", {base - 30}", f", {base + 45}", f", {base + 15}", ", 1050"])
    lines.append(f"room.first_free({rng.choice([1, 2, 2, 3])}{earliest})")
    if rng.random() < 0.5:
        lines.append("room.utilisation()")
    return "\n".join(lines)
