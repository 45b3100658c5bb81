"""The process behind `local_server`: `python -m shipgym.serving.child NAME SOCKET_FD`."""

import os
import signal
import socket
import sys
import threading

from shipgym.serving.server import serve


def _stop_with_parent() -> None:
    # The parent holds the other end of standard input, which closes however the parent dies.
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    serve(sys.argv[1], socket.socket(fileno=int(sys.argv[2])), workers=1)
