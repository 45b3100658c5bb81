"""The tables that the agent queries, all read from the simulation's frames."""
