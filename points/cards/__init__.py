"""The learner's own cards, and finding, editing and deleting any point."""
