"""Exact arithmetic on figures."""
