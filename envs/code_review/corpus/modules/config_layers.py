"""Layer settings from defaults, files and flags

Every source of settings becomes a named layer with a priority, so support can see which source a value
came from. An administrator's layer can lock the settings that it mentions.
"""

from dataclasses import dataclass


@dataclass
class _Layer:
    """One source of settings."""

    label: str
    priority: int
    entries: dict[str, str | None]
    locked: bool


class LayeredConfig:
    """Named layers of settings, initially none.

    The strongest layer that mentions a setting decides it. Locked layers are stronger than unlocked ones,
    then a higher priority is stronger, then the layer added later. A value of None unsets the setting.
    """

    def __init__(self) -> None:
        self._layers: list[_Layer] = []

    def add_layer(
        self, label: str, entries: dict[str, str | None], priority: int | None = None, locked: bool = False
    ) -> int:
        """Add a layer, unlocked by default, and return its priority.

        The default priority is 10 above the highest present, and 10 if there is no layer.
        Raise ValueError for a label in use or a negative priority.
        """
        if any(layer.label == label for layer in self._layers):
            raise ValueError(f"duplicate layer: {label}")
        if priority is None:
            priority = max((layer.priority for layer in self._layers), default=0) + 10
        if priority < 0:
            raise ValueError("negative priority")
        self._layers.append(_Layer(label, priority, dict(entries), locked))
        return priority

    def drop_layer(self, label: str) -> int:
        """Remove a layer and return how many settings it mentioned. Raise KeyError if it is unknown."""
        for position, layer in enumerate(self._layers):
            if layer.label == label:
                del self._layers[position]
                return len(layer.entries)
        raise KeyError(label)

    def _weakest_first(self) -> list[_Layer]:
        """Order the layers by rising strength."""
        return sorted(self._layers, key=lambda layer: (layer.locked, layer.priority))

    def origin(self, setting: str) -> str | None:
        """Name the layer that decides a setting, even by unsetting it, or None if no layer mentions it."""
        for layer in reversed(self._weakest_first()):
            if setting in layer.entries:
                return layer.label
        return None

    def section(self, prefix: str = "") -> dict[str, str]:
        """Return the set values whose names start with `prefix` (by default all), with the prefix cut off."""
        merged: dict[str, str | None] = {}
        for layer in self._weakest_first():
            merged.update(layer.entries)
        return {
            setting[len(prefix) :]: raw
            for setting, raw in merged.items()
            if raw is not None and setting.startswith(prefix)
        }

    def get_int(self, setting: str, fallback: int = 0) -> int:
        """Return a setting as an integer, or `fallback` (0 by default) if it is unset or empty.

        Raise ValueError if it is any other text that is not an integer.
        """
        raw = self.section().get(setting)
        if not raw:
            return fallback
        return int(raw)
