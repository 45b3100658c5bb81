from random import Random

ALIASES = {
    "SegmentStore": ["LogStore", "Segments"],
    "add_segment": ["ingest", "append_run"],
    "compact": ["merge_all", "consolidate"],
    "stored_bytes": ["total_size", "footprint"],
    "_compacting": ["_merge_lock", "_maintenance"],
    "merging": ["inputs", "chosen"],
    "newer": ["arrivals", "latest"],
}


def generate(rng: Random) -> str:
    sizes = rng.sample(range(1, 60), rng.randint(1, 3))
    first, second = rng.choice([0, rng.randint(1, 60)]), rng.randint(1, 60)
    threads = f"s.compact(), s.compact(), [s.add_segment({first}), s.add_segment({second})]"
    return (
        f"s = SegmentStore({sizes})\nin_threads({threads})\ns.compact()\ns.segment_count()\ns.stored_bytes()"
    )
