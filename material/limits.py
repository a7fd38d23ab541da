"""How large a course file may be. Each limit is checked before the work that it bounds."""

MIB = 2**20
LARGEST_TEXT_MIB = 20
LARGEST_DOCUMENT_MIB = 300  # a deck may hold video
LARGEST_UNPACKED_MIB = 600
LARGEST_XML_MIB = 60  # in memory it takes some ten times as much
MOST_PAGES = 3000


class CannotRead(Exception):
    """One file is left out, and the rest go in. The message is the cause."""
