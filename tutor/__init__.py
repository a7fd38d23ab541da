"""A model's jobs, which are judgement alone: writing questions, marking answers and proposing points."""
