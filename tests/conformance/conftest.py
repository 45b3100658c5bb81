"""Runs each test here over every registered environment, and each task where it asks for one."""

from support import SPECS


def pytest_generate_tests(metafunc):
    if "task_name" in metafunc.fixturenames:
        pairs = [(spec, task) for spec in SPECS for task in spec.environment().playable]
        metafunc.parametrize("spec, task_name", pairs, ids=[f"{spec.name}-{task}" for spec, task in pairs])
    elif "spec" in metafunc.fixturenames:
        metafunc.parametrize("spec", SPECS, ids=[spec.name for spec in SPECS])
