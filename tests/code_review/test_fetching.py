"""`shipgym corpus fetch`, against a package index of our own on loopback."""

import json
import tarfile
import threading
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from itertools import islice

import pytest

import shipgym
from code_review.changes import index
from code_review.changes.trees import read_tree
from shipgym.errors import UsageError
from small_repository.building import MINED, trees
from support import invoke, play


def source_distribution(version, tree):
    content = BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        for path, text in tree.items():
            member = tarfile.TarInfo(f"pantry-{version}/{path}")
            member.size = len(text)
            archive.addfile(member, BytesIO(text))
        link = tarfile.TarInfo(f"pantry-{version}/link.py")
        link.type, link.linkname = tarfile.SYMTYPE, "../outside"
        archive.addfile(link)
    return content.getvalue()


@pytest.fixture
def offered(tmp_path, monkeypatch):
    """The folder of two releases, which the bundled index now names."""
    (folder := tmp_path / "site/pantry").mkdir(parents=True)
    extras = {"setup.py": f"open({str(tmp_path / 'ran')!r}, 'w')".encode(), "../../escaped.py": b""}
    [change] = (m.change for m in index.read_changes(MINED, tmp_path) if m.change.split == "train")
    for side, version, tree in zip(("before", "after"), ("1.0", "1.1"), islice(trees(), 2), strict=True):
        (folder / f"pantry-{version}.tar.gz").write_bytes(
            content := source_distribution(version, tree | extras)
        )
        snapshot = index.Snapshot(id=sha256(content).hexdigest(), version=version)
        change = change.model_copy(update={side: snapshot, "message": None})
    package = index.Package(format=1, name="pantry", licence="MIT")
    (tmp_path / MINED.name).write_text(f"{package.model_dump_json()}\n{change.model_dump_json()}\n")
    monkeypatch.setattr(index, "BUNDLED", tmp_path)
    monkeypatch.delenv("SHIPGYM_REPOSITORIES")
    monkeypatch.setenv("SHIPGYM_PACKAGES", str(tmp_path / "packages"))
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder.parent)
    ) as site:
        threading.Thread(target=site.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{site.server_port}/")
        yield folder
        site.shutdown()


def test_the_tasks_name_the_command_and_play_once_it_has_run(offered, tmp_path):
    review = shipgym.make("code_review")
    with pytest.raises(UsageError, match="Run `shipgym corpus fetch`"):
        review.reset(0, task_name="pull_request")
    assert review.reset(0).task_name == "easy"

    [package] = json.loads(invoke("corpus", "fetch", "--json").stdout)["packages"]
    assert package == {"name": "pantry", "licence": "MIT", "releases": 2, "downloaded": 2}
    seen = play(shipgym.load_spec("code_review"), "escaped_bug", 0)
    assert "Wrong behaviour in pantry 1.0" in seen[0].text and seen[-1].score == 1
    assert not (tmp_path / "ran").exists()
    for path in (tmp_path / "packages").iterdir():
        assert read_tree(path).keys() == {*next(trees()), "setup.py"}


def test_a_download_with_another_hash_is_refused_and_the_next_fetch_resumes(offered, tmp_path):
    true = (release := offered / "pantry-1.1.tar.gz").read_bytes()
    release.write_bytes(source_distribution("1.1", {"pantry.py": b""}))
    assert "pantry 1.1 has the SHA-256" in str(invoke("corpus", "fetch").exception)
    assert len(list((tmp_path / "packages").iterdir())) == 1
    release.write_bytes(true)
    assert json.loads(invoke("corpus", "fetch", "--json").stdout)["packages"][0]["downloaded"] == 1


def test_a_release_that_the_index_lacks_is_named(offered):
    (offered / "pantry-1.0.tar.gz").unlink()
    assert "no source distribution of pantry 1.0" in str(invoke("corpus", "fetch").exception)
