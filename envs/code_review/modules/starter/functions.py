"""The released corpus's functions, and the places in them where a name can be misspelt."""

import ast
import builtins
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from code_review.corpus.index import BUNDLED, Corpus, Module, load_corpus
from shipgym.core.data import read_data
from shipgym.core.seeding import Split


class Use(NamedTuple):
    """A place in a line where a variable is read."""

    column: int
    name: str


@dataclass(frozen=True, eq=False)
class Function:
    module: Module
    tree: ast.Module
    node: ast.FunctionDef
    uses: dict[int, list[Use]]
    """By line of the module, counted from 0. Only lines that are a whole statement, or a block's head."""

    def line(self, at: int) -> str:
        return self.module.reference.split("\n")[at]

    def names_on(self, at: int) -> list[str]:
        """Those that Python does not define by itself."""
        found = (n.id for n in ast.walk(self.node) if isinstance(n, ast.Name) and n.lineno == at + 1)
        return [name for name in found if name not in vars(builtins) or name in _variables(self.node)]


@cache
def functions(split: Split) -> list[Function]:
    """Outside `train`, no name that `train` has is ever misspelt, so knowing its spelling is no help."""
    known = frozenset() if split == "train" else _vocabulary("train")
    found = []
    for module in (module for module in _released().modules if module.split == split):
        tree = ast.parse(module.reference)
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef):
                found.append(Function(module, tree, node, _uses(node, module, known)))
    return found


def typos(name: str) -> list[str]:
    """Two inner letters change places, which keeps the name's length and shape."""
    return [
        name[:at] + name[at + 1] + name[at] + name[at + 2 :]
        for at in range(1, len(name) - 2)
        if name[at : at + 2].isalpha() and name[at] != name[at + 1]
    ]


def _released() -> Corpus:
    """Its list of modules is fixed, so a new one changes no seed."""
    return load_corpus(BUNDLED, tuple(read_data("code_review.corpus", "released.yaml")["modules"]))


@cache
def _vocabulary(split: Split) -> frozenset[str]:
    """The names of its variables, with their aliases."""
    return frozenset(
        spelling
        for function in functions(split)
        for name in _variables(function.node)
        for spelling in (name, *function.module.aliases.get(name, ()))
    )


@cache
def _variables(function: ast.FunctionDef) -> frozenset[str]:
    nodes = list(ast.walk(function))
    stored = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return frozenset(stored | {node.arg for node in nodes if isinstance(node, ast.arg)})


def _uses(function: ast.FunctionDef, module: Module, known: frozenset[str]) -> dict[int, list[Use]]:
    lines, whole = module.reference.split("\n"), set(_whole_lines(function))
    words = set(re.findall(r"\w+", module.reference))
    uses: dict[int, list[Use]] = {}
    for node in ast.walk(function):
        if not (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.lineno in whole):
            continue
        spellings, line = (node.id, *module.aliases.get(node.id, ())), lines[node.lineno - 1]
        spoilable = all(typos(s) and words.isdisjoint(typos(s)) and s not in known for s in spellings)
        # Columns count bytes, and inside an f-string they differ between versions of Python.
        placeable = line.isascii() and not re.search(r"\bf[\"']", line)
        if node.id in _variables(function) - {"self"} and spoilable and placeable:
            uses.setdefault(node.lineno - 1, []).append(Use(node.col_offset, node.id))
    return {at: sorted(uses[at]) for at in sorted(uses)}


def _whole_lines(function: ast.FunctionDef) -> Iterator[int]:
    for node in ast.walk(function):
        if isinstance(node, ast.If | ast.For | ast.While):
            if node.body[0].lineno == node.lineno + 1:
                yield node.lineno
        elif isinstance(node, ast.stmt) and node.lineno == node.end_lineno:
            yield node.lineno
