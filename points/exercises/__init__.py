"""Exercises that a model makes from a course's worked examples, and the proof that each must pass."""
