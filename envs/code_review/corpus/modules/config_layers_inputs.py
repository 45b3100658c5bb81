from random import Random

ALIASES = {
    "LayeredConfig": ["SettingsStack", "ConfigStack"],
    "add_layer": ["push_layer", "add_source"],
    "drop_layer": ["remove_layer", "drop_source"],
    "origin": ["source_of", "decided_by"],
    "_layers": ["_sources", "_stack"],
    "_weakest_first": ["_by_strength", "_ranked"],
    "merged": ["combined", "effective"],
    "fallback": ["otherwise", "if_unset"],
}
SETTINGS = ["ui.rows", "ui.cols", "ttl"]


def generate(rng: Random) -> str:
    lines = ["cfg = LayeredConfig()"]
    labels = ["base", "file", "cli"][: rng.choice([1, 2, 2, 3])]
    if rng.random() < 0.1:
        labels[-1] = "base"
    for label in labels:
        names = rng.sample(SETTINGS, rng.choice([1, 2, 2]))
        entries = {
            name: rng.choice([*(str(rng.randrange(50)) for _ in range(5)), None, "", "x"]) for name in names
        }
        extra = rng.choice(["", "", "", "", ", 0", ", 10", ", 10", ", 25", ", -1", ", 5, True", ", 0, True"])
        lines.append(f"cfg.add_layer({label!r}, {entries!r}{extra})")
    if rng.random() < 0.3:
        lines.append(f"cfg.drop_layer({rng.choice([*labels, 'env'])!r})")
    setting = rng.choice(SETTINGS)
    queries = [
        f"cfg.origin({setting!r})",
        f"cfg.section({rng.choice(['', repr('ui.')])})",
        f"cfg.get_int({setting!r}{rng.choice(['', ', 7'])})",
    ]
    return "\n".join(lines + rng.sample(queries, 2))
