from random import Random

ALIASES = {
    "SharedDocument": ["DocumentAcl", "SharingSettings"],
    "revoke": ["unshare", "remove_person"],
    "transfer": ["hand_over", "change_owner"],
    "open_link": ["create_link", "enable_link"],
    "access_for": ["effective_access", "level_of"],
    "_grants": ["_levels", "_permissions"],
    "MAX_GUESTS": ["GUEST_LIMIT", "SHARE_CAP"],
    "actor": ["caller", "requester"],
}
GUESTS = ["al", "bo", "cy", "di"]


def _share(rng: Random, actor: str, person: str) -> str:
    level = rng.choices(["", "VIEW", "COMMENT", "EDIT", "OWN", "NONE"], weights=[14, 2, 8, 14, 1, 1])[0]
    return f"doc.share({actor!r}, {person!r}{f', Access.{level}' if level else ''})"


def generate(rng: Random) -> str:
    guests = rng.sample(GUESTS, rng.choice([1, 1, 1, 2, 2, 2, 3, 3, 4]))
    lines = ["doc = SharedDocument('jo')", *(_share(rng, "jo", guest) for guest in guests)]
    actor = rng.choice(["jo", "jo", "jo", guests[0]])
    person = rng.choice([*guests, guests[0], guests[0], "jo", "ed"])
    kind = rng.randrange(4)
    if kind == 1 and rng.random() < 0.25:
        actor = guests[0]
        person = rng.choice(GUESTS)
    if kind == 0:
        lines.append(_share(rng, rng.choice([actor, guests[-1]]), person))
    elif kind == 1:
        lines.append(f"doc.revoke({actor!r}, {person!r})")
    elif kind == 2:
        lines += [f"doc.transfer({actor!r}, {person!r})", f"doc.access_for({rng.choice(['jo', 'ed'])!r}, 0)"]
    else:
        now = rng.randrange(20)
        hours = rng.choice([24, 24, 0, 1, 48, 168, 200])
        later = now + min(168, max(1, hours)) + rng.choice([-1, -1, 0, 1])
        lines.append(f"doc.open_link({now}{'' if hours == 24 else f', {hours}'})")
        return "\n".join([*lines, f"doc.access_for({rng.choice([person, 'ed'])!r}, {later})"])
    return "\n".join([*lines, "doc.members()"])
