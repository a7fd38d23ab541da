"""Reconciling what code makes of a course with the rows that a tracker has."""
