"""Figures and worked exercises: exact arithmetic, reconciliation and step marking. It touches no file."""
