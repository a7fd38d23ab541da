"""A subject's past papers: how they are kept, and how their questions are tied to points."""
