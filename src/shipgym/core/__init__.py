"""What every environment is built from: tasks, the life cycle of an episode, rewards and seeding."""
