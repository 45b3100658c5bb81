"""Starts a Python that finds our packages and inherits nothing else from the server."""

import os
import subprocess
import sys


def start_module(name: str, *arguments: str, stdin: int, stdout: int) -> subprocess.Popen[bytes]:
    environment = {
        "PYTHONPATH": os.pathsep.join(os.path.realpath(entry) for entry in sys.path if entry),
        "PYTHONHASHSEED": "0",  # the order of a set can show in a message
        "PYTHONUTF8": "1",
    }
    # Some builds of Python cannot start without this one.
    if "LD_LIBRARY_PATH" in os.environ:
        environment["LD_LIBRARY_PATH"] = os.environ["LD_LIBRARY_PATH"]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", name, *arguments],
        stdin=stdin,
        stdout=stdout,
        env=environment,
        start_new_session=True,  # Ctrl-C is for the server, which then stops its children in order
    )
