"""A model, or an assistant, writes the points for a course, a lecture at a time."""
