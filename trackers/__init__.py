"""The tracker format: read with byte positions, and checked. Nothing here writes a file."""
