"""Writes an export, or brings an earlier one up to date, and never loses a file that it did not write."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from shipgym.errors import UsageError

# The hash of each file that was written. `openenv push` leaves dotfiles behind.
RECORD = ".shipgym-export.json"
_HASHES = TypeAdapter(dict[str, str])


def write_folder(files: Mapping[str, bytes], out: Path) -> None:
    earlier = _earlier_export(out)
    present = {path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file()}
    hashes = {name: _hash(content) for name, content in files.items()}
    obsolete = (present & earlier.keys()) - files.keys()
    for name in sorted(obsolete | files.keys()):
        path = out / name
        way = [path, *(out / parent for parent in Path(name).parents[:-1])]
        if path.is_dir() or any(step.is_symlink() for step in way):
            raise UsageError(f"A link or a folder is in the way of {path}: move it, or choose a new folder.")
        if name in present and _hash(path.read_bytes()) not in (earlier.get(name), hashes.get(name)):
            raise UsageError(f"{path} has changes that would be lost: move it, or choose a new folder.")

    for name in obsolete:
        (out / name).unlink()
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)
    (out / RECORD).write_bytes(_HASHES.dump_json(hashes, indent=2))


def _earlier_export(out: Path) -> dict[str, str]:
    if not out.exists() or not any(out.iterdir()):
        return {}
    try:
        return _HASHES.validate_json((out / RECORD).read_bytes())
    except (FileNotFoundError, ValidationError):
        raise UsageError(f"{out} is neither empty nor an earlier export: choose a new folder.") from None


def _hash(content: bytes) -> str:
    return sha256(content).hexdigest()
