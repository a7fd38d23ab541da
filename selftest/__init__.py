"""Proof, on the learner's own install, that every way of studying leaves identical bytes."""
