"""The terminal commands, a file for each. They hold no rules."""
