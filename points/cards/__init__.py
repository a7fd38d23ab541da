"""Deleting points with their cards, and bringing them back."""
