"""Our own small package: as a git repository, and as the folder that mining it gave."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count, pairwise
from pathlib import Path
from unittest.mock import patch

import yaml

from code_review.authoring.changes.history import split_of
from code_review.changes.index import TREES, read_changes, tree_path
from code_review.changes.trees import write_tree

HERE = Path(__file__).parent
MINED = HERE / "pantry.changes.jsonl"
COMMITS = yaml.safe_load((HERE / "history.yaml").read_bytes())


def trees():
    """After each commit."""
    files = {}
    for commit in COMMITS:
        files |= commit.get("write", {})
        for path, edits in commit.get("edit", {}).items():
            for old, new in edits:
                files[path] = files[path].replace(old, new)
        for path, text in commit.get("append", {}).items():
            files[path] += f"\n\n{text}"
        yield {path: text.encode() for path, text in files.items()}


def write_mined(folder):
    """It needs neither git nor a sandbox."""
    shutil.copy(MINED, folder)
    sides = {c["message"].strip(): pair for c, pair in zip(COMMITS[1:], pairwise(trees()), strict=True)}
    for change in (material.change for material in read_changes(MINED, folder)):
        for snapshot, tree in zip((change.before, change.after), sides[change.message], strict=True):
            write_tree(tree_path(folder / TREES, snapshot), tree)
    return folder


@contextmanager
def in_place_of_the_bundled_index():
    """For this process and those that it starts, so that nothing has to be downloaded."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, SHIPGYM_REPOSITORIES=folder):
        yield write_mined(Path(folder))


def write_repository(folder):
    """Its commits have the same ids on every machine."""
    folder.mkdir(parents=True)
    git(folder, "init", "--initial-branch=main", "--object-format=sha1")
    parent = []
    for commit, tree in zip(COMMITS, trees(), strict=True):
        for path, content in tree.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        git(folder, "add", ".")
        arguments = ["commit-tree", git(folder, "write-tree"), *parent, "-m", commit["message"]]
        ids = (git(folder, *arguments, second=second) for second in count())
        parent = ["-p", next(id for id in ids if split_of(id) == commit.get("split", "train"))]
    git(folder, "update-ref", "HEAD", parent[1])
    return folder


def git(folder, *arguments, second=0):
    facts = {"NAME": "Shipgym", "EMAIL": "", "DATE": f"{10**9 + second} +0000"}
    variables = {f"GIT_{role}_{key}": facts[key] for role in ("AUTHOR", "COMMITTER") for key in facts}
    variables |= {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    return subprocess.check_output(["git", "-C", folder, *arguments], env=variables, text=True).strip()
