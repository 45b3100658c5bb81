"""Offline: injects bugs into correct modules, proves them, and writes a corpus."""
