"""Who calls whom, and where it runs. None of this changes during an outage."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from shipgym.core.data import read_data

Array = NDArray[Any]
Link = Literal["usual", "rare", "unawaited"]

ZONES = ("zone-a", "zone-b", "zone-c")
ENDPOINTS = ("read", "search", "write")
TEST_TENANT = "loadtest"
TENANTS = 4
CLASSES = TENANTS * len(ENDPOINTS)
"""A request keeps its tenant and endpoint through every call. The test tenant's classes come last."""
CUSTOMERS = slice(0, CLASSES - len(ENDPOINTS))
SLOTS = 9
"""The most replicas that a service can have."""

STORES = ("cache", "database")
MINOR_SHARE = 0.3
"""Of services, those that few requests wait for: none at all, or only those of a rarely used feature."""
RARELY = (0.004, 0.012)
MATTERS_FROM = 0.025
SECOND_CALLER = 0.45
PAST_THE_CACHE = 0.15
"""A database behind a cache gets this share of the direct calls that another would."""


@dataclass(frozen=True, eq=False)
class Layer:
    """Services that call only later layers, with the matrices that sum over their edges."""

    services: slice
    edges: slice
    arriving: Array
    awaited: Array


@dataclass(frozen=True, eq=False)
class Estate:
    names: list[str]
    kinds: list[str]
    depths: list[int]
    edges: list[tuple[int, int]]
    """Caller and callee, in order."""
    waits: Array
    """By edge: whether the caller waits for the answer, and fails with it."""
    calls: Array
    """By edge and class: calls for each of the caller's requests."""
    tenants: list[str]
    hosts: list[str]
    host_of: Array
    """By service and slot. A provider's is -1."""

    def of_kind(self, *kinds: str) -> list[int]:
        return [service for service, kind in enumerate(self.kinds) if kind in kinds]

    def edges_from(self, service: int) -> list[int]:
        return self._edges_by_caller[service]

    def edges_into(self, service: int) -> list[int]:
        return [edge for edge, (_, callee) in enumerate(self.edges) if callee == service]

    @cached_property
    def _edges_by_caller(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.names]
        for edge, (caller, _) in enumerate(self.edges):
            found[caller].append(edge)
        return found

    @cached_property
    def neighbours(self) -> list[set[int]]:
        """By service: those that it calls, and those that call it."""
        found: list[set[int]] = [set() for _ in self.names]
        for caller, callee in self.edges:
            found[caller].add(callee)
            found[callee].add(caller)
        return found

    @cached_property
    def callers(self) -> Array:
        return np.array([caller for caller, _ in self.edges])

    @cached_property
    def callees(self) -> Array:
        return np.array([callee for _, callee in self.edges])

    @cached_property
    def gateways(self) -> slice:
        return slice(0, self.kinds.count("gateway"))

    @cached_property
    def zone_of(self) -> Array:
        return np.where(self.host_of < 0, -1, self.host_of % len(ZONES))

    @cached_property
    def mask(self) -> dict[str, Array]:
        return {kind: np.array(self.kinds) == kind for kind in (*STORES, "provider", "gateway", "job")}

    @cached_property
    def into(self) -> Array:
        """Sums a quantity by edge into one by callee."""
        return np.asarray(self.callees == np.arange(len(self.names))[:, None], float)

    @cached_property
    def layers(self) -> list[Layer]:
        starts = [self.depths.index(depth) for depth in sorted(set(self.depths))]
        found = []
        for first, end in pairwise([*starts, len(self.names)]):
            edges = slice(*np.searchsorted(self.callers, [first, end]))
            awaited = (self.callers[edges] == np.arange(first, end)[:, None]) * self.waits[edges]
            found.append(Layer(slice(first, end), edges, self.into[first:end], awaited.astype(float)))
        return found

    @cached_property
    def exposure(self) -> Array:
        """By service and gateway: the calls that one request waits for, with every cache empty."""
        found = np.eye(len(self.names))[:, self.gateways]
        for (caller, callee), share in zip(self.edges, self.calls.mean(1) * self.waits, strict=True):
            found[callee] += share * found[caller]
        return found

    def matters(self, service: int) -> bool:
        """Whether enough requests wait for it to raise an alert."""
        return bool(self.exposure[service].max() > MATTERS_FROM)


def grow(size: int, rng: Random) -> Estate:
    layout = _layout(size)
    kinds, depths = [kind for kind, _ in layout], [depth for _, depth in layout]
    links = _links(kinds, depths, rng)
    edges = sorted(links)
    cached = {callee for caller, callee in edges if kinds[caller] == "cache"}
    shares = [
        [rng.uniform(*RARELY)] * len(ENDPOINTS)
        if links[caller, callee] == "rare"
        else _shares(kinds[caller], kinds[callee], callee in cached, rng)
        for caller, callee in edges
    ]
    words = read_data(__package__, "names.yaml")
    nouns = rng.sample(words["nouns"], size)
    hosts_per_zone = max(2, size // 8)
    offsets = [rng.randrange(len(ZONES)) for _ in kinds]
    host_of = [
        [
            -1 if kind == "provider" else len(ZONES) * rng.randrange(hosts_per_zone) + (slot + offset) % 3
            for slot in range(SLOTS)
        ]
        for kind, offset in zip(kinds, offsets, strict=True)
    ]
    return Estate(
        names=[f"{noun}-{rng.choice(words[kind])}" for noun, kind in zip(nouns, kinds, strict=True)],
        kinds=kinds,
        depths=depths,
        edges=edges,
        waits=np.array([links[edge] != "unawaited" for edge in edges]),
        calls=np.tile(shares, TENANTS),
        tenants=[*rng.sample(words["tenants"], TENANTS - 1), TEST_TENANT],
        hosts=[f"host-{number + 1:02}" for number in range(hosts_per_zone * len(ZONES))],
        host_of=np.array(host_of),
    )


def _layout(size: int) -> list[tuple[str, int]]:
    """Each service's kind and depth."""
    top = [("gateway", 0)] * (1 + size // 40) + [("job", 0)] * ((size + 15) // 30)
    bottom = [("cache", 4)] * (size // 8) + [("database", 5)] * max(2, size // 6)
    bottom += [("provider", 5)] * max(1, size // 14)
    count = size - len(top) - len(bottom)
    middle = [("service", 1 if 5 * at < count else 2 if 2 * at < count else 3) for at in range(count)]
    return top + middle + bottom


def _links(kinds: list[str], depths: list[int], rng: Random) -> dict[tuple[int, int], Link]:
    """Minor services hang from one rare or unawaited call, and call only each other."""
    links: dict[tuple[int, int], Link] = {}
    minor: set[int] = set()

    def callers(callee: int, is_minor: bool) -> list[int]:
        allowed = [
            caller
            for caller in range(callee)
            if depths[caller] < depths[callee]
            and kinds[caller] == ("gateway" if depths[callee] == 1 else "service")
            and (caller in minor) == is_minor
            and (caller, callee) not in links
        ]
        made = Counter(caller for caller, _ in links)
        # Those that call least come first, so that no service is a hub and few are leaves.
        return sorted(allowed, key=lambda caller: made[caller] - depths[caller] + rng.random())

    for callee, kind in enumerate(kinds):
        if depths[callee] == 0:
            continue
        is_first = kind not in kinds[:callee] or len(kinds) < 12
        if not is_first and depths[callee] > 1 and kind != "cache" and rng.random() < MINOR_SHARE:
            caller = rng.choice([*callers(callee, True)[:2], *callers(callee, False)[:1]])
            links[caller, callee] = "usual" if caller in minor else rng.choice(("rare", "unawaited"))
            minor.add(callee)
            continue
        several = kind == "database" or (kind != "cache" and rng.random() < SECOND_CALLER)
        links |= {(caller, callee): "usual" for caller in callers(callee, False)[: 1 + several]}
    databases = [at for at, kind in enumerate(kinds) if kind == "database" and at not in minor]
    for caller, kind in enumerate(kinds):
        if kind in ("cache", "job"):
            links[caller, rng.choice(databases[kind == "job" :: 2] or databases)] = "usual"
    return links


def _shares(caller: str, callee: str, is_cached: bool, rng: Random) -> list[float]:
    if caller == "cache":
        return [1.0] * len(ENDPOINTS)
    usual = rng.uniform(0.6, 1.0) if callee == "cache" else rng.uniform(0.35, 0.8)
    if is_cached and caller == "service":
        usual *= PAST_THE_CACHE
    return [min(1.0, usual * rng.uniform(0.75, 1.25)) for _ in ENDPOINTS]
