"""OpenEnv's stock server under default uvicorn: `_stock.py (echo | ENV TASK) --port N`.

It does no work: it answers with one fixed observation, from the middle of an episode of that task.
"""

import sys

import uvicorn
from openenv.core.env_server import Action, Environment, Observation, State, create_app


class AnyAction(Action, extra="allow"):
    pass


class Echo(Observation):
    message: str = "Hello, world"


def fixed_observation() -> Observation:
    if sys.argv[1] == "echo":
        return Echo(reward=0.0)
    from shipgym.core.registry import load_spec
    from shipgym.core.seeding import Draw

    spec, draw = load_spec(sys.argv[1]), Draw(sys.argv[2], 0)
    environment = spec.environment()
    act = spec.baselines.make("oracle", draw, environment.settings)
    seen = [environment.reset(0, task_name=draw.task_name)]
    while not seen[-1].done:
        seen.append(environment.step(act(seen[-1])))
    return seen[len(seen) // 2]


FIXED = fixed_observation()


class Fixed(Environment):
    SUPPORTS_CONCURRENT_SESSIONS = True

    def reset(self, seed=None, episode_id=None, **options):
        return FIXED

    def step(self, action, timeout_s=None, **options):
        return FIXED

    @property
    def state(self):
        return State()


if __name__ == "__main__":
    # Without Shipgym's dependencies, uvicorn would not find uvloop.
    app = create_app(Fixed, AnyAction, type(FIXED), max_concurrent_envs=64)
    uvicorn.run(app, port=int(sys.argv[-1]), loop="asyncio")
