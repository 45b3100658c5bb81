"""Programs written against a release still find what they import."""

from importlib import import_module
from pathlib import Path

import pytest

import shipgym

# Each line is a module of commit b07865e, with its functions and classes.
NAMES = [line.split() for line in Path(__file__).with_name("names.txt").read_text().splitlines()]


def test_every_released_name_keeps_its_import_path():
    assert [
        (path, name) for path, *names in NAMES for name in names if not hasattr(import_module(path), name)
    ] == []


def test_an_old_path_gives_the_very_module_that_is_played():
    from project_manager.generator.levels import LEVELS

    from project_manager import rewards

    assert rewards is import_module("project_manager.sprints.rewards")
    assert LEVELS is import_module("project_manager.sprints.generator.levels").LEVELS
    with pytest.raises(ModuleNotFoundError):
        import_module("project_manager.generator.nothing")


def test_the_api_page_lists_the_public_names():
    page = (Path(__file__).parents[2] / "docs/api.md").read_text()
    assert [name for name in shipgym.__all__ if getattr(shipgym, name) and f"`{name}" not in page] == []
