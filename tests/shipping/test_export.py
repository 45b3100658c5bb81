"""The exported folder as files. `test_spaces.py` builds, installs and serves it."""

import json
import re

import pytest
import yaml
from openenv.cli._cli_utils import validate_env_structure

from shipgym.errors import UsageError
from shipgym.packaging.card import without_checkout_links
from shipgym.packaging.folder import RECORD, write_folder
from support import SPECS, shipgym


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_the_folder_has_what_push_requires_and_one_environment(spec, exported):
    folder = exported(spec)
    validate_env_structure(folder)
    assert [path.name for path in (folder / "envs").iterdir()] == [spec.name]
    assert [path.name for path in (folder / "clients").iterdir()] == [spec.client_package]
    assert not list(folder.rglob("*.pyc"))
    assert "Apache License" in (folder / "LICENSE").read_text()


def test_the_card_gives_the_port_and_every_action(spec, exported):
    _, front_matter, page = (exported(spec) / "README.md").read_text().split("---\n", 2)
    settings = yaml.safe_load(front_matter)
    assert (settings["sdk"], settings["app_port"], settings["tags"][0]) == ("docker", 8000, "openenv")
    actions = spec.environment.action_cls.model_json_schema()["properties"]["action_type"]["enum"]
    assert [action for action in actions if f"`{action}`" not in page] == []


def test_the_cards_example_runs(spec, exported, server_url, capsys):
    example = re.search(r"```python\n(.*?)```", (exported(spec) / "README.md").read_text(), re.DOTALL)[1]
    exec(example.replace("http://localhost:8000", server_url(spec.name)), {})
    assert spec.environment().reset(seed=7).text in capsys.readouterr().out


def test_the_card_drops_links_into_the_checkout():
    page = "![The board](../../docs/board.png)\n\nSee [the sandbox](../../docs/sandbox.md) and [End](#end)."
    assert without_checkout_links(page) == "See the sandbox and [End](#end)."


@pytest.mark.slow
def test_the_command_exports_and_refuses_a_folder_in_use(tmp_path):
    space = tmp_path / "new" / "space"
    report = json.loads(shipgym("export", SPECS[0].name, "--out", space, "--json").stdout)
    assert report["files"] == len(contents(space).keys() - {RECORD})

    before = contents(tmp_path)
    refused = shipgym("export", SPECS[0].name, "--out", tmp_path)
    assert refused.returncode == 1 and contents(tmp_path) == before
    assert (
        refused.stderr == f"Error: {tmp_path} is neither empty nor an earlier export: choose a new folder.\n"
    )


def test_exporting_again_updates_our_files_and_keeps_the_users(tmp_path):
    write_folder({"changed": b"old", "deep/obsolete": b"old"}, tmp_path)
    (tmp_path / "notes").write_bytes(b"mine")
    write_folder({"changed": b"new", "added": b"new"}, tmp_path)
    (tmp_path / RECORD).unlink()
    assert contents(tmp_path) == {"changed": b"new", "added": b"new", "notes": b"mine"}


@pytest.mark.parametrize("touched", ["changed", "obsolete", "added"])
def test_exporting_again_writes_nothing_if_it_would_lose_an_edit(tmp_path, touched):
    write_folder({"a": b"old", "changed": b"old", "obsolete": b"old"}, tmp_path)
    (tmp_path / touched).write_bytes(b"mine")
    before = contents(tmp_path)
    with pytest.raises(UsageError, match=f"{touched} has changes"):
        write_folder({"a": b"new", "changed": b"new", "added": b"new"}, tmp_path)
    assert contents(tmp_path) == before


def test_exporting_again_does_not_write_through_a_link(tmp_path):
    space, elsewhere = tmp_path / "space", tmp_path / "elsewhere"
    write_folder({"a": b"old"}, space)
    elsewhere.mkdir()
    (elsewhere / "file").write_bytes(b"mine")
    (space / "linked").symlink_to(elsewhere)
    with pytest.raises(UsageError, match="in the way"):
        write_folder({"linked/file": b"new"}, space)
    assert contents(elsewhere) == {"file": b"mine"}
