"""Runs programs away from the checkout and from its virtual environment."""

import os
import subprocess
import sys
from pathlib import Path

from support import ROOT

TOOLS = Path(sys.executable).parent


def run(*command, cwd=None, **variables):
    inherited = {
        name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")
    }
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, cwd=cwd, env=inherited | variables
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def uv_install(*arguments):
    """At the versions that are locked, so that another project's release cannot fail a test."""
    run(TOOLS / "uv", "pip", "install", "--constraint", ROOT / "requirements/dev.txt", *arguments)


def clean_environment(folder, *requirements):
    """Makes a virtual environment, and returns its folder of programs."""
    run(TOOLS / "uv", "venv", "--python", sys.executable, folder)
    if requirements:
        uv_install("--python", folder, *requirements)
    return folder / "bin"
