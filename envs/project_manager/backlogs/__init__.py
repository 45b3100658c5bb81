"""Loads a user's own teams and backlogs."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from project_manager.backlogs.build import Inconsistent, build_problem
from project_manager.backlogs.format import ScenarioEntry, ScenarioFile
from project_manager.sprints.problem import Problem
from shipgym.errors import UsageError, explain

MAX_FILE_BYTES = 2 * 1024 * 1024
MAX_VALUES = 500_000

ShapeT = TypeVar("ShapeT", bound=BaseModel)


@dataclass(frozen=True)
class Scenario:
    difficulty: str
    description: str
    problem: Problem
    entry: ScenarioEntry | None = None
    """As it was written, for the tasks that make another problem of it."""


def load_scenarios(path: Path) -> dict[str, Scenario]:
    scenarios = {}
    for name, entry in read_document(path, ScenarioFile).scenarios.items():
        try:
            scenarios[name] = Scenario(entry.difficulty, entry.description, build_problem(entry), entry)
        except Inconsistent as error:
            raise UsageError(f"{path}: scenarios.{name}.{error}") from None
    return scenarios


def read_document(path: Path, shape: type[ShapeT]) -> ShapeT:
    try:
        return shape.model_validate(_parse(path, next(iter(shape.model_fields))))
    except ValidationError as error:
        raise UsageError(f"{path}: {explain(error)}") from None
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except RecursionError:
        raise UsageError(f"{path}: it is nested too deeply") from None
    except (ValueError, yaml.YAMLError) as error:
        raise UsageError(f"{path}: {' '.join(str(error).split())}") from None


def _parse(path: Path, key: str) -> dict[str, Any]:
    with path.open("rb") as file:
        content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise ValueError(f"it is larger than the limit of {MAX_FILE_BYTES} bytes")
    if path.suffix.lower() == ".json":
        document = json.loads(content, object_pairs_hook=_mapping)
    else:
        document = yaml.load(content, _Loader)
    if not isinstance(document, dict):
        raise ValueError(f'it should hold a mapping with the key "{key}"')
    _refuse_expansion(document)
    return document


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    _refuse_repeats(key for key, _ in pairs)
    return dict(pairs)


def _refuse_repeats(keys: Iterable[str], place: str = "") -> None:
    """Both parsers would silently keep the last of two equal keys."""
    for key, count in Counter(keys).items():
        if count > 1:
            raise ValueError(f"{place}the key {key!r} appears twice")


def _refuse_expansion(document: Any) -> None:
    """A few YAML aliases can stand for billions of values."""
    pending, seen = [document], 0
    while pending:
        value = pending.pop()
        if isinstance(value, dict | list):
            seen += len(value)
            if seen > MAX_VALUES:
                raise ValueError(f"it expands to more than the limit of {MAX_VALUES} values")
            pending += value.values() if isinstance(value, dict) else value


class _Loader(yaml.SafeLoader):
    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        _refuse_repeats((str(key.value) for key, _ in node.value), f"line {node.start_mark.line + 1}: ")
        return node


# Scalars stay text until the format types them: YAML would read the id 010 as 8, and the name No as false.
for _tag in ("bool", "int", "float", "timestamp"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", lambda loader, node: node.value)
