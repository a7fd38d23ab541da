"""Ask a model for what code could not find. Nothing is asked until the learner confirms it."""
