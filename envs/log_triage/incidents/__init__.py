"""Incidents with one faulty service, whose own logs show the fault."""
