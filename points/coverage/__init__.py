"""How much of a course its tracker covers. It is worked out from sections and rows, and never stored."""
