"""Episodes of code_review's modules that reach what the baselines rarely do."""

import re

PLAIN = ("easy", "medium", "hard")
TASKS = (*PLAIN, "harder", "hardest")

INSPECT, TEST, LINT, SKIP, DONE = (
    {"action_type": kind} for kind in ("inspect", "run_tests", "run_linter", "skip", "done")
)
OPTIONS = [
    {},
    {"max_steps": 7, "view": "text"},
    {"max_steps": 30, "step_penalty": 0.003, "reward_profile": "core"},
    {"max_steps": 14, "step_penalty": 0.5, "delta_weight": 0.7, "tool_usage_bonus": 1, "diversity_bonus": 1},
    {
        "max_steps": 14,
        "step_penalty": 0,
        "delta_weight": 0.1,
        "tool_usage_bonus": 0.02,
        "diversity_bonus": 0.01,
    },
]
FLAKY = """
def _flaky(real, calls=[]):
    def function(*args, **kwargs):
        calls.append(None)
        if len(calls) % {period} == 0:
            raise KeyError
        return real(*args, **kwargs)
    return function
{name} = _flaky({name})
"""


def episodes(plan):
    at = TASKS.index(plan.task_name)
    for name in list(plan.spec.baselines.shortcuts)[at :: len(TASKS)]:
        yield plan.baseline(name)
    yield plan.script(use_everything, where=_has_bug, **OPTIONS[at])
    yield plan.script(fix_unexplained, where=lambda solution: _has_bug(solution) and _is_defensive(solution))
    yield plan.script(change_needlessly, where=lambda solution: not _has_bug(solution))
    yield plan.script(argue, where=_has_bug, max_steps=20)
    if plan.task_name in PLAIN:
        for period in (9, 23, 37):
            yield plan.script(fix_and_regress, period, where=_is_of_a_function, **OPTIONS[period % 5])
        for lines in (9, 16):
            yield plan.script(fix_at_length, lines, where=_has_bug)
        yield plan.script(fumble, where=_has_bug, max_steps=20)
        yield plan.script(repeat, max_steps=12)
    if plan.task_name == "hard":
        for _ in range(2):
            yield plan.script(fix_half, where=lambda solution: len(_of(solution, "fix")) == 2)
    for _ in range(40):
        yield plan.opening()
    if plan.task_name == "medium":
        yield plan.script(meet_the_limits_of_evidence, where=_has_bug)
        yield plan.script(meet_the_limits_of_the_sandbox, where=_is_of_a_function)


def use_everything(seen, rng, solution):
    """Earns every bonus, and keeps it by solving the problem."""
    yield LINT
    yield {"action_type": "question", "question": f"What should {_functions(solution)[-1]} return?"}
    yield from _of(solution, "comment")[:1] + _of(solution, "fix")
    yield from (TEST, LINT, {"action_type": "execute", "code": "```python\nprint(1)\n```"})
    yield {"action_type": "query_docs", "query_topic": "sorted"}
    yield DONE


def fix_unexplained(seen, rng, solution):
    yield from (*_of(solution, "fix"), INSPECT, DONE)


def fix_half(seen, rng, solution):
    yield from (_of(solution, "comment")[0], _of(solution, "fix")[0], TEST, DONE)


def fix_and_regress(seen, rng, solution, period):
    yield from _of(solution, "fix")
    yield _appending(_fixed(solution), FLAKY.format(period=period, name=_tested(solution)))
    yield from (TEST, DONE)


def fix_at_length(seen, rng, solution, lines):
    """Pads the diff, and gives the linter more findings than it shows."""
    yield from _of(solution, "fix")
    yield _appending(_fixed(solution), "import os\n" * lines)
    yield from (LINT, TEST, DONE)


def change_needlessly(seen, rng, solution):
    yield from (_appending(seen.code_snippet, "# Looks fine.\n"), DONE)


def argue(seen, rng, solution):
    """Blames ever more lines, offers inputs that show nothing, and asks questions."""
    line = _of(solution, "comment")[0]["line"]
    passing = [result.input for result in solution[0][1].test_results if result.passed]
    for case in passing[:1]:
        yield _comment("This fails.", failing_input=case)
    for text in (f"See line {line}.", "Lines 1 and 2 too.", "And line 3.", "Or lines 3-4."):
        yield _comment(text)
    words = re.findall(r"[a-z]{4,}", seen.code_snippet)
    for count in (0, 1, 2, 3, 5, 8):
        yield {"action_type": "question", "question": " ".join(["Why", *rng.sample(words, count)])}
    yield DONE


def lint_a_change(seen, rng, solution):
    yield from (_appending(seen.code_snippet, "assert (1, 2)\n"), LINT, DONE)


def blame_nearby(seen, rng, solution):
    """Blames lines around the fault, which may have been moved by lines put in above them."""
    line, lines = _of(solution, "comment")[0]["line"], seen.code_snippet.split("\n")
    if rng.random() < 0.7:
        at = line + rng.randint(-2, 1)
        lines[at:at] = ["# Look here."] * 2
        yield {"action_type": "fix", "fix_code": "\n".join(lines)}
    for nearby in rng.sample(range(line - 1, line + 4), 4):
        yield _comment("Here.", line=nearby)


def ask_ambiguously(seen, rng, solution):
    """Names one function, in ever more of the words of another's docstring."""
    documented = re.findall(r'def (\w+)[^"]*"""(.*?)"""', seen.code_snippet, re.DOTALL)
    (name, _), (other, text) = rng.sample(documented * 2, 2)
    words = [word[:5] + "s" * (len(word) > 5) for word in re.findall(r"[a-z]{3,}", f"{other} {text}")]
    words = list(dict.fromkeys(words))
    for count in range(8, 18):
        yield {"action_type": "question", "question": " ".join([name, *words[:count]])}


def run_tests_only(seen, rng, solution):
    yield TEST


def paste_untidily(seen, rng, solution):
    """Every piece of code has CRLF, in a fence that is never closed."""
    for action in _of(solution, "comment") + _of(solution, "fix"):
        code = {name: action[name] for name in ("failing_input", "search", "replace") if name in action}
        yield action | {name: f"```Python\n{text}".replace("\n", "\r\n") for name, text in code.items()}
    yield from (TEST, DONE)


def paste_among_remarks(seen, rng, solution):
    """The fenced code has a fence of its own, and a remark after it."""
    case = _of(solution, "comment")[0]["failing_input"]
    yield _comment("This fails.", failing_input=f"`{case}`")
    yield {"action_type": "fix", "fix_code": '```python\n"""\n```\nf()\n```\n"""\n```\nThat is all.'}


def offer(seen, rng, solution, case):
    yield _comment("This fails.", failing_input=case)


def meet_the_limits_of_evidence(seen, rng, solution):
    for case in ("1\n" * 30, "1\n" * 31, "# No statement."):
        yield _comment("This fails.", failing_input=case)
    line = _of(solution, "comment")[0]["line"]
    for others in (10, 9):
        yield _comment("See " + "line 1; " * others + f"line {line}.")
    for total in (4_001, 4_000):
        yield _appending(seen.code_snippet, "\n" * (total - seen.code_snippet.count("\n") - 1) + "#\n")


def meet_the_limits_of_the_sandbox(seen, rng, solution):
    """Gives values that are too long, too deep and endless, and then never returns."""
    for body in (
        "return 'x' * 600",
        "return " + "[" * 40 + "]" * 40,
        "return iter(range(5_000))",
        "while True: pass",
    ):
        code = "".join(f"def {name}(*args, **kwargs):\n    {body}\n" for name in _functions(solution))
        yield from ({"action_type": "fix", "fix_code": code}, TEST)


def fumble(seen, rng, solution):
    code = seen.code_snippet
    yield _comment("Here.", line=999)
    yield _comment("Try this.", failing_input="open('notes')")
    yield {"action_type": "fix", "search": "no such text", "replace": ""}
    yield {"action_type": "fix", "search": " ", "replace": ""}
    yield _appending(code, "\n")
    yield _appending(code, "raise ValueError\n")
    yield TEST
    yield _comment("It stops here.", line=code.count("\n") + 1)
    yield {"action_type": "fix", "search": "\nraise ValueError\n", "replace": "\n"}
    yield DONE


def repeat(seen, rng, solution):
    """Passes the caps on repeats and steps, and lints on the last step."""
    yield from [SKIP] * (seen.max_steps - 2)
    yield from (_appending(seen.code_snippet, "import os\n"), LINT)


def _comment(text, **evidence):
    return {"action_type": "comment", "comment_text": text, **evidence}


def _appending(code, text):
    """A search and replace, which is shorter to store than the module."""
    tail = next(code[-size:] for size in range(10, len(code)) if code.count(code[-size:]) == 1)
    return {"action_type": "fix", "search": tail, "replace": tail + text}


def _of(solution, kind):
    return [action for action, _ in solution if action["action_type"] == kind]


def _fixed(solution):
    return solution[-1][1].code_snippet


def _functions(solution):
    return re.findall(r"def ([^\W_]\w*)", _fixed(solution))


def _tested(solution):
    return re.match(r"\w*", solution[0][1].test_results[0].input)[0]


def _has_bug(solution):
    return bool(_of(solution, "fix"))


def _is_defensive(solution):
    return solution[0][1].author_personality == "defensive"


def _is_of_a_function(solution):
    return _has_bug(solution) and f"\ndef {_tested(solution)}(" in _fixed(solution)


# Seeds on which a script shows a number that the other episodes do not.
RARE = {
    "easy": [
        (1002, lint_a_change),
        (1008, ask_ambiguously),
        (1015, ask_ambiguously),
        (1018, run_tests_only),
        (1000, paste_untidily),
        (1000, paste_among_remarks),
    ],
    "medium": [
        (1007, blame_nearby),
        (1036, blame_nearby),
        (1100, blame_nearby),
        (1108, offer, "workdays_between(date(2024, 1, 31), date(2024, 2, 4), [date(2024, 1, 31)])"),
    ],
    "hard": [(1074, change_needlessly)],
    "harder": [(1026, fix_at_length, 9)],
}
