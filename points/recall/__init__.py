"""“Explain …” points for the passages that patterns leave, in any language."""
