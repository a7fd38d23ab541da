"""Proof, on the learner's own install, that a session and `tracker-write` leave identical bytes."""
