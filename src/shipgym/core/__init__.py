"""What every environment is built from: the episode life cycle, seeding and the registry."""
