"""Anki packages, read and written without Anki's own library."""
