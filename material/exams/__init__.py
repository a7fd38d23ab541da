"""A past paper read whole: its questions with their parts and marks, its figures, and its mark scheme."""
