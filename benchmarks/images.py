"""Each image's size, the time from starting it to its first answer, and its memory when idle."""

import socket
import sys
import time
from pathlib import Path
from statistics import median

import docker
import httpx

from shipgym.core.registry import environment_names
from shipgym.packaging.checkout import image_name
from shipgym.terminal import print_table

ROOT = Path(__file__).parent.parent
BASE = "python:3.11-slim-bookworm"
STARTS = 3
START_SECONDS = 120
SETTLE_SECONDS = 2
MB = 1_000_000


def await_health(port: int) -> None:
    deadline = time.monotonic() + START_SECONDS
    with httpx.Client(trust_env=False) as client:
        while time.monotonic() < deadline:
            try:
                client.get(f"http://127.0.0.1:{port}/health").raise_for_status()
                return
            except httpx.TransportError:
                time.sleep(0.05)
    sys.exit(f"A container did not answer in {START_SECONDS} s.")


def start_once(engine: docker.DockerClient, image: str, web: bool) -> tuple[float, int]:
    """Seconds until it answers, and the bytes that its processes hold (their proportional set size)."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    began = time.perf_counter()
    container = engine.containers.run(
        image,
        detach=True,
        ports={8000: ("127.0.0.1", port)},
        environment={"SHIPGYM_WEB": str(web)},
        read_only=True,
        tmpfs={"/tmp": "mode=1777"},
    )
    try:
        await_health(port)
        seconds = time.perf_counter() - began
        time.sleep(SETTLE_SECONDS)
        listing = "grep -hs ^Pss: /proc/[0-9]*/smaps_rollup"
        lines = container.exec_run(["sh", "-c", listing], stderr=False).output.decode().splitlines()
        return seconds, 1024 * sum(int(line.split()[1]) for line in lines)
    finally:
        container.stop()
        container.remove()


def main() -> None:
    try:
        engine = docker.from_env(timeout=1200)
    except docker.errors.DockerException:
        print("No container engine answers, so the images are not measured.")
        return
    rows = []
    for name in environment_names():
        image, _ = engine.images.build(
            path=str(ROOT),
            tag=image_name(name),
            buildargs={"ENVIRONMENT": name},
            network_mode="host",
            rm=True,
        )
        size = image.attrs["Size"]
        above_base = size - engine.images.get(BASE).attrs["Size"]
        for web in (False, True):
            seconds, memory = zip(*(start_once(engine, image.id, web) for _ in range(STARTS)), strict=True)
            page = "on" if web else "off"
            rows.append([name, size // MB, above_base // MB, page, median(seconds), median(memory) // MB])
    print_table(["image", "MB", "MB above the base", "page", "start, s", "idle MB"], rows)


if __name__ == "__main__":
    main()
