"""Sitting a past paper, marking it, and its report."""
