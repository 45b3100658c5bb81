"""Finds the numbers that decide problems, dynamics and rewards, and moves each a little up and down."""

import ast
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).parents[2]
GAMES = ("project_manager/sprints", "log_triage/incidents", "code_review/modules")
NOT_THE_GAME = {"page.py", "dashboard.py", "debrief.py", "task.py", "policies", "policies.py"}
# The others are times and sizes of memory, or budgets that only a search over schedules would meet.
SANDBOX_LIMITS = {"TIME_OUTS_PER_RUN", "VALUE_CHARACTERS", "VALUE_DEPTH", "ITERATOR_ITEMS"}
LARGEST_COUNT = 100
"""A whole number up to this moves by one. Any other number moves by a tenth of itself."""


@dataclass(frozen=True)
class Mutant:
    key: str
    """Such as "log_triage/logs.py _request 0.5 up". A number's second use in one scope is "0.5#2"."""
    package: str
    path: Path
    node: ast.Constant
    value: float

    def source(self):
        lines = self.path.read_bytes().split(b"\n")
        node, line = self.node, lines[self.node.lineno - 1]
        lines[node.lineno - 1] = b"%s(%r)%s" % (
            line[: node.col_offset],
            self.value,
            line[node.end_col_offset :],
        )
        return b"\n".join(lines)


def all_mutants():
    groups = {game: _game_mutants(ROOT / "envs" / game) for game in GAMES}
    for name, wanted in [
        ("src/shipgym/core/rewards.py", _anything),
        ("src/shipgym/core/curriculum.py", _anything),
        ("src/shipgym/core/models.py", _is_an_options_default),
        ("envs/code_review/models.py", _is_an_options_default),
        ("envs/code_review/sandbox/worker/limits.py", lambda scope, parents: scope in SANDBOX_LIMITS),
    ]:
        groups[name] = list(_mutants(ROOT / name, wanted))
    if empty := [name for name, mutants in groups.items() if not mutants]:
        raise LookupError(f"{empty[0]} holds no number to change. Has its code moved?")
    return [mutant for mutants in groups.values() for mutant in mutants]


def _game_mutants(folder):
    paths = [path for path in folder.rglob("*.py") if NOT_THE_GAME.isdisjoint(path.relative_to(folder).parts)]
    return [mutant for path in sorted(paths) for mutant in _mutants(path, _anything)]


def _anything(scope, parents):
    return True


def _is_an_options_default(scope, parents):
    return "Options." in scope and getattr(parents[-1], "arg", None) == "default"


def _mutants(path, wanted):
    package, uses = path.relative_to(ROOT).parts[1], Counter()
    for node, parents in _numbers(ast.parse(path.read_bytes()), ()):
        scope = _scope(parents)
        if _is_a_trivial_index(node, parents) or not wanted(scope, parents):
            continue
        number = repr(node.value)
        uses[scope, number] += 1
        if uses[scope, number] > 1:
            number += f"#{uses[scope, number]}"
        for direction, sign in (("up", 1), ("down", -1)):
            key = f"{package}/{path.name} {scope} {number} {direction}"
            yield Mutant(key, package, path, node, node.value + sign * _step(node.value))


def _step(number):
    if isinstance(number, int):
        return 1 if number <= LARGEST_COUNT else number // 10
    return number / 10 or 0.1


def _numbers(node, parents):
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        yield node, parents
    for child in ast.iter_child_nodes(node):
        yield from _numbers(child, (*parents, node))


def _scope(parents):
    """The enclosing function, or else the constant with its row and column, after any class."""
    names = []
    for node, child in pairwise([*parents, None]):
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            names.append(ast.unparse(target).strip("()").replace(" ", ""))
        elif isinstance(node, ast.Dict) and child in node.values:
            names.append(ast.unparse(node.keys[node.values.index(child)]).strip("'"))
        elif isinstance(node, ast.keyword):
            names.append(node.arg or "**")
        if isinstance(node, ast.FunctionDef):
            break
    return ".".join(names)


def _is_a_trivial_index(node, parents):
    holder = next(parent for parent in reversed(parents) if not isinstance(parent, ast.UnaryOp))
    return node.value in (0, 1) and isinstance(holder, ast.Subscript | ast.Slice)
