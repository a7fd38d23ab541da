"""What a lecturer says, checked against what is written."""
