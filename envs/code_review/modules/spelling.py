"""Respells the values in a failing_input as the tests spell them: `date(...)` as `datetime.date(...)`."""

import ast

DATETIME_CLASSES = {"date", "datetime", "time", "timedelta", "timezone"}
_HOMES = {"decimal": "Decimal", "fractions": "Fraction"}


def as_the_tests_spell_it(case: str, module: str) -> str:
    """A case that is not Python comes back as it is."""
    try:
        tree = ast.parse(case)
        own = {getattr(statement, "name", "") for statement in ast.parse(module).body}
        own |= {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        tree.body = [statement for statement in tree.body if not _imports_values(statement)]
        return ast.unparse(_Respelling(DATETIME_CLASSES - own).visit(tree))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return case


def _imports_values(statement: ast.stmt) -> bool:
    """Such an import is needless, since every case has these modules' classes."""
    if not isinstance(statement, ast.Import | ast.ImportFrom) or any(name.asname for name in statement.names):
        return False
    modules = {getattr(statement, "module", name.name) for name in statement.names}
    return modules <= {"datetime", *_HOMES}


class _Respelling(ast.NodeTransformer):
    def __init__(self, classes: set[str]) -> None:
        self._classes = classes

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Attribute(ast.Name("datetime"), node.id) if node.id in self._classes else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = getattr(node.value, "id", "")
        if _HOMES.get(owner) == node.attr:
            return ast.Name(node.attr)
        return node if owner == "datetime" and node.attr in DATETIME_CLASSES else self.generic_visit(node)
