"""Making one tracker of the copies that two devices have changed."""
