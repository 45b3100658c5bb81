"""Reads the files of installed packages, so that a wheel can export as well as a checkout."""

import re
from importlib.util import find_spec
from pathlib import Path

from shipgym.errors import UsageError


def package_folder(package: str) -> Path:
    found = find_spec(package)
    if found is None or not found.submodule_search_locations:
        raise UsageError(f"Shipping needs a package named {package}, and none is installed.")
    return Path(found.submodule_search_locations[0])


def package_files(package: str, under: str) -> dict[str, bytes]:
    """Every file of a package, by the path that it takes as `under/package`."""
    folder = package_folder(package)
    paths = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        f"{under}/{package}/{path.as_posix()}": (folder / path).read_bytes()
        for path in paths
        if not any(part == "__pycache__" or part.startswith(".") for part in path.parts)
    }


def required_text(package: str, filename: str) -> str:
    path = package_folder(package) / filename
    if not path.is_file():
        raise UsageError(f"{path} is missing: an environment needs it to be shipped.")
    return path.read_text("utf-8")


def requirements(path: Path) -> list[str]:
    """The requirements in a pip file, without their hashes. An absent file lists none."""
    lines = path.read_text("utf-8").splitlines() if path.is_file() else []
    return [re.sub(r"\s*(#.*|\\)$", "", line) for line in lines if line[:1].isalnum()]


def server_requirements(name: str, filename: str) -> list[str]:
    """What an environment's server needs: ranges from `requirements.in`, or pins from `requirements.txt`."""
    folders = (package_folder("shipgym.serving"), package_folder(name))
    return sorted({line for folder in folders for line in requirements(folder / filename)})
