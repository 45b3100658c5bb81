"""Walks a module's syntax tree, and swaps one node at a time."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from code_review.authoring.mutation.nodes import Function

Replacement = ast.AST | list[ast.stmt]
"""A list stands in for one statement; an empty one deletes it."""

_MUTABLE = (ast.stmt, ast.expr, ast.keyword, ast.comprehension, ast.arguments, ast.excepthandler)
_NOT_BEHAVIOUR = {"annotation", "returns", "decorator_list", "bases", "exc", "cause", "format_spec", "type"}


@dataclass
class Site:
    node: ast.AST
    parent: ast.AST
    field: str
    function: Function | None
    module: ast.Module

    @cached_property
    def variables(self) -> list[str]:
        """The function's parameters, and what it has assigned above this line."""
        if self.function is None:
            return []
        line = getattr(self.node, "lineno", 0)
        names = [argument.arg for argument in self.function.args.args if argument.arg not in ("self", "cls")]
        names += [
            target.id
            for statement in self.function.body
            if isinstance(statement, ast.Assign) and statement.lineno < line
            for target in ast.walk(statement)
            if isinstance(target, ast.Name) and isinstance(target.ctx, ast.Store)
        ]
        return list(dict.fromkeys(names))


Operator = Callable[[Site], Iterable[Replacement]]


@dataclass(frozen=True)
class Mutation:
    kind: str
    site: Site
    replacement: Replacement

    def apply(self, tree: ast.Module) -> str:
        """The changed module's source. The tree is left as it was."""
        parent, field, node = self.site.parent, self.site.field, self.site.node
        original = getattr(parent, field)
        changed: object = self.replacement
        if isinstance(original, list):
            at = next(at for at, sibling in enumerate(original) if sibling is node)
            inserted = self.replacement if isinstance(self.replacement, list) else [self.replacement]
            changed = [*original[:at], *inserted, *original[at + 1 :]]
        setattr(parent, field, changed)
        try:
            return ast.unparse(ast.fix_missing_locations(tree))
        finally:
            setattr(parent, field, original)


def mutations(tree: ast.Module, operators: Mapping[str, Operator]) -> list[Mutation]:
    return [
        Mutation(kind, site, replacement)
        for site in _sites(tree, None, tree)
        for kind, operator in operators.items()
        for replacement in operator(site)
        # A `pass` in place of a block's only statement would point straight at the bug.
        if replacement != [] or len(getattr(site.parent, site.field)) > 1
    ]


def _sites(parent: ast.AST, function: Function | None, module: ast.Module) -> Iterator[Site]:
    for field, value in ast.iter_fields(parent):
        for node in value if isinstance(value, list) else [value]:
            if isinstance(node, _MUTABLE) and field not in _NOT_BEHAVIOUR:
                yield Site(node, parent, field, function, module)
                yield from _sites(node, node if isinstance(node, Function) else function, module)
