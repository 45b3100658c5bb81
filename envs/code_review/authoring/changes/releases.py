"""Source distributions from the user's package index. They are unpacked, and nothing in them is run."""

import os
import subprocess
import sys
import tarfile
from ast import literal_eval
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from packaging.version import Version
from unearth import Link, PackageFinder

from code_review.changes.index import Snapshot, tree_path
from code_review.changes.trees import is_kept, write_tree
from shipgym.errors import UsageError

LARGEST_DOWNLOAD = 16 * 2**20


def configured_index() -> str | None:
    """pip's, from its variable or its files, or else uv's variable. None stands for the usual one."""
    listed = subprocess.run(
        [sys.executable, "-m", "pip", "config", "list"], capture_output=True, text=True, check=False
    )
    chosen = dict(line.partition("=")[::2] for line in listed.stdout.splitlines())
    pips = [literal_eval(chosen[key]) for key in ("install.index-url", "global.index-url") if key in chosen]
    variables = [os.environ.get(name) for name in ("PIP_INDEX_URL", "UV_DEFAULT_INDEX", "UV_INDEX_URL")]
    return next(filter(None, [variables[0], *pips, *variables[1:]]), None)


class Releases:
    def __init__(self, name: str, index_url: str | None) -> None:
        self._name = name
        self._finder = PackageFinder(index_urls=filter(None, [index_url]), ignore_compatibility=True)
        found = self._finder.find_all_packages(name, allow_yanked=True)
        self.links: dict[str, Link] = {
            package.version: package.link
            for package in reversed(list(found))
            if package.version and package.link.filename.endswith(".tar.gz")
        }

    @property
    def versions(self) -> list[str]:
        """The final releases, oldest first."""
        return sorted((version for version in self.links if not Version(version).is_prerelease), key=Version)

    def fetch(self, version: str, trees: Path, digest: str | None = None) -> Snapshot:
        """If a digest is given, a download that has another is refused."""
        release = f"{self._name} {version}"
        if version not in self.links:
            raise UsageError(
                f"The package index offers no source distribution of {release}, or did not answer."
            )
        content = self._download(self.links[version], release)
        snapshot = Snapshot(id=sha256(content).hexdigest(), version=version)
        if digest not in (None, snapshot.id):
            raise UsageError(
                f"The download of {release} has the SHA-256 {snapshot.id}, and should have {digest}."
            )
        with tarfile.open(fileobj=BytesIO(content)) as archive:
            members = {member.name.partition("/")[2]: member for member in archive if member.isfile()}
            opened = {path: archive.extractfile(m) for path, m in members.items() if is_kept(path, m.size)}
            write_tree(
                tree_path(trees, snapshot), {path: file.read() for path, file in opened.items() if file}
            )
        return snapshot

    def _download(self, link: Link, release: str) -> bytes:
        content = bytearray()
        try:
            with self._finder.session.get_stream(link.normalized) as response:
                response.raise_for_status()
                for chunk in response.iter_bytes():
                    if len(content := content + chunk) > LARGEST_DOWNLOAD:
                        raise OSError("it is too large")
        except Exception as error:  # The HTTP library, and so its errors, differ among unearth's versions.
            raise UsageError(f"{release} could not be downloaded: {type(error).__name__}: {error}") from None
        return bytes(content)
