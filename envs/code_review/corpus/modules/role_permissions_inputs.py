from random import Random

ALIASES = {
    "AccessPolicy": ["RoleRegistry", "Authorizer"],
    "specificity": ["match_depth", "rule_score"],
    "define": ["add_role", "create_role"],
    "assign": ["grant", "give_role"],
    "verdict": ["decision", "role_allows"],
    "_expiry": ["_held_until", "_assignments"],
    "_parents": ["_extends", "_bases"],
    "closeness": ["best_score", "precision"],
}
RULES = ["*", "doc.*", "doc.*", "doc.edit", "doc.edit", "doc.edit.*", "doc.read", "user.*"]
PERMISSIONS = ["doc.edit", "doc.edit", "doc.edit", "doc.read", "doc", "doc.edit.title", "user.add"]


def _rule(rng: Random) -> str:
    return rng.choice(["", "", "!"]) + rng.choice(RULES)


def generate(rng: Random) -> str:
    permission = rng.choice(PERMISSIONS)
    if rng.random() < 0.18:
        return f"specificity({_rule(rng)!r}, {permission!r})"
    staff, lead = ([_rule(rng) for _ in range(rng.choice([0, 1, 1, 2, 2, 3]))] for _ in range(2))
    second = rng.choices(["lead", "staff"], weights=[12, 1])[0]
    parent = rng.choices(["", ", 'staff'", ", 'root'"], weights=[3, 9, 1])[0]
    lines = [
        "acl = AccessPolicy()",
        f"acl.define('staff', {staff!r})",
        f"acl.define({second!r}, {lead!r}{parent})",
    ]
    if rng.random() < 0.35:
        return "\n".join(lines + [f"acl.verdict('lead', {name!r})" for name in (permission, "user.ban")])
    today = rng.choice([0, 0, 5])
    for _ in range(rng.randint(1, 2)):
        duration = rng.choice(["", "", "", ", 10", ", 10", ", 0"])
        lines.append(f"acl.assign('ana', {rng.choice(['staff', 'lead'])!r}, {today}{duration})")
    user = rng.choices(["ana", "bo"], weights=[7, 1])[0]
    lines.append(f"acl.can({user!r}, {permission!r}, {today + rng.choice([0, 1, 9, 10, 89, 90])})")
    return "\n".join(lines)
