"""Outages that are worked out from the telemetry of a simulated estate."""
