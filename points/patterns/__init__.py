"""What the author set out to be learned. A pattern that is unsure makes nothing."""
