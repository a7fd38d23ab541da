"""Sentences that several front ends share, a file for each matter."""
