"""Check an upload's chunks in parallel.

Both functions split their work over threads, and return only once all of it is done.
"""

import threading

MODULUS = 251


def checksum(chunks: list[list[int]]) -> int:
    """Return the sum of all bytes modulo 251, with one thread for each chunk."""
    lock = threading.Lock()
    running = 0

    def fold(chunk: list[int]) -> None:
        nonlocal running
        with lock:
            folded = running + sum(chunk)
            running = folded % MODULUS

    helpers = [threading.Thread(target=fold, args=(chunk,)) for chunk in chunks]
    for helper in helpers:
        helper.start()
    for helper in helpers:
        helper.join()
    return running


def repeated_bytes(left: list[int], right: list[int]) -> list[int]:
    """Return, in rising order, each byte that occurs more than once in the two halves together.

    A second thread scans `right` while the caller scans `left`.
    """
    lock = threading.Lock()
    occurrences: dict[int, int] = {}

    def scan(half: list[int]) -> None:
        for byte in half:
            with lock:
                earlier = occurrences.get(byte, 0)
                occurrences[byte] = earlier + 1

    helper = threading.Thread(target=scan, args=(right,))
    helper.start()
    scan(left)
    helper.join()
    repeats = [byte for byte, times in occurrences.items() if times > 1]
    return sorted(repeats)
