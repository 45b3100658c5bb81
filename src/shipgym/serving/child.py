"""The process behind `local_server`: `python -m shipgym.serving.child NAME SOCKET_FD`.

Its settings are a line of JSON on standard input, since anyone can read a command line.
"""

import json
import os
import signal
import socket
import sys
import threading

from shipgym.serving.server import serve_with


def _stop_with_parent() -> None:
    # The parent holds the other end of standard input, which closes however the parent dies.
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    values = json.loads(sys.stdin.readline())
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    serve_with(sys.argv[1], socket.socket(fileno=int(sys.argv[2])), 1, values)
