"""Runs each test here over every registered environment, and each task or level where it asks for one."""

from support import SPECS, some_rungs


def pytest_generate_tests(metafunc):
    tasks = [(spec, task) for spec in SPECS for task in spec.environment().playable.values()]
    if "level" in metafunc.fixturenames:
        cases = [(spec, task.name, level) for spec, task in tasks for level in some_rungs(task)]
        ids = [f"{spec.name}-{task}{'' if level is None else level}" for spec, task, level in cases]
        metafunc.parametrize("spec, task_name, level", cases, ids=ids)
    elif "task_name" in metafunc.fixturenames:
        cases = [(spec, task.name) for spec, task in tasks]
        metafunc.parametrize("spec, task_name", cases, ids=[f"{spec.name}-{task}" for spec, task in cases])
    elif "spec" in metafunc.fixturenames:
        metafunc.parametrize("spec", SPECS, ids=[spec.name for spec in SPECS])
