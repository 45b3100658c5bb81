"""Starts a Python that finds our packages and inherits nothing else from this process."""

import os
import sys
from pathlib import Path
from subprocess import DEVNULL, Popen

# This is -I spelled out, because -I would also ignore PYTHONHASHSEED.
ISOLATED = ("-S", "-s", "-P", "-X", "utf8")


def start_python(
    code: str, stdin: int = DEVNULL, stdout: int = DEVNULL, stderr: int | None = None
) -> Popen[bytes]:
    # This folder makes `worker` a top-level package, which can be imported without anything else of ours.
    paths = [Path(__file__).parent, *(Path(entry).absolute() for entry in sys.path if entry)]
    # Some builds of Python cannot start without their library path.
    inherited = {name: value for name, value in os.environ.items() if name == "LD_LIBRARY_PATH"}
    return Popen(
        [sys.executable, *ISOLATED, "-c", f"import sys; sys.path += sys.argv[1:]; {code}", *paths],
        stdin=stdin,
        stdout=stdout,
        stderr=stderr,
        cwd="/",
        env={"PYTHONHASHSEED": "0", "HOME": "/", **inherited},  # pylint needs a home; a user may have none.
        start_new_session=True,  # Ctrl-C is for this process, which then stops the other.
    )
