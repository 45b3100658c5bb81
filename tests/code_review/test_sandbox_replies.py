"""No bytes on the reply channel make the caller raise, or give it a result of the wrong shape."""

import json
from random import Random

from code_review.sandbox.replies import GARBLED, read_output, read_run
from code_review.sandbox.worker import limits

RUN = [
    {"kind": "loaded", "statement_counts": [1, 2]},
    {"kind": "case", "values": ["1"], "crash_line": None},
    {"kind": "case", "values": ["2", "raises KeyError"], "crash_line": 3},
]
EXECUTION = [{"kind": "printed", "text": "hello\n"}, {"kind": "finished", "text": "1"}]
ODD_VALUES = [
    *(None, True, -1, 10**400, 1.5, float("nan"), "", "\ud800", "x" * 9000, "case", {}),
    *([], [[]], [0, 0], [-1, 1], [10**12, 10**12], ["x" * 9000], ["\ud800"]),
]
ODD_BYTES = [b"\n", b"\0", b"\xff", b'"', b"[" * 5000, b"9" * 5000, b"null\n"]


def encode(messages):
    return "".join(json.dumps(message) + "\n" for message in messages).encode()


def damaged_reply(rng):
    messages = [dict(message) for message in rng.choice([RUN, EXECUTION])]
    for _ in range(rng.randrange(3)):
        extra = rng.choice([*RUN, *EXECUTION, {"kind": "failed", "reason": "forged"}])
        messages.insert(rng.randint(0, len(messages)), dict(extra))
    for message in rng.sample(messages, rng.randrange(2)):
        message[rng.choice(list(message))] = rng.choice(ODD_VALUES)
    reply = bytearray(encode(messages))
    for _ in range(rng.randrange(2)):
        at = rng.randrange(len(reply))
        reply[at : at + rng.randrange(9)] = rng.choice([*ODD_BYTES, rng.randbytes(4)])
    return bytes(reply[: rng.choice([None, rng.randrange(len(reply))])])


def test_damaged_replies_give_bounded_results():
    rng = Random(0)
    failures = set()
    for _ in range(5000):
        reply = damaged_reply(rng)
        run = read_run(reply, 2, lambda: "it stopped")
        failures.add(run.failure)
        assert len(run.outcomes) == 2
        assert run.failure or all(outcome.ran for outcome in run.outcomes)
        for outcome in run.outcomes:
            assert len(outcome.values) <= limits.STATEMENTS_PER_CASE
            assert all(len(value) <= limits.VALUE_CHARACTERS and value.encode() for value in outcome.values)
            assert outcome.crash_line is None or 0 < outcome.crash_line < 2**31
        output = read_output(reply, lambda: "it stopped")
        assert len(output.encode()) < limits.OUTPUT_CHARACTERS + limits.ENDING_CHARACTERS
    assert failures >= {None, "it stopped", "forged", GARBLED}


def test_a_reply_cut_anywhere_keeps_its_finished_cases():
    reply = encode(RUN)
    for length in range(len(encode(RUN[:2])), len(reply)):
        run = read_run(reply[:length], 2, lambda: "it stopped")
        assert [outcome.values for outcome in run.outcomes] == [("1",), ("stops the run",) * 2]
        assert run.failure == "it stopped"
