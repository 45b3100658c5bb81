"""An environment's `openenv.yaml`, restated for a folder that also has its Dockerfile."""

from typing import Any

import yaml

from shipgym.packaging.sources import required_text

PROBE = "validation/runtime.json"


def read_manifest(name: str) -> dict[str, Any]:
    manifest: dict[str, Any] = yaml.safe_load(required_text(name, "openenv.yaml"))
    return manifest


def buildable_manifest(name: str, notice: str, probe_path: str, **overrides: str) -> str:
    """Only a manifest with a Dockerfile beside it can tell OpenEnv's validator how to run the server."""
    manifest: dict[str, Any] = read_manifest(name) | overrides
    manifest["validation"]["execution"] = {
        "kind": "openenv_ws",
        "dockerfile": "Dockerfile",
        "context": ".",
        "probe_path": probe_path,
    }
    return f"# {notice}\n{yaml.safe_dump(manifest, sort_keys=False, width=110)}"
