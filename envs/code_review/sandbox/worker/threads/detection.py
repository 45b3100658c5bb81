"""Tells whether a module and a snippet start threads, and so need the scheduler."""

import ast

from .. import protocol

STARTERS = ("Thread", "Timer")


def starts_threads(*sources: str) -> bool:
    """Read from the syntax trees, so that a docstring, or a class of the code's own, counts for nothing."""
    try:
        nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    except (SyntaxError, ValueError):
        return False
    starters, modules = {protocol.IN_THREADS}, set()
    for node in nodes:
        if isinstance(node, ast.Import):
            modules |= {alias.asname or alias.name for alias in node.names if alias.name == "threading"}
        elif isinstance(node, ast.ImportFrom) and node.module == "threading":
            starters |= {alias.asname or alias.name for alias in node.names if alias.name in STARTERS}
            starters.update(STARTERS if node.names[0].name == "*" else ())
    return any(
        (isinstance(node, ast.Name) and node.id in starters)
        or (isinstance(node, ast.Attribute) and node.attr in STARTERS and ast.unparse(node.value) in modules)
        for node in nodes
    )
