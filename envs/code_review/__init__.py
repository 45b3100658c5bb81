"""Review software: find, prove and fix the bug in a pull request, and convince its author."""

from shipgym.moved import keep_old_paths

_NOW_IN_MODULES = "author evidence generator grading page phrases policies reports rewards rules view"
_NOW_IN_AUTHORING = "build examples inputs prove prove_threaded recording unusable widening"
keep_old_paths(
    __name__,
    {name: f"modules.{name}" for name in _NOW_IN_MODULES.split()}
    | {f"corpus.{name}": f"authoring.{name}" for name in _NOW_IN_AUTHORING.split()}
    | {"review": "modules.world", "mutation": "authoring.mutation", "verify": "authoring.verify"},
)
