"""A course's files taken together: lectures in order, repeats merged, and what was said checked against print."""
