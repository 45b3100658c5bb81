from random import Random

ALIASES = {
    "Router": ["RouteTable", "UrlMap"],
    "register": ["add_route", "mount"],
    "resolve": ["dispatch", "match_path"],
    "url_for": ["build_url", "link_to"],
    "_routes": ["_table", "_patterns"],
    "_segments": ["_split_path", "_path_parts"],
    "captured": ["bound", "params"],
    "unused": ["leftover", "spare"],
}
TEMPLATES = [
    "/",
    "/users",
    "/users/me",
    "/users/:id",
    "/users/:id",
    "/users/*",
    "/:org/me",
    "/:org/:id",
    "/*",
]
PATHS = ["/", "/users/", "/users/me", "/users/me", "/users/7", "/users/7?tab=2", "/users/7/keys", "/acme/me"]


def generate(rng: Random) -> str:
    lines = ["app = Router()"]
    handlers = ["show", "edit", "page"][: rng.choice([1, 2, 3, 3])]
    if rng.random() < 0.1:
        handlers.append("show")
    for handler in handlers:
        template = rng.choice(["/*/me", "/users/*/keys"] if rng.random() < 0.05 else TEMPLATES)
        lines.append(f"app.register({handler!r}, {template!r})")
    lines += [f"app.resolve({path!r})" for path in rng.sample(PATHS, 2)]
    if rng.random() < 0.55:
        names = rng.sample(["id", "org", "*"], rng.choice([0, 1, 2, 3, 3]))
        arguments = {name: str(rng.randrange(30)) for name in names}
        lines.append(f"app.url_for({rng.choice(handlers)!r}{f', {arguments!r}' if arguments else ''})")
    return "\n".join(lines)
