"""OpenEnv environments for training agents to plan, review and run software."""
