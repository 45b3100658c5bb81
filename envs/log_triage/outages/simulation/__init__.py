"""Traffic through services. Nothing here knows what a fault is."""
