"""The figures of course files: where each is, the text on it, and its image."""
