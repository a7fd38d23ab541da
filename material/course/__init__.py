"""A course's files together: lectures in order, repeats merged, and captions checked against print."""
