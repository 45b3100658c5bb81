from random import Random

ALIASES = {
    "Deployer": ["Fleet", "Releaser"],
    "deploy": ["release_next", "ship"],
    "settle": ["await_rollouts", "status"],
    "_baton": ["_slot", "_permit"],
    "_rollouts": ["_launched", "_runs"],
    "_roll_out": ["_upgrade", "_apply"],
    "bump": ["increase", "advance"],
}


def generate(rng: Random) -> str:
    first, second, third = (f"d.deploy({rng.choice([0, *range(1, 6)])})" for _ in range(3))
    return f"d = Deployer({rng.randint(1, 2)})\nin_threads([{first}, {second}], {third})\nd.settle()"
