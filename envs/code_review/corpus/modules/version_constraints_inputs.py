from random import Random

ALIASES = {
    "parse_version": ["read_version", "to_version"],
    "caret_ceiling": ["next_breaking", "caret_limit"],
    "satisfies": ["is_allowed", "meets"],
    "newest": ["best_release", "pick_latest"],
    "candidate": ["offered", "actual"],
    "base": ["anchor", "reference"],
    "outcomes": ["verdicts", "by_operator"],
    "fitting": ["eligible", "accepted"],
}
OPERATORS = ["", "=", "!=", ">=", "<=", ">", "<", "^", "^", "~", "~", "=>"]


def _version(rng: Random) -> str:
    return ".".join(str(rng.choice([0, 0, 1, 1, 2, 10])) for _ in range(rng.choice([1, 2, 3, 3])))


def generate(rng: Random) -> str:
    major, minor, patch = (rng.choice([0, 0, 1, 2]) for _ in range(3))
    base = f"{major}.{minor}.{patch}"
    near = [base, base, f"{major}.{minor}.{patch + 1}", f"{major}.{minor + 1}", f"{major + 1}", _version(rng)]
    constraint = rng.choice(OPERATORS) + base
    if rng.random() < 0.2:
        constraint += f", {rng.choice(OPERATORS)}{_version(rng)}"
    if rng.random() < 0.06:
        constraint = "*"
    text = rng.choice([_version(rng), _version(rng), base, base + ".1", "1.-2", "v1"])
    releases = rng.sample(near, rng.choice([0, 2, 3, 4]))
    return rng.choices(
        [
            f"parse_version({text!r})",
            f"caret_ceiling(Version({major}, {minor}, {patch}))",
            f"satisfies({rng.choice(near)!r}, {constraint!r})",
            f"newest({releases!r}, {constraint!r})",
            f"newest({[_version(rng) for _ in range(3)]!r})",
        ],
        weights=[2, 2, 9, 4, 1],
    )[0]
