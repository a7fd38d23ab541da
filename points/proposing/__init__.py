"""A model's matches, inferences and links, and the confirming of all that it proposes."""
