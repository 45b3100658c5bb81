"""Episodes of log_triage's incidents that reach what the baselines rarely do."""

from log_triage.models import REMEDIES, TEAMS

TASKS = ("single_crash", "cascading_failure", "silent_degradation")

# Which of the solution's answers to give, and what that scores.
SCORING = {
    0.0: (),
    0.3: ("identify_root_cause",),
    0.45: ("identify_root_cause", "escalate"),
    0.6: ("identify_root_cause", "escalate", "classify_severity"),
    1.0: ("identify_root_cause", "escalate", "classify_severity", "remediate"),
}
# Their means lie just either side of auto_difficulty's thresholds.
RUNS_OF_SCORES = [
    (1.0, 1.0, 1.0, 0.3, 0.3),
    (1.0, 1.0, 1.0, 0.45, 0.0),
    (0.45, 0.3, 0.3, 0.3, 0.0),
    (1.0, 0.3, 0.3, 0.0, 0.0, 0.0),
]


def episodes(plan):
    for name in plan.spec.baselines.shortcuts:
        yield plan.baseline(name)
    for _ in range(14):
        yield plan.baseline("oracle")
    for _ in range(4):
        yield plan.script(try_remedies, where=_is_real)
        yield plan.script(slip, where=_is_real)
    yield plan.script(slip, where=_is_real, view="text")
    for _ in range(2):
        yield plan.script(cure_late, where=_is_real)
        yield plan.script(read_logs)
    yield plan.script(watch, where=_is_real)
    yield plan.script(fumble)
    for mistake in ("identify_root_cause", "escalate", "remediate", "request_more_logs"):
        yield plan.script(ignore_after, mistake, where=lambda solution: not _is_real(solution))
    for _ in range(60):
        yield plan.opening()
    if plan.task_name == TASKS[0]:
        # Without a task it starts on the lowest, and cannot fall from there.
        for episode in _climb(plan, [0.0] * 5):
            del episode["options"]["task_name"]
            yield episode
    if plan.task_name == "cascading_failure":
        for scores in RUNS_OF_SCORES:
            yield from _climb(plan, scores)
        yield from _climb(plan, [0.6] * 5, success_threshold=0.5)


def _climb(plan, scores, **options):
    """One session, whose last reset shows where auto_difficulty went."""
    options["auto_difficulty"] = True
    for at, score in enumerate(scores):
        yield plan.script(answer_only, SCORING[score], where=_is_real, **options) | {"continues": at > 0}
    yield plan.opening(**options) | {"continues": True}


def answer_only(seen, rng, solution, kinds):
    yield from (action for action, _ in solution if action["action_type"] in kinds)
    yield _act("resolve")


def try_remedies(seen, rng, solution):
    """On the faulty service, so that some do harm and some disrupt it."""
    service = _answers(solution)["identify_root_cause"]
    yield _act("identify_root_cause", service)
    for remedy in rng.sample(list(REMEDIES), 6):
        yield _act("remediate", f"{remedy}:{service}")
    yield _act("resolve")


def insist(seen, rng, solution):
    """Repeats one remedy. A harmful one drives the fault far beyond its usual strength."""
    value = f"{rng.choice(list(REMEDIES))}:{_answers(solution)['identify_root_cause']}"
    while True:
        yield _act("remediate", value)


def slip(seen, rng, solution):
    """The solution, with one answer wrong and one mistake besides."""
    other = rng.choice(seen.services or solution[0][1].services).name
    wrong = {"identify_root_cause": other, "classify_severity": "p3", "escalate": "sre"}
    answers = _answers(solution) | dict([rng.choice(list(wrong.items()))])
    yield rng.choice([_act("escalate", "security_team"), _act("remediate", f"restart:{other}")])
    yield from (_act(kind, value) for kind, value in answers.items())


def cure_late(seen, rng, solution):
    answers = _answers(solution)
    for _ in range(rng.randint(seen.max_steps - 7, seen.max_steps - 5)):
        yield _act("request_more_logs", rng.choice(seen.services).name)
    for kind in ("identify_root_cause", "classify_severity", "escalate", "remediate", "resolve"):
        yield _act(kind, answers[kind])


def read_logs(seen, rng, solution):
    """The slowest services first, which include those with planned work."""
    usual = {service.name: service.usual_latency_ms for service in seen.services}
    yield _act("request_more_logs", "all")
    for name in sorted(usual, key=lambda name: usual[name] / seen.system_state[name].latency_p99_ms):
        yield _act("request_more_logs", name)


def read_logs_after_the_cure(seen, rng, solution):
    yield _act("remediate", _answers(solution)["remediate"])
    yield from read_logs(seen, rng, solution)


def watch(seen, rng, solution):
    """Cures the fault, and lets the steps run out while the alerts clear."""
    yield _act("remediate", _answers(solution)["remediate"])
    while True:
        yield _act("classify_severity", "1")


def fumble(seen, rng, solution):
    name = seen.services[0].name
    yield from [_act("identify_root_cause", name.upper())] * 2
    yield from [_act("escalate", "dba")] * 2
    yield from (_act("remediate", value) for value in ("restart", f"pray:{name}", "scale:nothing"))
    yield from (_act(kind, "nothing") for kind in ("classify_severity", "escalate", "request_more_logs"))
    yield _act("ignore")


def ignore_after(seen, rng, solution, kind):
    name = rng.choice(seen.services).name
    yield _act(kind, {"escalate": rng.choice(TEAMS), "remediate": f"failover:{name}"}.get(kind, name))
    yield _act("ignore")


def _act(kind, value=None):
    return {"action_type": kind} if value is None else {"action_type": kind, "value": value}


def _answers(solution):
    return {action["action_type"]: action.get("value") for action, _ in solution}


def _is_real(solution):
    return "resolve" in _answers(solution)


# Seeds on which a script shows a number that the other episodes do not.
RARE = {
    "single_crash": [(1023, insist), (1029, insist)],
    "cascading_failure": [(1001, read_logs_after_the_cure)],
    "silent_degradation": [(1008, insist)],
}
