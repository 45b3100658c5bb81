"""The name under which verifiers finds the bridge: it takes no dotted path as a taskset's id."""

from shipgym.bridges.verifiers import ShipgymEnv, ShipgymTaskset

__all__ = ["ShipgymEnv", "ShipgymTaskset"]
