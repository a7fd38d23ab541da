"""Which of another tool's cards are new to a tracker, and the rows and places that they get."""
